"""Horrorcraft: rules-light cosmic horror, with pools of d6 and two gauges."""

from pathlib import Path

from engine.adventure.entities import Character, Item, Monster
from engine.adventure.model import Book
from engine.adventure.rulebook import RuleModule
from engine.adventure.steps import Check
from engine.rules.horrorcraft import (
    actions,
    advancement,
    advice,
    builder,
    characters,
    checks,
    conditions,
    gauges,
    guns,
    keys,
    monsters,
    recovery,
    sheet,
    thresholds,
)
from engine.rules.horrorcraft.declarations import DECLARATIONS
from engine.rules.horrorcraft.freeplay import TERMS
from engine.rules.horrorcraft.skills import SKILLS, dice_by_skill, every_mention
from engine.rules.horrorcraft.topics import TOPICS
from engine.rules.horrorcraft.words import words

_FILES = (
    characters,
    checks,
    gauges,
    thresholds,
    conditions,
    monsters,
    actions,
    recovery,
    guns,
    advancement,
    advice,
    builder,
)

RULES = RuleModule(
    name="horrorcraft",
    title="Horrorcraft",
    role="system",
    handlers=[file.handlers for file in _FILES],
    words=words,
    keys={
        Book: keys.BookKeys,
        Character: keys.CharacterKeys,
        Check: keys.CheckKeys,
        Item: keys.ItemKeys,
        Monster: keys.MonsterKeys,
    },
    sheets=[sheet.Investigator, sheet.LastCheck, sheet.Wounds],
    fates={
        "dying": "You mean to get up. You go on meaning to for some time, while the cold comes in.",
        "dead": "It is quicker than you expected, and you are not there for the end of it.",
        "insane": "They find you in the morning, unhurt and very willing to explain. "
        "Nobody can bear to listen for long.",
        "lost": "Your mind goes out to look at it more closely, and does not come back. "
        "What is left is quiet, and no trouble to anyone.",
    },
    difficulties={
        "balanced": "Neither gauge is eased.",
        "action": "Madness rises more slowly.",
        "psychological": "Injury rises more slowly.",
    },
    skills=SKILLS,
    skills_of=dice_by_skill,
    skills_in=every_mention,
    takes_wound_module=True,
    topics=TOPICS,
    declares=DECLARATIONS,
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds=f"{__name__}.odds:ROLLS",
    freeplay=TERMS,
)
