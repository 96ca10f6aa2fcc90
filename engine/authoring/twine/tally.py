"""What has and has not been converted."""

from pathlib import PurePath

from attrs import Factory, define

from engine.authoring.twine.logic.values import Path
from engine.authoring.twine.tree import Source
from engine.core.faults import Fault
from engine.core.text import one_line


@define
class Tally:
    # The places that something unsets, which is learnt over all the conversions.
    unset: set[Path] = Factory(set)
    met: set[Source] = Factory(set)
    missed: dict[Source, Fault] = Factory(dict)
    # The vars that an unconverted assignment is to.
    spoilt: set[str] = Factory(set)

    def meet(self, at: Source) -> None:
        self.met.add(at)

    def miss(self, at: Source, why: str, outcome: str = "is not converted") -> list[str]:
        """The `todo` for it, unless it has one already, as a header has after the first page."""
        if at in self.missed:
            return []
        code = one_line(at.text[:2000])
        message = f"passage '{at.passage[:100]}': {_cut(code, 100)} {outcome}: {why}"
        self.met.add(at)
        self.missed[at] = Fault(one_line(message), at.file, at.line, 1, "todo", "warning")
        place = f"{PurePath(at.file).name}, line {at.line}"
        return [one_line(f"{_cut(code, 500)} {outcome}: {why} ({place})")]


def _cut(text: str, most: int) -> str:
    return f"{text[:most]}…" if len(text) > most else text
