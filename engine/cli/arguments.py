"""Every command, with its arguments. None of the engine is imported, so that --help is quick."""

from argparse import ArgumentParser
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from engine import __version__
from engine.cli.flags import (
    Argument,
    between,
    epilog,
    faces,
    group,
    output_file,
    repeated,
    secret,
    several,
    switch,
    value,
)
from engine.core.text import harmless

MAP_FORMATS = ("mermaid", "dot", "svg", "html")
_JOURNALS = ("text", "markdown", "lonelog", "html", "json")
_count = partial(value, metavar="N", type=between(1, 10**12 - 1))


def _overwrite(flag: str) -> Argument:
    return switch("--overwrite", f"let {flag} replace any file but a saved game")


def _override(flag: str, help: str) -> Argument:
    return switch(flag, help, "append_const", const=flag, dest="overrules")


def _rules(usual: str = "horrorcraft") -> Argument:
    return several("--rules", "RULES", f"a rule system, and any wound module ({usual})")


_ADVENTURE = value("adventure", None, "a file, a folder, or the name of a bundled one")
_SAVE = value("saved", "SAVE", "a file or a name; the latest game in play by default", nargs="?")
_SEEDS = between(-(2**63), 2**63 - 1, "under 2**63")
_SEED = value("--seed", "N", "the same seed gives the same dice", type=_SEEDS)
_PLAIN = switch("--plain", "plain lines, as for a screen reader")
_ROLLING = [value("--times", "N", "roll N times", type=between(1, 1_000_000), default=1), _SEED]
_OUTPUT = [
    value("-o --output", "FILE", "write here, not to the screen", type=output_file),
    _overwrite("-o"),
]
_MARK = repeated(
    "--mark", "ID", "start the party with this mark; 2:ID marks only its second member"
)
_SECRET = repeated("--secret", "NAME=VALUE", "fix a secret; the seed deals the rest", type=secret)
_GAME = [
    _SEED,
    repeated("--character", "WHO", "a ready-made character's id, or a file; repeat it for a party"),
    repeated("--match", "YOURS=THEIRS", "let your character's skill count as the adventure's"),
    value("--difficulty", "D", "balanced, action or psychological", default=""),
    value(
        "--dice", "FACES", "the first faces, as \"6 4 1\", or 'ask' to roll your own", type=faces
    ),
    switch("--ironman", "no undo in this game"),
]
_FRONT_END = [
    group(_PLAIN, switch("--json", "one JSON object on each line")),
    group(
        value("--save", "FILE", "save here, not in the data folder"),
        switch("--no-save", "save nothing"),
    ),
    switch("--overwrite", "let --save replace what is there"),
]
# These are gathered, as written, in `overrules`.
_OVERRIDES = group(
    _override("--header", "the first row is a header"),
    _override("--no-header", "the first row is an entry"),
    _override("--no-weights", "weights and percentages are text, not chances"),
    _override("--lines", "each line of a text file is an entry, numbers and all"),
    repeated(
        "--roll",
        "DICE",
        "dice for a row, whatever the file says",
        dest="overrules",
        type="--roll={}".format,
    ),
    title="where a file of tables could be read in two ways",
)

# A command that is not here has a function `arguments(parser)` in its module.
_ARGUMENTS: dict[str, list[Argument]] = {
    "list": [switch("--json", "write a JSON list")],
    "play": [
        _ADVENTURE,
        *_GAME,
        _MARK,
        _SECRET,
        *_FRONT_END,
        switch("--debug", "add an author's commands to the game"),
        switch("--watch", "debug, and reload whenever one of the adventure's files is saved"),
        value("--scene", "ID", "debug, starting at this scene", default=""),
        value("--route", "ANSWERS", 'give these answers first, as "search > unlock > back"'),
    ],
    "freeplay": [
        _rules(),
        several("--monsters", "FILE", "TOML files of your own monsters and items", default=[]),
        several("--tables", "FILE", "files of random tables", default=[]),
        _OVERRIDES,
        *_GAME,
        *_FRONT_END,
    ],
    "resume": [
        _SAVE,
        value("--adventure", "EDITED", "carry the game over to an edited adventure"),
        switch("--rewind", "with --adventure, go back to the last point that fits"),
        *_FRONT_END,
    ],
    "saves": [
        epilog("Each line has the save's name, then its adventure, characters, place and time.")
    ],
    "character": [
        group(
            value("adventure", None, "offer the skills that this adventure tests", nargs="?"),
            several("--rules", None, "build for a rule system, and any wound module, instead"),
            value("--from", "SAVE", "take the party, with its XP, from a save", dest="saved"),
        ),
        repeated("--improve", "SKILL", "with --from, spend XP on this; WHO:SKILL says whose"),
        value("-o --output", "FILE", "write here, not in the data folder"),
        _overwrite("-o"),
        _SEED,
        _PLAIN,
    ],
    "replay": [
        _SAVE,
        switch("--verify", "give the answers again, and name any difference"),
        value("--format", None, "write a journal; -o's name suggests which", choices=_JOURNALS),
        *_OUTPUT,
    ],
    "new": [
        value("name", None, "a folder to make, or a file whose name ends in .toml", nargs="?"),
        _rules(),
    ],
    "schema": [_rules("all of them"), *_OUTPUT],
    "lsp": [
        switch("--stdio", "changes nothing, but some editors add it"),
        epilog("Your editor runs this. It speaks the Language Server Protocol on its streams."),
    ],
    "check": [
        value("adventure", "ADVENTURE", "a path, or a bundled one's name"),
        switch("--deep", "search every game for dead ends"),
        switch("--json", "write one JSON object"),
    ],
    "playtest": [
        _ADVENTURE,
        _count("--runs", help="how many games (1000)", default=1000),
        _SEED,
        _count("--jobs", help="how many processes (one for each core)"),
        value(
            "--policy",
            None,
            "how to play (random)",
            choices=("random", "careful", "brawler"),
            default="random",
        ),
        repeated("--character", "ID", "who to play; repeat it for a party (any ready-made one)"),
        _MARK,
        _SECRET,
        value("--difficulty", "D", "a difficulty, or 'all' for each in turn", default=""),
        _count("--max-choices", help="call a game endless after so many (2000)", default=2000),
        switch("--json", "write one JSON object"),
        value("--report", "FILE", "write a web page, with charts and a map", type=output_file),
        _overwrite("--report"),
    ],
    "map": [
        _ADVENTURE,
        value("--format", None, "by default, as FILE's name says, or mermaid", choices=MAP_FORMATS),
        *_OUTPUT,
    ],
    "text": [_ADVENTURE, *_OUTPUT],
    "publish": [
        value("adventures", "ADVENTURE", "paths, or names of bundled ones", nargs="*"),
        switch("--all", "every bundled adventure, and free play"),
        value("-o --output", "FILE", "a .html or .zip file", type=output_file, required=True),
        value("--title", "TEXT", "the page's title (a lone adventure's own)", default=""),
        value("--runtime", "FOLDER", "take Pyodide from here, and download nothing", type=Path),
        _overwrite("-o"),
    ],
    "completion": [
        value("shell", None, "the shell that will read it", choices=("bash", "zsh", "tcsh")),
        epilog('For bash, put this in ~/.bashrc: eval "$(horrorcraft completion bash)"'),
    ],
    "roll": [
        value("dice", "DICE", "such as 2d6+1, 2d6x10, d66, 4d6kh3 or '6d6>=5'", nargs="+"),
        *_ROLLING,
    ],
    "table": [
        value("file", "FILE", "Datasworn, Markdown, CSV, TSV, Roll20, text or an adventure"),
        value("id", "ID", "which table, if there are several", nargs="?"),
        *_ROLLING,
        switch("--list", "list the ids of the tables"),
        _OVERRIDES,
    ],
    "premise": _ROLLING,
    "import": [
        value("source", "STORY", "a Twee 3 file, a folder of them, or Twine 2 HTML"),
        value("-o --output", "FILE", "the adventure to write", required=True),
        value("--story", "TITLE", "which story, in an archive of several"),
        _overwrite("-o"),
    ],
}
# What runs each: a module of engine.cli, and a function if that is not `run`. Then its summary.
COMMANDS = {
    "list": ("listing", "list the bundled adventures"),
    "play": ("play", "play an adventure"),
    "freeplay": ("freeplay", "play with no script: your story, an oracle and the rules"),
    "resume": ("resume", "go on with a saved game"),
    "saves": ("saves", "list the saved games"),
    "character": ("character", "build a character, or take one from a saved game"),
    "replay": ("replay", "watch a saved game, verify it, or write its journal"),
    "new": ("new", "start an adventure of your own"),
    "schema": ("new.schema", "write the JSON Schema of adventure files, for editors"),
    "lsp": ("lsp", "serve an editor with faults, completion, renaming and odds"),
    "check": ("check", "find the faults in an adventure"),
    "playtest": ("playtest", "play many games, and report on the balance"),
    "map": ("map", "draw which scenes lead to which"),
    "text": ("text", "write all of an adventure's prose, for proofreading"),
    "publish": ("publish", "write adventures as one web page that plays in a browser"),
    "odds": ("odds", "work out the exact odds of a roll"),
    "completion": ("completion", "write a completion script for your shell"),
    "roll": ("rolling.roll", "roll dice"),
    "table": ("rolling.table", "roll on a random table"),
    "premise": ("rolling.premise", "roll the premise of a one-shot"),
    "import": ("importing", "turn a Twine story into an adventure"),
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
    switch("--plain", "the menu in plain lines", dest="plain_menu")(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    # What `launch` reads, for the commands that play a game but lack these flags.
    parser.set_defaults(json=False, plain=False, save=None, no_save=False, overwrite=False)
    parser.set_defaults(adventure=None, debug=False, scene="", route=None, runs_by="menu")
    parser.set_defaults(watch=False)
    for name, (runs_by, summary) in COMMANDS.items():
        # A shortened flag that worked today could be made ambiguous by a new one.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(runs_by=runs_by)
        if only in (None, name):
            for add in _ARGUMENTS.get(name) or [import_module(f"engine.cli.{runs_by}").arguments]:
                add(command)
    return parser
