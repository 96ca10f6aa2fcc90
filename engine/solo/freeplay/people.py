"""The `person` move: who matters, how they stand towards the party, and notes on them."""

from engine.core.text import capital
from engine.kit import Option, Play, Refused, State, Told, event
from engine.solo.freeplay import decks, lists, moves
from engine.solo.freeplay.board import DISPOSITIONS, Tie, board_of, sentence, short_name

_STEPS = {"+1": +1, "-1": -1}
_DESCRIBING = ("is", "was", "seems", "looks", "and", "but", "not", "very", "too", "the")
# Loyalty has to be earned, so nobody is rolled with it.
_AT_FIRST = ("hostile", "wary", "wary", "neutral", "friendly", "friendly")


@event
class PersonNoted(Told):
    name: str
    disposition: str = ""
    note: str = ""

    def describe(self, state: State) -> str:
        name = short_name(self.name)
        return f"{name}: {sentence(self.note)}" if self.note else f"{name} is {self.disposition}."


def dispose(play: Play, name: str, change: str) -> None:
    """`change` is a disposition, "+1" or "-1"."""
    tie = board_of(play).ties.setdefault(name, Tie())
    if change in _STEPS:
        at = DISPOSITIONS.index(tie.disposition) + _STEPS[change]
        change = DISPOSITIONS[min(max(at, 0), len(DISPOSITIONS) - 1)]
    tie.disposition = change
    play.emit(PersonNoted(name, disposition=change))


def _note(play: Play, name: str, note: str) -> None:
    board_of(play).ties.setdefault(name, Tie()).notes.append(note)
    play.emit(PersonNoted(name, note=note))


def meet(play: Play, name: str, disposition: str = "") -> None:
    lists.add_entry(play, "person", name)
    dispose(play, name, disposition or board_of(play).chance.pick(_AT_FIRST))


def _known(play: Play, wanted: str, loosely: bool) -> str:
    """Whom the words mean, if anyone. Loosely, a word of their description will do."""
    people = board_of(play).people
    names = {f"{at}:": short_name(name) for at, name in enumerate(people)}
    if loosely and not moves.matches(wanted, names):
        names = dict(zip(names, people, strict=True))
    if wanted in people or not moves.matches(wanted, names):
        return wanted if wanted in people else ""
    return people[int(moves.find(wanted, names, "person")[:-1])]


def keep(play: Play, line: str) -> None:
    """NAME, then perhaps a disposition or a step along them, then perhaps a colon and a note."""
    board = board_of(play)
    if not line:
        options = [Option("roll", "Roll someone")]
        options += [Option(name, name, detail=str(board.tie(name))) for name in board.people]
        line = moves.choose_or_type(play, "Type a new person, or pick:", options)
        if line == "roll":
            meet(play, decks.roller(play)("people"))
            return
    wanted, _, note = (line, "", "") if line in board.people else line.partition(":")
    wanted, note = wanted.strip(), note.strip()
    rest, _, change = wanted.rpartition(" ")
    rest, is_change = rest.rstrip(","), change in (*DISPOSITIONS, *_STEPS)
    # In "Mr Hyde, who is hostile", the last word is part of the description.
    if rest and is_change and rest.rpartition(" ")[2] not in _DESCRIBING:
        wanted = rest
    else:
        change = ""
    if not wanted:
        raise Refused("Name them first, as in: person Ida: she has the key")
    name = _known(play, wanted, loosely=bool(change or note))
    if name and not change and not note:
        _attend_to(play, name)
    elif not name:
        if change in _STEPS:
            raise Refused(f"There is no person '{wanted[:60]}'.")
        lists.add_entry(play, "person", name := moves.short(wanted))
    if change:
        dispose(play, name, change)
    if note:
        _note(play, name, note)


def _attend_to(play: Play, name: str) -> None:
    tie = board_of(play).tie(name)
    options = [Option("add", "Add a note")]
    options += [Option(one, capital(one)) for one in DISPOSITIONS if one != tie.disposition]
    options.append(Option("close", "Out of the story"))
    picked = moves.choose(play, f"{name} ({tie})", options).id
    if picked == "add":
        _note(play, name, moves.write(play, f"What have you learned of {short_name(name)}?"))
    elif picked == "close":
        lists.strike_off(play, "person", name)
    else:
        dispose(play, name, picked)
