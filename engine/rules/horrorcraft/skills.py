"""Skills: the usual ones with their other names, what a die costs, and spending XP on one."""

from collections.abc import Iterator
from functools import lru_cache

from engine.adventure.claims import is_story
from engine.adventure.model import Adventure
from engine.adventure.skills import skill_name
from engine.core.faults import KeyPath
from engine.kit import Advance, Character, Check, Handlers, Member, Option, Play, Question
from engine.rules.horrorcraft.keys import CharacterKeys, CheckKeys, ItemKeys
from engine.rules.horrorcraft.pools import UNTRAINED
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.requests import OfferRecovery
from engine.story.party import ask_who

handlers = Handlers()
# Any other field can be a skill too.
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
STARTING_XP = 20
XP_FOR_A_FLAW = 3
MOST_FLAWS = 2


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
    yield from ((skill, site) for skill, site in rolls(adventure) if is_story(site))
    yield from ((skill, ()) for skill in BASIC_SKILLS)
    for character in adventure.book.characters.values():
        yield from ((skill, character.path) for skill in character.part(CharacterKeys).skills)


def dice_by_skill(character: Character) -> dict[str, int]:
    """A flaw's tag may be a skill that was never bought, so those are given too, at 0."""
    keys = character.part(CharacterKeys)
    return {tag: 0 for flaw in keys.flaws for tag in flaw.tags} | keys.skills


def next_die_cost(dice: int) -> int:
    """Each further die costs the current number of dice."""
    return dice


def skill_cost(dice: int) -> int:
    return sum(map(next_die_cost, range(UNTRAINED, dice)))


def allowance(flaws: int) -> int:
    return STARTING_XP + XP_FOR_A_FLAW * min(flaws, MOST_FLAWS)


@lru_cache(maxsize=1)
def skills_in(adventure: Adventure) -> list[str]:
    """The skills that can come up in this adventure."""
    tested = {check.part(CheckKeys).skill for check in adventure.every(Check)}
    wielded = {item.part(ItemKeys).skill for item in adventure.book.items.values()}
    return sorted({*tested, *wielded, *BASIC_SKILLS} - {""})


def advance(skills: dict[str, int], skill: str) -> Advance:
    """The next die in a skill, for the builder, an aftermath and free play alike."""
    dice = skills.get(skill, UNTRAINED)
    text = f"{skill_name(skill)} to {dice + 1} dice"
    return Advance(text, next_die_cost(dice), lambda: skills.update({skill: dice + 1}))


def _affordable(play: Play, member: Member) -> dict[str, Advance]:
    sheet = sheet_of(member)
    among = [*sheet.skills, *map(member.skill_for, skills_in(play.adventure))] if sheet.xp else []
    steps = {skill: advance(sheet.skills, skill) for skill in among}
    return {skill: step for skill, step in steps.items() if step.cost <= sheet.xp}


def _learners(play: Play) -> list[Member]:
    return [member for member in play.state.able if _affordable(play, member)]


@handlers.hears(OfferRecovery)
def offer_training(play: Play, offer: OfferRecovery) -> None:
    if learners := _learners(play):
        detail = ", ".join(f"{member.name} has {sheet_of(member).xp}" for member in learners)
        offer.options.append(Option("spend-xp", "Spend XP", _spend, "prepare", detail=detail))


def _spend(play: Play) -> None:
    member = ask_who(play, "Who spends XP?", _learners(play))
    sheet, steps = sheet_of(member), _affordable(play, member)
    options = [
        Option(f"raise {skill}", f"{step.text} ({step.cost} XP)", kind="prepare", worth=step.cost)
        for skill, step in steps.items()
    ]
    options.append(Option("back", "Keep the XP", kind="continue"))
    picked = play.choose(Question("skill", f"{member.name} has {sheet.xp} XP.", options))
    if picked is not options[-1]:
        skill = picked.id.removeprefix("raise ")
        sheet.xp -= steps[skill].cost
        steps[skill].take()
        play.remark(f"{member.name}'s {skill_name(skill)} is now {sheet.skills[skill]} dice.")
