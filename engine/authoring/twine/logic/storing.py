"""Putting a value in a story's var, as assignments to the adventure's."""

from collections.abc import Iterator

from attrs import evolve

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.casting import Casting
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.values import Bag, Cases, Path, Record, Row, Unset, Value
from engine.authoring.twine.tree import NotConverted

# The adventure's var, its new value, and when it is given that.
Assignment = tuple[Expr, Expr, tuple[Expr, ...]]


def store(cast: Casting, path: Path, new: Value) -> list[Assignment]:
    memory = cast.memory
    for length in range(1, len(path)):
        parent = memory.shape(path[:length])
        if parent.form != "row" or path[length] not in parent.keys:
            memory.reshape(path[:length], "record", [path[length]])
    return [x for x in _assignments(cast, path, new, ()) if x[0] != x[1]]


def _assignments(
    cast: Casting, path: Path, new: Value, when: tuple[Expr, ...]
) -> Iterator[Assignment]:
    memory, shape = cast.memory, cast.memory.shape(path)
    if isinstance(new, Cases) and (
        len(new.cases) > 8 or not all(_is_single(x) for _, x in new.cases)
    ):
        missed: list[Expr] = []
        for test, item in new.cases:
            yield from _assignments(cast, path, item, (*when, *ex.needed([*missed, test])))
            missed.append(ex.denial(test))
        return
    if shape.form not in ("", "single") and new in (ex.ZERO, ex.FALSE, ex.EMPTY):
        new = Unset()
    if isinstance(new, Unset) and new.path and new.path[0] in memory.spoilt:
        raise NotConverted(f"what sets {new.path[0]} is not converted")
    if path in memory.doubtful:
        yield memory.is_set(path), ex.constant(not isinstance(new, Unset)), when
    is_resized = isinstance(new, Row) and shape.form == "row" and len(new.items) != len(shape.keys)
    if isinstance(new, Bag) or is_resized or (shape.form == "bag" and isinstance(new, Row | Unset)):
        counts = dict(values.as_bag(new).counts)
        for thing in memory.reshape(path, "bag", counts).keys:
            yield memory.var_at((*path, thing), int), counts.get(thing, ex.ZERO), when
    elif isinstance(new, Row | Record) or (isinstance(new, Unset) and shape.keys):
        fields = dict(new.fields) if isinstance(new, Record) else {}
        fields |= dict(enumerate(new.items)) if isinstance(new, Row) else {}
        is_row = shape.form != "record" and not isinstance(new, Record)
        for key in list(memory.reshape(path, "row" if is_row else "record", fields).keys):
            yield from _assignments(cast, (*path, key), fields.get(key, Unset()), when)
    elif isinstance(new, Unset):
        if shape.form == "single":
            yield memory.var_at(path, shape.kind), ex.constant(shape.kind()), when
    else:
        single = cast.rolled_text(new, path) if values.is_text(new) else cast.single(new)
        if shape.form == "single" and memory.var_at(path, shape.kind).source in single.reads:
            # One that is made from itself can grow without end.
            single = (
                evolve(single, open=True, known=()) if single.source[:6] == "table(" else single
            )
        kind = memory.admit(path, single).kind
        single = cast.rolled_text(single, path) if kind is str else cast.cast(single, kind)
        if not memory.is_constant(path):
            yield memory.var_at(path, kind), single, when


def _is_single(given: Value) -> bool:
    return not isinstance(given, Row | Bag | Record | Cases)
