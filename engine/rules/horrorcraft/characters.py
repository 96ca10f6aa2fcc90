"""A character's sheet: starting it, showing it, carrying it over, and the guided builder."""

from collections import Counter
from typing import Any

from attrs import Factory, define

from engine.adventure.skills import meant_skill, skill_name
from engine.core.questions import over_length
from engine.core.text import capital, listed, slug
from engine.kit import (
    Check,
    Handlers,
    LastingHarm,
    OfferAdvances,
    Option,
    Play,
    Question,
    SpendXp,
    counted,
)
from engine.rules.horrorcraft import guns, skills, specials
from engine.rules.horrorcraft.conditions import condition_text, held
from engine.rules.horrorcraft.keys import CharacterKeys, CheckKeys, ItemKeys
from engine.rules.horrorcraft.pools import UNTRAINED
from engine.rules.horrorcraft.sheet import Investigator, sheet_of
from engine.story.contract.body import HasSkill
from engine.story.contract.events import Mustered, amount
from engine.story.contract.requests import BuildCharacter, CarryOver, DescribeItem, DescribeSheet

handlers = Handlers()


@handlers.hears(Mustered)
def start_sheet(play: Play, mustered: Mustered) -> None:
    keys = mustered.character.part(CharacterKeys)
    sheet = Investigator(skills=dict(keys.skills), xp=keys.xp)
    for flaw in keys.flaws:
        sheet.flaws.setdefault(flaw.name, []).extend(flaw.tags)
    mustered.member.add(sheet)


@handlers.resolves(HasSkill)
def is_trained(play: Play, request: HasSkill) -> bool:
    member = request.member
    return sheet_of(member).skills.get(member.skill_for(request.skill), UNTRAINED) > UNTRAINED


@handlers.hears(DescribeSheet)
def describe_sheet(play: Play, page: DescribeSheet) -> None:
    member, lines = page.member, page.lines
    sheet = sheet_of(member)
    trained = [f"{skill_name(skill)} {dice}" for skill, dice in sheet.skills.items()]
    lines.append(("Skills", ", ".join([*trained, f"anything else {UNTRAINED}"])))
    for theirs, ours in member.matches.items():
        lines.append(("Matched", f"{skill_name(ours)} counts as {skill_name(theirs)}"))
    for flaw, tags in sheet.flaws.items():
        lines.append(("Flaw", f"{flaw} (1 die for {listed(tags, 'or')})" if tags else flaw))
    lines += [("Condition", condition_text(member, condition)) for condition in held(member)]
    if sheet.poison_turns:
        lines.append(("Poison", specials.poison_text(member)))
    if foe := specials.holder(play, member):
        lines.append(("Held by", foe.name))
    lines.append(("XP", str(sheet.xp)))


@handlers.hears(DescribeItem)
def describe_weapon(play: Play, entry: DescribeItem) -> None:
    item = play.adventure.book.items[entry.item]
    keys = item.part(ItemKeys)
    if keys.is_weapon:
        entry.notes.append(f"{skill_name(keys.skill or 'brawling')}, +{keys.damage or 0} damage")
    if keys.capacity:
        entry.notes.append(f"{guns.loaded(entry.member, item)} of {keys.capacity} loaded")


@handlers.hears(CarryOver)
def carry_over(play: Play, leaving: CarryOver) -> None:
    sheet = sheet_of(leaving.member)
    flaws = [{"name": name, "tags": list(tags)} for name, tags in sheet.flaws.items()]
    leaving.table |= {"skills": dict(sheet.skills), "flaws": flaws, "xp": sheet.xp}


@handlers.hears(LastingHarm)
def severe_conditions_last(play: Play, harm: LastingHarm) -> None:
    for condition in held(harm.member):
        if condition.severity == "severe":
            words = f"A lasting {condition.gauge}, from {play.adventure.title}."
            harm.found.append((condition.name, words))


@handlers.hears(OfferAdvances)
def offer_advances(play: Play, offer: OfferAdvances) -> None:
    """The next adventure may test any of the usual skills. Each is offered under one name."""
    sheet = sheet_of(offer.member)
    known = list(sheet.skills)
    for skill in sorted({*skills.skills_in(play.adventure), *skills.SKILLS}):
        known.append(meant_skill(offer.member.skill_for(skill), known, skills.SKILLS))
    offer.advances.update({skill: skills.advance(sheet.skills, skill) for skill in known})


@handlers.resolves(SpendXp)
def spend_xp(play: Play, request: SpendXp) -> int:
    sheet = sheet_of(request.member)
    sheet.xp -= request.cost
    return sheet.xp


@define
class _Draft:
    skills: dict[str, int] = Factory(dict)
    # Each flaw's name, and its tags.
    flaws: dict[str, list[str]] = Factory(dict)

    @property
    def spent(self) -> int:
        return sum(map(skills.skill_cost, self.skills.values()))

    @property
    def left(self) -> int:
        return skills.allowance(len(self.flaws)) - self.spent


@handlers.resolves(BuildCharacter)
def build(play: Play, request: BuildCharacter) -> dict[str, Any]:
    draft, tested = _Draft(), skills.skills_in(play.adventure)
    while (picked := play.choose(_shop(request.name, draft, tested)).id) != "done":
        if picked == "flaw":
            _take_flaw(play, draft, tested)
        elif picked == "again":
            draft = _Draft()
        elif picked == "other":
            typed = play.write(
                Question("text", "Which skill? Any field can be one.", vet=_name_complaint)
            )
            _buy_die(play, draft, meant_skill(slug(typed), [*tested, *draft.skills], skills.SKILLS))
        else:
            _buy_die(play, draft, picked.removeprefix("raise "))
    flaws = [{"name": name, "tags": tags} for name, tags in draft.flaws.items()]
    return {"skills": draft.skills, "flaws": flaws, "xp": draft.left, "items": _kit(play)}


def _shop(name: str, draft: _Draft, tested: list[str]) -> Question:
    """What cannot be afforded stays in the list, so that no number changes its meaning."""
    steps = {skill: skills.advance(draft.skills, skill) for skill in (*tested, *draft.skills)}
    options = [Option(f"raise {s}", up.text, detail=f"{up.cost} XP") for s, up in steps.items()]
    unspent = f"keeps {draft.left} XP to spend after a fight" if draft.left else ""
    options += [
        Option("other", "Another skill"),
        Option("flaw", "Take a flaw", detail=f"+{skills.XP_FOR_A_FLAW} XP"),
        Option("again", "Start again"),
        Option("done", "Done", kind="continue", detail=unspent),
    ]
    trained = ", ".join(f"{skill_name(skill)} {dice}" for skill, dice in draft.skills.items())
    lines = [
        f"{name} has {draft.left} XP left ({draft.spent} of {draft.spent + draft.left} spent).",
        f"Skills: {trained}." if trained else f"Every skill starts at {UNTRAINED} dice.",
        f"Flaws: {', '.join(draft.flaws)}." if draft.flaws else "",
    ]
    return Question("build", "\n".join(filter(None, lines)), options)


def _buy_die(play: Play, draft: _Draft, skill: str) -> None:
    step = skills.advance(draft.skills, skill)
    if step.cost > draft.left:
        play.remark(f"That costs {step.cost} XP, with only {draft.left} left. Nothing was bought.")
    else:
        step.take()


def _name_complaint(answer: str) -> str:
    if complaint := over_length(answer):
        return complaint
    return "" if any(map(str.isalpha, answer)) else "Type a name with a letter in it."


def _take_flaw(play: Play, draft: _Draft, tested: list[str]) -> None:
    """Only a flaw that can come up is offered, or its XP would be free."""
    if len(draft.flaws) >= skills.MOST_FLAWS:
        play.remark(f"A character starts with at most {counted(skills.MOST_FLAWS, 'flaw')}.")
        return
    taken = {tag for tags in draft.flaws.values() for tag in tags}
    checks = [check.part(CheckKeys) for check in play.adventure.every(Check)]
    situations = sorted({tag for check in checks for tag in check.tags} - {*tested})
    free = [tag for tag in (*situations, *tested) if tag not in taken]
    options = [Option(f"flaw {tag}", skill_name(tag)) for tag in free]
    text = "A flaw drops your pool to 1 die. In which situation, or with which skill?"
    picked = play.choose(Question("build", text, [*options, Option("back", "No flaw after all")]))
    if picked.id == "back":
        return
    tag = picked.id.removeprefix("flaw ")
    characters = play.adventure.book.characters.values()
    flaws = [flaw for character in characters for flaw in character.part(CharacterKeys).flaws]
    example = next((flaw.name for flaw in reversed(flaws) if tag in flaw.tags), "")
    like = f" For example: {example}." if example else ""

    def vet(answer: str) -> str:
        if answer in draft.flaws:
            return "The other flaw is called that."
        return _name_complaint(answer)

    draft.flaws[play.write(Question("text", f"What is the flaw called?{like}", vet=vet))] = [tag]


def _kit(play: Play) -> list[str]:
    """The adventure is balanced for what its own characters start with, so those are the choice."""
    book = play.adventure.book
    kits = dict.fromkeys(
        one.items for one in book.characters.values() if one.playable and one.items
    )
    choices: list[tuple[list[str], Option]] = []
    for number, kit in enumerate(kits, 1):
        text = listed(amount(book.items[item].name, n) for item, n in Counter(kit).items())
        choices.append((list(kit), Option(f"kit {number}", capital(text))))
    choices.append(([], Option("nothing", "Nothing")))
    return play.choose_among("build", "What do they carry?", choices)
