"""A character's sheet: starting it, showing it, carrying it over, and the guided builder."""

from typing import Any

from engine.core.dice.notation import parse_dice
from engine.kit import DiceRolled, Handlers, Option, Play, Question, counted
from engine.rules.resolve import body, rolls
from engine.rules.resolve.actions import damage_of
from engine.rules.resolve.armour import ac_in, terms, worn
from engine.rules.resolve.keys import CharacterKeys, ItemKeys
from engine.rules.resolve.sheet import Adventurer, sheet_of
from engine.rules.resolve.skills import ask_skill, tested_skills
from engine.rules.resolve.tables import ARMOUR, ATTRIBUTES, DAMAGE, POINTS, armour_class, title
from engine.story.contract.events import Mustered
from engine.story.contract.requests import BuildCharacter, CarryOver, DescribeItem, DescribeSheet

handlers = Handlers()


def roll_points(play: Play, name: str, what: str, score: int) -> int:
    return play.roll(parse_dice(POINTS[score]), f"{name}'s {what}")


@handlers.hears(Mustered)
def start_sheet(play: Play, mustered: Mustered) -> None:
    keys, name = mustered.character.part(CharacterKeys), mustered.member.name
    sheet = Adventurer(
        calling=keys.calling,
        skills=list(keys.skills),
        armour=keys.armour,
        faith=keys.calling == "vicar",
        **{attribute: getattr(keys, attribute) for attribute in ATTRIBUTES},
    )
    if body.keeps_the_body(play):
        sheet.max_hp = keys.hp or roll_points(play, name, "hit points", keys.constitution)
    sheet.max_resolve = keys.resolve or roll_points(play, name, "Resolve", keys.willpower)
    sheet.hp, sheet.resolve = sheet.max_hp, sheet.max_resolve
    mustered.member.add(sheet)


@handlers.hears(DescribeSheet)
def describe_sheet(play: Play, page: DescribeSheet) -> None:
    member, lines = page.member, page.lines
    sheet, armour = sheet_of(member), worn(play, member)
    knack = {
        "knave": f", Stealth +{rolls.KNAVE_STEALTH}",
        "vicar": f", Faith {POINTS[sheet.willpower] if sheet.faith else 'spent'}",
    }.get(sheet.calling, "")
    lines.append(("Class", f"{title(sheet.calling)}: damage {damage_of(member).notation}{knack}"))
    lines.append(("Attributes", ", ".join(f"{title(a)} {sheet.score(a)}" for a in ATTRIBUTES)))
    skills = [f"{title(skill)} +{sheet.intelligence}" for skill in sheet.skills]
    if sheet.picks > 0:
        skills.append(f"{counted(sheet.picks, 'skill')} still to pick")
    lines.append(("Skills", ", ".join(skills)))
    lines += [(title(skill), account) for skill, account in sheet.accounts.items()]
    lines.append(("Armour", f"{title(armour)} ({terms(armour, ac_in(member, armour))})"))
    if not member.fate and body.is_bloodied(play, member):
        lines.append(("Bloodied", "-1 on every d20"))


@handlers.hears(DescribeItem)
def describe_item(play: Play, entry: DescribeItem) -> None:
    keys = play.adventure.book.items[entry.item].part(ItemKeys)
    if keys.armour:
        state = "worn" if worn(play, entry.member) == keys.armour else "not worn"
        entry.notes.append(f"{terms(keys.armour, ac_in(entry.member, keys.armour))}; {state}")
    if keys.ranged:
        entry.notes.append("attacks with Archery")


@handlers.hears(CarryOver)
def carry_over(play: Play, leaving: CarryOver) -> None:
    """They arrive rested, with the skills that they picked in play. Found armour is an item."""
    sheet = sheet_of(leaving.member)
    leaving.table |= {
        "class": sheet.calling,
        **{attribute: sheet.score(attribute) for attribute in ATTRIBUTES},
        "skills": list(sheet.skills),
        "armour": sheet.armour,
        **({"hp": sheet.max_hp} if sheet.max_hp else {}),
        "resolve": sheet.max_resolve,
    }


@handlers.resolves(BuildCharacter)
def build(play: Play, request: BuildCharacter) -> dict[str, Any]:
    scores, name = _assign_scores(play), request.name
    table: dict[str, Any] = {"class": _ask_class(play, scores), **scores}
    table["skills"] = _ask_skills(play, scores["intelligence"])
    table["armour"] = _ask_armour(play, scores)
    if body.keeps_the_body(play):
        table["hp"] = roll_points(play, name, "hit points", scores["constitution"])
    table["resolve"] = roll_points(play, name, "Resolve", scores["willpower"])
    return table


def _assign_scores(play: Play) -> dict[str, int]:
    """Highest first. Nothing is asked once the dice that are left are all alike."""
    faces = play.throw(6, 6, "Attributes")
    play.emit(DiceRolled(faces, "Attributes", 6))
    dice, scores = sorted(faces, reverse=True), dict[str, int]()
    while dice[0] != dice[-1]:
        die = dice.pop(0)
        free = [attribute for attribute in ATTRIBUTES if attribute not in scores]
        options = [Option(one, title(one), detail=_gives(one, die)) for one in free]
        text = f"Where does the {die} go? Still to come: {', '.join(map(str, dice))}."
        scores[play.choose(Question("attribute", text, options)).id] = die
    scores = {attribute: scores.get(attribute, dice[0]) for attribute in ATTRIBUTES}
    play.remark(", ".join(f"{title(one)} {score}" for one, score in scores.items()) + ".")
    return scores


def _gives(attribute: str, score: int) -> str:
    return {
        "strength": f"+{score} damage, and offsets {score} of armour",
        "dexterity": f"AC {10 + score}",
        "constitution": f"{POINTS[score]} hit points",
        "intelligence": f"skills: {score}, at +{score}, attacks included",
        "perception": f"+{score} initiative",
        "willpower": f"{POINTS[score]} Resolve, +{score} against panic",
    }[attribute]


def _ask_class(play: Play, scores: dict[str, int]) -> str:
    knacks = {
        "knave": f", +{rolls.KNAVE_STEALTH} Stealth",
        "vicar": f", and Faith once: {POINTS[scores['willpower']]} Resolve to share",
    }
    options = [
        Option(one, title(one), detail=f"damage {die}+{scores['strength']}{knacks.get(one, '')}")
        for one, die in DAMAGE.items()
    ]
    return play.choose(Question("class", "Which class?", options)).id


def _ask_skills(play: Play, picks: int) -> list[str]:
    skills: list[str] = []
    later, tested = "Leave the rest, to pick in play after a roll", tested_skills(play)
    if any(scene.encounter for scene in play.adventure.scenes.values()):
        tested.append("melee")
    while len(skills) < picks:
        skill = ask_skill(play, f"Skill {len(skills) + 1} of {picks}?", skills, later, tested)
        if not skill:
            break
        skills.append(skill)
    return skills


def _ask_armour(play: Play, scores: dict[str, int]) -> str:
    options = []
    for kind, amount in ARMOUR.items():
        ac = armour_class(scores["dexterity"], scores["strength"], amount)
        options.append(Option(kind, title(kind), detail=terms(kind, ac)))
    return play.choose(Question("armour", "Which armour?", options)).id
