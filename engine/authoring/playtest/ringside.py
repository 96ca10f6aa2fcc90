"""Watching the fights of one game, and counting how each went."""

from collections import Counter

from engine.authoring.playtest.tally import Measure
from engine.core.questions import Option, Question
from engine.core.state import Fight, Member
from engine.story.contract.events import ActionLost, FightBegan, FightEnded, MemberOut
from engine.story.contract.requests import Gauge
from engine.story.play import Play
from engine.story.status import gauges

LOST_TURN = "(lost turn)"


class Ringside:
    def __init__(self, play: Play, counts: Counter[Measure]) -> None:
        self._play = play
        self._counts = counts
        # The fight under way, and the scene of the last one that began.
        self._fight: Fight | None = None
        self._scene = ""
        # How the party got out of that one, until the story asks something more.
        self._way_out = ""
        play.listen(FightBegan, self._begin)

    def _begin(self, play: Play, _: FightBegan) -> None:
        if not self._scene:
            play.listen(FightEnded, lambda _, ended: self._end(ended.outcome))
            play.listen(MemberOut, self._fall)
            play.listen(ActionLost, lambda _, lost: self._turn(lost.who, LOST_TURN))
        self._end("defeat")
        self._go_on()
        self._fight, self._scene = play.fight, play.fight.scene
        self._before = [(member, self._gauges(member)) for member in play.state.able]
        self._runs: dict[str, tuple[str, int]] = {}
        self._longest = (0, "")

    def answered(self, question: Question, option: Option) -> None:
        if self._way_out and question.kind == "choice":
            self._go_on()
        elif self._fight and question.kind == "action":
            # Whoever tries again to get away, or to get free, has failed to.
            is_escape = option.kind in ("flee", "prepare") and option.odds is not None
            is_forced = is_escape or option.kind == "flee" or len(question.options) == 1
            self._turn(self._play.state.actor, option.id if is_forced else "")

    def close(self, ending_kind: str) -> None:
        """The game is over. A fight that is still open was lost, or was never finished."""
        self._end("unfinished" if ending_kind == "unfinished" else "defeat")
        if ending_kind != "defeat":
            self._go_on()
        if self._scene:
            self._count("endings", ending_kind)

    def _turn(self, who: str, forced: str) -> None:
        last, turns = self._runs.get(who, ("", 0))
        turns = turns + 1 if forced == last else 1
        self._runs[who] = forced, turns
        if forced:
            self._longest = max(self._longest, (turns, forced))

    def _fall(self, play: Play, out: MemberOut) -> None:
        if self._fight:
            self._count("falls", out.fate)

    def _go_on(self) -> None:
        if self._way_out:
            self._count("through", self._way_out)
        self._way_out = ""

    def _end(self, outcome: str) -> None:
        fight, self._fight = self._fight, None
        if fight is None:
            return
        state = self._play.state
        self._way_out = outcome if state.able and outcome not in ("defeat", "unfinished") else ""
        self._count("outcomes", outcome)
        self._count("rounds", fight.round)
        self._count("forced", f"{self._longest[0]} {self._longest[1]}")
        harms = [self._harm(member, before) for member, before in self._before]
        self._count("harm", round(100 * sum(harms) / max(len(harms), 1)))
        for item, count in fight.items_before.items():
            if (used := count - state.count(item)) > 0:
                self._count("items", item, used)

    def _harm(self, member: Member, before: dict[str, Gauge]) -> float:
        """Count each gauge's change. Gives how much nearer the worst has come to giving out."""
        worst = 0.0
        for name, gauge in self._gauges(member).items():
            was = before.get(name, gauge)
            # In whole hundredths, so that the sum is the same in any order.
            self._count("gauges", name, round(100 * (gauge.value - was.value)))
            worst = max(worst, gauge.danger - was.danger)
        return 1 if member.fate else min(worst, 1)

    def _gauges(self, member: Member) -> dict[str, Gauge]:
        # Watching must not use up the game's own steps.
        play = self._play
        steps, play.steps = play.steps, 0
        read = {gauge.name: gauge for gauge in gauges(play, member)}
        play.steps = steps
        return read

    def _count(self, what: str, value: str | int, times: int = 1) -> None:
        self._counts[Measure(self._scene, what, value)] += times
