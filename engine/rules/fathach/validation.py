"""Faults that show only when the whole adventure is read, and outcomes that can never run."""

import ast
from collections.abc import Collection

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter, Step
from engine.core.faults import did_you_mean
from engine.core.text import listed
from engine.kit import Handlers, Play
from engine.rules.fathach.bill import consequences_of
from engine.rules.fathach.events import ConsequenceCameTrue
from engine.rules.fathach.keys import APPROACHES, KILL, Consequence, EncounterKeys, MonsterKeys
from engine.story.contract.advice import Advising

handlers = Handlers()


def validate(adventure: Adventure) -> None:
    for encounter in adventure.every(Encounter):
        _check_preparations(adventure, encounter)
    ids = {each.id: True for each in adventure.every(Consequence) if each.id}
    _check_argument(adventure, "suffered", "consequence", ids)
    _check_heard(adventure, ids)
    _check_argument(adventure, "using", "approach", APPROACHES)


def _check_preparations(adventure: Adventure, encounter: Encounter) -> None:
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


def _check_argument(adventure: Adventure, function: str, noun: str, known: Collection[str]) -> None:
    reader, folded = adventure.reader, {"", *(name.casefold() for name in known)}
    for name, site in adventure.arguments_of(function):
        if name.strip().casefold() not in folded:
            message = f"there is no {noun} '{name}'{reader.scope.did_you_mean(name, known)}"
            reader.fault(site, message, f"unknown-{noun}", near=name)


def _check_heard(adventure: Adventure, ids: Collection[str]) -> None:
    """Consequences have no section of their own, so the loader cannot check `event.consequence`."""
    reader = adventure.reader
    for code in adventure.codes if ConsequenceCameTrue in adventure.reactions else ():
        for node in ast.walk(code.tree):
            match node:
                case ast.Compare(ast.Attribute(_, "consequence"), _, [ast.Constant(str(name))]) if (
                    name not in ids
                ):
                    hint = reader.scope.did_you_mean(name, ids)
                    for site in code.sites:
                        message = f"there is no consequence '{name}'{hint}"
                        reader.fault(site, message, "unknown-consequence", near=name)


@handlers.hears(Advising)
def outcomes_that_never_run(play: Play, advice: Advising) -> None:
    def warn(reason: str, *outcomes: Step | None) -> None:
        for step in filter(None, outcomes):
            message = f"'{step.path[-1]}' can never run: {reason}"
            advice.warn(step.path, "unreachable", message, at_key=True)

    for step in play.adventure.every(Step):
        warn("a Fathach check only passes or fails", step.critical, step.tie)
    for encounter in play.adventure.every(Encounter):
        warn("a Fathach fight is one roll, so make it a consequence", encounter.each_round)
        warn("nobody flees a Fathach fight; write 'avoided' or 'defeat'", encounter.fled)
        monsters = (play.adventure.book.monsters[kind] for kind in encounter.monsters)
        if encounter.ambush or any(m.part(MonsterKeys).reaction == "hostile" for m in monsters):
            keys = encounter.part(EncounterKeys)
            warn("this encounter is always hostile", keys.talk, keys.avoided)
