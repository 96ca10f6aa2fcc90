"""Dice of one kind: how they are thrown and read, and what they can come to."""

from collections.abc import Callable
from math import inf

from attrs import frozen

from engine.core import limits
from engine.core.dice.totals import BadDice, Reckoner, Runs, clipped, merged, size

# Given a number of dice and their sides, gives the faces.
Thrower = Callable[[int, int], list[int]]

SIDES = 1_000_000
_FAR = 10 * SIDES


@frozen
class Faces:
    """The faces that meet a test, such as >=5."""

    low: int
    high: int

    @staticmethod
    def that_are(test: str, target: int) -> "Faces":
        low = {">": target + 1, ">=": target, "=": target}.get(test, -_FAR)
        high = {"<": target - 1, "<=": target, "=": target}.get(test, _FAR)
        return Faces(low, high)

    def count(self, values: list[int]) -> int:
        return sum(self.low <= value <= self.high for value in values)

    def split(self, runs: Runs) -> tuple[Runs, Runs]:
        """Those that meet the test, and the rest."""
        rest = clipped(runs, -_FAR, self.low - 1) + clipped(runs, self.high + 1, _FAR)
        return clipped(runs, self.low, self.high), merged(rest)


@frozen
class Again:
    """Which faces call for another throw, and how many times over."""

    faces: Faces
    times: float = inf


@frozen
class Handful:
    count: int
    sides: int
    # What the first face counts as. A Fudge die is a d3 that starts at -1.
    first: int = 1
    # Above 1, that many dice are read as the digits of one number, as d66 is.
    digits: int = 1
    reroll: Again | None = None
    explode: Again | None = None
    keep: str = ""
    kept: int = 0
    test: Faces | None = None

    @property
    def numbered(self) -> bool:
        """Whether a die counts as the face that it shows."""
        return self.first == self.digits == 1

    @property
    def _counted(self) -> int:
        """How many of the first dice are left after keeping or dropping."""
        return self.kept if self.keep[:1] == "k" else self.count - self.kept

    def roll(self, throw: Thrower, shown: list[int]) -> int:
        """The total. What each die showed is added to `shown`, whether or not it counts."""
        values = latest = self._settled(self.count, throw, shown)
        rounds, explode = 0, self.explode
        while explode and rounds < explode.times and (more := explode.faces.count(latest)):
            latest = self._settled(more, throw, shown)
            values, rounds = values + latest, rounds + 1
        if self.keep:
            ordered = sorted(values, reverse=self.keep[1] == "h")
            values = ordered[: self.kept] if self.keep[0] == "k" else ordered[self.kept :]
        return self.test.count(values) if self.test else sum(values)

    def _settled(self, count: int, throw: Thrower, shown: list[int]) -> list[int]:
        values = self._thrown(count, throw, shown)
        rounds, reroll = 0, self.reroll
        while reroll and rounds < reroll.times and (again := reroll.faces.count(values)):
            standing = [value for value in values if not reroll.faces.count([value])]
            values, rounds = standing + self._thrown(again, throw, shown), rounds + 1
        return values

    def _thrown(self, count: int, throw: Thrower, shown: list[int]) -> list[int]:
        values = throw(count * self.digits, self.sides)
        if not self.numbered:
            groups = (values[at : at + self.digits] for at in range(0, len(values), self.digits))
            values = [int("".join(map(str, group))) + self.first - 1 for group in groups]
        shown += values
        return values

    def _faces(self) -> Runs:
        """What one die can end up showing."""
        runs = [(self.first, self.first + self.sides - 1)]
        for _ in range(self.digits - 1):
            runs = [(10 * n + 1, 10 * n + self.sides) for a, b in runs for n in range(a, b + 1)]
        if self.reroll and self.reroll.times == inf:
            return self.reroll.faces.split(runs)[1]
        return runs

    def _worth(self, faces: Runs) -> Runs:
        """What a die that shows one of these adds to the total."""
        if not self.test:
            return faces
        passing, failing = self.test.split(faces)
        return merged([(1, 1)] * bool(passing) + [(0, 0)] * bool(failing))

    @property
    def open_ended(self) -> bool:
        if not self.explode or self.explode.times < inf or self.keep[:1] == "k" or not self.count:
            return False
        return any(last for _, last in self._worth(self.explode.faces.split(self._faces())[0]))

    @property
    def scale(self) -> int:
        """No total is further from 0, except that open-ended ones go on in the same pattern."""
        faces = self._faces()
        rounds = self.explode.times if self.explode else 0
        most = max(abs(faces[0][0]), abs(faces[-1][1]))
        return most * self.count * (2 if rounds == inf else int(rounds) + 1)

    def totals(self, reckoner: Reckoner, reach: int) -> Runs:
        """Every total. Open-ended dice stop some way past `reach`."""
        faces = self._faces()
        bursting, ending = self.explode.faces.split(faces) if self.explode else ([], faces)
        if not (self.explode and bursting and self.count):
            return reckoner.repeated(self._worth(faces), self._counted)
        burst, end, times = self._worth(bursting), self._worth(ending), self.explode.times
        if self.keep and (times < inf or bursting != [(self.sides, self.sides)]):
            raise reckoner.refusal()
        if times < inf:
            die = self._worth(faces)
            for _ in range(int(times)):
                die = merged(end + reckoner.added(burst, die))
            return reckoner.repeated(die, self.count)
        # Each of the first dice ends on one that does not explode, after any number that do.
        if self.keep[:1] == "k":
            return reckoner.repeated(self._worth(faces) if self.keep == "kh" else end, self.kept)
        latest = reckoner.repeated(end, self._counted)
        found = list(latest)
        for _ in range(self.kept if self.keep == "dh" else 0):
            latest = reckoner.added(latest, end)
            found += latest
        reach = reach if self.open_ended else -1
        while latest[0][0] <= reach:
            latest = reckoner.added(latest, burst)
            found += latest
        return merged(found)

    def vetted(self, written: str) -> "Handful":
        """Itself, unless it cannot be rolled."""
        if self.sides < 1:
            raise BadDice(f"'{written}' has dice with no sides")
        if self.sides > SIDES:
            raise BadDice(f"'{written}' is over the limit of {SIDES:,} sides")
        if (self.explode or self.reroll) and not self.numbered:
            verb = "explode" if self.explode else "be rerolled"
            raise BadDice(f"'{written}' cannot {verb}: only numbered dice do")
        if self.kept > self.count:
            raise BadDice(f"'{written}' keeps or drops more dice than it rolls")
        faces, throws = [(1, self.sides)], 1.0
        for again, verb in ((self.reroll, "be rerolled"), (self.explode, "explode")):
            if again:
                stopping = size(again.faces.split(faces)[1])
                if not stopping and again.times == inf:
                    raise BadDice(f"'{written}' would {verb} for ever")
                throws *= min(size(faces) / stopping if stopping else inf, again.times + 1)
                faces = self._faces()
        if throws > 2 and self.count > 2 * limits.POOL / throws:
            raise BadDice(f"'{written}' would go over the limit of {limits.POOL} dice in one roll")
        return self
