"""What a rule module may tell the deep check, so that it guesses less widely.

It goes in a file `outlook.py` beside the module's handlers, as `OUTLOOK`. Only the deep check
imports that file. A module without one is still searched, with wider guesses.
"""

from collections.abc import Callable, Mapping, Sequence

from attrs import Factory, frozen

from engine.adventure.entities import Character
from engine.adventure.model import Adventure
from engine.adventure.steps import Check, Encounter, Step
from engine.script.scope import Code

# The least and the most that a number can be.
Range = tuple[float, float]
# Given a check, an outcome and the range of any expression, it gives the range of each name that
# the check sets. None is that the check cannot have that outcome.
Implies = Callable[[Check, str, Callable[[Code], Range]], Mapping[str, Range] | None]


@frozen
class Way:
    """One way for a fight to end, short of defeat."""

    # The option that sets out on it.
    option: str
    outcome: str
    step: Step
    # Steps that may run on the way: each at most once, and in this order.
    first: Sequence[Step] = ()


@frozen(kw_only=True)
class Outlook:
    # The least, and the most, that each of the module's names and functions can be.
    least: Mapping[str, int] = Factory(dict)
    most: Mapping[str, int] = Factory(dict)
    # The least that a function can be for one character, given its arguments.
    least_for: Mapping[str, Callable[[Character, str], int]] = Factory(dict)
    # For a name, an identifier that is within the reach of any code that changes it.
    changed_with: Mapping[str, str] = Factory(dict)
    # What an outcome implies, by the handler that makes the check.
    implies: Mapping[object, Implies] = Factory(dict)
    # All that a name which gives a string can be.
    among: Mapping[str, Sequence[str]] = Factory(dict)
    # Listeners that do nothing in an adventure that never uses the verb given beside them.
    dormant: Mapping[object, str] = Factory(dict)
    # Every way that a fight can end. Its outcomes and those kinds of step run at no other time.
    ways: Callable[[Adventure, Encounter], Sequence[Way]] | None = None
