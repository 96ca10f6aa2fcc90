"""The usual skills, each with its other names. Any other field can be a skill too."""

from collections.abc import Iterator

from engine.adventure.entities import Character
from engine.adventure.model import Adventure
from engine.adventure.steps import Check
from engine.core.faults import KeyPath
from engine.rules.horrorcraft.keys import CharacterKeys, CheckKeys, ItemKeys

SKILLS = {
    "athletics": ("agility", "fitness"),
    "bluff": ("deception", "fast-talk", "lying"),
    "botany": ("gardening", "horticulture"),
    "brawling": ("brawl", "fighting", "melee"),
    "fencing": ("swords", "swordplay"),
    "mechanics": ("engines", "engineering", "machinery", "repair"),
    "medicine": ("doctoring", "first-aid", "healing"),
    "notice": ("search", "observation", "perception", "spot"),
    "occult": ("lore", "folklore", "occultism"),
    "persuasion": ("charm", "diplomacy", "persuade"),
    "sanity": ("composure", "nerve", "willpower"),
    "scholarship": ("academics", "research"),
    "shooting": ("firearms", "guns", "marksmanship"),
    "stealth": ("sneak", "sneaking"),
    "toughness": ("endurance", "fortitude"),
}
# The skills that the rules themselves roll.
BASIC_SKILLS = ("athletics", "brawling", "medicine", "sanity", "toughness")


def rolls(adventure: Adventure) -> Iterator[tuple[str, KeyPath]]:
    """Each skill that a check, a weapon or a script uses, with where it is written."""
    for check in adventure.every(Check):
        yield check.part(CheckKeys).skill, (*check.path, "skill")
    for item in adventure.book.items.values():
        if skill := item.part(ItemKeys).skill:
            yield skill, (*item.path, "skill")
    for skill, site in adventure.arguments_of("skill"):
        yield skill.strip().casefold(), site


def every_mention(adventure: Adventure) -> Iterator[tuple[str, KeyPath]]:
    yield from rolls(adventure)
    yield from ((skill, ()) for skill in BASIC_SKILLS)
    for character in adventure.book.characters.values():
        yield from ((skill, character.path) for skill in character.part(CharacterKeys).skills)


def dice_by_skill(character: Character) -> dict[str, int]:
    """A flaw's tag may be a skill that was never bought, so those are given too, at 0."""
    keys = character.part(CharacterKeys)
    return {tag: 0 for flaw in keys.flaws for tag in flaw.tags} | keys.skills
