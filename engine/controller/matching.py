"""What a person means by a few words. Programs must be exact, and do not come this way."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from engine.core.faults import Refused
from engine.core.questions import Option, Question
from engine.core.text import listed
from engine.session.answers import named_lock, named_option, options_with_words, refusal


def meant(asked: Question, typed: str, commands: Iterable[str] = ()) -> Option:
    """The option with this number or id, or the only one with these words. Raises Refused."""
    if option := named_option(asked, typed):
        return option
    # A locked choice's id may be a word of another's label, and must not take that one.
    if named_lock(asked, typed):
        raise refusal(asked, typed)
    found = worded(asked, typed)
    if len(found) > 1:
        numbers = listed((str(asked.options.index(option) + 1) for option in found), "or")
        raise Refused(f"That could be {numbers}. Type the number.")
    found = found or worded(Question(asked.kind, "", asked.commands), typed)
    if len(found) != 1:
        raise refusal(asked, typed, commands)
    return found[0]


def slashed_option(asked: Question, typed: str, by_words: bool) -> Option | None:
    """What the rules offer under this name, which starts with a slash. It is never a choice."""
    found = [option for option in asked.options if option.id == typed.lower()]
    found += [c for c in asked.commands if c.id.removeprefix("/").lower() == typed[1:].lower()]
    if not found and by_words:
        found = worded(Question(asked.kind, "", asked.commands), typed[1:])
    return found[0] if len(found) == 1 else None


def worded(asked: Question, typed: str) -> list[Option]:
    """Only whole words count, so that a slip of the finger never takes an option."""
    found = options_with_words(asked, typed)
    if found or not typed or east_asian_width(typed[0]) != "W":
        return found
    # Chinese and Japanese put no spaces between words.
    return [o for o in asked.options if all(word in o.text for word in typed.split())]
