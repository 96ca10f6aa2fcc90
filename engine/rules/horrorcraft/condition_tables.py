"""The built-in conditions.

Each has an effect outside a fight too, and uses tags that every adventure's rolls can have.
"""

from engine.rules.horrorcraft.keys import ConditionEntry
from engine.rules.horrorcraft.sheet import INJURY, MADNESS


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
