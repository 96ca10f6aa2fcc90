"""Picking skills: in the builder, or in play with an account of where they were learned."""

from collections.abc import Collection, Sequence

from engine.core.questions import over_length
from engine.kit import Check, Handlers, HasSkill, Member, Option, Play, Question
from engine.rules.resolve.events import SkillLearned
from engine.rules.resolve.keys import CheckKeys
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import LANGUAGE, SKILLS, title
from engine.story.contract.requests import OfferCommands
from engine.story.party import ask_who

handlers = Handlers()
_LATER = "later"
_TONGUE_LENGTH = 40


@handlers.resolves(HasSkill)
def has_skill(play: Play, request: HasSkill) -> bool:
    return sheet_of(request.member).knows(request.skill)


def learn(play: Play, member: Member, skill: str) -> None:
    sheet = sheet_of(member)
    account = play.write(Question("text", f"Where did {member.name} learn {title(skill)}?"))
    sheet.skills.append(skill)
    sheet.accounts[skill] = account
    play.emit(SkillLearned(member.id, skill, account))


def ask_skill(
    play: Play, text: str, known: Sequence[str], later: str, tested: Collection[str] = ()
) -> str:
    """A skill that is not yet known, or nothing if the player leaves the pick open."""
    options = [
        Option(skill, title(skill), detail="tested in this adventure" if skill in tested else "")
        for skill in dict.fromkeys([*SKILLS, *tested])
        if skill not in known or skill == LANGUAGE
    ]
    skill = play.choose(Question("skill", text, [*options, Option(_LATER, later)])).id
    if skill != LANGUAGE:
        return "" if skill == _LATER else skill

    def vet(answer: str) -> str:
        if complaint := over_length(answer, _TONGUE_LENGTH):
            return complaint
        return "That one is already known." if _tongue(answer) in known else ""

    return _tongue(play.write(Question("text", "Which language?", vet=vet)))


def _tongue(answer: str) -> str:
    return f"{LANGUAGE}:{answer.casefold()}"


def tested_skills(play: Play) -> list[str]:
    """The skills of the adventure's own checks."""
    skills = (check.part(CheckKeys).skill for check in play.adventure.every(Check))
    return sorted(set(filter(None, skills)))


def _with_picks(play: Play) -> list[Member]:
    return [member for member in play.state.able if sheet_of(member).picks > 0]


@handlers.hears(OfferCommands)
def offer_pick(play: Play, offer: OfferCommands) -> None:
    if _with_picks(play):
        # A pick is always worth more after the die, so nobody is advised to make it now.
        offer.commands.append(Option("learn", "Pick a skill now", _pick_now, "prepare", worth=-1))


def _pick_now(play: Play) -> None:
    member = ask_who(play, "Who picks a skill?", _with_picks(play))
    text = f"What does {member.name} know?"
    if skill := ask_skill(play, text, sheet_of(member).skills, "Nothing yet: keep the pick"):
        learn(play, member, skill)
