"""`horrorcraft odds`"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.cli.flags import between

if TYPE_CHECKING:
    from engine.authoring.odds.tables import Table


def _card(text: str) -> tuple[str, int]:
    name, _, copies = text.strip(", ").rpartition("=")
    if not name:
        raise ArgumentTypeError(f"'{text}' is not a card and its number, such as hit=8")
    return name, between(0, 1000)(copies)


def arguments(parser: ArgumentParser) -> None:
    rolls = parser.add_subparsers(dest="roll", metavar="ROLL", required=True)
    dice, target = between(0, 100), between(0, 1000)

    def roll(name: str, summary: str) -> Callable[..., object]:
        command = rolls.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        return command.add_argument

    for name, whose in (("pool", "Horrorcraft"), ("fathach", "Fathach")):
        add = roll(name, f"a {whose} pool, alone or against a target")
        add("dice", type=dice, metavar="DICE", help="how many are rolled")
        add("target", type=target, nargs="?", metavar="TARGET", help="the successes needed")
    add = roll("opposed", "one Horrorcraft pool against another")
    add("dice", type=dice, metavar="DICE", help="the character's")
    add("against", type=dice, metavar="AGAINST", help="the opponent's")
    add = roll("threshold", "the threshold roll at each level of Injury or Madness")
    add("level", type=between(1, 100), nargs="?", metavar="LEVEL", help="only this new level")
    for name in ("minor", "severe"):
        add(f"--{name}", type=dice, default=0, metavar="N", help=f"{name} conditions already held")
    add = roll("volley", "one aimed shot against a volley")
    add("dice", type=between(1, 30), metavar="DICE", help="the shooter's skill")
    for name, most, what in (
        ("damage", 30, "the gun's damage"),
        ("defense", 30, "the monster's defense"),
        ("toughness", 30, "the monster's toughness"),
        ("wounds", 3, "the monster's wounds so far"),
    ):
        add(f"--{name}", type=between(0, most), default=0, metavar="N", help=f"{what} (0)")
    add("--health", type=between(1, 1000), metavar="N", help="its health, for the chance to kill")
    add("--shots", type=between(2, 10), default=3, metavar="N", help="the largest volley (3)")
    add = roll("d20", "a Resolve check")
    add("modifier", type=between(-100, 100), metavar="MODIFIER", help="what is added to the die")
    add("target", nargs="?", metavar="TARGET", help="a number, or a word such as difficult")
    add = roll("cards", "a draw from an injury deck")
    add("deck", type=_card, nargs="*", metavar="CARD=N", help="mildest first (the human deck)")
    add("--drawn", type=between(1, 1000), metavar="N", help="only a hand of this many")


def run(arguments: Namespace) -> int:
    from shutil import get_terminal_size

    from engine.ui.odds_text import odds_text

    print(odds_text(_tables(arguments), get_terminal_size().columns))
    return 0


def _tables(asked: Namespace) -> "list[Table]":
    from engine.authoring.odds import cards, fathach, gunfire, horrorcraft, resolve
    from engine.core.faults import WrongCall

    match asked.roll:
        case "pool":
            return horrorcraft.pool(asked.dice, asked.target)
        case "fathach":
            return fathach.pool(asked.dice, asked.target)
        case "opposed":
            return horrorcraft.contest(asked.dice, asked.against)
        case "threshold":
            return horrorcraft.threshold(asked.level, asked.minor, asked.severe)
        case "volley":
            terms = ("dice", "damage", "defense", "toughness", "wounds", "health")
            shooting = gunfire.Shooting(**{term: getattr(asked, term) for term in terms})
            return gunfire.volley(shooting, asked.shots)
        case "d20":
            return resolve.d20(asked.modifier, asked.target)
    deck = dict(asked.deck) or cards.usual_deck()
    if len(deck) < len(asked.deck):
        raise WrongCall("a card is named twice")
    if not any(deck.values()):
        raise WrongCall("the deck has no cards")
    return cards.draw(deck, asked.drawn)
