"""A state of the story as one integer: its place in the lowest bits, and then a field a slot."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from engine.authoring.deep.forks import Unsearchable
from engine.authoring.deep.matters import Slot
from engine.authoring.deep.saturation import Scale
from engine.authoring.deep.unknowns import Guesses, Unknown
from engine.core import limits
from engine.core.state import State

_WIDTH = 20
PLACE = 2**_WIDTH - 1
_FLAGS = ("clue", "chosen", "fired")
# Kept for a var that holds a gauge, or something worked out from one.
ANYTHING = None


class Field:
    __slots__ = ("kind", "mask", "name", "numbers", "scale", "shift", "values")

    def __init__(self, slot: Slot, shift: int, width: int, first: Any, scale: Scale | None) -> None:
        self.kind, self.name = slot
        self.shift = shift
        self.mask = (2**width - 1) << shift
        self.scale = scale
        # Values are numbered as they are met. An empty field holds the first.
        self.values = [first]
        self.numbers = {first: 0}

    def pack(self, value: Any) -> int:
        if value not in self.numbers:
            self.numbers[value] = len(self.values)
            self.values.append(value)
        return self.numbers[value] << self.shift


class Packing:
    def __init__(
        self,
        slots: Iterable[Slot],
        first: dict[str, Any],
        scales: dict[Slot, Scale],
        leavers: set[str],
    ) -> None:
        """With `leavers`, it keeps who carries each item, not only how many the party has."""
        self.fields: dict[Slot, Field] = {}
        self._leavers = leavers
        self._at: list[Field | None] = [None] * _WIDTH
        for slot in sorted(slots):
            kind, name = slot
            value = first[name] if kind == "var" else () if kind == "item" and leavers else 0
            if scale := scales.get(slot):
                value = scale.standing_for(value) if kind == "var" else value
            width = 1 if kind in _FLAGS or type(value) is bool else _WIDTH
            field = self.fields[slot] = Field(slot, len(self._at), width, value, scale)
            self._at += [field] * width
            if len(self._at) > limits.DEEP_BITS:
                raise Unsearchable("the story has too many vars, items and flags to keep track of")
        self.width = len(self._at)
        self.everything = 2**self.width - 1 - PLACE
        self._vars = {f.name: f.values[0] for f in self.fields.values() if f.kind == "var"}

    def mask(self, slots: Iterable[Slot]) -> int:
        return sum({self.fields[slot].mask for slot in slots if slot in self.fields})

    def _within(self, bits: int) -> Iterator[Field]:
        while bits:
            field = self._at[bits.bit_length() - 1]
            assert field is not None
            bits &= ~field.mask
            yield field

    def pack(self, state: State, mask: int) -> int:
        """The slots within the mask."""
        return sum(field.pack(self._value(state, field)) for field in self._within(mask))

    def _value(self, state: State, field: Field) -> Any:
        kind, name, scale = field.kind, field.name, field.scale
        if kind in _FLAGS:
            return name in getattr(state, "clues" if kind == "clue" else kind)
        value: Any
        if kind == "var":
            value = state.vars[name]
        elif kind == "visits":
            value = state.visits.get(name, 0)
        elif self._leavers:
            assert scale is not None
            counts = self._carried(state, name).items()
            return tuple(sorted((who, scale.standing_for(n)) for who, n in counts if n))
        else:
            value = state.count(name)
        if scale:
            value = scale.standing_for(value)
        if type(value) is Unknown:
            return value.value() if value.is_few else ANYTHING
        return value

    def _carried(self, state: State, item: str) -> dict[str, int]:
        """Those at the head of the party who never leave are one holder."""
        counts = {who: member.items.get(item, 0) for who, member in state.cast.items()}
        stayers = takewhile(lambda who: self._leavers.isdisjoint((who, "")), state.party)
        for who in list(stayers)[1:]:
            counts[state.party[0]] += counts.pop(who)
        return counts

    def contents(self, bits: int) -> list[tuple[str, str, Any]]:
        fields = self._within(bits & ~PLACE)
        return [(f.kind, f.name, f.values[(bits & f.mask) >> f.shift]) for f in fields]

    def unpack(self, contents: list[tuple[str, str, Any]], state: State, guesses: Guesses) -> None:
        state.vars = dict(self._vars)
        for kind, name, value in contents:
            if kind == "var":
                state.vars[name] = guesses.fresh(name) if value is ANYTHING else value  # type: ignore[assignment]
            elif kind == "chosen":
                dict.__setitem__(state.chosen, name, True)
            elif kind == "visits":
                state.visits[name] = value
            elif kind == "item":
                for who, count in value if self._leavers else [(state.party[0], value)]:
                    state.cast[who].items[name] = count
            else:
                (state.clues if kind == "clue" else state.fired).append(name)
