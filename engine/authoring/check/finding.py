"""One thing that a check has found."""

from typing import Any

from attrs import Factory, frozen

from engine.core.faults import Fault


@frozen
class Finding:
    fault: Fault
    # The rest is from the deep check.
    scene: str = ""
    route: tuple[str, ...] | None = None
    # What the route rests on, if it could not be played; or else the game in which it was.
    guesses: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    seed: int | None = None
    marks: tuple[str, ...] = ()
    secrets: dict[str, str] = Factory(dict)

    def record(self) -> dict[str, Any]:
        names = ("severity", "code", "message", "file", "line", "column")
        record = {name: getattr(self.fault, name) for name in names}
        if self.scene:
            record["scene"] = self.scene
        if self.route is not None:
            record |= {"route": list(self.route), "guesses": list(self.guesses)}
        if self.seed is not None:
            record |= {"dice": list(self.dice), "seed": self.seed}
        if self.marks:
            record["marks"] = list(self.marks)
        if self.secrets:
            record["secrets"] = self.secrets
        return record
