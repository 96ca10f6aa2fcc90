"""What a string can stand for, beyond what its type says. Only an editor needs to know.

A key or a form lists these under `like`, beside plain types such as `SceneId`, `Code` for an
expression, `Template` for text, or a table's class.
"""

from typing import Annotated

from attrs import frozen

from engine.script.vocabulary import Refers


class Statement:
    """A line of `do`."""


@frozen
class Defines:
    """A name that exists because it is written here."""

    section: str


@frozen
class Listed:
    """One of the values of the var or secret that it is written under, or that a key names."""

    defines: bool = False
    # That key, which is in the same table.
    of: str = ""


@frozen
class Prefixed:
    """An id that comes after a match for this pattern."""

    pattern: str
    refers: Refers


POOLS = Refers("pools", "pool")
FATES = Refers("fates", "fate")
NewValue = Annotated[str, Listed(defines=True)]
KnownValue = Annotated[str, Listed()]
NewMark = Annotated[str, Defines("marks")]
FateId = Annotated[str, FATES]
