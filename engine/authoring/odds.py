"""Gathers the rolls that the installed rules can give exact odds for, and tabulates a spread."""

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Annotated

from engine.adventure.rulebook import RuleModule
from engine.core.faults import WrongCall
from engine.rules.catalogue import CATALOGUE
from engine.story.contract.odds import Argument, OddsTable, OddsTables, Spread, unsure

Calculator = Callable[..., OddsTables]
# Rows rarer than this, at either end of a long table, are gathered into one.
_RARE = 0.00005
_LONG = 20


def calculators() -> dict[str, Calculator]:
    """By the name of the roll. One whose name is taken has its module's name put in front."""
    found: dict[str, Calculator] = {}
    for module in CATALOGUE.modules():
        for name, calculator in _calculators_of(module).items():
            found[f"{module.name}-{name}" if name in found else name] = calculator
    return found


def _calculators_of(module: RuleModule) -> Mapping[str, Calculator]:
    """A system with none, or with broken ones, answers to its own name with the reason."""
    trouble = f"the rules '{module.name}' give no odds; a playtest will show how an adventure goes"
    try:
        if module.odds or module.role != "system":
            return dict(resolve_name(module.odds)) if module.odds else {}
    except Exception as error:
        trouble = f"the odds of the rules '{module.name}' fail to load: {error}"

    def refuse(*words: Annotated[str, Argument("not used")]) -> OddsTables:
        """no odds are available"""
        raise WrongCall(trouble)

    return {module.name: refuse}


def tabulated(spread: Spread) -> OddsTable:
    """The chance of each total, and of at least that total."""
    exactly, low, high = spread.exactly, 0, len(spread.exactly) - 1
    if len(exactly) > _LONG:
        while sum(exactly[: low + 2]) < _RARE:
            low += 1
        while sum(exactly[high - 1 :]) < _RARE:
            high -= 1
    rows: list[Sequence[str | float]] = []
    for at in range(low, high + 1):
        name, chance = str(spread.first + at), exactly[at]
        if at == high and exactly[at + 1 :]:
            name, chance = f"{name} or more", sum(exactly[at:])
        if at == low and low:
            name, chance = f"{name} or less", sum(exactly[: at + 1])
        certain = at == low or not any(exactly[:at])
        rows.append((name, chance, 1.0 if certain else unsure(sum(exactly[at:]))))
    note = f"Mean {round(spread.mean, 2) or 0.0:.2f}."
    return OddsTable(spread.title, (spread.what, "Exactly", "At least"), rows, 1, note)
