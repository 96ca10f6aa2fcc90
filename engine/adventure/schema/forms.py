"""The values that are written in their own way: expressions, text, `do` and `goto`."""

from collections.abc import Callable
from typing import Annotated, Any

from engine.adventure.schema import values
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import read_table
from engine.core.dice.notation import BadDice, Dice, parse_dice
from engine.core.faults import KeyPath
from engine.script.expressions import compile_expression, compile_template, mismatch, not_a_test
from engine.script.scope import Code, ScriptError
from engine.script.statements import compile_statement
from engine.script.templates import Template, paragraphs
from engine.script.vocabulary import Refers, SceneId, Tag

_LETTERS_IN_A_PART = 10


def _placed(reader: Reader, code: Code, path: KeyPath) -> Code:
    code.sites.append(path)
    terms, reader.scope.new_terms = reader.scope.new_terms, 0
    reader.spend(1 + terms + len(code.source) // _LETTERS_IN_A_PART, path)
    for error in code.errors:
        reader.fault(path, str(error), error.code, near=error.near or code.source)
    return code


def expression(reader: Reader, value: object, path: KeyPath, wanted: type) -> Any:
    """A literal of the wanted kind, or a string that holds an expression."""
    if type(value) is wanted and wanted is not str:
        value = str(value).lower()
    elif type(value) is not str:
        literal = "true, false" if wanted is bool else "a whole number"
        return values.wrong_kind(reader, value, path, f"{literal} or an expression in quotes")
    code = _placed(reader, compile_expression(value, reader.scope), path)
    problem = not_a_test(value, code.kind) if wanted is bool else mismatch(value, code.kind, wanted)
    if problem:
        reader.fault(path, problem, "type")
    return code


def template(reader: Reader, source: str, path: KeyPath, rolls: bool = False) -> Template:
    errors: list[ScriptError] = []
    made = compile_template(source, reader.scope, errors, rolls)
    reader.spend(len(made.pieces), path)
    for error in errors:
        reader.fault(path, str(error), error.code, near=error.near)
    for code in made.codes:
        _placed(reader, code, path)
    return made


def _line(reader: Reader, value: object, path: KeyPath) -> Any:
    source = values.line(reader, value, path)
    return None if source is None else template(reader, source, path)


def _passage(reader: Reader, value: object, path: KeyPath) -> tuple[Template, ...]:
    source = values.string(reader, value, path) or ""
    return tuple([template(reader, paragraph, path) for paragraph in paragraphs(source)])


def _dice(reader: Reader, value: object, path: KeyPath) -> Any:
    notation = str(value) if type(value) is int else values.line(reader, value, path)
    try:
        return None if notation is None else parse_dice(notation)
    except BadDice as error:
        return reader.fault(path, str(error), "dice")


Condition = Annotated[Code, Form("condition", lambda *written: expression(*written, bool))]
Number = Annotated[Code, Form("number or expression", lambda *written: expression(*written, int))]
Line = Annotated[Template, Form("line of text", _line)]
Paragraphs = Annotated[tuple[Template, ...], Form("paragraphs", _passage)]
DiceRoll = Annotated[Dice, Form("dice", _dice)]


def _entries(
    from_string: Callable[[Reader, object, KeyPath], Any], kind: Callable[[], type[Content]]
) -> Callable[[Reader, object, KeyPath], tuple[Any, ...]]:
    """Reads a string, a table, or a list of either."""

    def entry(reader: Reader, value: object, path: KeyPath) -> Any:
        if isinstance(value, str):
            return from_string(reader, value, path)
        if isinstance(value, dict):
            return read_table(reader, kind(), value, path)
        return values.wrong_kind(reader, value, path, "a string or a table")

    def convert(reader: Reader, value: object, path: KeyPath) -> tuple[Any, ...]:
        if not isinstance(value, list):
            made = entry(reader, value, path)
            return () if made is None else (made,)
        reader.spend(len(value), path)
        entries = [entry(reader, each, (*path, at)) for at, each in enumerate(value)]
        return tuple([each for each in entries if each is not None])

    return convert


@content
class Passage(Content):
    """One or more paragraphs of a step's text."""

    when: Condition | None = key("Shown only while this holds.", default=None, spelt="if")
    text: Paragraphs = key("The words. A blank line starts a paragraph.")
    tags: tuple[Tag, ...] = key("What a player may choose to veil, such as gore.", default=())
    milder: Paragraphs = key("What a player who veils one of the tags reads instead.", default=())
    hint: bool = key("A tip about the rules, shown apart from the story.", default=False)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if "milder" in written and not written.get("tags"):
            message = "'milder' is shown only for veiled 'tags', and this passage has none"
            reader.fault((*self.path, "milder"), message, at_key=True)


def _plain_passage(reader: Reader, value: object, path: KeyPath) -> Passage:
    return Passage(text=_passage(reader, value, path))


def _statement(reader: Reader, value: object, path: KeyPath) -> Code:
    return _placed(reader, compile_statement(str(value), reader.scope), path)


def _plain_route(reader: Reader, value: object, path: KeyPath) -> "Route":
    return Route(to=_scene_id(reader, value, path), path=path)


_scene_id = values.reference(Refers("scenes", "scene"))
Text = Annotated[tuple[Passage, ...], Form("text", _entries(_plain_passage, lambda: Passage))]
Script = Annotated[tuple[Any, ...], Form("statements", _entries(_statement, lambda: Guarded))]


@content
class Guarded(Content):
    """Statements that run only sometimes."""

    when: Condition | None = key("They run only if this holds.", default=None, spelt="if")
    do: Script = key("The statements.")


@content
class Route(Content):
    """One way that a `goto` can lead."""

    when: Condition | None = key("Taken only if this holds.", default=None, spelt="if")
    to: SceneId = key("The scene.")


Goto = Annotated[tuple[Route, ...], Form("goto", _entries(_plain_route, lambda: Route))]
