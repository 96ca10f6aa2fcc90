"""Marks: what a story leaves on a character, and any later story can read."""

from collections.abc import Iterable, Iterator

from engine.adventure.entities import Character
from engine.adventure.model import Adventure
from engine.core.bus import Handlers
from engine.core.events import AboutMember, event
from engine.core.faults import WrongCall, did_you_mean
from engine.core.state import HeldMark, Member
from engine.core.text import capital, listed, slug
from engine.script.declarations import Measure, Sends, Sets, when
from engine.script.vocabulary import AnyMarkId, MarkId, Vocabulary
from engine.story.contract.events import Mustered
from engine.story.contract.requests import CarryOver, DescribeSheet, LastingHarm
from engine.story.play import Play

handlers, words = Handlers(), Vocabulary()


@event
class MarkGained(AboutMember):
    mark: MarkId
    name: str
    description: str

    def sentence(self, name: str) -> str:
        return f"{name} is marked: {_worded(self.name, self.description)}"


def _worded(name: str, description: str) -> str:
    return f"{name.rstrip('.')}. {description}".strip()


@words.function(reads=Measure(high=1, start=0))
def marked(play: Play, member: Member, mark: AnyMarkId) -> bool:
    """Whether the acting character has the mark, from this adventure or any other."""
    return mark in member.marks


_GAINING = [Sets("marked(mark)", True), Sends(MarkGained, {"mark": "mark"})]


@words.verb(may=[when("not marked(mark)", _GAINING)])
def mark(play: Play, member: Member, mark: MarkId) -> None:
    """The character has the mark for good, and the player is told so the first time."""
    if mark not in member.marks:
        held = member.marks[mark] = _by_id(play.adventure, mark)
        play.emit(MarkGained(member.id, mark, held.name, held.description))


def _by_id(adventure: Adventure, mark: str) -> HeldMark:
    """One that is only being tried out has no words but its id."""
    if written := adventure.book.marks.get(mark):
        return HeldMark(written.name, written.description)
    return HeldMark(capital(mark.replace("-", " ").replace("_", " ")))


def first_marks(adventure: Adventure, character: Character) -> dict[str, HeldMark]:
    return {
        name: HeldMark(own.name, own.description) if own else _by_id(adventure, name)
        for name, own in character.marks.items()
    }


@handlers.hears(Mustered)
def bring_marks(play: Play, new: Mustered) -> None:
    new.member.marks = first_marks(play.adventure, new.character)


@handlers.hears(DescribeSheet)
def describe_marks(play: Play, page: DescribeSheet) -> None:
    page.lines += [("Mark", _worded(x.name, x.description)) for x in page.member.marks.values()]


@handlers.hears(CarryOver)
def carry_over(play: Play, leaving: CarryOver) -> None:
    if marks := leaving.member.marks.items():
        leaving.table["marks"] = {
            name: {"name": held.name, "description": held.description} for name, held in marks
        }


def scar(play: Play, member: Member) -> list[HeldMark]:
    """Turn their lasting harm into marks. Gives the new ones: the same scar twice is one mark."""
    play.emit(harm := LastingHarm(member, []))
    new = []
    for name, description in harm.found:
        if (mark := f"scar-{slug(name)}".rstrip("-")) not in member.marks:
            member.marks[mark] = HeldMark(name, description)
            new.append(member.marks[mark])
    return new


def outside_marks(adventure: Adventure) -> list[str]:
    """Those that it reads and does not define, which only another adventure can give."""
    read = dict.fromkeys(name for name, _ in adventure.arguments_of("marked"))
    return [name for name in read if name not in adventure.book.marks]


def lent(loans: Iterable[str], place: int) -> Iterator[str]:
    """A loan is "ID" for all of the party, or "2:ID" for its second member."""
    for loan in loans:
        whose, _, name = loan.rpartition(":")
        if whose in ("", str(place)):
            yield name


def lend_marks(play: Play, loans: list[str]) -> None:
    for place, member in enumerate(play.state.members, 1):
        for name in lent(loans, place):
            member.marks.setdefault(name, _by_id(play.adventure, name))


def vet_loans(adventure: Adventure, loans: Iterable[str]) -> None:
    """A mark that the adventure never mentions would change nothing, so it is a slip."""
    known, size = [*adventure.book.marks, *outside_marks(adventure)], adventure.party_size
    for loan in loans:
        whose, _, name = loan.rpartition(":")
        if name not in known:
            hint = did_you_mean(name, known) or f"; it has {listed(map(repr, known)) or 'none'}"
            raise WrongCall(f"this adventure neither defines nor reads a mark '{name}'{hint}")
        if whose not in ("", *map(str, range(1, size + 1))):
            raise WrongCall(f"in the mark '{loan}', '{whose}' is no place in a party of {size}")
