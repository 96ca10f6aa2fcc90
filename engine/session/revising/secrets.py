"""Carrying a game's case over to an edited adventure, without telling the player what it is."""

from collections.abc import Iterator, Sequence

from engine.adventure.model import Adventure
from engine.adventure.secrets import Case
from engine.core.dice.chance import Stream
from engine.session.notices import Row
from engine.story.secrets import still_possible


class SecretsEdit:
    def __init__(self, old: Adventure, new: Adventure) -> None:
        self._new, self._was, self._now = new, old.book.secrets, new.book.secrets
        # A renamed secret is known by its question or its values, and a value by its words.
        self._names = {name: name for name in self._was if name in self._now}
        for name, was in self._was.items():
            free = ((x, now) for x, now in self._now.items() if x not in self._names.values())
            alike = [
                x for x, now in free if was.question == now.question or was.values == now.values
            ]
            if name not in self._names and len(alike) == 1:
                self._names[name] = alike[0]

    def _value(self, name: str, value: str) -> str | None:
        was, now = self._was[name].values, self._now[self._names[name]].values
        alike = [x for x, words in now.items() if x not in was and words == was.get(value)]
        return value if value in now else alike[0] if len(alike) == 1 else None

    def kept(self, case: Case) -> Case:
        """What has a match, in the new names."""
        values = ((name, self._value(name, case[name])) for name in self._names if name in case)
        return {self._names[name]: value for name, value in values if value}

    def whole(self, case: Case, seed: int, clues: Sequence[str]) -> Case:
        """What has no match is dealt again, from among the values that the clues leave."""
        kept, dealt = self.kept(case), {}
        for name, secret in self._now.items():
            left = still_possible(self._new, clues, name) or list(secret.values)
            dealt[name] = kept.get(name) or Stream.of(seed, f"secret {name}").pick(left)
        return dealt

    def report(self) -> Iterator[Row]:
        """It is the same whatever the truth is."""
        for name, was in self._was.items():
            if name not in self._names:
                yield "Dropped", f"the secret '{name}' has no clear match."
            elif not all(self._value(name, value) for value in was.values):
                yield "Changed", f"the secret '{name}' has lost an answer, and may be dealt again."
        for name in (name for name in self._now if name not in self._names.values()):
            yield "Added", f"the secret '{name}' is new, and has been dealt."
