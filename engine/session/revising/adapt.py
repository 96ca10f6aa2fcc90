"""Carrying a game over to an edited adventure.

`renames` says which thing is which. Every stored state, answer and event is rewritten in the new
names, dropping what has no match. If the last state still does not fit, as when its scene is gone,
turns are taken back one at a time until one does.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from attrs import define, evolve

from engine.adventure.gear import equipped
from engine.adventure.model import Adventure
from engine.adventure.moves import Move
from engine.adventure.steps import Choice
from engine.core.events import Record
from engine.core.faults import Fault, FileFault
from engine.core.phases import ENCOUNTER
from engine.core.plain_data import Plain
from engine.core.state import Value
from engine.session.game import Game
from engine.session.notices import Row, info
from engine.session.rerun import Misfit
from engine.session.revising.renames import SECTIONS, find_renames, match_passages
from engine.session.revising.secrets import SecretsEdit
from engine.session.saves.history import History, last_checkpoint
from engine.story.secrets import masked

# The field of each kind of event that holds a scene's id.
_SCENE_FIELDS = {"scene_entered": "scene", "game_ended": "ending"}


@define
class Carried:
    # Its `news` lists what was followed, dropped or reset.
    game: Game
    # Why the game could not go on from where it was, and how many answers back it now stands.
    missing: str = ""
    answers_back: int = 0


def carry_over(history: History, old: Adventure, new: Adventure) -> Carried:
    """A new game with the old one's history, at the last point that fits the new adventure."""
    old, new = equipped(old, history.setup.gear), equipped(new, history.setup.gear)
    file = new.sources.shown(new.sources.main)
    if old.rules.names != new.rules.names:
        message = f"the game was played with {old.rules.title}, but this has {new.rules.title}"
        raise FileFault(Fault(message, file, code="rules"))
    edit = _Edit(old, new, history.setup.guests)
    carried = history.branch(len(history.turns))
    carried.title, carried.files = new.title, new.sources.texts
    edit.adapt(carried)
    missing = ""
    while True:
        length = carried.edited_at = len(carried.turns)
        try:
            game = Game(new, carried)
            break
        except Misfit as error:
            missing = missing or str(error)
        if length == 1:
            message = f"no point of the saved game fits this adventure: {missing}"
            raise FileFault(Fault(message, file, code="misfit"))
        carried.cut(length - 1)
    if rows := list(edit.report(history.turns[last_checkpoint(history.turns, length)].state or {})):
        rows = [(heading, masked(new, masked(old, text))) for heading, text in rows]
        game.news = [info("carried", "Carried over to the edited adventure", rows)]
    return Carried(game, missing, len(history.turns) - length)


class _Edit:
    def __init__(self, old: Adventure, new: Adventure, guests: Iterable[str]) -> None:
        self.old, self.new, self.guests = old, new, set(guests)
        self.renames, self.secrets = find_renames(old, new), SecretsEdit(old, new)
        # The start of the address of each step that has moved, and what it is now.
        self.addresses = {
            old.address(old.choices[was]): new.address(new.choices[now])
            for was, now in self.renames["choices"].items()
        }
        self.addresses |= {
            old.address(old.moves[was]): new.address(new.moves[now])
            for was, now in self.renames["moves"].items()
        }
        self.addresses |= {
            f"{section}.{was}": f"{section}.{now}"
            for section in SECTIONS
            for was, now in self.renames[section].items()
            if was != now
        }
        self.renames["passages"] = match_passages(old, new, self._moved)
        self.choices_called: dict[str, list[Choice]] = defaultdict(list)
        for choice in old.choices.values():
            self.choices_called[choice.id].append(choice)

    def adapt(self, history: History) -> None:
        """Every turn is put in the new names, so that undo can go back to any of them."""
        setup = history.setup
        guests = {who: self._guest(table) for who, table in setup.guests.items()}
        history.setup = evolve(setup, start=self._name("scenes", setup.start), guests=guests)
        history.setup.secrets = self.secrets.kept(setup.secrets)
        # One case for every turn, so that undo does not change it.
        last = history.state
        case = self.secrets.whole(
            last.get("secrets", {}), setup.seed, self._kept("clues", last["clues"])
        )
        state: Plain | None = None
        asked: Record = {}
        for turn in history.turns:
            # Answers to other questions are not choices, even if they are spelt like one.
            if state is not None:
                turn.answer = self._answer(turn.answer, state)
            elif asked.get("kind") == "choice":
                turn.answer = self._answer_on_the_spot(turn.answer, asked)
            turn.events = [self._scenes(e, _SCENE_FIELDS.get(e["event"], "")) for e in turn.events]
            state, asked = turn.state, turn.events[-1] if turn.events else {}
            if state is not None:
                turn.state = self._state(state) | {"secrets": dict(case)}

    def report(self, state: Plain) -> Iterator[Row]:
        """What became of all that the old state held, unless it is just as it was."""
        held = {item: None for member in state["cast"].values() for item in member["items"]}
        again = "if it is here under another name, it can"
        for section, names, loss in (
            ("vars", state["vars"], "it was {}"),
            ("items", held, "nobody carries it now"),
            ("clues", state["clues"], "it is no longer known"),
            ("triggers", state["fired"], f"{again} strike again"),
            ("choices", state["chosen"], f"{again} be taken again"),
            ("scenes", state["visits"], "its visits no longer count"),
            ("passages", state.get("shown", {}), "if it is still here, it varies from the start"),
        ):
            for was in names:
                now, thing = self.renames[section].get(was), f"the {section[:-1]} '{was}'"
                value = _written(state["vars"].get(was))
                if now is None:
                    yield "Dropped", f"{thing} has no clear match; {loss.format(value)}."
                    continue
                # What has only moved with its scene is not worth a line of its own.
                if section != "passages" and now.rpartition(".")[2] != was.rpartition(".")[2]:
                    yield "Followed", f"{thing} is now '{now}'."
                if section == "vars":
                    yield from self._refitted(now, state["vars"][was])
        yield from self.secrets.report()
        yield from self._reactions_cut_short(state)
        yield from self._moves_changed(state)
        for who in state["party"]:
            if self._is_auto(who, state["cast"][who]) != state["cast"][who].get("is_auto", False):
                how = "by themselves" if self.new.book.characters[who].auto else "as you say"
                yield "Changed", f"the character '{who}' will take their turns in a fight {how}."
            if who in self.old.book.characters and who not in self.new.book.characters:
                yield "Kept", f"the character '{who}' is gone, but plays on under that id."

    def _moves_changed(self, state: Plain) -> Iterable[Row]:
        fight, rows = state.get("fight") or {}, []
        for foe in fight.get("foes", ()):
            was, is_due = foe.get("move"), f"foe:{foe['id']}" in fight["waiting"]
            if was and is_due and foe["health"] and not foe.get("is_stopped"):
                now, move = self._move(foe, was), f"the coming move '{was}' of '{foe['kind']}'"
                if now is None:
                    rows.append(("Dropped", f"{move} has no clear match; it attacks as usual."))
                elif now.id != was:
                    rows.append(("Followed", f"{move} is now '{now.id}'."))
            for resting in foe.get("cooling", ()) if foe["health"] else ():
                if resting != was and not self._move(foe, resting):
                    move = f"the move '{resting}' of '{foe['kind']}'"
                    rows.append(("Dropped", f"{move} has no clear match; its cooldown is over."))
        return dict.fromkeys(rows)

    def _refitted(self, var: str, value: Value) -> Iterator[Row]:
        stat, now = self.new.book.vars[var], self._fitted(var, value)
        change = f"it was {_written(value)}, and is {_written(now)}."
        if type(now) is not type(value):
            yield "Reset", f"the var '{var}' has a new type; {change}"
        elif now != value and stat.values:
            yield "Reset", f"the var '{var}' has new values; {change}"
        elif now != value:
            yield "Clamped", f"the var '{var}' has new bounds; {change}"

    def _reactions_cut_short(self, state: Plain) -> Iterator[Row]:
        for was, step in state.get("postponed", {}).items():
            if not self._postponed({was: step}):
                yield "Dropped", f"the reaction '{was}' had yet to lead on, and that part is gone."
        heard = self._heard(state)
        for name in self._postponed(state.get("postponed", {})):
            for field, kind in self.new.book.triggers[name].fields.items():
                if f"{name}.{field}" not in heard:
                    lack = f"the reaction '{name}' is under way, and has not kept 'event.{field}'"
                    yield "Reset", f"{lack}; it reads as {_written(kind())}."

    def _fitted(self, var: str, value: Value) -> Value:
        """The nearest value that the var can now hold, or else its first."""
        stat = self.new.book.vars[var]
        fits = type(value) is type(stat.start) and (not stat.values or value in stat.values)
        return stat.held(value if fits else stat.start)

    def _name(self, section: str, name: str) -> str:
        """A name that is gone stays as it is, so that the state is found not to fit."""
        return self.renames[section].get(name, name)

    def _kept(self, section: str, names: Iterable[str]) -> list[str]:
        return [now for was in names if (now := self.renames[section].get(was))]

    def _rekeyed(self, section: str, table: Plain) -> Plain:
        return {now: v for was, v in table.items() if (now := self.renames[section].get(was))}

    def _answer(self, answer: str, state: Plain) -> str:
        choices, step = self.renames["choices"], self.old.steps.get(state.get("asking", ""))
        inner: Iterator[str] = (x.full_id for x in (step.inner if step else ()) if x.id == answer)
        foes = state.get("fight", {}).get("foes", ()) if state.get("phase") == ENCOUNTER else ()
        counters = (f"monsters.{foe['kind']}.{foe.get('move')}.{answer}" for foe in foes)
        inner = chain(inner, (name for name in counters if name in choices))
        if now := choices.get(next(inner, f"{state.get('scene', '')}.{answer}")):
            return now.rpartition(".")[2]
        # The rules' own options name an item after their verb, as in "use key".
        verb, *things = answer.split(" ")
        return choices.get(answer) or " ".join([verb, *(self._name("items", t) for t in things)])

    def _answer_on_the_spot(self, answer: str, asked: Record) -> str:
        """No state says which choices are asked in the middle of a step, but their ids do."""
        ids = {option["id"] for option in asked["options"]} & self.choices_called.keys()
        meant = set()
        for choice in self.choices_called.get(answer, ()):
            owner = choice.full_id.rpartition(".")[0]
            if all(f"{owner}.{each}" in self.old.choices for each in ids):
                meant.add(self._name("choices", choice.full_id).rpartition(".")[2])
        return meant.pop() if len(meant) == 1 else self._answer(answer, {})

    def _scenes(self, table: Plain, *fields: str) -> Plain:
        return table | {key: self._name("scenes", table[key]) for key in fields if key in table}

    def _moved(self, address: str) -> str:
        parts = address.split(".")
        for length in range(len(parts), 1, -1):
            if now := self.addresses.get(".".join(parts[:length])):
                return ".".join([now, *parts[length:]])
        return address

    def _waiting(self, waiting: Plain) -> Plain:
        """A call or an aftermath, which holds the step to go on with."""
        waiting = waiting | {"step": self._moved(waiting["step"])}
        return self._scenes(waiting, "scene", "going", "previous")

    def _postponed(self, postponed: Plain) -> Plain:
        steps = {name: self._moved(x) for name, x in self._rekeyed("triggers", postponed).items()}
        reacts = (name for name in steps if self.new.book.triggers[name].on)
        return {name: steps[name] for name in reacts if steps[name] in self.new.steps}

    def _heard(self, state: Plain) -> Plain:
        """What was kept of each event, where its reaction still reads it."""
        heard = {}
        for place, value in state.get("heard", {}).items():
            was, _, field = place.partition(".")
            now = self.renames["triggers"].get(was)
            if now and self.new.book.triggers[now].fields.get(field) is type(value):
                heard[f"{now}.{field}"] = value
        return heard

    def _guest(self, table: Plain) -> Plain:
        items = table.get("items")
        return table | {"items": self._kept("items", items)} if isinstance(items, list) else table

    def _is_auto(self, who: str, member: Plain) -> bool:
        """A player's own character is as they were, even under a ready-made one's id."""
        now = None if who in self.guests else self.new.book.characters.get(who)
        return now.auto if now else bool(member.get("is_auto"))

    def _move(self, foe: Plain, move: str) -> Move | None:
        return self.new.moves.get(self.renames["moves"].get(f"monsters.{foe['kind']}.{move}", ""))

    def _foe(self, foe: Plain) -> Plain:
        move, cooling = self._move(foe, foe.get("move", "")), {}
        for was, rounds in foe.get("cooling", {}).items():
            if (resting := self._move(foe, was)) and resting.cooldown:
                cooling[resting.id] = min(rounds, resting.cooldown)
        return foe | {
            "kind": self._name("monsters", foe["kind"]),
            "move": move.id if move else "",
            "is_stopped": bool(move and foe.get("is_stopped")),
            "cooling": cooling,
        }

    def _fight(self, fight: Plain) -> Plain:
        # One that was stopped in a move that is now gone still loses its turn.
        stopped = (foe for foe in fight["foes"] if foe.get("is_stopped"))
        spared = {f"foe:{foe['id']}" for foe in stopped if not self._move(foe, foe["move"])}
        return self._scenes(fight, "scene") | {
            "items_before": self._rekeyed("items", fight["items_before"]),
            "foes": [self._foe(foe) for foe in fight["foes"]],
            "waiting": [turn for turn in fight["waiting"] if turn not in spared],
        }

    def _member(self, who: str, member: Plain) -> Plain:
        member = member | {"is_auto": self._is_auto(who, member)}
        sheets = dict(member["sheets"])
        for key, sheet in sheets.items():
            tables = self.new.rules.sheets[key].by_item
            sheets[key] = sheet | {t: self._rekeyed("items", sheet.get(t, {})) for t in tables}
        items, seen = self._rekeyed("items", member["items"]), member["seen"]
        return member | {"items": items, "seen": self._kept("monsters", seen), "sheets": sheets}

    def _state(self, state: Plain) -> Plain:
        values = self._rekeyed("vars", state["vars"])
        adapted = self._scenes(state, "scene", "jump", "ending") | {
            "vars": self.new.vars | {k: self._fitted(k, v) for k, v in values.items()},
            "visits": self._rekeyed("scenes", state["visits"]),
            "chosen": self._rekeyed("choices", state["chosen"]),
            "fired": self._kept("triggers", state["fired"]),
            "clues": self._kept("clues", state["clues"]),
            "cast": {who: self._member(who, member) for who, member in state["cast"].items()},
            "calls": [self._waiting(call) for call in state["calls"]],
            "asking": self._moved(state.get("asking", "")),
            "shown": self._rekeyed("passages", state.get("shown", {})),
            "heard": self._heard(state),
            "postponed": self._postponed(state.get("postponed", {})),
            "previous": self.renames["scenes"].get(state["previous"], ""),
        }
        if "aftermath" in state:
            adapted["aftermath"] = self._waiting(state["aftermath"])
        if fight := state.get("fight"):
            adapted["fight"] = self._fight(fight)
        return adapted


def _written(value: object) -> str:
    return repr(value) if isinstance(value, str) else str(value).lower()
