"""Arguments that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

_MOST_TIMES = 1_000_000
PLAIN_HELP = "plain lines, as for a screen reader"
_SWITCHES = {
    "--header": "the first row is a header",
    "--no-header": "the first row is an entry",
    "--no-weights": "weights and percentages are text, not chances",
    "--lines": "each line of a text file is an entry, numbers and all",
}


def adventure_argument(parser: ArgumentParser) -> None:
    parser.add_argument("adventure", help="a file, a folder, or the name of a bundled one")


def save_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "saved",
        nargs="?",
        metavar="SAVE",
        help="a file or a name; the latest game in play by default",
    )


def front_end_flags(parser: ArgumentParser) -> None:
    front_end = parser.add_mutually_exclusive_group()
    front_end.add_argument("--plain", action="store_true", help=PLAIN_HELP)
    front_end.add_argument("--json", action="store_true", help="one JSON object on each line")
    saving = parser.add_mutually_exclusive_group()
    saving.add_argument("--save", metavar="FILE", help="save here, not in the data folder")
    saving.add_argument("--no-save", action="store_true", help="save nothing")
    parser.add_argument("--overwrite", action="store_true", help="let --save replace what is there")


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
        "--match",
        action="append",
        default=[],
        metavar="YOURS=THEIRS",
        help="let your own character's skill count as one that the adventure names otherwise",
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


def rolling_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--times", type=between(1, _MOST_TIMES), default=1, metavar="N", help="roll N times"
    )
    seed_flag(parser)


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
    # Put off, as --help and completion load none of the engine.
    from engine.core.dice.notation import BadDice, parse_faces

    try:
        return parse_faces(text)
    except BadDice as error:
        raise ArgumentTypeError(str(error)) from None


def overruling_flags(parser: ArgumentParser) -> None:
    """They are gathered, as written, in `overrules`."""
    group = parser.add_argument_group("where a file of tables could be read in two ways")
    for flag, text in _SWITCHES.items():
        group.add_argument(flag, dest="overrules", action="append_const", const=flag, help=text)
    group.add_argument(
        "--roll",
        dest="overrules",
        action="append",
        type="--roll={}".format,
        metavar="DICE",
        help="the dice to roll for a row, whatever the file says",
    )


def rules_flag(parser: ArgumentParser, default: str = "horrorcraft") -> None:
    parser.add_argument(
        "--rules",
        nargs="+",
        action="extend",
        metavar="RULES",
        help=f"a rule system, and a wound module if you want one ({default})",
    )


def between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        try:
            if low <= int(text) <= high:
                return int(text)
        except ValueError:
            pass
        raise ArgumentTypeError(f"'{text}' is not a whole number from {low} to {high:,}")

    return number


def output_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=output_file, metavar="FILE", help="write here, not to the screen"
    )
    overwrite_flag(parser, "-o")


def overwrite_flag(parser: ArgumentParser, flag: str) -> None:
    parser.add_argument(
        "--overwrite", action="store_true", help=f"let {flag} replace any file but a saved game"
    )


def output_file(text: str) -> Path:
    if not text or os.path.isdir(text):
        raise ArgumentTypeError(f"'{text}' is not the name of a file")
    if os.path.realpath(text).lower().endswith(".toml"):
        raise ArgumentTypeError(f"'{text}' is named like an adventure or a save; try another name")
    return Path(text)
