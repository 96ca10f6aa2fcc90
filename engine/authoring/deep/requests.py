"""Answers to what the story asks of a rule system, with a branch for each outcome."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.adventure.steps import Step
from engine.authoring.check.bounds import Bounds, bounds
from engine.authoring.deep.mishaps import interlude, rules_act, step_runs
from engine.authoring.deep.party import come_round, fall, may_end_here, put_in_doubt
from engine.authoring.deep.unknowns import BLANK
from engine.core.bus import Handlers
from engine.core.dice.totals import totals_between
from engine.core.events import Event
from engine.core.questions import Option, Question
from engine.core.state import Foe, Member
from engine.script.scope import Code
from engine.story.contract import events, requests
from engine.story.outlook import Way
from engine.story.phases.encounter import close_fight
from engine.story.tables import RollOnTable

if TYPE_CHECKING:
    from engine.authoring.deep.explorer import Explorer

handlers = Handlers()
_VERDICTS = {"success": "passes", "failure": "fails", "critical": "is critical", "tie": "is tied"}


def happening(act: Callable[[Any], None]) -> Option:
    """Something that the rules do. It has no id, so it is no part of a route."""
    return Option("", "", act)


@handlers.resolves(requests.MakeCheck)
def each_outcome(play: "Explorer", request: requests.MakeCheck) -> str:
    outcomes, guesses = play.plan.outcomes[request.check], play.guesses
    guesses.forget()
    if play.plan.disturbs(play.plan.powers.check):
        rules_act(play, play.plan.powers.check, "the check")
    if len(outcomes) == 1:
        # No outcome does anything, so this one stands for them all and implies nothing.
        return outcomes[0]
    implies = play.plan.powers.implies
    implied = {
        outcome: implies(request.check, outcome, _range_of) if implies else {}
        for outcome in outcomes
    }
    possible = [outcome for outcome in outcomes if implied[outcome] is not None]
    check, at = f"the check in '{play.state.scene}'", 0
    if len(possible) > 1:
        at = guesses.among(*(f"{check} {_VERDICTS[outcome]}" for outcome in possible))
    for name, ends in (implied[possible[at]] or {}).items():
        if name in play.plan.steady_in_a_move:
            guesses.named(f"{name}@0", name, *ends)
        if name not in play.plan.steady:
            play.fleeting.add(f"{name}@0")
    return possible[at]


def _range_of(code: Code) -> Bounds:
    return bounds(code.tree)


@handlers.resolves(RollOnTable)
def each_row(play: "Explorer", request: RollOnTable) -> Any:
    table = play.adventure.book.tables[request.table]
    totals = table.dice.totals() if table.dice else None
    rows = [
        row
        for row in table.rows
        if not (totals and row.covers) or totals_between(totals, row.covers.start, row.covers.stop)
    ]
    row = rows[play.guesses.forks.take(len(rows))]
    if len(rows) > 1:
        play.guesses.made.append(f"the table '{request.table}' gives '{row.text.source[:40]}'")
    text = row.text.render(play)
    return play.guesses.fresh(f"table('{request.table}')") if BLANK in text else text


@handlers.resolves(requests.FoeHealth)
def still_standing(play: "Explorer", request: requests.FoeHealth) -> int:
    return 1


@handlers.resolves(requests.OpenFight)
def anything_may_follow(play: "Explorer", request: requests.OpenFight) -> None:
    play.hurt = True
    put_in_doubt(play)


@handlers.resolves(requests.TurnOrder)
def anyone_may_act(play: "Explorer", request: requests.TurnOrder) -> list[Member | Foe]:
    return [play.state.able[0]]


@handlers.resolves(requests.FightActions)
def all_that_may_happen(play: "Explorer", request: requests.FightActions) -> Question:
    """A fight has no rounds here: its steps may run in any order, until it ends in any way."""
    ways, steps = play.plan.fights[play.fight.scene]
    options = [Option(way.option, "", partial(_end, way)) for way in ways]
    options += request.others
    options += [happening(partial(_interrupt, step)) for step in steps]
    options.append(happening(_struck_down))
    return Question("action", "", options)


def _end(way: Way, play: "Explorer") -> None:
    guesses = play.guesses
    guesses.forget()
    for step in way.first:
        if step not in play.plan.matters.idle and guesses.among("", step_runs(step)):
            interlude(play, step)
    guesses.among(f"the fight in '{play.fight.scene}' ends in '{way.outcome}'")
    put_in_doubt(play)
    close_fight(play, way.outcome, way.step)


def _interrupt(step: Step, play: "Explorer") -> None:
    play.guesses.forget()
    play.guesses.among(step_runs(step))
    interlude(play, step)


def _struck_down(play: "Explorer") -> None:
    if any(r and r.revives for r in (play.plan.powers.fight, play.plan.remedies)):
        come_round(play, "the fight")
    may_end_here(play)
    fall(play, "the fight")


@handlers.hears(requests.OfferActions)
@handlers.hears(requests.OfferRecovery)
def actions_of_the_rules(
    play: "Explorer", offer: requests.OfferActions | requests.OfferRecovery
) -> None:
    """They are not always on offer, so they do not save a scene from being a dead end."""
    plan, is_aftermath = play.plan, isinstance(offer, requests.OfferRecovery)
    own = plan.powers.recovery if is_aftermath else plan.powers.actions
    for reach, cause in ((own, "an action that the rules offer"), (plan.remedies, "")):
        if reach and plan.disturbs(reach) and (offer.options or is_aftermath):
            offer.options.append(happening(partial(rules_act, reach=reach, cause=cause)))


@handlers.hears(events.ChoiceMade)
def time_passes(play: "Explorer", made: events.ChoiceMade) -> None:
    """A guess outlasts one choice at most, or a wrong one could shut a way out for ever."""
    guesses, is_alone = play.guesses, len(play.state.cast) == 1 and not play.fighting
    steady = {f"{name}@0" for name in play.plan.steady} if is_alone else set()
    guesses.forget(but=steady - play.inherited)


@handlers.hears(events.ItemLost)
def maybe_more_left(play: "Explorer", lost: events.ItemLost) -> None:
    scale = play.plan.scales.of.get(("item", lost.item))
    if scale and play.state.count(lost.item) + lost.count >= scale.high:
        items = play.state.cast[lost.who].items
        if more := play.blurred(f"count('{lost.item}')", lost.count):
            items[lost.item] = items.get(lost.item, 0) + more


def unasked(play: "Explorer", fact: Event) -> None:
    """The rules listen for this, and may act on it once anything has happened to the party."""
    if play.hurt and not play.fighting and not play.is_unasked:
        play.is_unasked = True
        try:
            rules_act(play, play.plan.powers.unasked[type(fact)], "")
        finally:
            play.is_unasked = False
