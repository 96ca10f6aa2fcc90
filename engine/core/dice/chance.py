"""Chance as a seed and a counter, so that undoing a roll is putting the counter back."""

import os
from collections.abc import Sequence
from typing import TypeVar

from attrs import define

T = TypeVar("T")

# TOML's integers are signed and 64 bits wide.
SEEDS = 2**63
_MASK = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15


def mix(value: int) -> int:
    """The splitmix64 finaliser: 64 well-scattered bits from any integer."""
    value &= _MASK
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31


def fresh_seed() -> int:
    """A seed short enough to read out to a friend."""
    return int.from_bytes(os.urandom(8)) % 10**9


@define
class Stream:
    """One run of random numbers. Drawing from it never shifts another."""

    key: int
    drawn: int = 0

    @classmethod
    def of(cls, seed: int, name: str, number: int = 0) -> "Stream":
        label = int.from_bytes(name.encode()) % _MASK
        return cls(mix(mix(seed + _GAMMA) + label + number * _GAMMA) % SEEDS)

    def below(self, limit: int) -> int:
        self.drawn += 1
        return mix(self.key + self.drawn * _GAMMA) * limit >> 64

    def pick(self, among: Sequence[T]) -> T:
        return among[self.below(len(among))]

    def faces(self, count: int, sides: int) -> list[int]:
        # One draw serves several dice, while the bias stays under one in 2**32.
        faces, per_draw = [], 32 // sides.bit_length() or 1
        for at in range(count):
            if not at % per_draw:
                self.drawn += 1
                bits = mix(self.key + self.drawn * _GAMMA)
            bits, face = divmod(bits, sides)
            faces.append(face + 1)
        return faces
