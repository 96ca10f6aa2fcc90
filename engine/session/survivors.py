"""The party as it leaves a game: scarred, with what its XP has bought, and with its history.

What is bought after an ending is an aside of the last turn. So it is saved with the game and undone
with the ending, and the survivors can be worked out afresh from a save at any time.
"""

from contextlib import suppress

from engine.adventure.freeplay_terms import Advance
from engine.core.events import Record
from engine.core.faults import Refused, did_you_mean
from engine.core.plain_data import to_plain
from engine.core.state import Chapter, Member
from engine.core.text import as_known, listed, slug
from engine.session.game import Game
from engine.session.profile.characters import Table, carried
from engine.session.rerun import Rerun
from engine.session.saves.history import ending_title
from engine.story.contract.requests import OfferAdvances, SpendXp
from engine.story.marks import scar


class Survivors:
    """Those who can still act, in a copy of the game's state."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._play = Rerun(game.adventure, game.play.state, []).play
        self._play.watcher = None
        self.members = {member.id: member for member in self._play.state.able}
        self.scars = {who: scar(self._play, member) for who, member in self.members.items()}
        # Who has spent XP since the ending.
        self.improved: set[str] = set()
        for aside in game.turns[-1].asides:
            if aside["event"] == "improved" and aside["who"] in self.members:
                # After an edit to the adventure it may be off the list, and the XP is theirs again.
                with suppress(Refused):
                    self.improve(self.members[aside["who"]], aside["advance"])

    def xp(self, member: Member) -> int:
        return self._play.request(SpendXp(member, 0)) if self._play.resolves(SpendXp) else 0

    def advances(self, member: Member) -> dict[str, Advance]:
        self._play.steps = 0
        offer = OfferAdvances(member, {})
        if self._play.resolves(SpendXp):
            self._play.emit(offer)
        return offer.advances

    def affordable(self, member: Member) -> dict[str, Advance]:
        xp = self.xp(member)
        return {key: step for key, step in self.advances(member).items() if step.cost <= xp}

    @property
    def learners(self) -> list[Member]:
        return [member for member in self.members.values() if self.affordable(member)]

    def improve(self, member: Member, wanted: str) -> Record:
        """Buy one advance. Gives the aside that would make it last. Raises Refused."""
        advances, xp = self.advances(member), self.xp(member)
        if not advances:
            raise Refused(f"Under these rules, {member.name} has nothing to spend XP on.")
        key = wanted if wanted in advances else as_known(slug(wanted), advances)
        if key not in advances:
            hint = did_you_mean(key, advances) or f"; it can raise {listed(advances, 'or')}."
            raise Refused(f"XP cannot raise '{wanted}'{hint}")
        step = advances[key]
        if step.cost > xp:
            raise Refused(f"{step.text} costs {step.cost} XP, and {member.name} has {xp}.")
        left = self._play.request(SpendXp(member, step.cost))
        step.take()
        self.improved.add(member.id)
        text = f"{member.name} spends {step.cost} XP, and has {left} left: {step.text}."
        return {"event": "improved", "who": member.id, "advance": key, "text": text, "tone": "note"}

    def order(self, typed: str) -> Record:
        """Buy "SKILL", or "WHO:SKILL" where several could. Raises Refused."""
        who, _, wanted = (part.strip() for part in typed.partition(":"))
        if wanted and (who := as_known(slug(who), self.members)) in self.members:
            return self.improve(self.members[who], wanted)
        among = self.learners or list(self.members.values())[:1]
        if len(among) > 1 or wanted:
            forms = listed((f"'{who}:{wanted or typed.strip()}'" for who in self.members), "or")
            raise Refused(f"Say whose XP it is: {forms}.")
        return self.improve(among[0], typed.strip())

    def tables(self, date: str) -> dict[str, Table]:
        """Each as a file holds them. A game that has ended adds its line to their history."""
        tables = {who: carried(self._play, member) for who, member in self.members.items()}
        history = self._game.history
        for who, table in tables.items():
            table["items"] += history.setup.left_behind.get(who, [])
            if ended := ending_of(self._game):
                line = Chapter(history.title, ending_title(ended), ended["kind"], date, history.id)
                table["history"] = [*table.get("history", ()), to_plain(line)]
        return tables


def ending_of(game: Game) -> Record | None:
    return next((e for e in game.turns[-1].events if e["event"] == "game_ended"), None)


def is_defeat(game: Game) -> bool:
    """A story may kill or take its characters in words alone, so a defeat has no sure survivors."""
    ended = ending_of(game)
    return bool(ended and ended["kind"] == "defeat")
