"""What a rule module may tell the deep check, so that it guesses less widely.

It goes in a file `outlook.py` beside the module's handlers, as `OUTLOOK`. Only the deep check
imports that file. A module without one is still searched, with wider guesses.
"""

from collections.abc import Callable, Mapping, Sequence

from attrs import Factory, frozen

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter, Step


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
    # All that a name which gives a string can be.
    among: Mapping[str, Sequence[str]] = Factory(dict)
    # Listeners that do nothing in an adventure that never uses the verb given beside them.
    dormant: Mapping[object, str] = Factory(dict)
    # Every way that a fight can end. Its outcomes and those kinds of step run at no other time.
    ways: Callable[[Adventure, Encounter], Sequence[Way]] | None = None
