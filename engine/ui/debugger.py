"""A sitting with an author's commands."""

import re

import attrs

from engine.core.events import Event, Narration, Record
from engine.core.faults import FileFault, Refused
from engine.core.text import counted
from engine.session import debug_edits, views
from engine.session.game import Game
from engine.session.profile.settings import Settings
from engine.session.saves.adapt import carry_over
from engine.session.saves.keeper import Keeper
from engine.session.shelf import load_adventure
from engine.ui.commands import Command
from engine.ui.sitting import Sitting

_FIELD_LENGTH = 40


class Debugger(Sitting):
    def __init__(self, game: Game, keeper: Keeper | None, adventure: str) -> None:
        super().__init__(game, keeper)
        self._adventure = adventure
        self._watching = False
        added = [
            Command(
                "jump", "SCENE", "Go to a scene", lambda s, rest: debug_edits.jump(s.game, rest)
            ),
            Command("set", "NAME VALUE", "Set a var or a gauge", self._set),
            Command(
                "do",
                "STATEMENT",
                "Run a line of 'do'",
                lambda s, rest: debug_edits.do(s.game, rest),
            ),
            Command("show", "[EXPRESSION]", "Its value, or every var and gauge", self._show),
            Command(
                "force",
                "FACES",
                "The next faces rolled",
                lambda s, rest: debug_edits.force(s.game, rest),
            ),
            Command("events", "", "Start or stop watching the bus", self._events),
            Command("reload", "[back]", "Read the edited files, and stay here", self._reload),
        ]
        self.commands |= {command.name: command for command in added}

    def respond(self, line: str) -> list[Record]:
        game, turns = self.game, len(self.game.turns)
        records = super().respond(line)
        if not self._watching or self.game is not game or len(game.turns) <= turns:
            return records
        traffic = ((depth, _described(e, self.settings)) for depth, e in game.latest.traffic)
        rows = [("", "| " * depth + described) for depth, described in traffic]
        return [*records[:-1], views.info("events", "On the bus", rows), *records[-1:]]

    def _set(self, _: Sitting, rest: str) -> list[Record]:
        match = re.fullmatch(r"([^\s=]+)\s*(?:=\s*|\s)(.+)", rest)
        if match is None:
            raise Refused("Type a name and a value, as in 'set hour 3' or 'set madness 4'.")
        return debug_edits.assign(self.game, match[1], match[2])

    def _show(self, _: Sitting, expression: str) -> list[Record]:
        state = self.game.play.state
        if expression:
            values = {expression: debug_edits.evaluate(self.game, expression)}
        else:
            gauges = {
                name: getattr(*place) for name, place in debug_edits.gauge_places(state).items()
            }
            values = {"here": state.scene, **gauges, **state.vars}
        rows = [(k, repr(v) if isinstance(v, str) else str(v).lower()) for k, v in values.items()]
        return [views.info("show", "", rows)]

    def _events(self, _: Sitting, rest: str) -> list[Record]:
        self._watching = not self._watching
        text = "Showing what goes over the bus." if self._watching else "No longer showing the bus."
        return [views.info("events", "", [("", text)])]

    def _reload(self, _: Sitting, rest: str) -> list[Record]:
        old = self.game
        try:
            carried = carry_over(old.history, old.adventure, load_adventure(self._adventure))
        except FileFault as error:
            raise Refused(f"Not reloaded:\n{error}") from None
        if carried.missing and rest != "back":
            back = f"'{carried.game.history.place}', {counted(carried.answers_back, 'answer')} back"
            raise Refused(
                f"Not reloaded: {carried.missing}. Type 'reload back' to go on from {back}."
            )
        self.game = carried.game
        self.game.history.id = old.history.id
        if self.keeper:
            self.keeper.history = self.game.history
        reloaded = views.info("reload", "", [("", "Reloaded.")])
        return [reloaded, *self.game.news, *views.look(self.game)]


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
