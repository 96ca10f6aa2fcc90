"""A journal as one page that needs nothing else: no script, no font and no network."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby

from engine.core.dice.notation import BadDice, parse_dice
from engine.core.events import Record
from engine.core.text import counted
from engine.session.journals.chart import chart
from engine.session.journals.dice import FACES, drawn
from engine.session.journals.entries import entries, facts
from engine.session.journals.marks import flat, safe
from engine.session.records import runs
from engine.session.saves.history import History, ending_title

_PROSE = ("scene_entered", "narration", "answer", "note", "oracle", "round_began", "game_ended")
_TONES = ("harm", "boon")
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{faces}
<header><p class="kicker">A Horrorcraft journal</p><h1>{title}</h1><dl>{facts}</dl></header>
{chart}
{contents}
<main>
{story}
</main>
<footer>{tally}</footer>
</body>
</html>
"""


def write(history: History) -> str:
    told = [entry for entry in entries(history) if flat(entry["text"])]
    dice = sum(len(entry["faces"]) for entry in told if entry["event"] == "dice_rolled")
    tally = [counted(len(history.turns) - 1, "answer"), counted(dice, "die", "dice")]
    return _PAGE.format(
        title=safe(history.title),
        style=files(__package__).joinpath("page.css").read_text("utf-8"),
        faces=FACES,
        facts="".join(
            f"<div><dt>{name}</dt><dd>{safe(fact)}</dd></div>"
            for name, fact in facts(history).items()
        ),
        chart=chart(history),
        contents=_contents(told),
        story="\n".join(_story(told)),
        tally=" · ".join([*tally, f"seed {history.setup.seed}"]),
    )


def _contents(told: list[Record]) -> str:
    links = [
        f'<li><a href="#at{at}">{safe(entry["text"])}</a></li>'
        for at, entry in enumerate(told)
        if entry["event"] == "scene_entered"
    ]
    if len(links) < 2:
        return ""
    summary = f"<summary>{len(links)} scenes</summary>"
    return f"<nav><details>{summary}<ol>{''.join(links)}</ol></details></nav>"


def _story(told: list[Record]) -> Iterator[str]:
    for is_prose, group in groupby(enumerate(told), lambda each: each[1]["event"] in _PROSE):
        if is_prose:
            yield from (_prose(entry, at) for at, entry in group)
        else:
            yield f'<ul class="rules">{"".join(_rule(entry) for _, entry in group)}</ul>'


def _prose(entry: Record, at: int) -> str:
    text = safe(entry["text"])
    match entry["event"]:
        case "scene_entered":
            return f'<h2 id="at{at}">{text}</h2>'
        case "answer":
            asked = f"<small>{safe(entry['asked'])}</small> " if entry["asked"] else ""
            odds = f' <span class="odds">{entry["chance"]}</span>' if entry["chance"] else ""
            return f'<p class="answer">{asked}<b>{text}</b>{odds}</p>'
        case "note" | "oracle" as kind:
            return f'<aside class="{kind}"><small>{kind.title()}</small> {text}</aside>'
        case "round_began":
            return f"<h3>{text.rstrip('.')}</h3>"
        case "game_ended":
            kind = f"<small>The end · {safe(entry['kind'])}</small>"
            return f'<p class="ending">{kind} {safe(ending_title(entry) or "The end")}</p>'
    words = "".join(_styled(piece, styles) for piece, styles in runs(entry))
    return f'<p class="tip">Tip: {words}</p>' if entry.get("hint") else f"<p>{words}</p>"


def _styled(text: str, styles: set[str]) -> str:
    marked = f"<em>{escape(text)}</em>" if "emphasis" in styles else escape(text)
    return f"<strong>{marked}</strong>" if "strong" in styles else marked


def _rule(entry: Record) -> str:
    match entry["event"]:
        case "dice_rolled":
            dice = drawn(entry["faces"], entry["sides"], entry)
            return _roll(entry["purpose"], entry.get("why", ""), dice, entry.get("result", ""))
        case "side_roll" if {"notation", "faces", "total"} <= entry.keys():
            dice = drawn(entry["faces"], _sides(entry["notation"]), {})
            return _roll(entry["notation"], "a side roll", dice, str(entry["total"]))
        case "check_made":
            tone = {"failure": "harm", "tie": ""}.get(entry["outcome"], "boon")
            return f'<li class="verdict {tone}">{safe(entry["text"])}</li>'
    tone = entry["tone"] if entry.get("tone") in _TONES else "remark"
    return f'<li class="{tone}">{safe(entry["text"])}</li>'


def _roll(purpose: str, why: str, dice: str, result: str) -> str:
    because = f" <small>{safe(why)}</small>" if why else ""
    return (
        f'<li class="roll"><span class="purpose">{safe(purpose)}{because}</span> '
        f'{dice} <span class="result">{safe(result)}</span></li>'
    )


def _sides(notation: str) -> int:
    """The kind of die in a side roll, or 0 if its faces are not all of one numbered kind."""
    try:
        kinds = {h.sides if h.numbered else 0 for h in parse_dice(notation).handfuls}
    except BadDice:
        return 0
    return kinds.pop() if len(kinds) == 1 else 0
