"""What an author can do to a game that is being debugged. Each can be undone like an answer."""

from collections.abc import Iterator

import attrs

from engine.core import limits
from engine.core.dice.notation import BadDice, parse_faces
from engine.core.events import Record
from engine.core.faults import Refused, StoryFault, did_you_mean
from engine.core.phases import END, START
from engine.core.state import SETTLE, State
from engine.script.expressions import compile_expression
from engine.script.scope import Code
from engine.script.statements import compile_statement
from engine.session.game import Game

# Where a number is kept: the object, and its attribute.
_Place = tuple[object, str]


def jump(game: Game, scene: str) -> list[Record]:
    _must_be_under_way(game)
    if scene not in game.adventure.scenes:
        raise Refused(
            f"There is no scene '{scene}'{did_you_mean(scene, game.adventure.scenes) or '.'}"
        )
    return game.meddle(f"jump {scene}", lambda state: setattr(state, "jump", scene))


def do(game: Game, statement: str) -> list[Record]:
    _must_be_under_way(game)
    _sound(compile_statement(statement, game.adventure.reader.scope))
    return game.meddle(statement, lambda state: setattr(state, "order", statement))


def force(game: Game, written: str) -> list[Record]:
    """With no faces, forget those that were waiting."""
    try:
        faces = parse_faces(written)
    except BadDice:
        raise Refused("Type the faces with spaces between them, as in 'force 6 4 1'.") from None
    return game.meddle(
        f"next faces: {written or 'from the seed'}", lambda s: setattr(s, "faces", faces)
    )


def evaluate(game: Game, expression: str) -> int | str:
    if not game.play.state.party:
        raise Refused("Pick the party first.")
    try:
        value: int | str = _sound(compile_expression(expression, game.adventure.reader.scope)).run(
            game.play
        )
    except StoryFault as fault:
        raise Refused(str(fault)) from None
    return value


def assign(game: Game, name: str, expression: str) -> list[Record]:
    """Set a var, or a number on the acting character's sheet. A gauge that is set rolls nothing."""
    if name in game.adventure.vars:
        return do(game, f"{name} = {expression}")
    _must_be_under_way(game)
    places = gauge_places(game.play.state)
    if name not in places:
        hint = did_you_mean(name, [*game.adventure.vars, *places]) or "; 'show' lists them."
        raise Refused(f"There is no var or gauge '{name}'{hint}")
    owner, field = places[name]
    value, was = evaluate(game, expression), getattr(owner, field)
    # A level or a maximum of 0 would be a bar with no cells.
    least = int(field in ("level", "most") or field.startswith("max"))
    if type(value) is not type(was) or not least <= int(value) <= limits.POOL:
        wanted = "true or false" if type(was) is bool else f"from {least} to {limits.POOL:,}"
        raise Refused(f"'{name}' must be {wanted}.")
    who = game.play.state.actor

    def change(state: State) -> None:
        setattr(*gauge_places(state, who)[name], value)
        state.order = SETTLE

    return game.meddle(f"{name} = {expression}", change)


def gauge_places(state: State, who: str = "") -> dict[str, _Place]:
    """The numbers on a character's sheets, named as scripts name them. A later sheet's win."""
    member = state.cast.get(who or state.actor) or state.cast.get(state.actor)
    sheets = member.sheets.values() if member else ()
    return {name: place for sheet in sheets for name, place in _numbers(sheet, "")}


def _numbers(owner: object, prefix: str) -> Iterator[tuple[str, _Place]]:
    for field, value in attrs.asdict(owner, recurse=False).items():  # type: ignore[arg-type]
        if isinstance(value, int):
            yield f"{prefix}{field}".removesuffix("_level"), (owner, field)
        elif attrs.has(type(value)):
            yield from _numbers(value, f"{field}_")


def _must_be_under_way(game: Game) -> None:
    phase = game.history.state["phase"]
    if phase in (START, END):
        raise Refused("Answer the opening first." if phase == START else "Undo the ending first.")


def _sound(code: Code) -> Code:
    if code.errors:
        raise Refused("; ".join(map(str, code.errors)))
    return code
