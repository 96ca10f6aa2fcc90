"""Playing numbered games. Each depends only on the plan and its number."""

from collections.abc import Mapping
from math import prod

from attrs import evolve, frozen

from engine.adventure.model import Adventure
from engine.adventure.secrets import nth_case, unknown_case
from engine.authoring.playtest.brawler import Brawler
from engine.authoring.playtest.careful_player import CarefulPlayer
from engine.authoring.playtest.random_player import Endless, RandomPlayer
from engine.authoring.playtest.ringside import Ringside
from engine.authoring.playtest.tally import (
    ENDLESS,
    UNFINISHED,
    CaseOutcome,
    Fall,
    Outcome,
    Tally,
    Trouble,
    kind_of,
)
from engine.core.dice.chance import Stream
from engine.core.faults import StoryFault, WrongCall
from engine.core.state import State
from engine.story.contract.events import MemberOut
from engine.story.director import play_out
from engine.story.play import Play
from engine.story.setup import Setup

POLICIES = {"random": RandomPlayer, "careful": CarefulPlayer, "brawler": Brawler}
# Enough to tell a gap of 10 points from none, in a fight that most games come to.
LEAST_BRAWLS = 500
# With more cases than this, games are counted only by each secret's value.
MOST_CASES = 1_000
# Each secret, with the values that the games are to have.
Cases = tuple[tuple[str, tuple[str, ...]], ...]


def cases_to_play(adventure: Adventure, fixed: Mapping[str, str]) -> Cases:
    secrets = adventure.book.secrets
    if problem := unknown_case(secrets, fixed):
        raise WrongCall(problem)
    return tuple(
        (name, (fixed[name],) if name in fixed else tuple(secret.values))
        for name, secret in secrets.items()
    )


@frozen(kw_only=True)
class PlaytestPlan:
    runs: int
    seed: int
    policy: str = "random"
    characters: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    # The games take these in turn. An empty name is the adventure's own.
    difficulties: tuple[str, ...] = ("",)
    cases: Cases = ()
    most_choices: int = 2_000

    def for_brawler(self) -> "PlaytestPlan":
        """The first of the same games, to compare the fights with."""
        runs = min(self.runs, max(LEAST_BRAWLS, self.runs // 4))
        return evolve(self, policy="brawler", runs=runs)

    def setup(self, run: int) -> Setup:
        return Setup(
            seed=Stream.of(self.seed, "playtest", run).key,
            characters=list(self.characters),
            marks=list(self.marks),
            secrets=nth_case(self.cases, run // len(self.difficulties)),
            difficulty=self.difficulties[run % len(self.difficulties)],
        )


class Playtester:
    """One player, playing game after game."""

    def __init__(self, adventure: Adventure, plan: PlaytestPlan) -> None:
        self.adventure = adventure
        self.plan = plan
        self.tally = Tally()
        self._player = POLICIES[plan.policy](adventure, plan.most_choices)
        self._counts_cases = prod(len(values) for _, values in plan.cases) <= MOST_CASES
        self._has_fights = any(scene.encounter for scene in adventure.scenes.values())

    def play(self, runs: range) -> None:
        for run in runs:
            self.answers(run)

    def answers(self, run: int) -> list[str]:
        """Play one game, and give all that was answered in it."""
        setup, tally = self.plan.setup(run), self.tally
        state = setup.first_state(self.adventure)
        play = Play(self.adventure, state, self._player)
        play.listen(MemberOut, self._count_fall)
        self._player.sit_down(setup.seed, state)
        ringside = Ringside(play, tally.fights) if self._has_fights else None
        self._player.watcher = ringside.answered if ringside else None
        ending = UNFINISHED
        try:
            play_out(play, setup)
            ending = state.ending
        except WrongCall:
            raise
        except Exception as error:
            tally.note(self._trouble(run, state.scene, error))
        if ringside:
            ringside.close(kind_of(self.adventure, ending))
        # Those who started the game were the first to be cast.
        party = tuple(sorted(list(state.cast)[: self.adventure.party_size]))
        tally.outcomes[Outcome(party, state.difficulty, ending)] += 1
        if case := tuple(state.secrets.items()):
            parts = {*((pair,) for pair in case), *[case] * self._counts_cases}
            tally.cases.update(CaseOutcome(part, ending) for part in parts)
        tally.lengths[len(self._player.answers)] += 1
        tally.scenes.update(state.visits.keys())
        tally.choices.update(state.chosen.keys())
        tally.replies.update(self._player.replies)
        return self._player.answers

    def _count_fall(self, play: Play, out: MemberOut) -> None:
        self.tally.falls[Fall(play.state.scene, out.fate, _to_blame(play.state))] += 1

    def _trouble(self, run: int, scene: str, error: Exception) -> Trouble:
        if isinstance(error, Endless):
            message = f"no ending after {self.plan.most_choices:,} choices"
            return Trouble(run, scene, message, ENDLESS)
        if isinstance(error, StoryFault):
            return Trouble(run, scene, str(error), error.code, error.sites)
        # A bug in a rule module is a finding too, and must not cost the other games.
        message = f"the rules went wrong, not the adventure ({type(error).__name__}: {error})"
        return Trouble(run, scene, message, "internal")


def _to_blame(state: State) -> tuple[str, ...]:
    """The monster that was attacking, or failing that all those in the fight."""
    if state.fight is None:
        return ()
    foes = [foe for foe in state.fight.foes if foe.id == state.fight.foe] or state.fight.foes
    return tuple(sorted({foe.kind for foe in foes}))
