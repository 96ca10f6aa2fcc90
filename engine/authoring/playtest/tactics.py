"""How a careful player weighs a turn against monsters that have moves or are immune.

Each option gets a value, where 1 is about that of an attack that takes half of what the monsters
have left. The lots are weighted by a high power of it, so the best is usual and a near second
is still played.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt

from engine.adventure.model import Adventure
from engine.authoring.playtest.labels import Label, label_of, read_label
from engine.core.questions import Option
from engine.core.state import Fight
from engine.story.contract.requests import ReadBody, ReadMind
from engine.story.phases.foes import fighters, targets
from engine.story.phases.moves import coming
from engine.story.play import Play

Dangers = Mapping[type[ReadBody | ReadMind], float]
_POWER = 6
# What each is worth if it is sure to work.
_COUNTER = 1.4
_GOAL = 1.6
_REMEDY = 3.0
_OTHER = 0.6
_PREPARED = 1.5
# What a failure counts against an option that shows stakes, where a success counts 1 for it.
_STAKES = 0.25
# The turns that it will wait, with nothing to do, before it would rather run.
_PATIENCE = 3


def calls_for_tactics(adventure: Adventure, fight: Fight) -> bool:
    monsters = (adventure.book.monsters[foe.kind] for foe in fight.foes)
    return any(monster.moves or monster.immune for monster in monsters)


class Tactics:
    """For one fight."""

    def __init__(self, view: Play) -> None:
        self._view = view
        self._taken = Counter[str]()
        # The kind of each character's last action, and for how many turns running.
        self._streaks: dict[str, tuple[str, int]] = {}

    def read(self, options: Sequence[Option]) -> list[Label | None]:
        adventure, scene = self._view.adventure, self._view.fight.scene
        labels: list[Label | None] = []
        for option in options:
            if option.kind == "counter":
                labels.append(self._read_counter(option.id.removeprefix(f"{scene}.")))
            else:
                is_authors = option.kind in ("choice", "use")
                labels.append(read_label(adventure, scene, option.id) if is_authors else None)
        return labels

    def _read_counter(self, name: str) -> Label | None:
        for foe, move in coming(self._view):
            for counter in move.counters:
                if name in (counter.id, f"{foe.kind}.{move.id}.{counter.id}"):
                    return label_of(self._view.adventure, counter, counter.full_id)
        return None

    def remember(self, option: Option) -> None:
        self._taken[option.id] += 1
        self._streaks[self._view.state.actor] = option.kind, self._running(option.kind) + 1

    def _running(self, kind: str) -> int:
        last, turns = self._streaks.get(self._view.state.actor, ("", 0))
        return turns if last == kind else 0

    def weights(
        self, options: Sequence[Option], labels: Sequence[Label | None], dangers: Dangers
    ) -> list[float]:
        attacks = (option for option in options if option.kind == "attack")
        best = max(attacks, key=lambda option: option.worth or 0, default=None)
        values = (
            self._authors(option, label, dangers) if label else self._rules(option, best)
            for option, label in zip(options, labels, strict=True)
        )
        return [value**_POWER for value in values]

    def _rules(self, option: Option, best_attack: Option | None) -> float:
        view = self._view
        if option is best_attack:
            blows = (option.worth or 0) * len(fighters(view))
            share = min(1, blows / sum(foe.health for foe in targets(view)))
            # An opening is there to be used.
            return (0.25 + sqrt(share)) * (1.3 if view.advantage(view.actor) > 0 else 1)
        if option.kind == "wait":
            return 0.05
        if best_attack is None and option.kind == "flee":
            return 0.2 if self._running("wait") >= _PATIENCE or self._running("flee") else 0
        # With nothing to attack, breaking free is worth a turn, and reloading is not.
        return 1 if best_attack is None and option.kind == "prepare" and option.odds else 0

    def _authors(self, option: Option, label: Label, dangers: Dangers) -> float:
        chance = option.odds.chance if option.odds else 1.0
        if option.stakes:
            chance -= _STAKES * max(1 - chance, 0.5 if option.odds is None else 0)
        value, taken = max(chance, 0.1), self._taken[option.id]
        if option.kind == "counter":
            value *= _COUNTER * (1 + max(dangers.values()) / 2)
            # Only fending it off, turn after turn, wins nothing.
            value *= (0.9 if label.advances else 0.6) ** min(self._running("counter"), 20)
        elif label.mends and not label.advances:
            return value * _REMEDY * max(dangers[part] for part in label.mends)
        elif label.advances:
            value *= _GOAL * 0.95 ** min(taken, 40)
        else:
            # A check that is still on offer has probably failed, and is worth another try.
            value *= (1 if option.odds else _OTHER) / (1 + taken * (0.1 if option.odds else 1))
        return value * _PREPARED if label.prepared or label.is_item else value
