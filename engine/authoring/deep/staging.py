"""Readies the search's copy of an adventure: what cannot matter goes, and the rest is watched."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from engine.adventure.schema.forms import Guarded
from engine.adventure.steps import Choice, Scene, Trigger
from engine.authoring.deep import casting, requests
from engine.authoring.deep.matters import lines_of, verb_of
from engine.authoring.deep.mishaps import rules_act
from engine.authoring.deep.party import may_end_here
from engine.authoring.deep.plan import Plan
from engine.core.bus import Handlers, Wiring
from engine.script.scope import Code, Evaluate
from engine.script.templates import Template
from engine.story.module import STORY

if TYPE_CHECKING:
    from engine.authoring.deep.explorer import Explorer

_WORDLESS = Template.verbatim("")
# Stands for verbs whose `if` is not followed.
_MAY_CHANGE_GAUGES = Code("")
_MAY_CHANGE_GAUGES.run = lambda play: play.guesses.forget()


def stage(plan: Plan, own: Handlers) -> None:
    _watch_codes(plan)
    _strip_steps(plan)
    adventure, book, idle = plan.adventure, plan.adventure.book, plan.matters.idle
    book.triggers = {name: one for name, one in book.triggers.items() if one not in idle}
    for name, trigger in book.triggers.items():
        if not trigger.once:
            _strike_once_a_move(name, trigger)
    for item in book.items.values():
        item.use = None if item.use in idle else item.use
    adventure.book.characters.update({who: one.character for who, one in plan.strangers.items()})
    listening = Handlers()
    for kind, reach in plan.powers.unasked.items():
        if plan.disturbs(reach):
            listening.hears(kind)(requests.unasked)
    guesses = own, casting.handlers, requests.handlers, listening
    adventure.rules.wiring = Wiring([*STORY.handlers, *guesses])


def _strip_steps(plan: Plan) -> None:
    for root in plan.roots:
        for step in root.family():
            step.text, step.do = (), _stripped(plan, step.do)
        if isinstance(root, Scene):
            root.title, root.prompt = None, ()
            if root.encounter:
                # It is one of the things that may happen at any time in the fight.
                root.encounter.each_round = None
        elif isinstance(root, Choice):
            root.label, root.locked = _WORDLESS, None
            root.once = root.once and ("chosen", root.full_id) in plan.matters.slots


def _stripped(plan: Plan, script: Iterable[Any]) -> tuple[Any, ...]:
    kept = []
    for line in script:
        if not isinstance(line, Guarded):
            if plan.acts(line) or verb_of(line) in plan.powers.verbs:
                kept.append(line)
        elif any(map(plan.acts, lines_of(line.do))):
            line.do = _stripped(plan, line.do)
            kept.append(line)
        elif any(verb_of(each) in plan.powers.verbs for each in lines_of(line.do)):
            kept.append(_MAY_CHANGE_GAUGES)
    return tuple(kept)


def _watch_codes(plan: Plan) -> None:
    for code in plan.matters.codes:
        mask = plan.reads[code] | plan.packing.mask(plan.matters.writes(code))
        code.run = _watched(_unblurred(plan, code), mask)
        if ("who", verb_of(code), "") in code.mentions:
            code.run = _naming_who(code.run)
    for code in plan.adventure.codes:
        if verb_of(code) in plan.powers.verbs:
            code.run = _guessed(plan, code)


def _watched(run: Evaluate, mask: int) -> Evaluate:
    def watched(play: "Explorer") -> Any:
        play.touched |= mask
        return run(play)

    return watched if mask else run


def _naming_who(run: Evaluate) -> Evaluate:
    def naming_who(play: "Explorer") -> None:
        play.names_who = True
        try:
            run(play)
        finally:
            play.names_who = False

    return naming_who


def _unblurred(plan: Plan, code: Code) -> Evaluate:
    """A number past its scale could be anything there, so a step back may or may not leave it."""
    if code not in plan.scales.steps:
        return code.run
    (slot, (least, most)), run = plan.scales.steps[code], code.run
    scale, name = plan.scales.of[slot], slot[1]

    def unblurred(play: "Explorer") -> None:
        values: dict[str, Any] = play.state.vars
        if least < 0 and values[name] >= scale.high:
            values[name] = scale.high + play.blurred(name, int(-least))
        elif most > 0 and values[name] <= scale.low:
            values[name] = scale.low - play.blurred(name, int(most))
        run(play)

    return unblurred if scale.rise and scale.fall else run


def _guessed(plan: Plan, code: Code) -> Evaluate:
    verb = verb_of(code)
    is_deadly = verb in plan.powers.deadly
    reach, several = plan.powers.verbs[verb], ("who", verb, "") in code.mentions

    def guessed(play: "Explorer") -> None:
        if is_deadly:
            may_end_here(play)
        rules_act(play, reach, f"{verb}()", len(play.state.party) if several else 1)

    return guessed


def _strike_once_a_move(name: str, trigger: Trigger) -> None:
    """The story remembers this by itself, but not across the middle of a move."""
    holds, trigger.when = trigger.when.run, Code(trigger.when.source)

    def strikes(play: "Explorer") -> bool:
        if name in play.struck or not holds(play):
            return False
        play.struck += (name,)
        return True

    trigger.when.run = strikes
