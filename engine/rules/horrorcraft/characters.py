"""A character's sheet: starting it, showing it, and taking it to another adventure."""

from engine.adventure.skills import skill_name
from engine.core.bus import Handlers
from engine.core.text import listed
from engine.rules.horrorcraft.conditions import condition_text, held
from engine.rules.horrorcraft.grapples import holder
from engine.rules.horrorcraft.guns import loaded
from engine.rules.horrorcraft.keys import CharacterKeys, ItemKeys
from engine.rules.horrorcraft.poison import poison_text
from engine.rules.horrorcraft.pools import UNTRAINED
from engine.rules.horrorcraft.sheet import Investigator, sheet_of
from engine.story.contract.body import HasSkill
from engine.story.contract.events import Mustered
from engine.story.contract.requests import CarryOver, DescribeItem, DescribeSheet
from engine.story.play import Play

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
    skills = [f"{skill_name(skill)} {dice}" for skill, dice in sheet.skills.items()]
    lines.append(("Skills", ", ".join([*skills, f"anything else {UNTRAINED}"])))
    for theirs, ours in member.matches.items():
        lines.append(("Matched", f"{skill_name(ours)} counts as {skill_name(theirs)}"))
    for flaw, tags in sheet.flaws.items():
        lines.append(("Flaw", f"{flaw} (1 die for {listed(tags, 'or')})" if tags else flaw))
    lines += [("Condition", condition_text(member, condition)) for condition in held(member)]
    if sheet.poison_turns:
        lines.append(("Poison", poison_text(member)))
    if foe := holder(play, member):
        lines.append(("Held by", foe.name))
    lines.append(("XP", str(sheet.xp)))


@handlers.hears(DescribeItem)
def describe_weapon(play: Play, entry: DescribeItem) -> None:
    item = play.adventure.book.items[entry.item]
    keys = item.part(ItemKeys)
    if keys.is_weapon:
        entry.notes.append(f"{skill_name(keys.skill or 'brawling')}, +{keys.damage or 0} damage")
    if keys.capacity:
        entry.notes.append(f"{loaded(entry.member, item)} of {keys.capacity} loaded")


@handlers.hears(CarryOver)
def carry_over(play: Play, leaving: CarryOver) -> None:
    sheet = sheet_of(leaving.member)
    flaws = [{"name": name, "tags": list(tags)} for name, tags in sheet.flaws.items()]
    leaving.table |= {"skills": dict(sheet.skills), "flaws": flaws, "xp": sheet.xp}
