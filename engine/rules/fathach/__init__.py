"""Fathach: exploration and talk, where a fight is one roll and what matters is its price."""

from pathlib import Path

from engine.adventure.entities import Character, Item, Monster
from engine.adventure.rulebook import RuleModule
from engine.adventure.steps import Check, Encounter
from engine.rules.fathach import (
    advice,
    characters,
    checks,
    consequences,
    keys,
    meeting,
    nerve,
    sheet,
)
from engine.rules.fathach.declarations import DECLARATIONS
from engine.rules.fathach.freeplay import TERMS
from engine.rules.fathach.topics import TOPICS
from engine.rules.fathach.vetting import vet_adventure
from engine.rules.fathach.words import words

RULES = RuleModule(
    name="fathach",
    title="Fathach",
    role="system",
    handlers=[file.handlers for file in (characters, checks, nerve, meeting, consequences, advice)],
    words=words,
    keys={
        Character: keys.CharacterKeys,
        Check: keys.CheckKeys,
        Encounter: keys.EncounterKeys,
        Item: keys.ItemKeys,
        Monster: keys.MonsterKeys,
    },
    sheets=[sheet.Delver, sheet.Meeting, sheet.Expedition],
    fates={
        nerve.ROUTED: "Nobody gives the order. You are simply running, all of you, and you do not "
        "stop until there is sky overhead. Whatever you came for is still down there."
    },
    topics=TOPICS,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=TERMS,
    vet=vet_adventure,
)
