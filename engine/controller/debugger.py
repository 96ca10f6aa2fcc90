"""A controller with an author's commands. Each change that they make is undone like an answer."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

import attrs

from engine.adventure.model import Adventure
from engine.adventure.secrets import unknown_case
from engine.controller.commands import COMMANDS, views
from engine.controller.controller import RELOAD, Command, Controller
from engine.controller.store import Store
from engine.core import limits
from engine.core.dice.notation import BadDice, parse_faces
from engine.core.events import Event, Narration, Record
from engine.core.faults import FileFault, Refused, StoryFault, did_you_mean
from engine.core.phases import END, START
from engine.core.state import SETTLE, State
from engine.core.text import counted
from engine.script.expressions import compile_expression
from engine.script.scope import Code
from engine.script.statements import compile_statement
from engine.session.game import Game, PlayFault
from engine.session.notices import fault_notice, info
from engine.session.profile.settings import Settings
from engine.session.revising.adapt import carry_over

_FIELD_LENGTH = 40
# A refusal stays beside the question, so it must leave room for that.
_MOST_FAULTS = 5
# Where a number is kept: the object, and its attribute.
_Place = tuple[object, str]


class Debugger(Controller):
    def __init__(
        self,
        game: Game,
        store: Store,
        load: Callable[[], Adventure],
        settings: Settings | None,
        edited: Callable[[], bool] | None = None,
    ) -> None:
        """`load` reads the adventure as it is now. With `edited`, it is reloaded unasked."""
        added = [
            Command("jump", "SCENE", "Go to a scene", _jump),
            Command("set", "NAME VALUE", "Set a var or a gauge", _set),
            Command("do", "STATEMENT", "Run a line of 'do'", _do),
            Command("show", "[EXPRESSION]", "Its value, or all that has a name", _show),
            Command("force", "FACES", "The next faces rolled", _force),
            Command("events", "", "Start or stop listing the game's events", self._events),
            Command("reload", "[back]", "Read the edited files, and stay here", self._reload),
        ]
        super().__init__(game, store, [*COMMANDS, *added], settings)
        self._load, self.edited = load, edited
        self._watching = False

    def respond(self, line: str) -> list[Record]:
        return [*self._catch_up(line), *self._traced(line)]

    def _catch_up(self, line: str) -> list[Record]:
        """Reload for a front end that cannot be woken. Its line still gets only one question."""
        if not (self.edited and self.edited()) or line.strip() == RELOAD:
            return []
        told = (r for r in super().respond(RELOAD) if r["event"] not in ("question", "game_ended"))
        return [fault_notice(r["text"]) if r["event"] == "refused" else r for r in told]

    def _traced(self, line: str) -> list[Record]:
        game, turns = self.game, len(self.game.turns)
        records = super().respond(line)
        if not self._watching or self.game is not game or len(game.turns) <= turns:
            return records
        traffic = ((depth, _described(e, self.settings)) for depth, e in game.latest.traffic)
        rows = [("", "| " * depth + described) for depth, described in traffic]
        return [*records[:-1], info("events", "Events", rows), *records[-1:]]

    def _events(self, _: Controller, rest: str) -> list[Record]:
        self._watching = not self._watching
        text = "Listing the game's events." if self._watching else "No longer listing events."
        return [info("events", "", [("", text)])]

    def _reload(self, _: Controller, rest: str) -> list[Record]:
        old = self.game
        try:
            carried = carry_over(old.history, old.adventure, self._load())
        except FileFault as error:
            lines = ["Not reloaded:", *map(str, error.faults[:_MOST_FAULTS])]
            if more := len(error.faults[_MOST_FAULTS:]):
                lines.append(f"and {more} more; `horrorcraft check` lists them all")
            raise Refused("\n".join(lines)) from None
        if carried.missing and rest != "back":
            back = f"'{carried.game.history.place}', {counted(carried.answers_back, 'answer')} back"
            raise Refused(
                f"Not reloaded: {carried.missing}. Type 'reload back' to go on from {back}."
            )
        self.game = carried.game
        self.game.history.id = old.history.id
        reloaded = info("reload", "", [("", "Reloaded.")])
        return [reloaded, *self.game.news, *views.look(self.game)]


def _jump(controller: Controller, scene: str) -> list[Record]:
    game = _under_way(controller)
    if scene not in (scenes := game.adventure.scenes):
        raise Refused(f"There is no scene '{scene}'{did_you_mean(scene, scenes) or '.'}")
    return game.meddle(f"jump {scene}", lambda state: setattr(state, "jump", scene))


def _do(controller: Controller, statement: str) -> list[Record]:
    game = _under_way(controller)
    code = _sound(compile_statement(statement, game.adventure.reader.scope))
    if ("verb", "cancel", "") in code.mentions:
        raise Refused("There is nothing to cancel here: cancel() works only in a reaction.")
    try:
        return game.meddle(statement, lambda state: setattr(state, "order", statement))
    except PlayFault as fault:
        raise Refused(f"Nothing is changed: {fault.faults[0].message}") from None


def _force(controller: Controller, written: str) -> list[Record]:
    """With no faces, forget those that were waiting."""
    try:
        faces = parse_faces(written)
    except BadDice:
        raise Refused("Type the faces with spaces between them, as in 'force 6 4 1'.") from None
    description = f"next faces: {written or 'from the seed'}"
    return controller.game.meddle(description, lambda state: setattr(state, "faces", faces))


def _show(controller: Controller, expression: str) -> list[Record]:
    state = controller.game.play.state
    if expression:
        values = {expression: _evaluate(controller.game, expression)}
    else:
        gauges = {name: getattr(*place) for name, place in _gauges(state).items()}
        asking = {"asking at": state.asking} if state.asking else {}
        values = {"here": state.scene, **asking, **gauges, **state.vars, **state.secrets}
    rows = [(k, _written(v)) for k, v in values.items()]
    for name in () if expression or not state.party else controller.game.adventure.book.derived:
        try:
            rows.append((name, _written(_evaluate(controller.game, name))))
        except Refused as error:
            rows.append((name, f"({error})"))
    return [info("show", "", rows)]


def _written(value: object) -> str:
    return repr(value) if isinstance(value, str) else str(value).lower()


def _evaluate(game: Game, expression: str) -> int | str:
    if not game.play.state.party:
        raise Refused("Pick the party first.")
    code = _sound(compile_expression(expression, game.adventure.reader.scope))
    try:
        value: int | str = code.run(game.play)
    except StoryFault as fault:
        raise Refused(str(fault)) from None
    return value


def _set(controller: Controller, rest: str) -> list[Record]:
    """Set a var, or a number on the acting character's sheet. A gauge that is set rolls nothing."""
    if not (match := re.fullmatch(r"([^\s=]+)\s*(?:=\s*|\s)(.+)", rest)):
        raise Refused("Type a name and a value, as in 'set hour 3' or 'set madness 4'.")
    game, (name, expression) = _under_way(controller), match.groups()
    if name in game.adventure.vars or name in game.adventure.book.derived:
        return _set_var(controller, name, expression)
    if name in game.adventure.book.secrets:
        return _set_secret(game, name, expression.strip("'\""))
    places = _gauges(game.play.state)
    if name not in places:
        hint = (
            did_you_mean(name, [*game.adventure.vars, *game.adventure.book.secrets, *places])
            or "; 'show' lists them."
        )
        raise Refused(f"There is no var or gauge '{name}'{hint}")
    owner, field = places[name]
    value, was = _evaluate(game, expression), getattr(owner, field)
    # A level or a maximum of 0 would be a bar with no cells.
    least = int(field in ("level", "most") or field.startswith("max"))
    if type(value) is not type(was) or not least <= int(value) <= limits.POOL:
        wanted = "true or false" if type(was) is bool else f"from {least} to {limits.POOL:,}"
        raise Refused(f"'{name}' must be {wanted}.")
    who = game.play.state.actor

    def change(state: State) -> None:
        setattr(*_gauges(state, who)[name], value)
        state.order = SETTLE

    return game.meddle(f"{name} = {expression}", change)


def _set_secret(game: Game, name: str, value: str) -> list[Record]:
    """No story can do this. The clues already found stay found."""
    if problem := unknown_case(game.adventure.book.secrets, {name: value}):
        raise Refused(problem)

    def change(state: State) -> None:
        state.secrets[name], state.order = value, SETTLE

    return game.meddle(f"{name} = {value!r}", change)


def _set_var(controller: Controller, name: str, expression: str) -> list[Record]:
    """It is set as a story would set it, so it is held within its bounds and reactions hear."""
    stat, notes = controller.game.adventure.book.vars.get(name), []
    if stat and expression in stat.values:
        expression = repr(expression)
    elif stat and type(stat.start) is int:
        # A roll has no value until it is made, and the statement reports any real fault.
        with suppress(Refused):
            value = _evaluate(controller.game, expression)
            if type(value) is int and (held := stat.held(value)) != value:
                bound = "max" if held == stat.high else "min"
                notes = [info("set", "", [("", f"'{name}' is held at its {bound}, {held}.")])]
    first, *rest = _do(controller, f"{name} = {expression}")
    return [first, *notes, *rest]


def _gauges(state: State, who: str = "") -> dict[str, _Place]:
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


def _under_way(controller: Controller) -> Game:
    phase = controller.game.history.state["phase"]
    if phase in (START, END):
        raise Refused("Answer the opening first." if phase == START else "Undo the ending first.")
    return controller.game


def _sound(code: Code) -> Code:
    if code.errors:
        raise Refused("; ".join(map(str, code.errors)))
    return code


def _described(event: Event, settings: Settings) -> str:
    if isinstance(event, Narration) and any(map(settings.veils, event.tags)):
        return "Narration (veiled)"
    fields = attrs.asdict(event, recurse=False)  # type: ignore[arg-type]
    shown = (f"{name}={brief}" for name, value in fields.items() if (brief := _brief(value)))
    return " ".join([type(event).__name__, *shown])


def _brief(value: object) -> str:
    """A field in a few characters, or nothing if it is empty or too big to help."""
    if isinstance(value, list | tuple):
        return ",".join(map(_brief, value)).strip(",")[:_FIELD_LENGTH]
    if isinstance(value, int | float):
        return str(value).lower()
    text = value if isinstance(value, str) else str(getattr(value, "id", ""))
    return repr(text[:_FIELD_LENGTH]) if " " in text else text
