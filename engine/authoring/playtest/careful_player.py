"""A player who takes good odds, heals, flees when losing and tries what is new.

It reads the question and the gauges. It never looks at the dice, or at where a choice leads.
It does its chores, then reacts to a fight, and failing those draws lots among the options.
Against a monster that has moves or is immune, `tactics.py` sets the weights.
In a mystery, `sleuth.py` first takes out the guesses that it would not make.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.adventure.model import Adventure
from engine.adventure.steps import Choice, Step
from engine.authoring.playtest.labels import Label, read_label
from engine.authoring.playtest.random_player import RandomPlayer
from engine.authoring.playtest.sleuth import Sleuth
from engine.authoring.playtest.tactics import Tactics, calls_for_tactics
from engine.core.questions import Option, Question
from engine.core.state import Fight, Member, State
from engine.story.contract.requests import ReadBody, ReadMind
from engine.story.phases.foes import fighters, targets
from engine.story.play import Play

# How much an option appeals, beside a plain choice that has not been tried, which is 1.
EARNED = 4.0
NEEDED_REMEDY = 20.0
SOLVED = 20.0
RULES_ADVICE = 2.0
LAST_RESORT = 0.01
# The danger from which a character is worth a remedy, and from which they may run.
HURT = 0.15
AFRAID = 0.3
# A fight that would take this many rounds cannot be won.
HOPELESS = 15
# The rounds in which it hopes to finish, while the story offers a way of its own.
PLAN = 2.0
# However the rules word their offers, an aftermath must end.
MOST_CHORES = 12


class CarefulPlayer(RandomPlayer):
    wants_odds = True

    def __init__(self, adventure: Adventure, most: int) -> None:
        super().__init__(adventure, most)
        self._labels = defaultdict[tuple[str, str], dict[str, Label | None]](dict)

    def sit_down(self, seed: int, state: State) -> None:
        super().sit_down(seed, state)
        self.state = state
        # For reading gauges, without adding to the game's own count of steps.
        self._view = Play(self.adventure, state, self)
        self._tried: dict[str, int] = {}
        self._chores = Counter[str]()
        self._fight: Fight | None = None
        self._best_blow: dict[str, float] = {}
        self._tactics: Tactics | None = None
        self._sleuth = Sleuth(self.adventure, state.clues)

    def _pick(self, question: Question) -> Option:
        options = question.options
        if question.kind == "who":
            return max(options, key=self._fitness)
        if question.kind == "push" and not options[0].stakes:
            # With nothing said to be at risk, a second try is free.
            return options[0]
        if self.adventure.book.secrets and question.kind in ("choice", "action", "aftermath"):
            options = self._shortlist(options, is_fighting=question.kind == "action")
        if question.kind in ("choice", "aftermath"):
            if chore := self._chore([*options, *question.commands]):
                return chore
            self._chores.clear()
        elif question.kind == "action" and self._size_up():
            return self._fight_on(options)
        elif reaction := self._react(options):
            return reaction
        picked = self._weigh(options, main=question.kind in ("choice", "action", "aftermath"))
        if question.kind == "choice" and self.state.asking:
            self._mean_to_come_back(options)
        return picked

    def _shortlist(self, options: Sequence[Option], is_fighting: bool) -> list[Option]:
        if is_fighting and self._size_up() and self._tactics:
            labels = list(self._tactics.read(options))
            # Tactics keep their own count of tries, and a fight leaves no time to wait.
            tried = {label.name for label in labels if label}
            return self._sleuth.shortlist(list(zip(options, labels, strict=True)), tried, False)
        offered = [(option, self._label(option)) for option in options]
        return self._sleuth.shortlist(offered, self._tried, not is_fighting)

    def _label(self, option: Option) -> Label | None:
        scene, asking = self.state.scene, self.state.asking
        if option.id not in (labels := self._labels[scene, asking]):
            labels[option.id] = read_label(self.adventure, scene, option.id, asking)
        return labels[option.id]

    def _mean_to_come_back(self, options: Sequence[Option]) -> None:
        """A conversation is still new while it has replies that have been seen and not tried."""
        state = self.state
        labels = (label for option in options if (label := self._label(option)))
        if any(label.name not in self._tried and not label.commits for label in labels):
            step: Step | None = self.adventure.steps[state.asking]
            while step:
                if isinstance(step, Choice):
                    self._tried.pop(step.full_id, None)
                step = step.parent

    def _fitness(self, option: Option) -> float:
        """The likeliest to pass a check. With no check it is help, which goes to the worst off."""
        if option.odds:
            return option.odds.chance
        if option.worth is not None:
            return option.worth
        member = self.state.cast.get(option.id)
        return self._worst_danger(member) if member else 0

    def _chore(self, options: Sequence[Option]) -> Option | None:
        """Treat wounds, then reload and train, before going on."""
        due: dict[str, list[Option]] = {}
        for option in options:
            is_due = option.kind in ("heal", "prepare") and self._chores[option.id] < MOST_CHORES
            if is_due and (option.worth is None or option.worth > 0):
                due.setdefault(option.kind, []).append(option)
        if not due:
            return None
        chore = max(due.get("heal") or due["prepare"], key=lambda option: option.worth or 0)
        self._chores[chore.id] += 1
        return chore

    def _size_up(self) -> bool:
        """Start afresh in each fight. True if this one calls for tactics."""
        fight = self.state.fight
        if fight is not self._fight:
            self._fight, self._best_blow = fight, {}
            is_tactical = fight is not None and calls_for_tactics(self.adventure, fight)
            self._tactics = Tactics(self._view) if is_tactical else None
        return self._tactics is not None

    def _fight_on(self, options: Sequence[Option]) -> Option:
        tactics, member = self._tactics, self.state.cast[self.state.actor]
        assert tactics is not None
        labels = tactics.read(options)
        has_plan = any(label and (label.advances or label.prepared) for label in labels)
        picked = self._react(options, has_plan)
        if picked is None:
            dangers = {part: self._danger(part(member)) for part in (ReadBody, ReadMind)}
            picked = options[self._draw(tactics.weights(options, labels, dangers))]
        tactics.remember(picked)
        return picked

    def _prospects(self, options: Sequence[Option]) -> tuple[float, bool] | None:
        """The rounds that attacks would take to win, and whether to get a better attack back."""
        blows = [o.worth for o in options if o.kind == "attack" and o.worth is not None]
        if not blows or self.state.fight is None:
            return None
        self._size_up()
        blow, actor = max(*blows, 0.01), self.state.actor
        best = self._best_blow[actor] = max(blow, self._best_blow.get(actor, 0))
        health = sum(foe.health for foe in targets(self._view))
        rounds = health / blow / max(len(fighters(self._view)), 1)
        return rounds, blow < best / 2 and rounds > 2

    def _react(self, options: Sequence[Option], has_plan: bool = False) -> Option | None:
        """In a fight: run from one that is being lost, or get a better attack back."""
        state = self.state
        prospects = self._prospects(options) or ((PLAN, False) if has_plan else None)
        if prospects is None or state.fight is None:
            return None
        rounds, is_weakened = prospects
        rounds = min(rounds, PLAN) if has_plan else rounds
        danger = self._worst_danger(state.cast[state.actor])
        unrated = {o.kind: o for o in reversed(options) if o.worth is None}
        if "heal" in unrated and danger >= 2 * AFRAID and rounds > 1:
            return unrated["heal"]
        rearms = "prepare" in unrated and is_weakened and not has_plan
        # Nobody is losing before a blow has been struck, unless they came in nearly spent.
        afraid = danger >= (AFRAID if state.fight.round > 1 else 2 * AFRAID)
        hopeless = rounds > HOPELESS and state.fight.round > 2 and not rearms
        if (afraid and danger * rounds > 1.2) or hopeless:
            # One who cannot run may be held, and can try to break free.
            way_out = unrated.get("flee") or unrated.get("prepare")
            # Running is no use if winning would be quicker.
            if way_out and (way_out.odds.chance if way_out.odds else 1) * rounds >= 1:
                return way_out
        return unrated["prepare"] if rearms else None

    def _weigh(self, options: Sequence[Option], main: bool) -> Option:
        """Draw lots, weighted by appeal. Of what the rules rate, only the best is in the draw."""
        scene, asking, tried = self.state.scene, self.state.asking, self._tried
        labels, weights = self._labels[scene, asking], []
        ratings = [option.worth for option in options if option.worth is not None]
        for option in options:
            # An even chance is as good as a plain choice, and 75% is five times as good.
            weight = max((2 * option.odds.chance) ** 4, LAST_RESORT) if option.odds else 1.0
            if option.id not in labels:
                labels[option.id] = read_label(self.adventure, scene, option.id, asking)
            if main and option.worth is None and (label := labels[option.id]):
                weight = self._appeal(label, weight)
                if label.name in tried:
                    weight /= (1 + tried[label.name]) ** 4
            elif ratings:
                advice = max(ratings)
                weight = RULES_ADVICE / ratings.count(advice) * (option.worth == advice)
            weights.append(weight)
        picked = options[self._draw(weights)]
        if main and (label := labels[picked.id]):
            tried[label.name] = tried.get(label.name, 0) + 1
        return picked

    def _draw(self, weights: Sequence[float]) -> int:
        lot = self.chance() * sum(weights)
        for at, weight in enumerate(weights):
            lot -= weight
            if lot < 0:
                return at
        return len(weights) - 1

    def _appeal(self, label: Label, odds: float) -> float:
        if label.commits and self._sleuth.is_sure(label):
            return odds * SOLVED
        if label.mends:
            for member in self.state.able:
                for part in label.mends:
                    if self._danger(part(member)) >= HURT:
                        return odds * (NEEDED_REMEDY if label.is_item else EARNED)
            if label.is_item:
                return LAST_RESORT
        return odds * EARNED if label.earned or (label.is_item and self._view.fighting) else odds

    def _worst_danger(self, member: Member) -> float:
        return max(self._danger(ReadBody(member)), self._danger(ReadMind(member)))

    def _danger(self, reading: ReadBody | ReadMind) -> float:
        """How near the body or the mind is to giving out."""
        self._view.steps = 0
        return max([0, *[gauge.danger for gauge in self._view.request(reading)]])
