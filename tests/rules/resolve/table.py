"""Resolve characters and fights for tests."""

import json
from textwrap import dedent

from tests import support

ADA = {
    "class": "knight",
    "strength": 2,
    "dexterity": 3,
    "constitution": 4,
    "intelligence": 3,
    "perception": 2,
    "willpower": 4,
    "skills": ["melee", "read", "riding"],
    "hp": 12,
    "resolve": 12,
}
ENDINGS = """
[scenes.won]
ending = "victory"
[scenes.away]
ending = "survival"
"""


def keys(table):
    return "".join(f"{k} = {json.dumps(v)}\n" for k, v in table.items() if v is not None)


def character(calling="knight", **changes):
    """Ada's keys. None leaves one out."""
    return keys({**ADA, "class": calling, **changes})


def companion(name, **changes):
    return f'\n[characters.{name}]\nname = "{name.title()}"\n{character(**changes)}'


def game(body, ada=None, **more):
    return support.game(body, rules="resolve", ada=character(**ada or {}), **more)


def doing(*statements, ada=None, **more):
    return support.doing(*statements, rules="resolve", ada=character(**ada or {}), **more)


def faults(body=ENDINGS + '[scenes.start]\ngoto = "won"', **ada):
    return [fault.message for fault in support.faults(body, rules="resolve", ada=character(**ada))]


def trial(check, first=(), more=""):
    """One choice, `try`, whose check leads to `won` or `away`."""
    return f"""
[scenes.start]
do = {json.dumps(first)}
[[scenes.start.choices]]
id = "try"
label = "Try"
check = {{ {check} }}
success.goto = "won"
failure.goto = "away"
{ENDINGS}{more}"""


def fight(dice, fled=False, encounter="", more="", rider=None, count=1, first=(), **others):
    """A fight with a rider. Dice that begin "20 1" let Ada go first."""
    stats = {"hp": 16, "ac": 13, "attack": 4, "damage": "1d10", **(rider or {})}
    body = f"""
[scenes.start]
do = {json.dumps(first)}
[scenes.start.encounter]
monsters = {json.dumps(["rider"] * count)}
victory.goto = "won"
{'fled.goto = "away"' if fled else ""}
{encounter}
{ENDINGS}
[monsters.rider]
name = "The rider"
{keys(stats)}{dedent(more)}"""
    return game(body, dice=dice, **others)


def said(game):
    return [event["text"] for event in game.events]


def resolve_of(game):
    return [member.sheets["resolve"].resolve for member in game.play.state.members]
