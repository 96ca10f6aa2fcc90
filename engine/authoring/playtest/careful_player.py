"""A player who takes good odds, heals, flees when losing and tries what is new.

It reads the question and the gauges. It never looks at the dice, or at where a choice leads.
It does its chores, then reacts to a fight, and failing those draws lots among the options.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import frozen

from engine.adventure.model import Adventure
from engine.adventure.steps import Choice, Step, Use
from engine.authoring.playtest.random_player import RandomPlayer
from engine.core.questions import Option, Question
from engine.core.state import Fight, Member, State
from engine.story.contract.requests import ReadBody, ReadMind
from engine.story.phases.foes import fighters
from engine.story.play import Play

# How much an option appeals, beside a plain choice that has not been tried, which is 1.
EARNED = 4.0
NEEDED_REMEDY = 20.0
RULES_ADVICE = 2.0
LAST_RESORT = 0.01
# The danger from which a character is worth a remedy, and from which they may run.
HURT = 0.15
AFRAID = 0.3
# A fight that would take this many rounds cannot be won.
HOPELESS = 15
# However the rules word their offers, an aftermath must end.
MOST_CHORES = 12
_REMEDIES: dict[type[ReadBody | ReadMind], set[str]] = {
    ReadBody: {"heal", "first_aid", "transfuse", "cure", "rest"},
    ReadMind: {"calm", "cure", "rest"},
}


@frozen
class Label:
    """What a label would tell a reader about a choice or an item. Never where it leads."""

    # What its tries are counted under. An item is the same item in every scene.
    name: str
    is_item: bool
    # It was locked and is now open, or it puts a clue or an item to use.
    earned: bool
    # The requests that read the gauges which it mends.
    mends: list[type[ReadBody | ReadMind]]


def read_label(adventure: Adventure, scene: str, option: str, asking: str = "") -> Label | None:
    """None if the option is the rules' own. `asking` is the step whose inner choices are asked."""
    name, choices = f"{scene}.{option}", adventure.choices
    step: Choice | Use | None = choices.get(name) or choices.get(option)
    if asking:
        step = next((each for each in adventure.steps[asking].inner if each.id == option), None)
        name = step.full_id if step else ""
    elif option.startswith("use ") and (item := adventure.usable_items.get(option[4:])):
        name, step = option, item.use
    if step is None:
        return None
    # An offered storylet is the same one in every scene, and what it does is written in it.
    doing: Step = step
    if step.path[2] == "offer":
        name, doing = step.call, adventure.scenes[step.call]
    lines = (*doing.statements(), *(doing.success.statements() if doing.success else ()))
    verbs = {word for line in lines for role, word, _ in line.mentions if role == "verb"}
    unlocked = isinstance(step, Choice) and step.requires is not None
    earned = unlocked or (step.when is not None and _needs_a_find(step.when.tree))
    mends = [reading for reading, remedies in _REMEDIES.items() if verbs & remedies]
    return Label(name, isinstance(step, Use), earned, mends)


def _needs_a_find(node: object) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="knows" | "has")):
            return True
        case ast.BoolOp(values=parts):
            return any(map(_needs_a_find, parts))
    return False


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

    def _pick(self, question: Question) -> Option:
        options = question.options
        if question.kind == "who":
            return max(options, key=self._fitness)
        if question.kind == "push" and not options[0].stakes:
            # With nothing said to be at risk, a second try is free.
            return options[0]
        if question.kind in ("choice", "aftermath"):
            if chore := self._chore([*options, *question.commands]):
                return chore
            self._chores.clear()
        elif reaction := self._react(options):
            return reaction
        picked = self._weigh(options, main=question.kind in ("choice", "action", "aftermath"))
        if question.kind == "choice" and self.state.asking:
            self._mean_to_come_back(options)
        return picked

    def _mean_to_come_back(self, options: Sequence[Option]) -> None:
        """A conversation is still new while it has replies that have been seen and not tried."""
        state = self.state
        labels = (self._labels[state.scene, state.asking][option.id] for option in options)
        if any(label and label.name not in self._tried for label in labels):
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

    def _react(self, options: Sequence[Option]) -> Option | None:
        """In a fight: run from one that is being lost, or get a better attack back."""
        state = self.state
        blows = [o.worth for o in options if o.kind == "attack" and o.worth is not None]
        if not blows or state.fight is None:
            return None
        if state.fight is not self._fight:
            self._fight, self._best_blow = state.fight, {}
        blow = max(*blows, 0.01)
        best = self._best_blow[state.actor] = max(blow, self._best_blow.get(state.actor, 0))
        health = sum(foe.health for foe in state.fight.standing)
        rounds = health / blow / max(len(fighters(self._view)), 1)
        danger = self._worst_danger(state.cast[state.actor])
        unrated = {o.kind: o for o in reversed(options) if o.worth is None}
        if "heal" in unrated and danger >= 2 * AFRAID and rounds > 1:
            return unrated["heal"]
        rearms = "prepare" in unrated and blow < best / 2 and rounds > 2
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
        lot = self.chance() * sum(weights)
        for at, weight in enumerate(weights):
            lot -= weight
            if lot < 0:
                if main and (label := labels[options[at].id]):
                    tried[label.name] = tried.get(label.name, 0) + 1
                return options[at]
        return options[-1]

    def _appeal(self, label: Label, odds: float) -> float:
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
