"""What picks one of a step's outcomes: a check, which may be pushed, or a typed answer."""

from functools import partial

from engine.adventure.inputs import Input, gist, whole_number
from engine.adventure.steps import Check, Push, Step
from engine.core.phases import ENCOUNTER
from engine.core.questions import Odds, Option, Question
from engine.core.state import Member, Value
from engine.core.text import listed
from engine.story.contract.requests import CheckOdds, MakeCheck
from engine.story.party import ask_who
from engine.story.play import Play
from engine.story.steps.text import narrate


def checked(play: Play, step: Step, check: Check) -> Step | None:
    """Make the step's check, and give the outcome that is to run, if it has one."""
    can_tie, failure = step.tie is not None, step.failure
    if not (among := who_may_try(play, check)):
        play.remark("Nobody who could try this is able to, so it fails.")
        return failure
    member = ask_who(play, "Who tries it?", among, partial(odds_for, play, check, can_tie))
    verdict = _roll(play, check, can_tie, member)
    if verdict == "failure" and step.push and member in play.state.able:
        odds = odds_for(play, check, can_tie, member) if play.driver.wants_odds else None
        if _pushes(play, step.push, odds):
            verdict, failure = _roll(play, check, can_tie, member), step.push.failure or failure
    if verdict in ("success", "critical"):
        return (verdict == "critical" and step.critical) or step.success
    return step.tie if verdict == "tie" else failure


def _roll(play: Play, check: Check, can_tie: bool, member: Member) -> str:
    play.state.actor = member.id
    return play.request(MakeCheck(check, member, can_tie, play.advantage(member, spend=True)))


def _pushes(play: Play, push: Push, odds: Odds | None) -> bool:
    narrate(play, push.text)
    label = push.label.render(play) if push.label else "Push the roll"
    stakes = push.stakes.render(play) if push.stakes else ""
    options = [
        Option("push", label, odds=odds, stakes=stakes),
        Option("accept", "Accept the failure"),
    ]
    return play.choose(Question("push", "Will you try again?", options, source=push)).id == "push"


def who_may_try(play: Play, check: Check) -> list[Member]:
    state, able, acting = play.state, play.state.able, ""
    if state.phase == ENCOUNTER:
        able = [member for member in able if member.id not in play.fight.fled]
        # In a fight it falls to whoever is acting or being attacked.
        acting = play.fight.member
    # A character whose place the player's own has taken was never cast, and anyone may stand in.
    if check.who and (check.who in state.cast or check.who not in play.adventure.about.party):
        return [member for member in able if member.id == check.who]
    if acting := state.actor if play.reacting else acting:
        return [member for member in able if member.id == acting] or able
    return able


def odds_for(play: Play, check: Check, can_tie: bool, member: Member) -> Odds:
    """The check's expressions concern the acting character, so for now that is this one."""
    actor, play.state.actor = play.state.actor, member.id
    try:
        return play.request(CheckOdds(check, member, can_tie, play.advantage(member)))
    finally:
        play.state.actor = actor


def answered(play: Play, step: Step, asked: Input) -> Step | None:
    """Ask for an answer and keep it, and give the outcome that is to run, if the step has one."""
    stat = play.adventure.book.vars.get(asked.into)

    def value_of(typed: str) -> Value | None:
        if stat and type(stat.start) is int:
            return whole_number(typed)
        if stat and stat.values:
            return next((value for value in stat.values if gist(value) == gist(typed)), None)
        return typed

    def vet(typed: str) -> str:
        if not stat or value_of(typed) is not None:
            return ""
        if not stat.values:
            return "Type a whole number, in digits."
        # A list of the values would give the answer away.
        return "Try another answer." if asked.answers else f"Type {listed(stat.values, 'or')}."

    value = value_of(play.write(Question("input", asked.text.render(play), vet=vet, source=asked)))
    assert value is not None
    if stat:
        play.set_var(asked.into, value)
    return step.success if asked.accepts(str(value)) else step.failure
