"""How words and rules declare what they read and what they may do.

The deep check never runs a rule. It reads these declarations, which say in outline what the rule
does to the numbers that a story can test. A declaration may allow more than the rule really does,
but never less.

docs/declaring.md has the language of its expressions.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import Factory, field, frozen

# Besides a number or a string, it may be a key that the author wrote as an expression.
Amount = Any


@frozen
class Measure:
    """A value that only declared effects change. A personal word has one for each character.

    With no `start`, its first value is read from each character's sheet.
    """

    low: Amount = 0
    high: Amount = None
    start: Amount = None


class Effect:
    """Something that may happen. It concerns the acting character."""

    __slots__ = ()


Effects = Sequence[Effect]


@frozen
class Situation:
    """Where an effect happens, for a declaration that depends on what the author wrote."""

    adventure: Any
    scene: Any = None
    # Only in a fight.
    encounter: Any = None
    # Whose blow or sight it is, the check being made, and the tags of the roll.
    monster: Any = None
    check: Any = None
    tags: tuple[str, ...] = ()
    # The monster whose move a verb is written in.
    mover: Any = None

    def hears(self, *events: type) -> bool:
        """Whether the story reacts to any of them. Detail that only it needs can be left out."""
        return any(event in self.adventure.reactions for event in events)


Declared = Effects | Callable[[Situation], Effects]


@frozen
class Sets(Effect):
    """A measure takes a value, held within its bounds. A function's bare name is all its values."""

    name: str
    value: Amount


@frozen
class Moves(Effect):
    """A measure takes a value from `least` to `most`. None is no bound.

    With `by_dice`, the dice or the player can bring about any of them, so the best counts as a way
    out. Without it nobody knows which, so a way out must work for them all.
    """

    name: str
    least: Amount
    most: Amount
    by_dice: bool = False


@frozen
class Needs(Effect):
    """What follows happens only if this holds."""

    condition: Amount


@frozen(init=False)
class Either(Effect):
    """One of the alternatives, as the dice fall or the player picks. One must always be open."""

    alternatives: tuple[Effects, ...]

    def __init__(self, *alternatives: Effects) -> None:
        object.__setattr__(self, "alternatives", alternatives)


@frozen
class Repeats(Effect):
    """The effects happen any number of times, or not at all."""

    effects: Effects


@frozen
class Everyone(Effect):
    """The effects happen to each character who can act, or with `or_out` to all of the party."""

    effects: Effects
    or_out: bool = False


@frozen
class Someone(Effect):
    """The effects happen to any one of the party."""

    effects: Effects


@frozen
class Sends(Effect):
    """The story's reactions to a kind of event, and then whatever the rules declare for it.

    Both see `arguments` by their names. To a reaction, a field that is left out is unknown.
    """

    event: type
    arguments: Mapping[str, Amount] = Factory(dict)
    monster: Any = field(default=None, kw_only=True)
    tags: tuple[str, ...] = field(default=(), kw_only=True)


@frozen
class Falls(Effect):
    """The character is out, with this fate."""

    fate: str


@frozen
class Revives(Effect):
    """A character who is out can act again."""


@frozen
class Withdraws(Effect):
    """The character leaves the fight."""


@frozen
class Cancels(Effect):
    """The event that the story is reacting to is stopped."""


@frozen
class Retreats(Effect):
    """The party goes back to the scene before, if there is one."""


@frozen
class Gives(Effect):
    item: Amount
    count: Amount = 1


@frozen
class Takes(Effect):
    item: Amount
    count: Amount = 1


@frozen
class Joins(Effect):
    who: Amount


@frozen
class Leaves(Effect):
    who: Amount


@frozen
class Runs(Effect):
    """One of the author's steps runs, if the author's `condition` holds."""

    step: Any
    condition: Amount = None
    otherwise: Effects = ()


@frozen
class Ends(Effect):
    """The check has this outcome. Or the fight does, and the story goes on with `step`."""

    outcome: str
    step: Any = None


@frozen
class RollsPool(Effect):
    """A pool of so many dice is rolled, which stops the game if that is over the limit."""

    dice: Amount


def when(condition: str, effects: Effects, otherwise: Effects = ()) -> Effect:
    return Either([Needs(condition), *effects], [Needs(f"not ({condition})"), *otherwise])


def maybe(*effects: Effect) -> Effect:
    """The dice or the player decide whether it happens."""
    return Either(effects, [])


def perhaps(about: str, *effects: Effect) -> Effect:
    """Nobody knows whether it happens. `about` is named if a way out rests on it."""
    return when(f"unknown({about!r})", effects)
