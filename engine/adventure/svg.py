"""Refusing an SVG that could run or load anything.

A page shows one only through <img>, where browsers allow neither. But a reader can open a picture
by itself, and there it would be a document like any other.
"""

import re
from xml.parsers import expat

_SVG = "http://www.w3.org/2000/svg"
# The other languages that a browser obeys inside an SVG, with or without a foreignObject.
_FOREIGN = ("http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML")
_ACTIVE = ("script", "handler", "listener", "foreignobject")
_ADDRESSES = ("href", "src", "base", "ping")
# A part of the same file, or a bitmap or a font that is written out in it.
_WITHIN = r"""[\s"']*+(?:#|data:(?:image/(?:png|jpe?g|webp|gif)|font/|application/(?:x-)?font))"""
_LOADS = re.compile(rf"url\((?!{_WITHIN})|@import|\b(?:image-set|image|src)\(", re.IGNORECASE)
_CSS_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))", re.DOTALL)


class _Unsafe(Exception):
    pass


def svg_problem(data: bytes) -> str:
    """What is wrong with it, to follow the file's name in a message. Nothing, if it will do."""
    parser = expat.ParserCreate(namespace_separator=" ")
    opened: list[str] = []
    style: list[str] = []

    def start(element: str, attributes: dict[str, str]) -> None:
        space, _, name = element.rpartition(" ")
        if not opened and (space, name) != (_SVG, "svg"):
            raise ValueError(f'it must start with <svg xmlns="{_SVG}">')
        if name.lower() in _ACTIVE or space in _FOREIGN or opened[-1:] == ["style"]:
            raise _Unsafe(f"a <{name}> element")
        opened.append(name)
        for attribute, value in attributes.items():
            _vet_attribute(attribute, value)

    def end(_: str) -> None:
        if opened.pop() == "style":
            _vet_style("".join(style))
            style.clear()

    def doctype(name: str, system: str | None, public: str | None, has_subset: int) -> None:
        # Editors name the standard DTD, which no browser fetches.
        if has_subset or (system and not (public or "").startswith("-//W3C//DTD SVG")):
            raise _Unsafe("entities or a DTD of its own")

    def instruction(target: str, _: str) -> None:
        if target.lower().startswith("xml-"):
            raise _Unsafe("a reference to a style sheet")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: (
        style.append(text) if "style" in opened[-1:] else None
    )
    parser.StartDoctypeDeclHandler, parser.ProcessingInstructionHandler = doctype, instruction
    parser.SkippedEntityHandler = lambda *_: doctype("", None, None, True)
    try:
        parser.Parse(data, True)
    except _Unsafe as found:
        cure = "an SVG must run nothing and load nothing, so take that out or use a PNG"
        return f"has {found} at its line {parser.CurrentLineNumber}; {cure}"
    except (expat.ExpatError, ValueError, LookupError) as error:
        return f"is not a sound SVG: {error}"
    return ""


def _vet_attribute(attribute: str, value: str) -> None:
    space, _, name = attribute.lower().rpartition(" ")
    # An animation could give an element what it may not be written with.
    animated = value.strip().lower().rpartition(":")[2] if name == "attributename" else ""
    if animated in _ADDRESSES or animated.startswith("on"):
        raise _Unsafe(f"an animation of '{animated}'")
    if name.startswith("on") and not space:
        raise _Unsafe(f"the handler '{name}'")
    if name in _ADDRESSES and (value[:1] in ("'", '"') or not re.match(_WITHIN, value)):
        raise _Unsafe(f"a reference to something outside it ('{value[:60]}')")
    # An editor's own attributes have a namespace, and no browser reads them.
    if not space:
        _vet_style(value)


def _vet_style(css: str) -> None:
    plain = _CSS_ESCAPE.sub(lambda found: found[2] or chr(min(int(found[1], 16), 0xFF)), css)
    if found := _LOADS.search(plain):
        raise _Unsafe(f"a reference to something outside it ('{plain[found.start() :][:60]}')")
