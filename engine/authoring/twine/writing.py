"""The adventure's file, laid out as an author would."""

import re
from collections.abc import Iterator
from typing import Any

import tomli_w

from engine.adventure.model import FORMAT
from engine.authoring.twine.converting import Conversion
from engine.authoring.twine.scenes import Scenes, Table
from engine.core.text import one_line
from engine.rules.catalogue import DEFAULT_RULES

_WIDTH = 100
_NAME = re.compile(r"(?:\w|[^\x00-\x7f])+")


def adventure_text(conversion: Conversion, scenes: Scenes, title: str) -> str:
    library, memory = conversion.library, conversion.memory
    about = {"title": title} | {key: words for key, words in library.about.items() if words}
    start = library.ids[library.start]
    used = set(_names_in(list(scenes.tables.values())))
    # A table or a derived name can only use those that were made before it.
    for rows, id in reversed(memory.tables.items()):
        used.update(_names_in(list(rows)) if id in used else ())
    for name, source in reversed(memory.derived.items()):
        used.update(_NAME.findall(source) if name in used else ())
    parts = [
        f"format = {FORMAT}\n",
        _table(
            ["adventure"], about | {"rules": DEFAULT_RULES, "start": start, "party": ["player"]}
        ),
        _table(["characters", "player"], {"name": "Traveller"}),
        _table(["vars"], {name: x for name, x in memory.starts.items() if name in used or x}),
        _table(["derived"], {name: x for name, x in memory.derived.items() if name in used}),
        *(
            _table(["tables", id], {"rows": list(rows)})
            for rows, id in memory.tables.items()
            if id in used
        ),
    ]
    for id, scene in scenes.tables.items():
        comment = f"# {one_line(scenes.comments[id])}\n" if id in scenes.comments else ""
        parts.append(comment + _scene(id, scene))
    return "\n".join(filter(None, parts))


def _names_in(value: Any, is_code: bool = False) -> Iterator[str]:
    """Every word of its code. Trying a piece of a story can leave a var that nothing uses."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _names_in(inner, key in ("if", "do", "into"))
    elif isinstance(value, list):
        for inner in value:
            yield from _names_in(inner, is_code)
    elif isinstance(value, str):
        yield from _NAME.findall(value if is_code else value.partition("{")[2])


def _scene(id: str, scene: Table) -> str:
    choices = scene.get("choices", [])
    if all(len(_inline(choice)) < _WIDTH for choice in choices):
        return _table(["scenes", id], scene)
    own = _table(["scenes", id], {key: x for key, x in scene.items() if key != "choices"})
    header = f"[[scenes.{_key(id)}.choices]]\n"
    return "\n".join([own or f"[scenes.{_key(id)}]\n", *(header + _keys(x) for x in choices)])


def _table(path: list[str], table: Table) -> str:
    return f"[{'.'.join(map(_key, path))}]\n{_keys(table)}" if table else ""


def _keys(table: Table) -> str:
    lines = []
    for key, value in table.items():
        written = _inline(value)
        if isinstance(value, list) and (key == "choices" or len(written) > _WIDTH - 10):
            written = "".join(["[\n", *(f"  {_inline(each)},\n" for each in value), "]"])
        lines.append(f"{_key(key)} = {written}\n")
    return "".join(lines)


def _key(key: str) -> str:
    return key if key.isascii() else _inline(key)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(x)}" for key, x in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return tomli_w.dumps({"a": value})[4:-1]
