"""Which choices and items are on offer."""

from collections.abc import Callable, Sequence
from functools import partial
from types import MethodType

from engine.adventure.steps import Choice, Use
from engine.adventure.things import Item
from engine.core.questions import Option
from engine.core.state import Member
from engine.script.scope import Code
from engine.story.belongings import take_item
from engine.story.foresight import step_odds
from engine.story.party import ask_who
from engine.story.play import Play
from engine.story.steps import would_recurse

Locked = list[tuple[str, str]]


def open_choices(play: Play, choices: Sequence[Choice]) -> tuple[list[Choice], Locked]:
    """The choices that can be taken, and those shown locked."""
    chosen = play.state.chosen
    offered, fallbacks, locked = [], [], []
    for choice in choices:
        if choice.once and choice.full_id in chosen:
            continue
        if choice.when is not None and not choice.when.run(play):
            continue
        if choice.requires is not None and not choice.requires.run(play):
            if not choice.fallback:
                reason = choice.locked.render(play) if choice.locked else ""
                locked.append((choice.label.render(play), reason))
        elif choice.fallback:
            fallbacks.append(choice)
        else:
            offered.append(choice)
    return offered or fallbacks, locked


def choice_option(play: Play, choice: Choice, take: Callable[[Choice, Play], None]) -> Option:
    odds = step_odds(play, choice) if choice.check and play.driver.wants_odds else None
    # A bound method is a partial application that is smaller and quicker to call.
    return Option(choice.id, choice.label.render(play), MethodType(take, choice), odds=odds)


def item_options(play: Play, use: Callable[[Item, Play], None]) -> list[Option]:
    state = play.state
    options = []
    for name, item in play.adventure.usable_items.items():
        step = item.use
        assert step is not None
        if state.phase not in step.usable or not state.count(name):
            continue
        if state.calls and would_recurse(play, step):
            continue
        if step.when is None or _users(play, step):
            use_up = partial(take_up, item=item) if step.consumed else None
            odds = step_odds(play, step, use_up) if play.driver.wants_odds else None
            options.append(
                Option(f"use {name}", f"Use: {item.name}", partial(use, item), "use", odds)
            )
    return options


def take_up(play: Play, item: Item) -> Use:
    """Settle who uses the item, and use one up if that is its way. Gives the step to run."""
    step = item.use
    assert step is not None
    play.state.actor = ask_who(play, f"Who uses it? ({item.name})", _users(play, step)).id
    if step.consumed:
        take_item(play, play.actor, item.id, 1)
    return step


def _users(play: Play, step: Use) -> list[Member]:
    """Those who may use it. A bandage's `if` is asked of each, so that it finds who is hurt."""
    state, actor = play.state, play.actor
    shared = len(state.party) > 1 and not play.fighting and not step.check
    users = []
    try:
        for member in state.able if shared and _concerns_the_user(play, step.do) else [actor]:
            state.actor = member.id
            if step.when is None or step.when.run(play):
                users.append(member)
    finally:
        state.actor = actor.id
    return users


def _concerns_the_user(play: Play, script: Sequence[object]) -> bool:
    """Whether a verb in it acts on one character, such as heal(), and names nobody."""
    verbs = play.adventure.rules.words.verbs
    for line in script:
        if not isinstance(line, Code):
            if _concerns_the_user(play, getattr(line, "do", ())):
                return True
        elif not any(role == "who" for role, _, _ in line.mentions) and any(
            role == "verb" and verbs[word].personal and word not in ("give", "lose")
            for role, word, _ in line.mentions
        ):
            return True
    return False
