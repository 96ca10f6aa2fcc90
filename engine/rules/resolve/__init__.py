"""Resolve: quick d20 characters for any genre, where death and horror are both real."""

from pathlib import Path

from engine.adventure.entities import Character, Item, Monster
from engine.adventure.rulebook import RuleModule
from engine.adventure.steps import Check, Scene
from engine.rules.resolve import (
    actions,
    armour,
    body,
    builder,
    characters,
    faith,
    keys,
    monsters,
    nerve,
    recovery,
    rolls,
    sheet,
    skills,
)
from engine.rules.resolve.declarations import DECLARATIONS
from engine.rules.resolve.freeplay import TERMS
from engine.rules.resolve.tables import SKILLS
from engine.rules.resolve.topics import TOPICS
from engine.rules.resolve.words import words

_FILES = (
    characters,
    builder,
    rolls,
    skills,
    armour,
    body,
    nerve,
    monsters,
    actions,
    recovery,
    faith,
)

RULES = RuleModule(
    name="resolve",
    title="Resolve",
    role="system",
    handlers=[file.handlers for file in _FILES],
    words=words,
    keys={
        Character: keys.CharacterKeys,
        Check: keys.CheckKeys,
        Item: keys.ItemKeys,
        Monster: keys.MonsterKeys,
        Scene: keys.SceneKeys,
    },
    sheets=[sheet.Adventurer, sheet.Skirmish],
    fates={
        "dead": "It was a good enough plan, and somebody else will have to tell it.",
        "fainted": "The edges of things go grey, and the floor comes up to meet you. "
        "Whatever happens next happens without you.",
    },
    skills=SKILLS,
    takes_wound_module=True,
    topics=TOPICS,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=TERMS,
)
