"""The language server, `horrorcraft lsp`.

All that it knows of names is one index of **mentions**: this span of this file names a thing of
one of these kinds. What may stand where comes from the model's keys and the rules' words, so a new
key, verb or rule system needs no change here. Faults come from the loader and `check`.

| Stage | Files |
|---|---|
| The files as they stand, saved or not | `buffers`, `drafts`, `desk` |
| Where each key and value is, even in broken TOML | `scanning` |
| What each of them names | `names`, `shapes`, `mentions`, `scripts`, `routes` |
| What each name means | `index`, `glossary` |
| The answers | `diagnostics`, `completion`, `hover`, `outline`, `renaming` |
| The protocol, and the only use of pygls | `server` |
"""
