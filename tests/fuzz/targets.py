"""What the fuzzer calls. Each takes any bytes, and may raise nothing."""

import os
import re
from contextlib import suppress
from copy import deepcopy
from functools import cache

import tomli
import tomli_w

from engine.adventure.model import Adventure
from engine.adventure.source.files import Sources
from engine.authoring.maps.graph import graph_of
from engine.authoring.maps.notations import dot, mermaid
from engine.authoring.starter import starter
from engine.authoring.verdict import check_sources, warnings
from engine.core.dice.chance import Stream
from engine.core.dice.notation import BadDice, parse_dice
from engine.core.faults import HorrorcraftError, StoryFault
from engine.core.files import decode
from engine.core.plain_data import Misshapen
from engine.rules.catalogue import CATALOGUE
from engine.script.expressions import compile_expression, compile_template
from engine.script.scope import ScriptError
from engine.script.statements import compile_statement
from engine.script.templates import escape
from engine.session.game import Game
from engine.session.guests import invite
from engine.session.opening import go_on, new_game, start_game
from engine.session.profile.characters import carried, read_guests
from engine.session.profile.home import home
from engine.session.profile.settings import read_settings, settings_path, write_veil
from engine.session.records import vet_values
from engine.session.rerun import Misfit
from engine.session.revising.adapt import carry_over
from engine.session.revising.verify import first_difference
from engine.session.saves.changes import patched
from engine.session.saves.history import History, last_checkpoint
from engine.session.saves.reader import parse_save
from engine.session.shelf import load_texts
from engine.story.setup import Setup
from tests.fuzz import imports
from tests.fuzz.inventing import Document, Inventor, Picker
from tests.fuzz.mangling import mangle
from tests.fuzz.playing import play, read_journals, save_text, shown
from tests.whole_format import LIGHTHOUSE

PAIRINGS = [
    ("fathach",),
    *(
        (system, *wounds)
        for system in ("horrorcraft", "resolve")
        for wounds in ((), ("injury-deck",), ("blood-loss",))
    ),
]
_SEEDS = 3
_MOVES = """
[[moves]]
id = "lunge"
tell = { cycle = ["It crouches.", "It crouches again."] }
do = ["attack(3)"]
cooldown = 2
counters = [
  { id = "flee", label = "Duck", do = ["cancel()", "advantage(1)"] },
  { label = "Talk", choices = [{ label = "Softly", do = ["wound(1)"] }, { label = "Go", goto = "start" }] },
]
[[moves]]
id = "howl"
if = "not dark"
do = ["oil -= 1"]
"""
# The text last tried, for whoever has to mend the fault.
latest = [""]


@cache
def starter_text(rules: tuple[str, ...]) -> str:
    return starter("Test", CATALOGUE.rulebook(rules))


@cache
def _document(rules: tuple[str, ...]) -> Document:
    """The starter, with a party of two, and a way into a story that uses every other form."""
    document = tomli.loads(starter_text(rules))
    first, character = next(iter(document["characters"].items()))
    document["characters"]["a"] = deepcopy(character) | {"name": "Other"}
    document["adventure"]["party"] = [first, "a"]
    more = tomli.loads(LIGHTHOUSE)
    if rules == ("fathach",):
        # Its checks are written in another way.
        more["scenes"]["start"]["choices"][-1] = {"label": "Climb", "goto": "door"}
    else:
        for monster in document["monsters"].values():
            monster["moves"] = tomli.loads(_MOVES)["moves"]
    for section, entries in more.items():
        document[section] = entries | document.get(section, {})
    opening = document["scenes"][document["adventure"]["start"]]
    opening["choices"].append({"label": "To the lighthouse", "goto": "start"})
    # Some saves should stop in a fight.
    for name in (name for name, scene in document["scenes"].items() if "encounter" in scene):
        opening["choices"].append({"label": f"To the fight in {name}", "goto": name})
    return document


def _text(data: bytes) -> str:
    latest[0] = data.decode("utf-8", "replace")
    return latest[0]


def _written(document: Document) -> str:
    latest[0] = tomli_w.dumps(document)
    return latest[0]


def _started(rules: tuple[str, ...]) -> Game:
    return start_game(_loaded(rules), seed=1)


_unedited = cache(lambda rules: load_texts({"a.toml": tomli_w.dumps(_document(rules))}))
_loaded = cache(lambda rules: load_texts({"a.toml": starter_text(rules)}))


def adventure_bytes(data: bytes) -> None:
    _text(data)
    with suppress(HorrorcraftError):
        check_sources(Sources({"a.toml": decode(data, "a.toml", [])}))


def adventure(data: bytes) -> None:
    pick = Picker(data)
    rules = pick.one(PAIRINGS)
    document = deepcopy(_document(rules))
    if pick.below(2):
        document["adventure"]["start"] = pick.one(list(document["scenes"]))
    for _ in range(1 + pick.below(4)):
        Inventor(pick, CATALOGUE.rulebook(rules), document).add_a_key()
    if not pick.below(4):
        mangle(document, pick)
    try:
        loaded = load_texts({"a.toml": _written(document)})
        warnings(loaded)
        shown(dot(graph_of(loaded)) + mermaid(graph_of(loaded)))
        if not pick.below(16):
            check_sources(Sources({"a.toml": latest[0]}), deep=True)
        game = start_game(loaded, seed=pick.below(256))
    except HorrorcraftError:
        return
    play(game, pick, 25)
    if not pick.below(4):
        # Whatever happened in play, the save is good.
        history = parse_save(save_text(game.history), "save.toml")
        assert Game(loaded, history).question == game.question
        read_journals(history)
        assert not first_difference(history, loaded)
        # An edit may be refused, or send the game back, but must not crash it.
        with suppress(HorrorcraftError):
            play(carry_over(history, loaded, _unedited(rules)).game, pick, 5)


def expression(data: bytes) -> None:
    source, game = _text(data[1:]), _started(Picker(data).one(PAIRINGS))
    scope = game.adventure.reader.scope
    scope.compiled.clear()
    for code in (compile_expression(source, scope), compile_statement(source, scope)):
        if not code.errors and code.kind:
            with suppress(StoryFault):
                assert type(code.run(game.play)) is code.kind
        elif not code.errors:
            with suppress(HorrorcraftError):
                game.meddle(source, lambda state: setattr(state, "order", source))


def template(data: bytes) -> None:
    source, game = _text(data), _started(PAIRINGS[1])
    scope, errors = game.adventure.reader.scope, list[ScriptError]()
    scope.compiled.clear()
    made = compile_template(source, scope, errors)
    if not errors and not any(code.errors for code in made.codes):
        with suppress(StoryFault):
            length = len(made.render(game.play))
            assert all(0 <= start <= end <= length for start, end, _ in made.spans(game.play))
    assert compile_template(escape(source), scope, []).render(game.play) == source


def dice(data: bytes) -> None:
    with suppress(BadDice):
        parsed = parse_dice(_text(data))
        total, _ = parsed.roll(Stream.of(len(data), "roll").faces)
        assert total in parsed.possible(abs(total))
        assert parse_dice(parsed.notation) == parsed
        shown(parsed.notation)


@cache
def _save(rules: tuple[str, ...], seed: int) -> Document:
    game = start_game(load_texts({"a.toml": tomli_w.dumps(_document(rules))}), seed=seed)
    play(game, Picker(bytes([seed])), 8 + 6 * seed)
    return tomli.loads(save_text(game.history))


def save(data: bytes) -> None:
    pick = Picker(data)
    document = deepcopy(_save(pick.one(PAIRINGS), pick.below(_SEEDS)))
    turns = document["turn"]
    checkpoints = [turn for turn in turns if "changed" in turn]
    if kind := pick.below(4):
        # Each turn holds a whole state, so that any one of them can be damaged alone.
        state: Document = {}
        for turn in checkpoints:
            was, state = state, patched(state, turn["changed"], turn.get("dropped", []))
            turn["changed"], turn["dropped"] = deepcopy(state), [[key] for key in was]
        mangle(checkpoints[-1 if kind > 1 else pick.below(len(checkpoints))]["changed"], pick)
        document["state"] = checkpoints[-1]["changed"]
    else:
        mangle(pick.one([document, document["setup"], document["game"], *turns[-3:]]), pick)
    try:
        history = parse_save(_written(document), "save.toml")
        read_journals(history)
        game = go_on(history, "save.toml")
    except HorrorcraftError:
        return
    if not pick.below(4):
        first_difference(history, game.adventure)
    play(game, pick, 12)
    parse_save(save_text(game.history), "save.toml")


@cache
def _history(rules: tuple[str, ...], seed: int) -> tuple[Adventure, History]:
    game = go_on(parse_save(tomli_w.dumps(_save(rules, seed)), "save.toml"), "save.toml")
    return game.adventure, game.history


def state(data: bytes) -> None:
    """A save's state without the cost of its TOML, so that many more can be tried."""
    pick = Picker(data)
    loaded, history = _history(pick.one(PAIRINGS), pick.below(_SEEDS))
    history = history.branch(1 + pick.below(len(history.turns)))
    turn = history.turns[last_checkpoint(history.turns, len(history.turns))]
    turn.state = damaged = deepcopy(history.state)
    mangle(pick.one([damaged, damaged["cast"], damaged.get("fight", damaged)]), pick)
    latest[0] = repr(damaged)
    try:
        vet_values(damaged, "state")
        game = Game(loaded, history)
    except (Misfit, Misshapen):
        return
    play(game, pick, 10)


def own_files(data: bytes) -> None:
    """A character's file, and the settings."""
    pick = Picker(data)
    rules = pick.one(PAIRINGS)
    game = _started(rules)
    table = carried(game.play, game.play.actor) if game.play.state.party else {"name": "A"}
    document = {"format": 1, "rules": list(rules), "characters": {"guest": table}}
    Inventor(pick, game.adventure.rules, document).add_a_key()
    document = {key: document[key] for key in ("format", "rules", "characters")}
    settings = {"format": 1, "veil": ["gore"], "plain": True, "hints": False}
    for damaged in (document, settings) if pick.below(2) else ():
        mangle(damaged, pick)
    os.makedirs(home(), exist_ok=True)
    with suppress(HorrorcraftError):
        settings_path().write_text(_written(settings), "utf-8")
        write_veil([*read_settings().veil, "spiders"])
    with suppress(HorrorcraftError):
        (home() / "guest.toml").write_text(_written(document), "utf-8")
        setup = Setup(seed=1)
        invite(setup, read_guests(home() / "guest.toml", game.adventure)[0], game.adventure)
        game = new_game(game.adventure, setup)
        play(game, pick, 10)
        parse_save(save_text(game.history), "save.toml")


def examples(name: str) -> list[bytes]:
    """Inputs for a target to start from."""
    if name in imports.EXAMPLES:
        return imports.EXAMPLES[name]
    texts = [starter_text(rules) for rules in PAIRINGS]
    strings = sorted({found for text in texts for found in re.findall(r'"([^"\n]+)"', text)})
    return {
        "adventure_bytes": [text.encode() for text in texts],
        "expression": [f"{at % 7}{s}".encode() for at, s in enumerate(strings) if "(" in s],
        "template": [b"*a* **b {name}** {{ \\* {'x' if has('key') else here} ***c***"],
        "dice": [b"2d6+1", b"4d6kh3-d66", b"d%!", b"6d6>=5", b"4dF+3d8dl1"],
    }.get(name, [bytes(range(at, at + 64)) for at in range(8)])


TARGETS = {
    target.__name__: target
    for target in (adventure, adventure_bytes, expression, template, dice, save, state, own_files)
}
TARGETS |= imports.TARGETS
