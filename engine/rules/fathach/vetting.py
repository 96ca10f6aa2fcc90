"""Faults that show only when the whole adventure has been read."""

from collections.abc import Collection

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter
from engine.core.faults import did_you_mean
from engine.core.text import listed
from engine.rules.fathach.bill import consequences_of
from engine.rules.fathach.keys import APPROACHES, KILL, Consequence, EncounterKeys


def vet_adventure(adventure: Adventure) -> None:
    for encounter in adventure.every(Encounter):
        _vet_preparations(adventure, encounter)
    ids = {each.id: True for each in adventure.every(Consequence) if each.id}
    _vet_argument(adventure, "suffered", "consequence", ids)
    _vet_argument(adventure, "using", "approach", APPROACHES)


def _vet_preparations(adventure: Adventure, encounter: Encounter) -> None:
    reader = adventure.reader
    # An unknown monster has been reported, and its consequences would only be reported after it.
    monsters = (*encounter.path, "monsters")
    if not encounter.monsters or any(p.path[: len(monsters)] == monsters for p in reader.problems):
        return
    if not all(kind in adventure.book.monsters for kind in encounter.monsters):
        return
    known = [KILL, *filter(None, consequences_of(adventure, encounter, encounter.monsters))]
    for preparation in encounter.part(EncounterKeys).prepared:
        if (name := preparation.consequence) is not None and name not in known:
            hint = did_you_mean(name, known) or f"; it has {listed(known)}"
            message = f"this encounter has no consequence '{name}'{hint}"
            reader.fault((*preparation.path, "consequence"), message, "unknown-consequence")


def _vet_argument(adventure: Adventure, function: str, noun: str, known: Collection[str]) -> None:
    reader, folded = adventure.reader, {"", *(name.casefold() for name in known)}
    for name, site in adventure.arguments_of(function):
        if name.strip().casefold() not in folded:
            message = f"there is no {noun} '{name}'{reader.scope.did_you_mean(name, known)}"
            reader.fault(site, message, f"unknown-{noun}", near=name)
