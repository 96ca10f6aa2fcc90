"""Warnings about text that will not read as its author expects."""

from collections.abc import Iterator

from engine.adventure.model import Adventure
from engine.adventure.passages import Passage
from engine.adventure.steps import Step
from engine.script.expressions import compile_template
from engine.script.scope import Code, ScriptError
from engine.story.contract.advice import Advising


def text_before_do(adventure: Adventure, advice: Advising) -> None:
    """A step's keys run in a fixed order, and not in the one in which they are written."""
    sources = adventure.sources
    for step in (step for step in adventure.every(Step) if step.do and step.text):
        changed = {name for code in step.statements() for name in _vars(code, "set")}
        shown = (name for code in _filled_in(step.text) for name in _vars(code, "var"))
        if var := next((name for name in shown if name in changed), ""):
            places, do = sources.positions(sources.origin(step.path)).keys, (*step.path, "do")
            if places.get(do, 0) < places.get((*step.path, "text"), 0):
                message = (
                    f"'text' comes first, wherever it is written, so it shows '{var}' as it was "
                    "before this 'do'; end 'do' with say() to show the new value, or write 'do' "
                    "below 'text'"
                )
                advice.warn(do, "text-comes-first", message, at_key=True)


def _vars(code: Code, role: str) -> Iterator[str]:
    return (name for its_role, name, _ in code.mentions if its_role == role)


def _filled_in(text: tuple[Passage, ...]) -> Iterator[Code]:
    """The expressions in its braces. Its conditions are not shown."""
    for passage in text:
        yield from (code for paragraph in passage.text for code in paragraph.codes)
        yield from _filled_in(passage.variants + passage.otherwise)


def braces_shown(adventure: Adventure, advice: Advising) -> None:
    """A clue's lone description loads whatever is in its braces, so a slip there is no error."""
    for clue in adventure.book.clues.values():
        path = (*clue.path, "description")
        for words in (
            words for each in clue.description if each.path == path for words in each.text
        ):
            errors: list[ScriptError] = []
            codes = compile_template(words.source, adventure.reader.scope, errors).codes
            for error in [*errors, *(error for code in codes for error in code.errors)][:1]:
                message = f"this description is shown as it stands, braces and all: {error}"
                advice.warn(path, "braces-shown", message, near=error.near)
