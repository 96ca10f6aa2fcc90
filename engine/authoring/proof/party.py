"""The party as slots: who sits in each seat, who can act, and what they carry.

The first seats are those of the party that starts. After them comes one for each character whom
the story can bring in. Items are counted for each seat only if it matters who has them.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from engine.adventure.model import Adventure
from engine.authoring.check.outline import ids_given
from engine.authoring.proof.graph import Graph
from engine.authoring.proof.terms import TRUE, Move, Slot, Term, first, some, term, total
from engine.core.state import Member
from engine.script.declarations import Effect, Joins, Leaves
from engine.story.contract.events import ItemLost
from engine.story.play import Play

Test = Callable[["Seat"], Term]
ABLE, PRESENT, FIGHTER = list[Test](map(attrgetter, ("able", "present", "fighter")))
Read = Callable[[Play, Member], object]


def _named(adventure: Adventure, kind: type[Effect]) -> list[str]:
    """The characters that are handed to a verb with this effect."""
    names = {
        name
        for code in adventure.codes
        for word, name in ids_given(adventure, code, "characters")
        if isinstance(word.may, Sequence) and any(isinstance(each, kind) for each in word.may)
    }
    return [who for who in adventure.book.characters if who in names or "" in names]


class Seat:
    def __init__(self, party: "Party", number: int, character: str) -> None:
        """`character` is empty if the player picks."""
        self._party, self.number, self.character = party, number, character
        self.is_first = is_first = number < party.size
        picked = self.slot("story", "who", lambda play, one: one.id)
        self.who = term(party.graph.string(character)) if character else picked
        self.name = self.slot("story", "name", lambda play, one: one.name)
        self.fate = self.flag("fate", lambda play, one: one.fate)
        self.mustered = TRUE if is_first else self.flag("mustered", lambda play, one: True)
        present = self.flag("present", lambda play, one: one.id in play.state.party, int(is_first))
        self.present = TRUE if is_first and not party.splits else present
        # In a fight: whether they have got away, and whether they have yet to act this round.
        self.fled = self.flag("fled", lambda play, one: one.id in in_fight(play, "fled"))
        self.waiting = self.flag("due", lambda play, one: f"party:{one.id}" in in_fight(play))
        self.acts, self.able = party.actor.equals(number), self.present & ~self.fate
        self.fighter = self.able & ~self.fled

    def member(self, play: Play) -> Member | None:
        """Who has the seat in a real game, if anyone has yet."""
        cast = list(play.state.cast.values())
        later = [one for one in cast[self._party.size :] if one.id == self.character]
        return next(iter(cast[self.number :] if self.is_first else later), None)

    def slot(self, kind: str, name: str, read: Read, of: str = "", start: Any = None) -> Slot:
        """In a real game it has its start until there is somebody to read it from."""
        slot, add = Slot(kind, name, of, self.number), self._party.graph.slot
        return add(slot, start, lambda x: read(x, one) if (one := self.member(x)) else start)

    def flag(self, name: str, read: Read, start: int = 0, of: str = "") -> Slot:
        return self.slot("story", name, read, of, start)

    def carried(self, item: str) -> Slot:
        if self._party.splits:
            return self.slot("rule", "count", lambda play, one: one.items.get(item, 0), item, 0)
        slot = Slot("word", "count", item)
        return self._party.graph.slot(slot, 0, lambda play: play.state.count(item))

    def is_ahead_of(self, other: "Seat") -> Term:
        if self.number >= other.number:
            return ~TRUE if self is other else ~other.is_ahead_of(self)

        def read(play: Play, one: Member) -> bool | None:
            order, rival = play.state.party, other.member(play)
            both = rival and rival.id in order and one.id in order
            return order.index(one.id) < order.index(rival.id) if rival and both else None

        return self.flag("ahead", read, 1, str(other.number)) if self._party.reorders else TRUE


def in_fight(play: Play, field: str = "waiting") -> Any:
    return getattr(play.state.fight, field, ())


class Party:
    def __init__(self, adventure: Adventure, graph: Graph) -> None:
        self.graph, self.size = graph, adventure.party_size
        fixed, joining = adventure.about.party, _named(adventure, Joins)
        characters = [*(fixed or [""] * self.size), *(who for who in joining if who not in fixed)]
        is_heard = ItemLost in adventure.reactions and len(characters) > 1
        self.splits = is_heard or bool(_named(adventure, Leaves))
        self.reorders = bool(joining) and (self.splits or len(characters) > self.size + 1)
        self.nobody = len(characters)
        actor = graph.slot(Slot("story", "actor"), 0, lambda play: self._of(play, play.state.actor))
        self.actor = actor if characters[1:] else term(0)
        # Who is acting or being attacked in a fight.
        self.acting = Slot("story", "acting")
        graph.slot(self.acting, self.nobody, lambda play: self._of(play, in_fight(play, "member")))
        self.seats = [Seat(self, number, who) for number, who in enumerate(characters)]
        self.anyone_able, self.first_able = self.anyone(ABLE), self.first(ABLE)
        self.headcount = total(map(PRESENT, self.seats))

    def _of(self, play: Play, who: str) -> int:
        found = (seat.number for seat in self.seats if (one := seat.member(play)) and one.id == who)
        return next(found, self.nobody)

    def anyone(self, test: Test) -> Term:
        return some(map(test, self.seats))

    def is_first(self, test: Test, seat: Seat) -> Term:
        """Whether the seat is the first in the party's order to pass the test."""
        return test(seat) & ~self.anyone(lambda other: other.is_ahead_of(seat) & test(other))

    def first(self, test: Test) -> Term:
        """The first seat to pass the test, or else the acting character's."""
        return first(((self.is_first(test, seat), seat.number) for seat in self.seats), self.actor)

    def or_heir(self, actor: Term) -> Term:
        """That seat, or if its character has left, the one that acts in their place."""
        is_there = self.anyone(lambda seat: seat.present & actor.equals(seat.number))
        return is_there.then(actor, self.anyone_able.then(self.first_able, self.first(PRESENT)))

    def count(self, item: str) -> Term:
        held = (seat.present.then(seat.carried(item), 0) for seat in self.seats)
        return total(held) if self.splits else self.seats[0].carried(item)

    def admitting(self, seat: Seat) -> list[Move | None]:
        """They come last in the party's order, and act only if there is nobody else."""
        earlier, later = self.seats[: seat.number], self.seats[seat.number + 1 :]
        order = [other.is_ahead_of(seat).to(1) for other in earlier]
        order += [seat.is_ahead_of(other).to(0) for other in later]
        actor = self.actor.to(self.headcount.then(self.actor, seat.number))
        return [actor, *order, seat.present.to(1), seat.mustered.to(1)]
