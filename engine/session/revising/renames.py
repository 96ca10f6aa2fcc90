"""Which thing in an edited adventure is which thing of the old one.

One rule serves every kind. A name that both versions have is the same thing. Each of the rest is
described by sets of features: the words under each of its keys, and the places where it is used.
Two are matched if the weighted Jaccard similarity of those sets is at least a half, and neither has
a rival that comes close. Names that are not settled yet are blanked for the comparison, and the
matching goes in rounds, so each match can make the next one plain.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, TypeVar

from engine.adventure.claims import is_story
from engine.adventure.model import Adventure
from engine.core.faults import KeyPath

T = TypeVar("T")
SECTIONS = ("vars", "items", "clues", "monsters", "triggers", "scenes")
# The things that are written inside another, and whose names start with its name.
_INNER = ("moves", "choices")
# For each section, and for "moves" and "choices", the new name of each old thing that still exists.
Renames = dict[str, dict[str, str]]
# A section and a name in it.
_Thing = tuple[str, str]
# What is known of a thing: the words under each of its keys, and under _USES where it is used.
_Features = dict[str, set[object]]

# The least similarity of a match, and its least lead over any rival.
_ALIKE, _LEAD = 0.5, 0.1
_USES = "(uses)"
# Authors reword prose freely, and many things share `once = true`, so these say less than code.
_PROSE = ("label", "text", "tell", "locked", "prompt", "milder", "description")
_PROSE_WEIGHT, _SETTING_WEIGHT = 0.5, 0.25
_WORD = re.compile(r"""(?<=['"])[^\s'"(),{}]+(?=['"])|\w+|[-+<>=!]+""")
# Past these it is another adventure, and not an edit.
_MOST_PAIRS, _MOST_ROUNDS = 100_000, 6


def find_renames(old: Adventure, new: Adventure) -> Renames:
    before, after = _Version(old), _Version(new)
    same: dict[_Thing, _Thing] = {}
    for thing in before.written:
        if _unchanged(thing, before, after, same):
            same[thing] = thing
    # An inner choice is looked for once the choice around it is settled.
    for _ in range(max((name.count(".") for name in (*old.choices, *old.moves)), default=1)):
        settled = len(same)
        for _ in range(_MOST_ROUNDS):
            if not (found := _next_matches(before, after, same)):
                break
            same |= found
        same |= _namesakes(before, after, same)
        if len(same) == settled:
            break
    renames: Renames = {section: {} for section in (*SECTIONS, *_INNER)}
    for (section, was), (_, now) in same.items():
        renames[section][was] = now
    # An offered choice is written nowhere. It is whatever its scene and its storylet have become.
    for was in filter(before.is_offered, old.choices):
        now = ".".join(renames["scenes"].get(scene, "") for scene in was.split("."))
        if now in new.choices:
            renames["choices"][was] = now
    return renames


def match_passages(old: Adventure, new: Adventure, moved: Callable[[str], str]) -> dict[str, str]:
    """The new name of each varying passage. It is looked for in its own text, by its words."""
    before, after = _varying_words(old), _varying_words(new)
    found: dict[str, str] = {}
    for text, olds in before.items():
        news = after.get(moved(text), {})
        pairs = product(olds, news) if len(olds) * len(news) <= _MOST_PAIRS else ()
        alike = _clear_winners({(a, b): _similarity(olds[a], news[b]) for a, b in pairs})
        taken = set(alike.values())
        gone, fresh = [a for a in olds if a not in alike], [b for b in news if b not in taken]
        # If as many are left over on each side, they have only been reworded.
        found |= alike | (dict(zip(gone, fresh, strict=True)) if len(gone) == len(fresh) else {})
    return found


def _varying_words(adventure: Adventure) -> dict[str, dict[str, _Features]]:
    texts: dict[str, dict[str, _Features]] = defaultdict(dict)
    for passage, name in adventure.varying.items():
        prose = " ".join(line.source for each in passage.variants for line in each.text)
        texts[name.rpartition(".")[0]][name] = {"text": _words(prose, "text", str)}
    return texts


class _Version:
    """One version's things, as they are written."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        paths: dict[_Thing, KeyPath] = {
            (section, name): (section, name)
            for section in SECTIONS
            for name in getattr(adventure.book, section)
        }
        paths |= {("moves", name): move.path for name, move in adventure.moves.items()}
        choices = (each for each in adventure.choices.items() if not self.is_offered(each[0]))
        paths |= {("choices", name): choice.path for name, choice in choices}
        self.written = {thing: self._at(path) for thing, path in paths.items()}
        # A var is the same var with or without its bounds and its name.
        self.written |= {("vars", name): start for name, start in adventure.vars.items()}
        self._choices = {choice.path: name for name, choice in adventure.choices.items()}
        # Each expression and each other value that could name a thing, with its place.
        self._mentions = [
            (site, _WORD.findall(code.source)) for code in adventure.codes for site in code.sites
        ]
        self._mentions += [
            (path, [value])
            for name in adventure.sources.texts
            for path, value in _leaves(adventure.sources.document(name), ())
            if isinstance(value, str) and _key(path) not in (*_PROSE, "name", "title", "id")
        ]
        self._mentions = [(path, words) for path, words in self._mentions if is_story(path)]

    def is_offered(self, choice: str) -> bool:
        path = self.adventure.choices[choice].path
        return path[0] == "scenes" and path[2] == "offer"

    def is_named(self, thing: _Thing) -> bool:
        return thing[0] != "choices" or self.adventure.choices[thing[1]].named

    def owner(self, thing: _Thing) -> _Thing:
        """The choice or the move that it is inside, or else its scene, its trigger or the like."""
        adventure, outer = self.adventure, thing[1].rpartition(".")[0]
        path = (adventure.moves if thing[0] == "moves" else adventure.choices)[thing[1]].path
        if thing[0] == "choices" and path[0] == "monsters" and outer in adventure.moves:
            return "moves", outer
        is_inner = thing[0] == "choices" and outer in adventure.choices
        return ("choices", outer) if is_inner else (str(path[0]), str(path[1]))

    def _at(self, path: KeyPath) -> object:
        sources = self.adventure.sources
        # What a player's own character has brought is in none of the adventure's files.
        if brought := self.adventure.gear.get(str(path[0]), {}).get(str(path[1])):
            return brought
        written: Any = sources.document(sources.origin(path))
        for part in path:
            written = written[part]
        return written

    def features(
        self, things: list[_Thing], alias: Callable[[str], str]
    ) -> dict[_Thing, _Features]:
        names = {name for _, name in things}
        uses: dict[str, set[object]] = defaultdict(set)
        for path, words in self._mentions:
            for name in names.intersection(words):
                owner = self._choices.get(path[:4]) or self._choices.get(path[:5]) or path[1]
                place = path[0], alias(str(owner)), _key(path)
                uses[name] |= {place, (place, *("@" if w == name else alias(w) for w in words))}
        features: dict[_Thing, _Features] = {}
        for thing in things:
            own = features[thing] = defaultdict(set)
            for path, value in _leaves(self.written[thing], ()):
                key = ".".join(part for part in path if isinstance(part, str))
                if key != "id":
                    own[key] |= _words(value, key, alias)
            if thing[1] in uses:
                own[_USES] = uses[thing[1]]
        return features


def _words(value: object, key: str, alias: Callable[[str], str]) -> set[object]:
    if not key or not isinstance(value, str):
        return {value}
    if key.rpartition(".")[2] in (*_PROSE, "name", "title"):
        return set(re.findall(r"\w+", value.casefold())) or {value}
    if alias(value) != value or re.fullmatch(r"[\w-]+", value):
        return {alias(value)}
    return {alias(word) for word in _WORD.findall(value)}


def _leaves(written: object, path: KeyPath) -> Iterator[tuple[KeyPath, object]]:
    if isinstance(written, dict | list):
        for part, inner in written.items() if isinstance(written, dict) else enumerate(written):
            yield from _leaves(inner, (*path, part))
    else:
        yield path, written


def _key(path: KeyPath) -> str:
    return next((part for part in reversed(path) if isinstance(part, str)), "")


def _unchanged(
    thing: _Thing, before: _Version, after: _Version, same: dict[_Thing, _Thing]
) -> bool:
    """An id that is only made from a label proves nothing: labels are swapped and repeated."""
    if thing not in after.written or _namesake(thing, before, same) != thing:
        return False
    return before.is_named(thing) or before.written[thing] == after.written[thing]


def _namesake(thing: _Thing, before: _Version, same: dict[_Thing, _Thing]) -> _Thing:
    """For a choice or a move, the one with its id under what its owner has become."""
    if thing[0] not in _INNER:
        return thing
    owner = before.owner(thing)
    section, name = same.get(owner, (owner[0], "")) if owner in before.written else owner
    prefix = name if section in ("scenes", *_INNER) else f"{section}.{name}"
    return thing[0], f"{prefix}.{thing[1].rpartition('.')[2]}"


def _namesakes(
    before: _Version, after: _Version, same: dict[_Thing, _Thing]
) -> dict[_Thing, _Thing]:
    """A choice that kept its label, and is like no other, is still that choice."""
    free = after.written.keys() - set(same.values())
    twins = {thing: _namesake(thing, before, same) for thing in before.written if thing not in same}
    return {thing: twin for thing, twin in twins.items() if twin in free}


def _next_matches(
    before: _Version, after: _Version, same: dict[_Thing, _Thing]
) -> dict[_Thing, _Thing]:
    taken = set(same.values())
    gone = [thing for thing in before.written if thing not in same]
    fresh = [thing for thing in after.written if thing not in taken]
    if not gone or not fresh:
        return {}
    # Both versions are read through the same aliases, so a name that two kinds share does no harm.
    aliases = {
        name: now for (_, was), (_, now) in same.items() if was != now for name in (was, now)
    }
    aliases |= {thing[1]: "?" for thing in {*gone} ^ {*fresh}}
    old = before.features(gone, lambda word: aliases.get(word, word))
    new = after.features(fresh, lambda word: aliases.get(word, word))
    pools: dict[object, tuple[list[_Thing], list[_Thing]]] = defaultdict(lambda: ([], []))
    found = {}
    for thing in gone:
        twin = _namesake(thing, before, same)
        if thing[0] in _INNER and before.is_named(thing) and twin in new:
            found[thing] = twin
        else:
            pools[_pool(twin, before.written[thing])][0].append(thing)
    for thing in new.keys() - set(found.values()):
        pools[_pool(thing, after.written[thing])][1].append(thing)
    for olds, news in pools.values():
        if len(olds) * len(news) <= _MOST_PAIRS:
            found |= _clear_winners(
                {(a, b): _similarity(old[a], new[b]) for a in olds for b in news}
            )
    return found


def _pool(thing: _Thing, written: object) -> object:
    """A choice or a move is looked for under its own owner, and a var among those of its type."""
    return thing[0], thing[1].rpartition(".")[0] if thing[0] in _INNER else type(written)


def _similarity(old: _Features, new: _Features) -> float:
    """From 0 to 1: the share of features that they have in common, averaged over their keys."""
    shared = whole = 0.0
    for key in sorted({*old, *new}):
        a, b = old.get(key, set()), new.get(key, set())
        if key.rpartition(".")[2] in _PROSE:
            weight = _PROSE_WEIGHT
        elif not key or all(isinstance(feature, int) for feature in a | b):
            weight = _SETTING_WEIGHT
        else:
            weight = 1
        shared += weight * len(a & b) / max(len(a | b), 1)
        whole += weight
    return shared / whole if whole else 0


def _clear_winners(scores: dict[tuple[T, T], float]) -> dict[T, T]:
    # The two best scores of each thing. A winner leads the second by a margin.
    of_old: dict[T, list[float]] = defaultdict(lambda: [0])
    of_new: dict[T, list[float]] = defaultdict(lambda: [0])
    for (was, now), score in scores.items():
        of_old[was] = sorted([*of_old[was], score])[-2:]
        of_new[now] = sorted([*of_new[now], score])[-2:]
    return {
        was: now
        for (was, now), score in scores.items()
        if score >= max(_ALIKE, of_old[was][0] + _LEAD, of_new[now][0] + _LEAD)
    }
