"""Which choices and items are on offer."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.adventure.entities import Item
from engine.adventure.model import Adventure
from engine.adventure.steps import Choice, Step, Use
from engine.core.questions import Lock, Option
from engine.core.state import Member
from engine.story.inventory import take_item
from engine.story.party import ask_who
from engine.story.play import Play
from engine.story.steps.choice_odds import step_odds

Locked = list[Lock]
# Runs the step that is picked: perform(), or in the middle of an action run_step().
Runner = Callable[[Play, Step], None]


def choice_options(
    play: Play, choices: Sequence[Choice], run: Runner
) -> tuple[list[Option], Locked]:
    """The options for the choices that can be taken, and the choices that are shown locked."""
    offered, locked = on_offer(play, choices)
    options = []
    for choice in offered:
        odds = step_odds(play, choice) if choice.check and play.driver.wants_odds else None
        label = choice.label.fixed or choice.label.render(play)
        act: Callable[..., None] = lambda game, step=choice: run(game, step)  # noqa: E731
        options.append(option := Option(choice.id, label, act, "choice", odds, source=choice))
        if choice.stakes:
            option.stakes = choice.stakes.render(play)
    return options, locked


def on_offer(play: Play, choices: Sequence[Choice]) -> tuple[list[Choice], Locked]:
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
                locked.append(Lock(choice.id, choice.label.render(play), reason))
        elif choice.fallback:
            fallbacks.append(choice)
        else:
            offered.append(choice)
    return offered or fallbacks, locked


def must_wait(play: Play, step: Step) -> bool:
    """Whether a trigger or an item would call a scene whose call is open, or would start a fight
    in the middle of an action."""
    adventure, calls = play.adventure, play.state.calls
    called = {scene for call in calls for scene in adventure.steps[call.step].callees}
    return has_to_wait(adventure, step, called, play.floor is not None)


def reaction_due(play: Play) -> str:
    """The first reaction that has yet to lead on, and can."""
    postponed, triggers = play.state.postponed, play.adventure.book.triggers
    waiting = (name for name in triggers if name in postponed) if postponed else ()
    return next((name for name in waiting if not must_wait(play, triggers[name])), "")


def has_to_wait(adventure: Adventure, step: Step, called: set[str], in_action: bool) -> bool:
    return bool(called) and any(
        (way.is_call and way.to in called) or (in_action and adventure.starts_a_fight(way))
        for each in step.family()
        for way in each.exits()
    )


def item_options(play: Play, phase: str, run: Runner) -> list[Option]:
    options = []
    for name, item in play.adventure.usable_items.items():
        step = item.use
        assert step is not None
        if phase not in step.usable or not play.state.count(name) or must_wait(play, step):
            continue
        if step.when is None or _users(play, step):
            use_up = partial(take_up, item=item) if step.consumed else None
            odds = step_odds(play, step, use_up) if step.check and play.driver.wants_odds else None
            act = partial(_use, item, run)
            options.append(Option(f"use {name}", f"Use: {item.name}", act, "use", odds))
    return options


def _use(item: Item, run: Runner, play: Play) -> None:
    run(play, take_up(play, item))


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
        for member in state.able if shared and concerns_the_user(play.adventure, step) else [actor]:
            state.actor = member.id
            if step.when is None or step.when.run(play):
                users.append(member)
    finally:
        state.actor = actor.id
    return users


def concerns_the_user(adventure: Adventure, step: Step) -> bool:
    """Whether a verb in it acts on one character, such as heal(), and names nobody."""
    verbs = adventure.rules.words.verbs
    return any(
        role == "verb" and verbs[word].personal and word not in ("give", "lose")
        for line in step.statements()
        if not any(role == "who" for role, _, _ in line.mentions)
        for role, word, _ in line.mentions
    )
