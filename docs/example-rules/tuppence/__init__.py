"""Tuppence: roll 2d6, add your Pluck, and mind your hearts."""

from pathlib import Path

from engine.kit import Character, Check, Monster, RuleModule
from tuppence import declarations, fights, freeplay, hearts, keys, rolls, sheet

RULES = RuleModule(
    name="tuppence",
    title="Tuppence",
    role="system",
    handlers=[sheet.handlers, rolls.handlers, fights.handlers, hearts.handlers],
    words=hearts.words,
    keys={Character: keys.CharacterKeys, Check: keys.CheckKeys, Monster: keys.MonsterKeys},
    sheets=[sheet.Hero],
    events=[hearts.LastHeart],
    body_events=[hearts.LastHeart],
    fates={"beaten": "You decide to lie here for a bit."},
    declares=declarations.DECLARATIONS,
    takes_wound_module=True,
    topics={"rolls": "Roll 2d6 and add your Pluck. Meeting the target passes."},
    library=Path(__file__).with_name("library.toml"),
    starter=Path(__file__).with_name("starter.toml"),
    odds="tuppence.odds:ROLLS",
    freeplay=freeplay.TERMS,
)
