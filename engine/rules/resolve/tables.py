"""The fixed lists and numbers of Resolve."""

from typing import Literal, get_args

from engine.core.text import capital

Attribute = Literal[
    "strength", "dexterity", "constitution", "intelligence", "perception", "willpower"
]
Class = Literal["knave", "knight", "vicar"]
Armour = Literal[
    "none", "leather", "brigandine", "chainmail", "scalemail", "platemail", "full-plate"
]

ATTRIBUTES: tuple[str, ...] = get_args(Attribute)
# What each kind takes off a hit.
ARMOUR: dict[str, int] = {kind: amount for amount, kind in enumerate(get_args(Armour))}
DAMAGE = {"knave": "1d6", "knight": "1d8", "vicar": "1d4"}
# Hit points by Constitution, and Resolve by Willpower.
POINTS = {1: "1d6+1", 2: "1d8+2", 3: "1d10+3", 4: "1d12+4", 5: "2d8+5", 6: "2d10+6"}
TARGETS = {"standard": 10, "difficult": 15, "very-difficult": 20, "impossible": 25}
STANDARD = TARGETS["standard"]
LANGUAGE = "language"
# Each skill, with its other names.
SKILLS = {
    "aide": ("first-aid", "healing", "medicine"),
    "archery": ("bows", "shooting"),
    "athletics": ("climbing", "swimming"),
    "heraldry": ("nobility",),
    LANGUAGE: (),
    "lie": ("bluff", "deception", "lying"),
    "melee": ("brawling", "fighting"),
    "read": ("literacy", "reading"),
    "religion": ("theology",),
    "riding": ("horsemanship", "ride"),
    "stealth": ("sneak", "sneaking"),
    "survival": ("hunting", "tracking"),
    "thievery": ("burglary", "lockpicking"),
}


def title(word: str) -> str:
    """A skill, an attribute or an armour as the player reads it, such as "Language (Latin)"."""
    name, _, tongue = word.partition(":")
    return capital(name.replace("-", " ")) + (f" ({tongue.title()})" if tongue else "")


def armour_class(dexterity: int, strength: int, armour: int) -> int:
    """Strength offsets the armour's weight. Spare Strength adds nothing."""
    return 10 + dexterity - max(0, armour - strength)
