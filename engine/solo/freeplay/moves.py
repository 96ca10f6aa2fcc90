"""What the moves share: asking for what a line left out, reading it, and the rules' terms."""

import re
from collections.abc import Callable, Mapping, Sequence

from engine.adventure.rulebook import Rulebook
from engine.core.faults import WrongCall, did_you_mean
from engine.core.questions import FREE, over_length
from engine.core.text import listed, slug
from engine.kit import Member, Option, Play, Question, Refused, SystemTerms, WoundTerms
from engine.script.statements import compile_statement

MOST = 100
_BACK = Option("back", "Never mind")
_NAME_LENGTH = 200


class Abandoned(Exception):
    """The player has backed out of a move."""


def choose(
    play: Play,
    text: str,
    options: Sequence[Option],
    reads: Callable[[str], Option] | None = None,
) -> Option:
    picked = play.choose(Question(FREE, text, options, commands=[_BACK], reads=reads))
    if picked is _BACK:
        raise Abandoned
    return picked


def choose_or_type(play: Play, text: str, options: Sequence[Option]) -> str:
    """An option's id, or the player's own words."""
    return choose(play, text, options, lambda line: named(options, line) or own_words(line)).id


def named(options: Sequence[Option], line: str) -> Option | None:
    """The option whose whole text this is, as completion leaves it."""
    return next((one for one in options if one.text.casefold() == line.casefold()), None)


def own_words(line: str) -> Option:
    if line.removesuffix(".").isdecimal():
        raise Refused(f"There is no option {line[:20]}.")
    return Option(line, line)


def write(play: Play, text: str, paragraphs: bool = False) -> str:
    line = play.write(Question(FREE, text, paragraphs=paragraphs))
    if line == _BACK.id:
        raise Abandoned
    return line


def one_of(play: Play, text: str, among: Sequence[Member]) -> Member:
    """With only one, nothing is asked."""
    options = [Option(member.id, member.name) for member in among]
    return among[options.index(choose(play, text, options))] if len(among) > 1 else among[0]


def whom(play: Play, text: str) -> list[Member]:
    """One able character, or all of them."""
    able, everyone = play.state.able, Option("all", "Everyone")
    options = [*(Option(member.id, member.name) for member in able), everyone]
    picked = choose(play, text, options) if len(able) > 1 else everyone
    return able if picked is everyone else [play.state.cast[picked.id]]


def short(name: str) -> str:
    if complaint := over_length(name, _NAME_LENGTH):
        raise Refused(complaint)
    return name


def number(word: str, low: int = 1, high: int = MOST) -> int:
    if not re.fullmatch(r"[+-]?\d{1,9}", word) or not low <= int(word) <= high:
        raise Refused(f"'{word[:40]}' is not a whole number from {low} to {high}.")
    return int(word)


def how_many(line: str) -> tuple[int, str]:
    """The number that starts a line such as "2 goblins", or else 1, and the rest."""
    first, _, rest = line.partition(" ")
    return (number(first), rest) if first.isdecimal() and rest else (1, line)


def matches(wanted: str, names: Mapping[str, str]) -> list[str]:
    """The keys that the words mean: by the key, by the whole name, or by some of its words."""
    words = slug(wanted)
    if wanted in names or not words:
        return [wanted] if wanted in names else []
    whole = [key for key, name in names.items() if words in (slug(key), slug(name))]
    parts = {key: {*slug(f"{key} {name}").split("-")} for key, name in names.items()}
    return whole or [key for key in names if {*words.split("-")} <= parts[key]]


def find(wanted: str, names: Mapping[str, str], noun: str) -> str:
    found = matches(wanted, names)
    if len(found) > 1:
        raise Refused(f"That could be {listed((names[key] for key in found[:8]), 'or')}.")
    if not found:
        hint = did_you_mean(wanted, names.values()) or "."
        raise Refused(f"There is no {noun} '{wanted[:60]}'{hint}")
    return found[0]


def system_for(rules: Rulebook) -> SystemTerms:
    system = rules.modules[1]
    if not isinstance(system.freeplay, SystemTerms):
        raise WrongCall(f"the rules '{system.name}' have no terms for free play")
    return system.freeplay


def system_of(play: Play) -> SystemTerms:
    return system_for(play.adventure.rules)


def wounds_of(play: Play) -> WoundTerms:
    terms = (module.freeplay for module in play.adventure.rules.modules)
    return next((one for one in terms if isinstance(one, WoundTerms)), WoundTerms())


def do(play: Play, statement: str, members: Sequence[Member]) -> None:
    """Run one of the rules' own verbs for each. A player's text never goes into a statement."""
    code = compile_statement(statement, play.adventure.reader.scope)
    if code.errors:
        raise Refused(f"These rules' terms for free play are at fault: {statement} cannot run.")
    for member in members:
        play.state.actor = member.id
        code.run(play)
