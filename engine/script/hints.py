"""What to suggest for a word that the format does not have."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from engine.core.faults import did_you_mean

_ALIKE = 0.75
_LONGEST = 100


def respelt(word: str, known: Iterable[str]) -> str:
    """The end of a message: the word that this is a slip for, or nothing."""
    return did_you_mean(word, slips(word, known))


def slips(word: str, known: Iterable[str]) -> list[str]:
    """The known words that this could be a misspelling of.

    It is stricter than for an author's own ids. `flee` is a little like `leave`, but an author who
    took that hint would lose a character, and would get no fault to say so.
    """
    typed = word.casefold()[:_LONGEST]
    return [name for name in known if _is_slip(typed, name.casefold())]


def _is_slip(typed: str, name: str) -> bool:
    if sorted(typed) == sorted(name) or typed == name[1:]:
        return True
    # Another first letter nearly always makes another word, as with `deal` and `heal`.
    if typed[:1] != name[:1]:
        return False
    shortened = len(typed) > 2 and name.startswith(typed)
    return shortened or SequenceMatcher(None, typed, name).ratio() >= _ALIKE
