"""The values that are written in their own way: expressions, lines of text, `do` and `goto`."""

from collections.abc import Callable
from typing import Annotated, Any

from engine.adventure.schema import values
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.meanings import Statement
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import read_table
from engine.core.dice.notation import BadDice, Dice, parse_dice
from engine.core.faults import KeyPath
from engine.script.expressions import compile_expression, compile_template, mismatch, not_a_test
from engine.script.scope import Code, ScriptError
from engine.script.statements import compile_statement
from engine.script.templates import Template, paragraphs
from engine.script.vocabulary import Refers, SceneId

_LETTERS_IN_A_PART = 10


def _placed(reader: Reader, code: Code, path: KeyPath) -> Code:
    code.sites.append(path)
    terms, reader.scope.new_terms = reader.scope.new_terms, 0
    reader.spend(1 + terms + (len(code.source) + code.written_out) // _LETTERS_IN_A_PART, path)
    for error in code.errors:
        reader.fault(path, str(error), error.code, near=error.near or code.source)
    return code


def expression(reader: Reader, value: object, path: KeyPath, wanted: type | None) -> Any:
    """A literal of the wanted kind, or a string that holds an expression. None wants any kind."""
    if type(value) is wanted and wanted is not str:
        value = str(value).lower()
    elif type(value) is not str:
        literal = "true, false" if wanted is bool else "a whole number"
        return values.wrong_kind(reader, value, path, f"{literal} or an expression in quotes")
    code = _placed(reader, compile_expression(value, reader.scope), path)
    problem = wanted and mismatch(value, code.kind, wanted)
    if problem and (wanted is not bool or not_a_test(value, code.kind)):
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


def paragraphs_of(reader: Reader, value: object, path: KeyPath) -> tuple[Template, ...]:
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
Paragraphs = Annotated[tuple[Template, ...], Form("paragraphs", paragraphs_of)]
DiceRoll = Annotated[Dice, Form("dice", _dice)]


def entries(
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


def _statement(reader: Reader, value: object, path: KeyPath) -> Code:
    return _placed(reader, compile_statement(str(value), reader.scope), path)


def _plain_route(reader: Reader, value: object, path: KeyPath) -> "Route":
    return Route(to=_scene_id(reader, value, path), path=path)


_scene_id = values.reference(Refers("scenes", "scene"))
_statements = entries(_statement, lambda: Guarded)
Script = Annotated[
    tuple[Any, ...], Form("statements", _statements, like=lambda: (Statement, Guarded))
]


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


_routes = entries(_plain_route, lambda: Route)
Goto = Annotated[tuple[Route, ...], Form("goto", _routes, like=lambda: (SceneId, Route))]
