"""How soon the language server answers on False Spring: python benchmarks/editor.py [RUNS].

A real client starts the server, and types in the adventure's longest file, a second after its last
edit. Each request comes straight after the keystroke, so nothing about that text has been worked
out yet. Only a rename waits for the diagnostics, which come while the author types the new name.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from editor_client import Editor  # type: ignore[import-not-found, unused-ignore]
from lsprotocol import types as lsp

from engine.session.shelf import find_adventure


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(runs: int) -> None:
    folder = find_adventure("false-spring").resolve()
    folder = folder if folder.is_dir() else folder.parent
    path = max(folder.glob("*.toml"), key=lambda each: each.stat().st_size)
    text = path.read_text("utf-8")
    scene, clue = text.index('goto = "') + 9, text.index("knows('") + 8
    start = time.perf_counter()
    editor = Editor()
    print(f"The server starts in {(time.perf_counter() - start) * 1000:.0f} ms.")
    editor.type(path, text)
    print(f"The first diagnostics follow in {seconds(lambda: editor.told(path)) * 1000:.0f} ms.")
    ask = partial(editor.ask, path=path)
    misspelt, broken = f"{text[:scene]}x{text[scene:]}", f'{text}\ngoto = "'
    place = editor.position(text, scene)
    line: dict[str, Any] = {"range": lsp.Range(place, place), "context": lsp.CodeActionContext([])}
    everywhere = lsp.ReferenceContext(True)
    trials: dict[str, tuple[str, Callable[[], object]]] = {
        "Diagnostics, with the tests played": (text, lambda: editor.told(path) == []),
        "Diagnostics of a misspelt scene": (misspelt, lambda: editor.told(path)),
        "Completion": (text, lambda: ask("completion", offset=clue)),
        "Completion in broken TOML": (broken, lambda: ask("completion", offset=len(broken))),
        "Definition": (text, lambda: ask("definition", offset=scene)),
        "References": (text, lambda: ask("references", offset=clue, context=everywhere)),
        "Hover, with odds": (text, lambda: ask("hover", offset=text.index("check = "))),
        "Outline": (text, lambda: ask("documentSymbol")),
        "Quick fix": (misspelt, lambda: ask("codeAction", **line)),
        "Rename": (text, lambda: ask("rename", offset=scene, new_name="elsewhere")),
    }
    print("| Answer | Median | Slowest |\n|---|---|---|")
    for name, (typed, answer) in trials.items():
        times = []
        for run in range(runs):
            time.sleep(1)
            start = time.perf_counter()
            editor.type(path, typed + " " * (run + 1))
            if name == "Rename":
                editor.told(path)
                start = time.perf_counter()
            if not answer():
                sys.exit(f"{name}: the answer is not the one expected")
            times.append(time.perf_counter() - start)
            if not name.startswith(("Diagnostics", "Rename")):
                editor.told(path)
        print(f"| {name} | {median(times) * 1000:.0f} ms | {max(times) * 1000:.0f} ms |")
    editor.quit()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
