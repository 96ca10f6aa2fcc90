"""A character's sheet: starting it, showing it, and taking it to another adventure."""

from engine.core.bus import Handlers
from engine.core.dice.notation import parse_dice
from engine.core.text import counted
from engine.rules.resolve.actions import damage_of
from engine.rules.resolve.armour import ac_in, terms, worn
from engine.rules.resolve.body import is_bloodied, keeps_the_body
from engine.rules.resolve.keys import CharacterKeys, ItemKeys
from engine.rules.resolve.rolls import KNAVE_STEALTH
from engine.rules.resolve.sheet import Adventurer, sheet_of
from engine.rules.resolve.tables import ATTRIBUTES, POINTS, title
from engine.story.contract.events import Mustered
from engine.story.contract.requests import CarryOver, DescribeItem, DescribeSheet
from engine.story.play import Play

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
    if keeps_the_body(play):
        sheet.hp = sheet.max_hp = keys.hp or roll_points(
            play, name, "hit points", keys.constitution
        )
    sheet.max_resolve = keys.resolve or roll_points(play, name, "Resolve", keys.willpower)
    sheet.resolve = sheet.max_resolve
    mustered.member.add(sheet)


@handlers.hears(DescribeSheet)
def describe_sheet(play: Play, page: DescribeSheet) -> None:
    member, lines = page.member, page.lines
    sheet, armour = sheet_of(member), worn(play, member)
    knack = {
        "knave": f", Stealth +{KNAVE_STEALTH}",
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
    if not member.fate and is_bloodied(play, member):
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
