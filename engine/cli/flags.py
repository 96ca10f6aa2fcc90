"""Flags that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError


def front_end_flags(parser: ArgumentParser) -> None:
    front_end = parser.add_mutually_exclusive_group()
    front_end.add_argument(
        "--plain", action="store_true", help="plain lines, as for a screen reader"
    )
    front_end.add_argument("--json", action="store_true", help="one JSON object on each line")
    saving = parser.add_mutually_exclusive_group()
    saving.add_argument("--save", metavar="FILE", help="save here, not in the data folder")
    saving.add_argument("--no-save", action="store_true", help="save nothing")
    parser.add_argument("--overwrite", action="store_true", help="let --save replace another game")


def game_flags(parser: ArgumentParser) -> None:
    seed_flag(parser)
    parser.add_argument(
        "--character",
        action="append",
        default=[],
        metavar="WHO",
        help="a ready-made character's id, or a character's file; repeat it for a party",
    )
    parser.add_argument(
        "--difficulty", metavar="D", default="", help="balanced, action or psychological"
    )
    parser.add_argument(
        "--dice",
        type=_dice,
        default=[],
        metavar="FACES",
        help="the first faces to roll, as \"6 4 1\", or 'ask' to roll your own",
    )
    parser.add_argument("--ironman", action="store_true", help="no undo in this game")


def seed_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=_seed, metavar="N", help="the same seed gives the same dice")


def _seed(text: str) -> int:
    try:
        if -(2**63) <= int(text) < 2**63:
            return int(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"'{text}' is not a whole number under 2**63")


def _dice(text: str) -> list[int] | str:
    if text.strip().lower() == "ask":
        return "ask"
    words = text.replace(",", " ").split()
    for word in words:
        if not word.isdecimal() or len(word) > 7 or not int(word):
            raise ArgumentTypeError(f"'{word}' is not a face of a die")
    return [int(word) for word in words]


def rules_flag(parser: ArgumentParser, default: str = "horrorcraft") -> None:
    parser.add_argument(
        "--rules",
        nargs="+",
        action="extend",
        metavar="RULES",
        help=f"a rule system, and a wound module if you want one ({default})",
    )
