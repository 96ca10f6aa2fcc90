"""Conditions: the built-in tables, gaining them, what they do, and getting over them."""

from collections import Counter
from collections.abc import Collection, Sequence

from engine.adventure.model import Book
from engine.core.events import Narration
from engine.core.text import listed
from engine.kit import AftermathEnding, Handlers, Hindrances, Member, Play, Rested, counted
from engine.rules.horrorcraft.events import ConditionGained, ConditionLifted, ConditionRenewed
from engine.rules.horrorcraft.keys import BookKeys, ConditionEntry
from engine.rules.horrorcraft.sheet import INJURY, MADNESS, Condition, sheet_of
from engine.story.contract.events import ChoiceMade

handlers = Handlers()
# One choice in this many is followed by a false line, for someone who hallucinates.
_WHISPER_EVERY = 2


def _entry(
    name: str, description: str, *whispers: str, lose_action: bool = False, **penalty: int
) -> ConditionEntry:
    return ConditionEntry(
        name=name,
        description=description,
        lose_action=lose_action,
        penalty=penalty,
        whispers=whispers,
    )


# Each has an effect outside a fight too, and uses tags that every adventure's rolls can have.
BUILT_IN = {
    (INJURY, "minor"): (
        _entry("Knocked down", "The ground arrives first.", lose_action=True, athletics=1),
        _entry(
            "Dazed", "Everything is a little to the left.", lose_action=True, ranged=1, medicine=1
        ),
        _entry("Winded", "You cannot get a whole breath.", athletics=1, close=1),
        _entry("Blood in the eyes", "A small cut, badly placed.", attack=1, medicine=1),
        _entry("Dead arm", "The fingers answer late.", strength=1, medicine=1),
        _entry("Turned ankle", "It will bear you, under protest.", athletics=1, movement=1),
    ),
    (INJURY, "severe"): (
        _entry("Broken arm", "You heard it before you felt it.", attack=1, athletics=1, medicine=1),
        _entry("Broken leg", "You go on, from one handhold to the next.", athletics=2, movement=2),
        _entry("Cracked ribs", "Each breath has a catch in it.", toughness=1, athletics=1),
        _entry("Crushed hand", "You have decided not to look at it.", attack=1, medicine=2),
        _entry("Deep gash", "It opens again whenever you exert yourself.", toughness=1, strength=1),
        _entry(
            "Concussion",
            "Minutes keep going missing.",
            "You have been standing here for some time. You do not know how long.",
            "For a moment there are two of everything, and then, reluctantly, one.",
            "Someone has just asked you a question. You look round for them.",
            lose_action=True,
            sanity=1,
        ),
    ),
    (MADNESS, "minor"): (
        _entry("Frozen", "Your legs have stopped taking orders.", lose_action=True, athletics=1),
        _entry("Helpless laughter", "It is not funny.", lose_action=True, stealth=1, medicine=1),
        _entry("Shaking hands", "You hold one still with the other.", ranged=1, medicine=1),
        _entry("Retching", "Your body wants it out of you.", toughness=1),
        _entry("Flinching", "You are half turned away from everything.", attack=1, athletics=1),
        _entry("Cannot look away", "You keep noticing more of it.", sanity=1),
    ),
    (MADNESS, "severe"): (
        _entry(
            "Hallucinations",
            "Some of what you see is not there.",
            "A child's shoe is lying at your feet, still warm.",
            "There is a door here that you had not noticed, standing a little open.",
            "Somebody in a wet coat is waiting politely for you to finish.",
            "It has begun to snow, very lightly, upwards.",
            ranged=1,
        ),
        _entry(
            "Voices",
            "They are reasonable, and they know you well.",
            "Close behind you, your mother says that it is time to come in now.",
            "Someone is counting under their breath. They have reached nine.",
            "“Not that one,” says a friendly voice. “The other.”",
            sanity=1,
        ),
        _entry(
            "Followed",
            "You are sure of it.",
            "When you stop, the footsteps take one more step.",
            "Something has been moved since you last looked. It has been moved closer.",
            "There is breath on the back of your neck, slow and even, like a sleeper's.",
            stealth=1,
            medicine=1,
        ),
        _entry("Tremors", "They start in the hands and do not stop there.", attack=1, medicine=2),
        _entry("Numb", "It all seems to be happening to an acquaintance.", athletics=1, close=1),
        _entry("Open to it", "You have begun to see its point of view.", sanity=2),
    ),
}


def table_for(book: Book, gauge: str, severity: str) -> Sequence[ConditionEntry]:
    for name, tables in book.part(BookKeys).conditions.items():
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
