"""A whole adventure as a graph, from picking the party on, and a real game's place in it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from engine.adventure.model import Adventure
from engine.authoring.check.targets import unplayed
from engine.authoring.proof.budget import Budget
from engine.authoring.proof.fights import FightWriter
from engine.authoring.proof.games import EXTREMES, Rigged
from engine.authoring.proof.graph import EVERY, Graph, Point
from engine.authoring.proof.party import Seat
from engine.authoring.proof.places import Place, View, real_key
from engine.authoring.proof.reading import LAST_STRING, STRANGE
from engine.authoring.proof.terms import FALSE, NOBODY, TRUE, Move, Slot, slots_in, some, term
from engine.script.declarations import Measure, Moves, Sets
from engine.story.contract.events import CheckMade, FoeSlain, FoeWounded
from engine.story.contract.requests import BuildCharacter
from engine.story.party import muster
from engine.story.play import Play
from engine.story.setup import playable

# A rule system makes checks and strikes blows of its own.
_SENT_BY_SYSTEMS = (CheckMade, FoeWounded, FoeSlain)


class Story(FightWriter):
    def __init__(self, adventure: Adventure, budget: Budget) -> None:
        graph = Graph(budget)
        # The first strings have the fewest bits.
        for text in (*adventure.rules.fates, *STRANGE):
            graph.string(text)
        super().__init__(adventure, graph)
        secrets = adventure.book.secrets
        self.secrets = {name: self.reader.secret(name) for name in secrets}
        last = {self.secrets[name]: len(secret.values) - 1 for name, secret in secrets.items()}
        # Every case is searched at once. A route can fix any of them, as it can the dice.
        deal = [Move(slot, FALSE, term(most), by_dice=True) for slot, most in last.items()]
        at = graph.start.set(*deal) if deal else graph.start
        for seat in self.party.seats[: self.party.size]:
            at = self._fill(at, seat)
        self.goto(at, Place(), adventure.about.start)
        while graph.unbuilt:
            build, point, graph.origin = graph.unbuilt.popleft()
            build(point)
            if not graph.unbuilt:
                self.link_retreats()
        # For each mark that is taken both ways: its slots, each with its place in the party.
        self.outside_marks: dict[str, dict[Slot, int]] = {}
        self._write_musters()
        self.blank = blank = unplayed(adventure)
        for slot in self.reader.measures:
            if slot.seat == NOBODY and slot.argument != EVERY and (read := graph.readers[slot]):
                graph.starts[slot] = self._number(read(blank))
        graph.slot(LAST_STRING, len(graph.texts) - 1)
        graph.finish(*self.sure.values())
        # Hidden, these would let an aftermath come round for ever.
        self.vital = slots_in(*(self.read(each.pause or 0, View()) for each in self.declared))
        silent = [f"the rules '{x.name}'" for x in adventure.rules.modules if not x.declares]
        for module in adventure.rules.modules[1:]:
            own = {*module.events, *_SENT_BY_SYSTEMS * (module.role == "system")}
            unsent = own.difference(module.declares.sends) if module.declares else ()
            silent += [
                f"a reaction to '{x.spelling()}'" for x in adventure.reactions if x in unsent
            ]
        self.undeclared = [*silent, *(f"`{word}`" for word in self.reader.undeclared)]

    def _number(self, value: Any) -> int:
        return self.graph.string(value) if isinstance(value, str) else int(value)

    def _fill(self, at: Point, seat: Seat) -> Point:
        after, earlier = self.graph.point(), self.party.seats[: seat.number]
        can_build = BuildCharacter in self.adventure.rules.wiring.resolvers
        characters = playable(self.adventure) + [""] * can_build
        for who in [seat.character] if seat.character else characters:
            taken = some(other.who.equals(self.graph.string(who)) for other in earlier if who)
            picked = at.when(~taken, mark=not seat.character and ("option", who or "build new"))
            self.musters.append((picked, after, seat, who))
        return after

    def _measures(self, seat: Seat) -> dict[Slot, Measure]:
        own = ((x, word.reads) for x, word in self.reader.measures.items() if x.seat == seat.number)
        return {x: reads for x, reads in own if x.argument != EVERY and isinstance(reads, Measure)}

    def _write_musters(self) -> None:
        """Give each new character the measures that the story has turned out to need."""
        self.graph.origin, known = None, -1
        while known < (known := len(self.reader.measures)):
            for seat in self.party.seats:
                for each in self._measures(seat).values():
                    for amount in (each.low, each.high, each.start):
                        self.read(amount, View(seat=seat))
        for at, after, seat, who in self.musters:
            at = self._ready_made(at, seat, who) if who else self._built(at, seat)
            starts = ((x, m.start) for x, m in self._measures(seat).items() if m.start is not None)
            moves = [x.to(self.read(start, View(seat=seat))) for x, start in starts]
            at.link(after, TRUE, *moves, *self._marks(seat, who))

    def _marks(self, seat: Seat, who: str) -> Iterator[Move | None]:
        """Whoever starts the game may come with any of other adventures' marks, or without."""
        own = self.adventure.book.characters[who].marks if who else {}
        for slot in (slot for slot in self._measures(seat) if slot.name == "marked"):
            if slot.argument in own:
                yield slot.to(1)
            elif seat.is_first and slot.argument not in self.adventure.book.marks:
                self.outside_marks.setdefault(slot.argument, {})[slot] = seat.number + 1
                yield Move(slot, FALSE, TRUE, by_dice=False)

    def _ready_made(self, at: Point, seat: Seat, who: str) -> Point:
        """Their sheet is read from the real engine, after the worst dice and after the best."""
        character, string = self.adventure.book.characters[who], self.graph.string
        blanks = [(unplayed(self.adventure), hand) for hand in EXTREMES]
        sheets = [Rigged(self.adventure, blank.state, blank.driver, hand) for blank, hand in blanks]
        for play in sheets:
            muster(play, character)
        moves = [seat.who.to(string(who)), seat.name.to(string(character.name))]
        for item, count in Counter(character.items).items():
            moves.append(seat.carried(item).to(seat.carried(item).op("+", count)))
        for slot in (slot for slot, each in self._measures(seat).items() if each.start is None):
            word, given = self.reader.measures[slot], [slot.argument] * bool(slot.argument)
            ends = [self._number(word.run(play, play.actor, *given)) for play in sheets]
            moves.append(Move(slot, term(min(ends)), term(max(ends)), by_dice=True))
        return at.set(*moves)

    def _built(self, at: Point, seat: Seat) -> Point:
        """A character from the builder may have any name, and any value that is not declared."""
        at = at.set(*(Move(x, TRUE, LAST_STRING, True) for x in slots_in(seat.who, seat.name)))
        taken = some(seat.who.equals(self.graph.string(x)) for x in self.adventure.book.characters)
        declared = [effect for each in self.declared for effect in self.effects(each.built, View())]
        names = dict.fromkeys(x.name for x, m in self._measures(seat).items() if m.start is None)
        told = {effect.name for effect in declared if isinstance(effect, Sets | Moves)}
        free = [Moves(name, None, None, by_dice=True) for name in names if name not in told]
        return self.apply(at.when(~taken), [*free, *declared], View(seat=seat))

    def points_of(self, play: Play) -> list[Point]:
        """The questions that a real game may be at. There are several only inside an action."""
        return self.questions.get(real_key(play), [])

    def values_of(self, play: Play) -> dict[Slot, int]:
        """The slots that a real game settles, at a question."""
        values, strange = {}, dict[str, int]()
        for slot, start in self.graph.starts.items():
            # Between actions, a scratch value is either back at its start or never read again.
            at_rest = start if play.floor is None or slot == LAST_STRING else None
            value = read(play) if (read := self.graph.readers[slot]) else at_rest
            if isinstance(value, str) and value not in self.graph.strings:
                value = next(iter(STRANGE[strange.setdefault(value, len(strange)) :]), None)
            if value is not None:
                values[slot] = self._number(value)
        return values
