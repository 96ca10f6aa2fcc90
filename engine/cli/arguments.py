"""Every command, with its arguments. None of the engine is imported, so that --help is quick."""

from argparse import ArgumentParser
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

from engine import __version__
from engine.cli import flags
from engine.core.text import harmless

MAP_FORMATS = ("mermaid", "dot", "svg", "html")


def _list(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write a JSON list")


def _play(parser: ArgumentParser) -> None:
    flags.adventure_argument(parser)
    flags.game_flags(parser)
    flags.front_end_flags(parser)
    parser.add_argument("--debug", action="store_true", help="add an author's commands to the game")
    parser.add_argument("--scene", default="", metavar="ID", help="debug, starting at this scene")
    parser.add_argument("--route", metavar="ANSWERS", help='give these first, as "search > back"')


def _freeplay(parser: ArgumentParser) -> None:
    flags.rules_flag(parser)
    for flag, text in (
        ("--monsters", "a TOML file of your own monsters and items; repeat it for several"),
        ("--tables", "a file of random tables; repeat it for several"),
    ):
        parser.add_argument(flag, nargs="+", action="extend", default=[], metavar="FILE", help=text)
    flags.overruling_flags(parser)
    flags.game_flags(parser)
    flags.front_end_flags(parser)


def _resume(parser: ArgumentParser) -> None:
    flags.save_argument(parser)
    parser.add_argument(
        "--adventure", metavar="EDITED", help="carry the game over to an edited adventure"
    )
    parser.add_argument(
        "--rewind",
        action="store_true",
        help="with --adventure, go back to the last point that fits",
    )
    flags.front_end_flags(parser)


def _saves(parser: ArgumentParser) -> None:
    parser.epilog = "Each line has the save's name, then its adventure, characters, place and time."


def _character(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("adventure", nargs="?", help="offer the skills that this adventure tests")
    source.add_argument(
        "--rules",
        nargs="+",
        action="extend",
        help="build for a rule system, and any wound module, instead",
    )
    source.add_argument(
        "--from", dest="saved", metavar="SAVE", help="take the party, with its XP, from a save"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not in the data folder")
    flags.overwrite_flag(parser, "-o")
    flags.seed_flag(parser)
    parser.add_argument("--plain", action="store_true", help=flags.PLAIN_HELP)


def _replay(parser: ArgumentParser) -> None:
    flags.save_argument(parser)
    parser.add_argument(
        "--verify", action="store_true", help="give the answers again, and name any difference"
    )
    parser.add_argument(
        "--format",
        choices=("text", "markdown", "lonelog", "html", "json"),
        help="write a journal; with -o, the file's name suggests the format",
    )
    flags.output_flags(parser)


def _schema(parser: ArgumentParser) -> None:
    flags.rules_flag(parser, default="all of them")
    flags.output_flags(parser)


def _playtest(parser: ArgumentParser) -> None:
    add, count = parser.add_argument, flags.between(1, 10**12 - 1)
    flags.adventure_argument(parser)
    add("--runs", type=count, default=1000, metavar="N", help="how many games (1000)")
    flags.seed_flag(parser)
    add("--jobs", type=count, metavar="N", help="how many processes (one for each core)")
    add("--policy", choices=("random", "careful"), default="random", help="how to play (random)")
    add(
        "--character",
        action="append",
        default=[],
        metavar="ID",
        help="who to play; repeat it for a party (any of the ready-made ones)",
    )
    add("--difficulty", default="", metavar="D", help="a difficulty, or 'all' for each in turn")
    add(
        "--max-choices",
        type=count,
        default=2000,
        metavar="N",
        help="give a game up as never ending after so many (2000)",
    )
    add("--json", action="store_true", help="write one JSON object")
    add(
        "--report",
        type=flags.output_file,
        metavar="FILE",
        help="write a web page, with charts and a map",
    )
    flags.overwrite_flag(parser, "--report")


def _map(parser: ArgumentParser) -> None:
    flags.adventure_argument(parser)
    parser.add_argument(
        "--format", choices=MAP_FORMATS, help="by default, what FILE's name suggests, or mermaid"
    )
    flags.output_flags(parser)


def _completion(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))
    parser.epilog = 'For bash, put this in ~/.bashrc: eval "$(horrorcraft completion bash)"'


def _roll(parser: ArgumentParser) -> None:
    parser.add_argument(
        "dice",
        nargs="+",
        metavar="DICE",
        help="such as 2d6+1, 2d6x10, d66, 4d6kh3 or '6d6>=5'",
    )
    flags.rolling_flags(parser)


def _table(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="Datasworn, Markdown, CSV, TSV, Roll20, text or an adventure"
    )
    parser.add_argument("id", nargs="?", metavar="ID", help="which table, if there are several")
    flags.rolling_flags(parser)
    parser.add_argument("--list", action="store_true", help="list the ids of the tables")
    flags.overruling_flags(parser)


def _import(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="STORY", help="a Twee 3 file, or Twine 2 HTML")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="the adventure to write"
    )
    parser.add_argument("--story", metavar="TITLE", help="which story, in an archive of several")
    flags.overwrite_flag(parser, "-o")


# What runs it: a module of engine.cli, and a function if that is not `run`. What adds its
# arguments, unless that module has its own `arguments`. And its summary.
COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None] | None, str]] = {
    "list": ("listing", _list, "list the bundled adventures"),
    "play": ("play", _play, "play an adventure"),
    "freeplay": ("freeplay", _freeplay, "play with no script: your story, an oracle and the rules"),
    "resume": ("resume", _resume, "go on with a saved game"),
    "saves": ("listing.saves", _saves, "list the saved games"),
    "character": ("character", _character, "build a character, or take one from a saved game"),
    "replay": ("replay", _replay, "watch a saved game, verify it, or write its journal"),
    "new": ("new", None, "start an adventure of your own"),
    "schema": ("schema", _schema, "write the JSON Schema of adventure files, for editors"),
    "check": ("check", None, "find the faults in an adventure"),
    "playtest": ("playtest", _playtest, "play many games, and report on the balance"),
    "map": ("map", _map, "draw which scenes lead to which"),
    "odds": ("odds", None, "work out the exact odds of a roll"),
    "completion": ("completion", _completion, "write a completion script for your shell"),
    "roll": ("rolling.roll", _roll, "roll dice"),
    "table": ("rolling.table", _table, "roll on a random table"),
    "premise": ("rolling.premise", flags.rolling_flags, "roll the premise of a one-shot"),
    "import": ("importing", _import, "turn a Twine story into an adventure"),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(harmless(message))


def build_parser(only: str | None = None) -> ArgumentParser:
    """With `only`, no other command is given its arguments."""
    parser = _Parser(
        prog="horrorcraft",
        description="A terminal engine for solo tabletop one-shots. With no command, a menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"horrorcraft {__version__}")
    parser.add_argument(
        "--plain", action="store_true", dest="plain_menu", help="the menu in plain lines"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    # What `launch` reads, for the commands that play a game but lack these flags.
    parser.set_defaults(json=False, plain=False, save=None, no_save=False, overwrite=False)
    parser.set_defaults(adventure=None, debug=False, scene="", route=None, runs_by="menu")
    for name, (runs_by, add_arguments, summary) in COMMANDS.items():
        # A shortened flag that worked today could be made ambiguous by a new one.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(runs_by=runs_by)
        if only in (None, name):
            (add_arguments or import_module(f"engine.cli.{runs_by}").arguments)(command)
    return parser
