"""python -m tests.fuzz.editing SECONDS [SEED]: types nonsense into adventures, through a real client.

Any error but a refused rename is a fault, and so is an answer that never comes.
"""

import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from benchmarks.editor_client import Editor
from tests.authoring.editor.desks import HOUSE
from tests.fuzz.targets import starter_text
from tests.support import PAIRINGS

_PIECES = [
    *"\"'[]{}()=.,#\\\n\r\t *\ufeff\u2028\0é🕯",
    *('"""', "'''", "[[", "]]", "\r\n", "e\u0301", "\\u00e9", "\\ud800", "\\U0011ffff", "\\\n"),
    *(" if ", " else ", "==", "event.", "chosen('", "say('{", "who=", "1", "true", "[]", "{}"),
    *("\n[adventure]\n", "\n[vars]\n", "\n[[scenes]]\n", "\nid = 1\n", '""', "(" * 99, "[" * 99),
]
_VALUES = ["1", "true", '""', "[]", "{}", '"a.b"', '["x"]', "[{}]", '{ "" = "" }', "1.5", "[[1]]"]


def mutated(text, chance):
    for _ in range(chance.choice((0, 1, 1, 1, 2, 5))):
        at, lines = chance.randrange(len(text) + 1), text.split("\n")
        line = chance.randrange(len(lines))
        match chance.randrange(6):
            case 0:
                text = text[:at] + text[at + chance.choice((1, 1, 3, 30)) :]
            case 1:
                text = "\n".join([*lines[:line], chance.choice(lines), *lines[line + 1 :]])
            case 2:
                lines[line] = f"{lines[line].partition(' = ')[0]} = {chance.choice(_VALUES)}"
                text = "\n".join(lines)
            case 3:
                text = "\n".join(lines[:line] + lines[line + 1 :])
            case _:
                text = text[:at] + chance.choice(_PIECES) + text[at:]
    return text


def pester(editor, path, text, chance, counts):
    editor.type(path, text)
    whole = lsp.Range(lsp.Position(0, 0), lsp.Position(len(text), 0))
    asks = [
        ("documentSymbol", {}),
        ("codeAction", {"range": whole, "context": lsp.CodeActionContext([])}),
    ]
    for what in ["completion", "hover", "definition", "references", "prepareRename", "rename"] * 3:
        more = {"offset": chance.randrange(len(text) + 1)}
        if what == "hover" and "check" in text and chance.random() < 0.3:
            more["offset"] = text.index("check")
        if what == "references":
            more["context"] = lsp.ReferenceContext(True)
        if what == "rename":
            more["new_name"] = chance.choice(("other", "zoë", "1", chance.choice(_PIECES)))
        asks.append((what, more))
    for what, more in asks:
        try:
            counts[what] += bool(editor.ask(what, path, **more))
        except JsonRpcException as error:
            if error.code != lsp.LSPErrorCodes.RequestFailed:
                raise
    counts["requests"] += len(asks)
    counts["texts"] += 1


def main(seconds, seed=0):
    chance, counts, folder = random.Random(seed), Counter(), Path(tempfile.mkdtemp())
    paths = [*shutil.copytree(HOUSE, folder / "house").rglob("*.toml")] * len(PAIRINGS)
    for at, rules in enumerate(PAIRINGS):
        paths.append(folder / f"{at}.toml")
        paths[-1].write_text(starter_text(tuple(rules)), "utf-8")
    editor, end = Editor(), time.monotonic() + seconds
    while time.monotonic() < end:
        path = chance.choice(paths)
        text = mutated(path.read_text("utf-8"), chance)
        # It is left behind if there is a fault.
        (folder / "latest.txt").write_bytes(text.encode())
        try:
            pester(editor, path, text, chance, counts)
        except Exception:
            print(f"Fault with {folder / 'latest.txt'} as {path}\n{editor.quit()}")
            raise
        editor.close(path)
    log = editor.quit()
    print(dict(counts))
    shutil.rmtree(folder)
    sys.exit(log + "\n".join(editor.complaints) or None)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
