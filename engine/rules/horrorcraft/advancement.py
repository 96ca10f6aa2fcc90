"""What skills cost, and spending XP in an aftermath."""

from functools import lru_cache

from engine.adventure.model import Adventure
from engine.adventure.skills import skill_name
from engine.adventure.steps import Check
from engine.core.bus import Handlers
from engine.core.questions import Option, Question
from engine.core.state import Member
from engine.rules.horrorcraft.keys import CheckKeys, ItemKeys
from engine.rules.horrorcraft.pools import UNTRAINED
from engine.rules.horrorcraft.sheet import sheet_of
from engine.rules.horrorcraft.skills import BASIC_SKILLS
from engine.story.contract.requests import OfferRecovery
from engine.story.party import ask_who
from engine.story.play import Play

handlers = Handlers()
STARTING_XP = 20
XP_FOR_A_FLAW = 3
MOST_FLAWS = 2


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


def affordable(member: Member, among: list[str]) -> list[tuple[str, Option]]:
    """The skills that their XP can raise by a die."""
    skills, xp, options = sheet_of(member).skills, sheet_of(member).xp, []
    for skill in dict.fromkeys([*skills, *map(member.skill_for, among)]):
        dice = skills.get(skill, UNTRAINED)
        if (cost := next_die_cost(dice)) <= xp:
            text = f"{skill_name(skill)} to {dice + 1} dice ({cost} XP)"
            options.append((skill, Option(f"raise {skill}", text, kind="prepare", worth=dice)))
    return options


def _learners(play: Play) -> list[Member]:
    rich = [member for member in play.state.able if sheet_of(member).xp >= next_die_cost(1)]
    among = skills_in(play.adventure) if rich else []
    return [m for m in rich if affordable(m, among)]


@handlers.hears(OfferRecovery)
def offer_training(play: Play, offer: OfferRecovery) -> None:
    if learners := _learners(play):
        detail = ", ".join(f"{member.name} has {sheet_of(member).xp}" for member in learners)
        offer.options.append(Option("spend-xp", "Spend XP", _spend, "prepare", detail=detail))


def _spend(play: Play) -> None:
    member = ask_who(play, "Who spends XP?", _learners(play))
    sheet = sheet_of(member)
    choices = affordable(member, skills_in(play.adventure))
    options = [*(option for _, option in choices), Option("back", "Keep the XP", kind="continue")]
    picked = play.choose(Question("skill", f"{member.name} has {sheet.xp} XP.", options))
    for skill, option in choices:
        if option is picked:
            dice = sheet.skills.get(skill, UNTRAINED)
            sheet.xp -= next_die_cost(dice)
            sheet.skills[skill] = dice + 1
            play.remark(f"{member.name}'s {skill_name(skill)} is now {dice + 1} dice.")
