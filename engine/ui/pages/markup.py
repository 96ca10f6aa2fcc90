"""Building HTML and SVG so that an author's text can only ever be text."""

import html
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path

from engine.core.text import harmless

_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF))


class Markup(str):
    """What has been built here. Any other string is escaped as it goes in."""


Content = str | Iterable["Content"]


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return Markup(html.escape(harmless(content).translate(_NOT_IN_XML)))
    return Markup("".join(map(joined, content)))


def tag(name: str, /, *content: Content, **attributes: str | float | None) -> Markup:
    """Write `class_` for class and `data_id` for data-id. A value of None is left out."""
    opening = name
    for key, value in attributes.items():
        if value is not None:
            text = joined(value) if isinstance(value, str) else number(value)
            opening += f' {key.rstrip("_").replace("_", "-")}="{text}"'
    closing = "" if name in ("meta", "input") else f"{joined(content)}</{name}>"
    return Markup(f"<{opening}>{closing}")


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def asset(name: str) -> Markup:
    return Markup((Path(__file__).parent / name).read_text("utf-8"))


def page(title: str, body: Content, sheets: Sequence[str], script: str) -> str:
    """The browser is told to fetch nothing, and to run nothing but this one script."""
    code = asset(script)
    digest = b64encode(sha256(code.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", map(asset, sheets)),
    )
    document = tag("html", head, tag("body", body, tag("script", code)), lang="en")
    return f"<!DOCTYPE html>\n{document}\n"
