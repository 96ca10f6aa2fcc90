"""The parts of a step that happen on the spot: its text, its `do` and its check."""

from functools import partial
from typing import Any

from engine.adventure.schema.forms import Passage
from engine.adventure.steps import Check, Choice, Step
from engine.core import limits
from engine.core.events import Narration
from engine.core.phases import ENCOUNTER
from engine.core.questions import Odds
from engine.core.state import Member
from engine.script.scope import Code
from engine.script.templates import too_long
from engine.story.contract.requests import CheckOdds, MakeCheck
from engine.story.party import ask_who
from engine.story.play import Play


def narrate(play: Play, text: tuple[Passage, ...]) -> None:
    """Text that nobody reads is still rendered, since a playtest must meet its faults."""
    is_read = play.heard(Narration)
    for passage in text:
        if passage.when is not None and not passage.when.run(play):
            continue
        # The milder version stands in for the whole passage, so only one paragraph carries it.
        milder = _milder(play, passage) if passage.milder else ""
        for paragraph in passage.text:
            play.steps += 1
            if (words := paragraph.fixed or paragraph.render(play)) and is_read:
                spans = paragraph.spans(play) if paragraph.styles else ()
                play.emit(Narration(words, spans, passage.tags, milder, passage.hint or None))
                milder = ""


def _milder(play: Play, passage: Passage) -> str:
    whole = ""
    for paragraph in passage.milder:
        whole += f"\n\n{paragraph.render(play)}"
        if len(whole) > limits.STRING_LENGTH:
            raise too_long()
    return whole[2:]


def run_script(play: Play, script: tuple[Any, ...]) -> None:
    for line in script:
        play.steps += 1
        if type(line) is Code:
            line.run(play)
        elif line.when is None or line.when.run(play):
            run_script(play, line.do)


def tell(play: Play, step: Step) -> None:
    if step.text:
        narrate(play, step.text)
    if step.do:
        run_script(play, step.do)


def mark_chosen(play: Play, step: Step) -> str:
    """Remember that a choice is picked. Gives its id if this is the first time, for decide()."""
    if type(step) is not Choice or step.full_id in play.state.chosen:
        return ""
    play.state.chosen[step.full_id] = True
    return step.full_id


def decide(play: Play, step: Step, first_try: str = "") -> Step:
    """Make the step's check and tell its outcome, and so on down. Gives the last step told.

    To its own checks the choice `first_try` is not yet chosen, so that they can tell a retry.
    """
    chosen = play.state.chosen
    while step.check:
        chosen.pop(first_try, None)
        try:
            verdict = _make_check(play, step.check, step.tie is not None)
        finally:
            if first_try:
                chosen[first_try] = True
        if verdict in ("success", "critical"):
            outcome = (verdict == "critical" and step.critical) or step.success
        else:
            outcome = step.tie if verdict == "tie" else step.failure
        if outcome is None:
            break
        tell(play, step := outcome)
    return step


def who_may_try(play: Play, check: Check) -> list[Member]:
    state, able, acting = play.state, play.state.able, []
    if state.phase == ENCOUNTER:
        able = [member for member in able if member.id not in play.fight.fled]
        # In a fight it falls to whoever is acting or being attacked.
        acting = [member for member in able if member.id == play.fight.member]
    # A character whose place the player's own has taken was never cast, and anyone may stand in.
    if check.who and (check.who in state.cast or check.who not in play.adventure.about.party):
        return [member for member in able if member.id == check.who]
    return acting or able


def odds_for(play: Play, check: Check, can_tie: bool, member: Member) -> Odds:
    """The check's expressions concern the acting character, so for now that is this one."""
    actor, play.state.actor = play.state.actor, member.id
    try:
        return play.request(CheckOdds(check, member, can_tie))
    finally:
        play.state.actor = actor


def _make_check(play: Play, check: Check, can_tie: bool) -> str:
    among = who_may_try(play, check)
    if not among:
        play.remark("Nobody who could try this is able to, so it fails.")
        return "failure"
    member = ask_who(play, "Who tries it?", among, partial(odds_for, play, check, can_tie))
    play.state.actor = member.id
    return play.request(MakeCheck(check, member, can_tie))
