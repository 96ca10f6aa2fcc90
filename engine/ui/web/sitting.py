"""One visit to an adventure: the open dialog, and what each of its steps changes in sight."""

from engine.controller.commands import COMMANDS, views
from engine.controller.controller import Controller
from engine.controller.dialog import Asking, Conversation, Dialog
from engine.controller.in_person import play_in_person
from engine.core.events import Record
from engine.core.faults import PlayerLeft
from engine.session.game import Game
from engine.session.notices import notice
from engine.ui.web import standing, transcript
from engine.ui.web.blocks import Block, blocks
from engine.ui.web.store import BrowserStore

_FORKED = "Another tab has changed this game's save, so this tab goes on in a save of its own."
# The transcript has these already.
_STORY = ("narration", "scene_entered", "game_ended", "answer")


class Sitting:
    def __init__(self, store: BrowserStore, title: str, opening: Dialog[Game | None]) -> None:
        self._store, self._title = store, title
        self.controller: Controller | None = None
        self._conversation = Conversation(self._play(opening))
        # The game in sight, how it is told, and how many turns it had.
        self._drawn: tuple[object, ...] = ()
        self._turns = 0

    def respond(self, line: str | None = None) -> Block | None:
        """Give no line to begin. Gives None once the player has left."""
        try:
            records = self._conversation.respond(line)
        except PlayerLeft:
            return self.revive() if self.controller else None
        return self.screen(records)

    def revive(self) -> Block | None:
        """Start the game's dialog afresh, as an exception ends a generator for good."""
        if self.controller is None:
            return None
        self._conversation, self._drawn = Conversation(play_in_person(self.controller, [])), ()
        return self.screen(self._conversation.respond())

    def screen(self, records: list[Record]) -> Block | None:
        if (asking := self._conversation.asking) is None:
            return None
        if self._store.has_forked:
            records, self._store.has_forked = [*records, notice(_FORKED, "harm")], False
        refusal = " ".join(record["text"] for record in records if record["event"] == "refused")
        # The cover is where the player has just come from.
        records = [r for r in records if r["event"] != "refused" and r.get("topic") != "cover"]
        earlier = None
        if (controller := self.controller) and self._is_stale(controller):
            history, at = controller.game.history, len(controller.game.turns) - 1
            earlier = transcript.earlier(history, at, controller.settings)
            last = controller.shown(transcript.turn_records(history, at))
            records = last + [r for r in records if r["event"] not in _STORY and r not in last]
        verbose = bool(controller and controller.settings.verbose)
        # A veil may have been drawn since the question was asked.
        tells = (
            controller.shown(views.tells(controller.game)) if controller and asking.tells else []
        )
        return {
            "title": controller.game.adventure.title if controller else self._title,
            "earlier": earlier,
            "blocks": blocks(records, verbose, tells),
            "tells": blocks([tell for tell in tells if tell not in records], verbose, tells),
            "refusal": refusal,
            "question": standing.question(asking.asked.record(), asking.usual),
            "groups": standing.groups(asking.play, asking.asked.stats),
            "words": list(dict.fromkeys(asking.words)),
            "playing": controller is not None,
            "undo": self._can_undo(asking),
        }

    def _play(self, opening: Dialog[Game | None]) -> Dialog[None]:
        if game := (yield from opening):
            self.controller = Controller(game, self._store, COMMANDS, self._store.settings())
            records = [*game.news, *self.controller.autosave(), *game.standing()]
            yield from play_in_person(self.controller, records)

    def _is_stale(self, controller: Controller) -> bool:
        """Whether the story must be drawn again, and not only added to."""
        settings, before = controller.settings, (self._drawn, self._turns)
        self._drawn = controller.game, settings.veil, settings.verbose
        self._turns = len(controller.game.turns)
        return self._drawn != before[0] or self._turns < before[1]

    def _can_undo(self, asking: Asking) -> bool:
        if "undo" not in asking.words:
            return False
        # With no game in sight, the question is the character builder's.
        game = self.controller.game if self.controller and asking.play else None
        return game is None or (len(game.turns) > 1 and not game.history.setup.ironman)
