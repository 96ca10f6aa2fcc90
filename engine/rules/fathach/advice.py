"""Warnings that only Fathach can give: outcomes that its rules never come to."""

from engine.adventure.steps import Encounter, Step
from engine.core.bus import Handlers
from engine.rules.fathach.keys import EncounterKeys
from engine.rules.fathach.meeting import is_always_hostile
from engine.story.contract.advice import Advising
from engine.story.play import Play

handlers = Handlers()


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
        if is_always_hostile(play.adventure, encounter):
            keys = encounter.part(EncounterKeys)
            warn("this encounter is always hostile", keys.talk, keys.avoided)
