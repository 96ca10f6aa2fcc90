"""The moves that change the party: its gear, its members and their XP."""

import re
from collections.abc import Mapping

from engine.adventure.skills import meant_skill
from engine.core.text import capital, slug
from engine.kit import Member, Option, Play, Refused, limits
from engine.solo.freeplay import improvised, moves
from engine.solo.freeplay.board import board_of
from engine.story.inventory import give_item, take_item
from engine.story.party import dismiss, muster

_AWARDS = {1: "A scare survived", 2: "A thread closed", 3: "A monster beaten"}


def _pick(play: Play, text: str, wanted: str, names: Mapping[str, str], noun: str) -> str:
    if not names:
        raise Refused(f"There is no {noun} for that.")
    if wanted:
        return moves.find(wanted, names, noun)
    return moves.choose(play, text, [Option(key, capital(name)) for key, name in names.items()]).id


def gain(play: Play, line: str) -> None:
    names = {key: item.name for key, item in play.adventure.book.items.items()}
    if not line:
        options = [Option(key, capital(name)) for key, name in names.items()]
        line = moves.choose_or_type(play, "What do you come by? Pick, or name anything.", options)
    count, wanted = moves.how_many(line)
    wanted = re.sub(r"^(an?|the) ", "", wanted)
    # More of something made up goes with what is carried already.
    carried = _carried(play).items()
    same = next((key for key, name in carried if name.casefold() == wanted.casefold()), "")
    item = same or improvised.known(play, wanted, names, (wanted, wanted.removesuffix("s")))
    item = item or improvised.item(wanted)
    give_item(play, moves.one_of(play, "Who carries it?", play.state.able), item, count)


def _carried(play: Play) -> dict[str, str]:
    items = play.adventure.book.items
    return {key: items[key].name for member in play.state.members for key in member.items}


def refuse_to_use(play: Play, wanted: str) -> None:
    """For `use` with something that is carried, but that the rules have not offered."""
    if found := moves.matches(wanted, names := _carried(play)):
        advice = "Write what you do with it, or add '+1' to a try"
        raise Refused(f"The rules have no use for '{names[found[0]]}' here. {advice}.")


def lose(play: Play, line: str) -> None:
    count, wanted = moves.how_many(line)
    item = _pick(play, "What goes?", wanted, _carried(play), "carried item")
    take_item(play, play.actor, item, count)


def join(play: Play, wanted: str) -> None:
    state, characters = play.state, play.adventure.book.characters
    if len(state.party) >= limits.PARTY:
        raise Refused(f"A party is limited to {limits.PARTY} characters.")
    names = {who: one.name for who, one in characters.items() if who not in state.party}
    muster(play, characters[_pick(play, "Who joins?", wanted, names, "other character")])


def leave(play: Play, wanted: str) -> None:
    state = play.state
    names = {member.id: member.name for member in state.members if state.able != [member]}
    dismiss(play, _pick(play, "Who leaves?", wanted, names, "companion"))


def _xp(play: Play, member: Member, change: int = 0) -> int:
    """What they have after the change. It is on their sheet if the rules keep XP themselves."""
    if kind := moves.system_of(play).xp_sheet:
        member.sheet(kind).xp += change
        return int(member.sheet(kind).xp)
    counts = board_of(play).xp
    if change:
        counts[member.id] = counts.get(member.id, 0) + change
    return counts.get(member.id, 0)


def earn(play: Play, amount: str) -> None:
    options = [Option(f"xp {n}", f"{n} XP", detail=why) for n, why in _AWARDS.items()]
    earned = moves.number(amount or moves.choose(play, "How much?", options).id.removeprefix("xp "))
    for member in moves.whom(play, "Who earns it?"):
        play.remark(f"{member.name} earns {earned} XP, and has {_xp(play, member, earned)}.")


def spend(play: Play, wanted: str) -> None:
    system = moves.system_of(play)
    rich = [member for member in play.state.able if _xp(play, member)]
    if not rich:
        raise Refused("Nobody has any XP. Award some with 'xp 3'.")
    member = moves.one_of(play, "Who spends XP?", rich)
    xp = _xp(play, member)
    if not wanted:
        steps = {s: system.advance(member, s) for s in system.skills(member)}
        options = [
            Option(skill, f"{step.text} ({step.cost} XP)")
            for skill, step in steps.items()
            if step and step.cost <= xp
        ]
        if not options:
            raise Refused(f"{member.name} has {xp} XP, which buys nothing yet.")
        text = f"{member.name} has {xp} XP."
        if system.any_skill:
            wanted = moves.choose_or_type(play, f"{text} Pick a skill, or type any.", options)
        else:
            wanted = moves.choose(play, text, options).id
    known = system.skills(member)
    skill = meant_skill(slug(moves.short(wanted)), known, play.adventure.rules.skills)
    step = system.advance(member, member.skill_for(skill))
    if step is None:
        raise Refused(f"XP cannot raise '{wanted}'. Type 'spend' alone for what it can.")
    if step.cost > xp:
        raise Refused(f"{step.text} costs {step.cost} XP, and {member.name} has {xp}.")
    _xp(play, member, -step.cost)
    step.take()
    play.remark(f"{member.name} spends {step.cost} XP: {step.text}.")
