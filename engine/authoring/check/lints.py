"""Warnings about the story that need no play. Each is one pass over the adventure."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches, ndiff
from unicodedata import normalize

from engine.adventure.inputs import Input
from engine.adventure.model import ANYWHERE, Adventure
from engine.adventure.steps import RETURN, Choice, Scene, Step, is_always
from engine.authoring.check.outline import (
    ids_given,
    is_always_offered,
    named_by_rules,
)
from engine.core.graphs import reached
from engine.core.text import one_line, slug
from engine.story.contract.advice import Advising

UNREACHABLE = "unreachable"
# More options than the rules add to any one question.
_RULES_OPTIONS = 20
# The most letters that a slip adds and drops: enough to change one, or swap two.
_SLIP = 2


def unreachable_scenes(adventure: Adventure, advice: Advising) -> None:
    """Triggers, items, monsters and fates can lead on from anywhere."""
    about = adventure.about
    starts = [about.start, ANYWHERE, *about.fates.values(), *named_by_rules(adventure, "scenes")]
    exits = {scene: [way.to for way in ways] for scene, ways in adventure.exits.items()}
    found = reached(starts, exits)
    named = {name for scene, leads in exits.items() for name in leads if name != scene}
    offered = {scene.offer for scene in adventure.scenes.values()}
    for name, scene in adventure.scenes.items():
        if name not in found:
            if name in named:
                why = "only unreachable scenes lead to it"
            elif not scene.storylet:
                why = "no 'goto' or 'call' leads to it"
            elif (pool := scene.storylet.pool) in offered:
                why = (
                    f"nothing draws from the pool '{pool}', and it has no 'label' to be offered by"
                )
            else:
                why = f"nothing draws from or offers the pool '{pool}'"
            message = f"{scene_called(scene)} is unreachable: {why}"
            advice.warn(scene.path, UNREACHABLE, message, at_key=True)


def work_left(adventure: Adventure, advice: Advising) -> None:
    for step in adventure.every(Step):
        for at, note in enumerate(step.todo):
            advice.warn((*step.path, "todo", at), "todo", f"to do: {one_line(note)}")


def scene_called(scene: Scene) -> str:
    return f"{'ending' if scene.ending else 'scene'} '{scene.id}'"


def parts_that_never_run(adventure: Adventure, advice: Advising) -> None:
    for step in adventure.every(Step):
        ways = step.exits()
        skipped = (
            ways[ways.index(sure) + 1 :] if len(ways) > 1 and (sure := step.sure_exit()) else []
        )
        for way in skipped:
            if way.to == RETURN:
                message = "'return' can never run: the 'goto' beside it always leads on"
                advice.warn(way.path, UNREACHABLE, message, at_key=True)
            elif way is skipped[0]:
                message = f"the route to '{way.to}' is never taken: the one before it has no 'if'"
                advice.warn(way.path, UNREACHABLE, message)
        if step.input and step.failure and not step.input.answers:
            message = "'failure' can never run: with no 'answers', any answer succeeds"
            advice.warn(step.failure.path, UNREACHABLE, message, at_key=True)
        _never_offered(step.inner, advice)
    for move in adventure.moves.values():
        _never_offered(move.counters, advice)
        if is_always(move.when, False):
            message = f"the move '{move.id}' is never made: its 'if' is false"
            advice.warn(move.path, UNREACHABLE, message, at_key=True)
    for scene in adventure.scenes.values():
        if (scene.goto or scene.decider) and scene.always_leads_on():
            _keys_never_reached(scene, advice)
        else:
            _never_offered(scene.all_choices, advice)


def returns_with_no_call(adventure: Adventure, advice: Advising) -> None:
    """A trigger, an item or a monster can return only from a scene that something has called."""
    if any(step.callees for step in adventure.every(Step)):
        return
    for step in adventure.every(Step):
        if step.returns and step.path[0] != "scenes":
            message = (
                f"[{step.path[0]}.{step.path[1]}] returns, but nothing in the adventure makes a "
                "call; remove 'return', since play goes on by itself afterwards"
            )
            advice.warn((*step.path, "return"), "dead-end", message, at_key=True)


def pushes_that_stay(adventure: Adventure, advice: Advising) -> None:
    for step in adventure.every(Step):
        pushed, usual = step.push and step.push.failure, step.failure
        if pushed and usual and usual.always_leads_on() and not pushed.may_lead_on():
            ways = (way.to for each in usual.family() for way in each.exits() if not way.is_call)
            way = "'return'" if (to := next(ways)) == RETURN else f"'goto' to '{to}'"
            message = (
                f"a failed push runs this in place of the usual 'failure', so that one's {way} "
                "is not taken; say here where it leads"
            )
            advice.warn(pushed.path, "push-drops-goto", message, at_key=True)


def _keys_never_reached(scene: Scene, advice: Advising) -> None:
    why = f"every outcome of its {scene.decider} leads on"
    why = "its 'goto' always leads on first" if scene.goto else why
    for key in ("offer" if scene.offer else "choices", "encounter", "ending", "prompt"):
        if getattr(scene, key):
            message = f"scene '{scene.id}' never gets to its '{key}': {why}"
            advice.warn((*scene.path, key), UNREACHABLE, message, at_key=True)


def _never_offered(choices: tuple[Choice, ...], advice: Advising) -> None:
    fallbacks = any(choice.fallback for choice in choices)
    other = next(filter(is_always_offered, choices), None) if fallbacks else None
    for choice in choices:
        if choice.when and is_always(choice.when, False):
            message = f"choice '{choice.full_id}' is never offered: its 'if' is false"
            advice.warn(choice.path, UNREACHABLE, message, at_key=True)
        elif choice.fallback and other:
            message = f"the fallback '{choice.full_id}' is never offered: '{other.id}' always is"
            advice.warn(choice.path, UNREACHABLE, message, at_key=True)


def ids_that_are_numbers(adventure: Adventure, advice: Advising) -> None:
    """An answer is read as an option's number first, and only then as an id."""
    for choices, others, come_first in _questions(adventure):
        for at, choice in enumerate(choices):
            number = int(choice.id) if choice.id.isdecimal() and len(choice.id) < 9 else 0
            is_its_own = (
                come_first and number == at + 1 and all(map(is_always_offered, choices[:at]))
            )
            if 1 <= number <= len(choices) + others and not is_its_own:
                message = (
                    f"typing the id '{choice.id}' may pick option {number} instead of this "
                    f"choice; put a letter in it, as in 'choice-{choice.id}'"
                )
                advice.warn((*choice.path, "id"), "id-is-a-number", message)


def _questions(adventure: Adventure) -> Iterator[tuple[tuple[Choice, ...], int, bool]]:
    """Choices that are asked together, how many options may join them, and if they come first."""
    for scene in adventure.scenes.values():
        yield scene.all_choices, len(adventure.usable_items) + _RULES_OPTIONS, not scene.encounter
    yield from ((move.counters, _RULES_OPTIONS, False) for move in adventure.moves.values())
    yield from ((step.inner, 0, True) for step in adventure.every(Step))


def idle_vars(adventure: Adventure, advice: Advising) -> None:
    uses = {(role, name) for code in adventure.codes for role, name, _ in code.mentions}
    uses |= {("var", name) for name, stat in adventure.book.vars.items() if stat.name}
    uses |= {("set", asked.into) for asked in adventure.every(Input)}
    for name in adventure.book.derived:
        if ("derived", normalize("NFKC", name)) not in uses:
            message = f"the derived name '{name}' is never read, so it changes nothing"
            advice.warn(("derived", name), "var-never-read", message, at_key=True)
    for name in adventure.vars:
        is_read, is_set = ("var", name) in uses, ("set", name) in uses
        if not is_read:
            also = "" if is_set else " and never set"
            message = f"the var '{name}' is never read{also}, so it changes nothing"
            advice.warn(("vars", name), "var-never-read", message, at_key=True)
        elif not is_set:
            message = f"the var '{name}' is never set, so it always has its first value"
            advice.warn(("vars", name), "var-never-set", message, at_key=True)


def never_given(adventure: Adventure) -> list[str]:
    carried = {item for one in adventure.book.characters.values() for item in one.items}
    return _never_obtained(adventure, "items", "give", carried)


def things_never_got(adventure: Adventure, advice: Advising) -> None:
    for item in never_given(adventure):
        message = f"the item '{item}' is never given: nobody carries it, and no give() names it"
        advice.warn(("items", item), "item-never-given", message, at_key=True)
    for clue in _never_obtained(adventure, "clues", "discover", set()):
        message = f"the clue '{clue}' is never discovered: no discover() names it"
        advice.warn(("clues", clue), "clue-never-discovered", message, at_key=True)


def idle_marks(adventure: Adventure, advice: Advising) -> None:
    book = adventure.book
    held = {mark for one in book.characters.values() for mark in one.marks}
    for mark in _never_obtained(adventure, "marks", "mark", held):
        cure = "if it comes from another adventure, read it without defining it"
        message = f"the mark '{mark}' is never given: no mark() names it; {cure}"
        advice.warn(("marks", mark), "mark-never-given", message, at_key=True)
    for mark, site in adventure.arguments_of("marked"):
        if mark not in book.marks and (meant := _slip_for(mark, book.marks)):
            message = f"only another adventure can give the mark '{mark}'; did you mean '{meant}'?"
            advice.warn(site, "unknown-mark", message)


def _slip_for(name: str, known: Iterable[str]) -> str:
    """Stricter than a suggestion, since a series has marks such as 'saved-ann' and 'saved-tom'."""
    folded = {slug(one): one for one in known}
    close = get_close_matches(slug(name), folded, 1, 0.75)
    edits = (sum(line[0] != " " for line in ndiff(slug(name), one)) for one in close)
    return folded[close[0]] if next(edits, _SLIP + 1) <= _SLIP else ""


def _never_obtained(adventure: Adventure, section: str, verb: str, got: set[str]) -> list[str]:
    things = getattr(adventure.book, section)
    if not things:
        return []
    got = got | named_by_rules(adventure, section)
    for code in adventure.codes:
        got.update(
            name for word, name in ids_given(adventure, code, section) if word.spelling == verb
        )
    # An id that is worked out in play could be any of them.
    return [] if "" in got else [name for name in things if name not in got]
