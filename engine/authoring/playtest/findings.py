"""What a playtest found, in the order that an author wants it."""

from collections import Counter
from typing import Any

from attrs import Factory, define, frozen

from engine.adventure.inputs import Input
from engine.adventure.model import Adventure
from engine.adventure.secrets import Case
from engine.adventure.steps import Push
from engine.authoring.check.answers import answers_to_try
from engine.authoring.check.outline import is_authors
from engine.authoring.playtest.fights import Fought, fights_in
from engine.authoring.playtest.mishaps import Mishap
from engine.authoring.playtest.playtester import PlaytestPlan
from engine.authoring.playtest.shares import Share, quantile
from engine.authoring.playtest.tally import (
    ACCEPTED,
    PUSHED,
    RIGHT,
    UNFINISHED,
    WRONG,
    Fall,
    Tally,
    kind_of,
)
from engine.core.text import listed
from engine.story.secrets import every_value

KINDS = ("victory", "survival", "defeat", "unfinished")


@frozen
class Group:
    """The games of one party at one difficulty, those with some secrets, or all the games."""

    party: tuple[str, ...]
    difficulty: str
    endings: Counter[str]
    kinds: Counter[str]
    secrets: Case = Factory(dict)

    @property
    def runs(self) -> int:
        return self.endings.total()

    def ending(self, name: str) -> Share:
        return Share(self.endings[name], self.runs)

    def kind(self, name: str) -> Share:
        return Share(self.kinds[name], self.runs)

    def record(self) -> dict[str, Any]:
        return {
            "endings": {e: self.ending(e).record() for e in sorted(self.endings) if e},
            "kinds": {kind: self.kind(kind).record() for kind in KINDS},
        }


@define
class Findings:
    adventure: Adventure
    plan: PlaytestPlan
    tally: Tally
    seconds: float
    mishaps: list[Mishap]
    # The games that `brawler` played for comparison. Only their fights are reported.
    brawls: Tally | None = None

    def kind_of(self, ending: str) -> str:
        return kind_of(self.adventure, ending)

    def _group(self, key: tuple[tuple[str, ...], str] | None) -> Group:
        endings, kinds = Counter[str](), Counter[str]()
        for outcome, count in self.tally.outcomes.items():
            if key in (None, outcome[:2]):
                endings[outcome.ending] += count
                kinds[self.kind_of(outcome.ending)] += count
        return Group(*(key or ((), "")), endings, kinds)

    @property
    def overall(self) -> Group:
        return self._group(None)

    @property
    def groups(self) -> list[Group]:
        return [self._group(key) for key in sorted({o[:2] for o in self.tally.outcomes})]

    @property
    def cases(self) -> list[Group]:
        return self._by_secrets(len(self.adventure.book.secrets))

    @property
    def values(self) -> list[Group]:
        """The games in which each secret had each value."""
        return self._by_secrets(1)

    def _by_secrets(self, size: int) -> list[Group]:
        """In the order that the secrets and their values are written."""
        groups: dict[tuple[tuple[str, str], ...], Group] = {}
        for (case, ending), count in self.tally.cases.items():
            if len(case) == size:
                group = groups.setdefault(case, Group((), "", Counter(), Counter(), dict(case)))
                group.endings[ending] += count
                group.kinds[self.kind_of(ending)] += count
        written = ((name, x) for name, values in every_value(self.adventure) for x in values)
        order = {pair: at for at, pair in enumerate(written)}
        return [groups[case] for case in sorted(groups, key=lambda x: [*map(order.__getitem__, x)])]

    @property
    def endings(self) -> list[str]:
        """Those that the author wrote, reached or not, and the fates met. The best come first."""
        counts = self.overall.endings
        written = (name for name, scene in self.adventure.scenes.items() if scene.ending)
        return sorted(
            {*written, *counts}, key=lambda e: (KINDS.index(self.kind_of(e)), -counts[e], e)
        )

    @property
    def falls(self) -> list[tuple[Fall, int]]:
        return sorted(self.tally.falls.items(), key=lambda pair: (-pair[1], pair[0]))

    @property
    def choices_made(self) -> int:
        return sum(length * count for length, count in self.tally.lengths.items())

    def length_at(self, part: float) -> int:
        """The fewest choices within which this part of the games were over."""
        return quantile(self.tally.lengths, part)

    @property
    def fights(self) -> list[Fought]:
        """Those that were fought, in the order that they are written."""
        ours, brawls = fights_in(self.tally), fights_in(self.brawls or Tally())
        for scene, fought in ours.items():
            fought.brawler = brawls.get(scene)
        return [ours[scene] for scene in self.adventure.scenes if scene in ours]

    @property
    def unseen_scenes(self) -> list[str]:
        return [name for name in self.adventure.scenes if name not in self.tally.scenes]

    @property
    def untaken_choices(self) -> list[str]:
        """A library's counters are not the author's, and its monsters may never be fought."""
        adventure = self.adventure
        own = (name for name, x in adventure.choices.items() if is_authors(adventure, x.path))
        return [name for name in own if name not in self.tally.choices]

    @property
    def replies(self) -> dict[str, int]:
        """For each way of answering each push and input, the games in which it was given."""
        adventure = self.adventure
        ways: list[tuple[Push | Input, str]] = []
        ways += [(push, way) for push in adventure.every(Push) for way in (PUSHED, ACCEPTED)]
        for asked in adventure.every(Input):
            can_fail = bool(answers_to_try(adventure, asked)[1])
            ways += [(asked, RIGHT), (asked, WRONG)] if can_fail else [(asked, RIGHT)]
        return {
            f"{adventure.address(table)} ({way})": self.tally.replies[table.path, way]
            for table, way in ways
        }

    @property
    def ungiven_replies(self) -> list[str]:
        return [name for name, runs in self.replies.items() if not runs]

    @property
    def failed(self) -> int:
        return sum(mishap.runs for mishap in self.mishaps if mishap.failed)

    def party_name(self, group: Group) -> str:
        cast = self.adventure.book.characters
        return listed(cast[who].name if who in cast else who for who in group.party) or "nobody"

    def cause(self, fall: Fall) -> str:
        return listed(self.adventure.book.monsters[kind].name for kind in fall.monsters)

    def record(self) -> dict[str, Any]:
        overall = self.overall
        return {
            "runs": self.plan.runs,
            "choices": self.choices_made,
            "seconds": self.seconds,
            "endings": {name: n for name, n in sorted(overall.endings.items()) if name},
            "unfinished": overall.endings[UNFINISHED],
            "scenes": dict(sorted(self.tally.scenes.items())),
            "seed": self.plan.seed,
            "policy": self.plan.policy,
            "failed": self.failed,
            "overall": overall.record(),
            "groups": [
                {"party": g.party, "difficulty": g.difficulty, "runs": g.runs, **g.record()}
                for g in self.groups
            ],
            "cases": [{"secrets": g.secrets, "runs": g.runs, **g.record()} for g in self.cases],
            "values": [{"secrets": g.secrets, "runs": g.runs, **g.record()} for g in self.values],
            "lengths": {str(length): n for length, n in sorted(self.tally.lengths.items())},
            "falls": [{**fall._asdict(), "count": count} for fall, count in self.falls],
            "fights": {fought.scene: fought.record() for fought in self.fights},
            "replies": self.replies,
            "never_seen": {"scenes": self.unseen_scenes, "choices": self.untaken_choices},
            "problems": [_problem(mishap) for mishap in self.mishaps],
        }


def _problem(mishap: Mishap) -> dict[str, Any]:
    fault = mishap.fault
    return {
        "severity": "error" if mishap.failed else "warning",
        **{key: getattr(fault, key) for key in ("code", "message", "file", "line")},
        **{key: getattr(mishap, key) for key in ("scene", "runs", "seed")},
        **({"secrets": mishap.secrets} if mishap.secrets else {}),
        "save": mishap.save or None,
        "answer": mishap.answer or None,
    }
