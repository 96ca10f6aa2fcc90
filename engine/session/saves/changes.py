"""The difference between two states: `patched(old, *difference(old, new))` equals `new`."""

from engine.core.plain_data import Plain

# The keys that lead to each value that is no longer there.
Dropped = list[list[str]]


def difference(old: Plain, new: Plain) -> tuple[Plain, Dropped]:
    changed: Plain = {}
    dropped: Dropped = [[key] for key in old if key not in new]
    for key, value in new.items():
        before = old.get(key)
        if before is value:
            continue
        if isinstance(before, dict) and isinstance(value, dict):
            if not _keeps_order(before, value):
                dropped.append([key])
                changed[key] = value
                continue
            inner, gone = difference(before, value)
            dropped += ([key, *path] for path in gone)
            if inner:
                changed[key] = inner
        elif before != value or type(before) is not type(value):
            changed[key] = value
    return changed, dropped


def _keeps_order(old: Plain, new: Plain) -> bool:
    """Whether patching would give the new order. It matters: items are offered in that order."""
    if any(isinstance(value, dict) for value in new.values()):
        return True
    kept = [key for key in old if key in new]
    return list(new)[: len(kept)] == kept


def unshared(old: object, new: Plain) -> int:
    """How many values the new state holds in tables that it does not share with the old."""
    before = old if isinstance(old, dict) else {}
    tables = [(key, value) for key, value in new.items() if type(value) is dict]
    return len(new) + sum(unshared(before.get(k), v) for k, v in tables if v is not before.get(k))


def patched(old: Plain, changed: Plain, dropped: Dropped) -> Plain:
    """The new state. It shares with the old one all that did not change."""
    new = dict(old)
    deeper: dict[str, Dropped] = {}
    for key, *rest in dropped:
        if rest:
            deeper.setdefault(key, []).append(rest)
        else:
            new.pop(key, None)
    for key in {**changed, **deeper}:
        before, value = new.get(key), changed.get(key, {})
        both_tables = isinstance(before, dict) and isinstance(value, dict)
        new[key] = patched(new[key], value, deeper.get(key, [])) if both_tables else value
    return new
