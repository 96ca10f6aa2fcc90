"""How the fights in one scene went, and what is wrong with them."""

from collections import Counter
from typing import Any

from attrs import Factory, define

from engine.authoring.playtest.shares import Share, lead, mean
from engine.authoring.playtest.tally import Tally

# A fight drags if more than this share of them last more than so many rounds.
LONG = 8
_RARE = 0.05
_FEWEST_FIGHTS = 20
# In points of 100: a lead that is as good as none, and one that must be ruled out before a warning.
_NO_LEAD = 3
_CLEAR_LEAD = 10


@define(eq=False)
class Fought:
    scene: str
    rounds: Counter[int] = Factory(Counter)
    outcomes: Counter[str] = Factory(Counter)
    # The outcomes of those that the party came through.
    through: Counter[str] = Factory(Counter)
    # The kinds of ending of the games in which this was the last fight.
    endings: Counter[str] = Factory(Counter)
    harm: Counter[int] = Factory(Counter)
    # Totals: each gauge's change in hundredths, the items lost, and the falls by fate.
    gauges: Counter[str] = Factory(Counter)
    items: Counter[str] = Factory(Counter)
    falls: Counter[str] = Factory(Counter)
    # Each fight's longest run of one forced action, as "TURNS ACTION".
    forced: Counter[str] = Factory(Counter)
    brawler: "Fought | None" = None

    @property
    def runs(self) -> int:
        return self.rounds.total()

    @property
    def came_through(self) -> Share:
        return Share(self.through.total(), self.runs)

    @property
    def stood(self) -> Share:
        """Came through, and not by fleeing."""
        return Share(self.through.total() - self.through["fled"], self.runs)

    @property
    def won_after(self) -> Share:
        return Share(self.endings["victory"], self.endings.total())

    @property
    def long(self) -> Share:
        return Share(sum(runs for rounds, runs in self.rounds.items() if rounds > LONG), self.runs)

    @property
    def mean_harm(self) -> float:
        return mean(self.harm)

    def each(self, totals: Counter[str]) -> dict[str, float]:
        """The mean for one fight."""
        return {
            name: round(total / self.runs, 4) for name, total in sorted(totals.items()) if total
        }

    @property
    def gauge_costs(self) -> dict[str, float]:
        costs = {name: round(change / 100, 4) for name, change in self.each(self.gauges).items()}
        return {name: cost for name, cost in costs.items() if cost}

    @property
    def longest_forced(self) -> tuple[str, int]:
        runs = (run.partition(" ") for run in self.forced)
        turns, action = max((int(turns), action) for turns, _, action in runs)
        return action, turns

    @property
    def drags(self) -> bool:
        return self.runs >= _FEWEST_FIGHTS and self.long.interval[0] > _RARE

    @property
    def holds_no_decision(self) -> bool:
        """Careful play comes through no more often, is no less hurt, and wins no more games."""
        # Where a fight has no rounds, the brawler plays it just as the careful player does.
        if (rival := self.brawler) is None or set(self.rounds) == {0}:
            return False
        leads = [lead(_points(self.came_through), _points(rival.came_through))]
        leads.append(lead(rival.harm, self.harm))
        if self.won_after.count:
            leads.append(lead(_points(self.won_after), _points(rival.won_after)))
        return all(gap < _NO_LEAD and most < _CLEAR_LEAD for gap, most in leads)

    @property
    def warnings(self) -> list[str]:
        return ["drags"] * self.drags + ["no-decision"] * self.holds_no_decision

    def record(self) -> dict[str, Any]:
        rival = {"brawler": self.brawler.figures()} if self.brawler else {}
        return {**self.figures(), **rival, "warnings": self.warnings}

    def figures(self) -> dict[str, Any]:
        action, turns = self.longest_forced
        return {
            "runs": self.runs,
            "rounds": {str(rounds): runs for rounds, runs in sorted(self.rounds.items())},
            "outcomes": dict(sorted(self.outcomes.items())),
            "came_through": self.came_through.record(),
            "without_fleeing": self.stood.record(),
            "endings": dict(sorted(self.endings.items())),
            "cost": {
                "harm": round(self.mean_harm, 2),
                "gauges": self.gauge_costs,
                "items": self.each(self.items),
                "falls": self.each(self.falls),
            },
            "forced": {"action": action or None, "turns": turns},
        }


def _points(share: Share) -> Counter[int]:
    return Counter({100: share.count, 0: share.of - share.count})


def fights_in(tally: Tally) -> dict[str, Fought]:
    fights = {scene: Fought(scene) for scene in {measure.scene for measure in tally.fights}}
    for (scene, what, value), count in tally.fights.items():
        getattr(fights[scene], what)[value] = count
    return fights
