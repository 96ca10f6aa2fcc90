"""Conditions: gaining them, what they do, and getting over them."""

from collections import Counter
from collections.abc import Collection, Sequence

from engine.core.bus import Handlers
from engine.core.events import Narration
from engine.core.state import Member
from engine.core.text import counted, listed
from engine.rules.horrorcraft.condition_tables import BUILT_IN
from engine.rules.horrorcraft.events import ConditionGained, ConditionLifted, ConditionRenewed
from engine.rules.horrorcraft.keys import BookKeys, ConditionEntry
from engine.rules.horrorcraft.sheet import Condition, sheet_of
from engine.story.contract.body import Hindrances, Rested
from engine.story.contract.events import AftermathEnding, ChoiceMade
from engine.story.play import Play

handlers = Handlers()
# One choice in this many is followed by a false line, for someone who hallucinates.
_WHISPER_EVERY = 2


def table_for(play: Play, gauge: str, severity: str) -> Sequence[ConditionEntry]:
    for name, tables in play.adventure.book.part(BookKeys).conditions.items():
        if name == gauge and (own := tables.minor if severity == "minor" else tables.severe):
            return own
    return BUILT_IN[gauge, severity]


def afflict(play: Play, member: Member, gauge: str, severity: str, entry: ConditionEntry) -> None:
    condition = Condition(entry.name, gauge, severity, dict(entry.penalty), list(entry.whispers))
    before = next((c for c in held(member) if (c.name, c.gauge) == (entry.name, gauge)), None)
    sheet_of(member).conditions.append(condition)
    is_renewal = before is not None and before.severity in (severity, "severe")
    effects = [] if is_renewal else effects_of(condition)
    if entry.lose_action and play.fighting:
        member.loses_action = True
        effects.insert(0, "loses an action")
    effect = "; ".join(effects)
    if is_renewal:
        play.emit(ConditionRenewed(member.id, gauge, severity, entry.name, effect))
    else:
        told = ConditionGained(member.id, gauge, severity, entry.name, entry.description, effect)
        play.emit(told)


def held(member: Member) -> Collection[Condition]:
    """Each condition once, at its worst, however often it has been suffered."""
    worst: dict[tuple[str, str], Condition] = {}
    for condition in sheet_of(member).conditions:
        if condition.severity == "severe" or (condition.name, condition.gauge) not in worst:
            worst[condition.name, condition.gauge] = condition
    return worst.values()


def condition_text(member: Member, condition: Condition) -> str:
    """For the sheet. Every time that it was suffered counts towards a step up."""
    notes = [f"{condition.severity} {condition.gauge}", *effects_of(condition)]
    times = Counter(
        each.severity
        for each in sheet_of(member).conditions
        if (each.name, each.gauge) == (condition.name, condition.gauge)
    )
    if times.total() > 1:
        notes.append(f"counts as {listed(f'{times[each]} {each}' for each in sorted(times))}")
    return f"{condition.name} ({'; '.join(notes)})"


def effects_of(condition: Condition) -> list[str]:
    amounts: dict[int, list[str]] = {}
    for tag, dice in condition.penalty.items():
        amounts.setdefault(dice, []).append(tag)
    effects = [f"{counted(n, 'die', 'dice')} off {listed(tags)}" for n, tags in amounts.items()]
    return [*effects, "the story may lie to you"] if condition.whispers else effects


@handlers.hears(Hindrances)
def hinder(play: Play, roll: Hindrances) -> None:
    for condition in held(roll.member):
        # A condition counts once, however many of its tags the roll has.
        if shared := condition.penalty.keys() & roll.tags:
            roll.found.append((condition.name, max(condition.penalty[tag] for tag in shared)))


@handlers.hears(ChoiceMade)
def whisper(play: Play, made: ChoiceMade) -> None:
    state = play.state
    for who in state.party:
        for condition in sheet_of(state.cast[who]).conditions:
            if condition.whispers and not state.cast[who].fate:
                if not state.wording.below(_WHISPER_EVERY):
                    play.emit(Narration(state.wording.pick(condition.whispers)))
                return


def lift(play: Play, member: Member, severities: Collection[str]) -> None:
    sheet = sheet_of(member)
    lifted = [condition for condition in sheet.conditions if condition.severity in severities]
    sheet.conditions = [c for c in sheet.conditions if c.severity not in severities]
    staying = {condition.name for condition in sheet.conditions}
    for name in () if member.fate else dict.fromkeys(condition.name for condition in lifted):
        if name not in staying:
            play.emit(ConditionLifted(member.id, name))


@handlers.hears(Rested)
def rest(play: Play, rested: Rested) -> None:
    lift(play, rested.member, ["minor"])


@handlers.hears(AftermathEnding)
def minor_conditions_pass(play: Play, ending: AftermathEnding) -> None:
    for member in play.state.members:
        lift(play, member, ["minor"])
