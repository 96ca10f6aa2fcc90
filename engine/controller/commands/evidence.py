"""The commands about what has been found out: `clues`, and a mystery's `hint` and `truth`."""

from collections.abc import Iterable

from engine.core.events import Record
from engine.core.faults import Refused, StoryFault
from engine.core.text import listed
from engine.session.game import Game
from engine.session.notices import Row, info
from engine.story.contract.requests import DescribeClues
from engine.story.outlook import Outlook
from engine.story.secrets import denied, still_possible
from engine.story.steps.text import is_plain, read


def is_mystery(game: Game) -> bool:
    return bool(game.adventure.book.secrets)


def clues(game: Game) -> list[Record]:
    """In a mystery the evidence is under its question, but what it rules out is not said."""
    rows: list[Row] = []
    game.play.emit(DescribeClues(rows))
    known, book = game.play.state.clues, game.adventure.book
    told: list[Record] = []
    seen: set[str] = set()
    for name, secret in book.secrets.items():
        evidence = [clue for clue in known if name in book.clues[clue].rules_out]
        again = [(book.clues[clue].name, "See above.") for clue in evidence if clue in seen]
        fresh = [clue for clue in evidence if clue not in seen]
        told += _listing(game, "clues", secret.question, fresh, again, "No evidence yet.")
        seen.update(evidence)
    others = [clue for clue in known if clue not in seen]
    if others or rows or not told:
        title = "What else you know" if told else "What you know"
        told += _listing(game, "clues", title, others, rows, "No clues yet.")
    return told


def _listing(
    game: Game, topic: str, title: str, names: Iterable[str], more: list[Row], nothing: str
) -> list[Record]:
    """Those that take a line are listed, and then each handout is read again under its name."""
    rows: list[Row] = []
    handouts: list[Record] = []
    for name in names:
        clue = game.adventure.book.clues[name]
        try:
            text = read(game.play, clue.description, again=True)
        except StoryFault as fault:
            rows.append((clue.name, str(game.located(fault))))
            continue
        if text and not is_plain(text):
            handouts.append(info(topic, clue.name, []))
            handouts += [paragraph.record(game.play.state) for paragraph in text]
        else:
            rows.append((clue.name, text[0].text if text else ""))
    return [info(topic, title, rows + more or ([] if handouts else [("", nothing)])), *handouts]


def hint(game: Game) -> list[Record]:
    """It is worked out from the known clues alone."""
    known, book, told = game.play.state.clues, game.adventure.book, []
    for name, secret in book.secrets.items():
        rows: list[Row] = []
        for value, called in secret.values.items():
            if against := _against(game, known, name, value):
                rows.append((called, f"Ruled out by {against}."))
        left = len(still_possible(game.adventure, known, name))
        verb = "is" if left == 1 else "are"
        rest = f"{left} of the {len(secret.values)} answers {verb} left."
        rows.append(("", rest if rows else "Nothing that you know rules out any answer."))
        told.append(info("hint", secret.question, rows))
    return told


def _against(game: Game, clues: Iterable[str], secret: str, value: str) -> str:
    evidence = (game.adventure.book.clues[clue] for clue in clues)
    return listed(f"“{x.name}”" for x in evidence if value in x.rules_out.get(secret, ()))


def true_clues(game: Game) -> list[str]:
    """Those that were found, and those that could have been in this case."""
    adventure, state = game.adventure, game.play.state
    if not state.secrets:
        return list(adventure.book.clues)
    there = Outlook(adventure, state.secrets).clues
    true = (clue for clue in there if not denied(adventure, clue, state.secrets))
    return list(dict.fromkeys([*state.clues, *true]))


def truth(game: Game) -> list[Record]:
    if not game.ending:
        raise Refused("The truth is told only after an ending. For help now, type 'hint'.")
    state, secrets = game.play.state, game.adventure.book.secrets
    rows = [(x.question, x.values[state.secrets[name]]) for name, x in secrets.items()]
    # A question has its own punctuation.
    lines = "\n".join(["The truth", *map(" ".join, rows)])
    # A game can end before anyone is cast, and a clue's text may read a character's name.
    missed = [clue for clue in true_clues(game) if clue not in state.clues and state.actor]
    listing = _listing(game, "truth", "The clues that you missed", missed, [], "None.")
    return [info("truth", "The truth", rows) | {"text": lines}, *_reasons(game, missed), *listing]


def _reasons(game: Game, missed: list[str]) -> list[Record]:
    rows: list[Row] = []
    for name, secret in game.adventure.book.secrets.items():
        for value, called in secret.values.items():
            found, others = (
                _against(game, x, name, value) for x in (game.play.state.clues, missed)
            )
            said = [f"You found {found}."] * bool(found) + [f"You missed {others}."] * bool(others)
            rows += [(called, " ".join(said))] * bool(said)
    return [info("truth", "What rules out the other answers", rows)] if rows else []
