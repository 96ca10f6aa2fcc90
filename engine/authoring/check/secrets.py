"""Warnings about a mystery that gives itself away, or that nothing depends on."""

import re
from collections.abc import Iterable

from engine.adventure.model import Adventure
from engine.adventure.steps import Choice, Scene, Step, Use, codes_in
from engine.core.faults import KeyPath
from engine.script.scope import Code
from engine.story.contract.advice import Advising
from engine.story.outlook import Outlook

TELLS = "secret-shown"


def _read_in(codes: Iterable[Code]) -> str:
    return next((name for x in codes for role, name, _ in x.mentions if role == "secret"), "")


def idle_secrets(adventure: Adventure, advice: Advising) -> None:
    if not adventure.book.secrets:
        return
    used = {name for x in adventure.codes for role, name, _ in x.mentions if role == "secret"}
    used.update(name for step in adventure.every(Step) for name in step.guess)
    for name, secret in adventure.book.secrets.items():
        if name not in used:
            message = f"the secret '{name}' is never read or guessed, so it changes nothing"
            advice.warn(secret.path, "var-never-read", message, at_key=True)


def telling_odds(adventure: Adventure, advice: Advising) -> None:
    """The odds of a choice are worked out as things will stand after its `do`."""
    for step in adventure.every(Step) if adventure.book.secrets else ():
        if not step.check:
            continue
        if name := _read_in(codes_in([step.check])):
            message = (
                f"this check reads the secret '{name}', so its odds and its dice can give that "
                "away; roll the same in every case, and let the outcomes differ"
            )
            advice.warn(step.check.path, TELLS, message, at_key=True)
        elif isinstance(step, Choice | Use) and (name := _read_in(codes_in(step.do))):
            message = (
                f"this 'do' reads the secret '{name}' and runs before the check, so the odds "
                "that are shown can give that away; move it into the outcomes"
            )
            advice.warn((*step.path, "do"), TELLS, message, at_key=True)


def telling_ids(adventure: Adventure, advice: Advising) -> None:
    """JSON has the id of each scene, choice and clue. An ending's comes too late to matter."""
    for name, secret in adventure.book.secrets.items():
        seen = {value: _ids_seen(adventure, name, value) for value in secret.values}
        for value, ids in seen.items():
            spelt = re.compile(rf"(?<![^-_]){re.escape(value)}(?![^-_])", re.IGNORECASE)
            for path, (noun, id) in ids.items():
                if spelt.search(id) and any(path not in others for others in seen.values()):
                    message = (
                        f"whether the {noun} '{id}' is met depends on the secret '{name}', and "
                        f"its id spells '{value}' to anyone who reads the JSON; rename it"
                    )
                    advice.warn(path, TELLS, message, at_key=True)


def _ids_seen(adventure: Adventure, secret: str, value: str) -> dict[KeyPath, tuple[str, str]]:
    # Whoever has guessed a value is told nothing new by its name.
    outlook = Outlook(adventure, {secret: value}, judges_guesses=False)
    ids: dict[KeyPath, tuple[str, str]] = {("clues", x): ("clue", x) for x in outlook.clues}
    for step in filter(outlook.steps.__contains__, adventure.every(Step)):
        if isinstance(step, Scene) and not step.ending:
            ids[step.path] = "scene", step.id
        elif isinstance(step, Choice) and step.path[2] != "offer":
            ids[step.path] = "choice", step.id
    return ids
