"""What can go wrong, in a form that names the place and the cause."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from heapq import nlargest

from attrs import frozen

# The keys and list positions that lead to a value in a TOML document.
KeyPath = tuple[str | int, ...]


@frozen
class Fault:
    message: str
    file: str = ""
    line: int = 0
    column: int = 0
    code: str = "invalid"
    severity: str = "error"

    def __str__(self) -> str:
        message = self.message if self.severity == "error" else f"{self.severity}: {self.message}"
        if self.line:
            return f"{self.file}:{self.line}:{self.column or 1}: {message}"
        return f"{self.file}: {message}" if self.file else message


@frozen
class Problem:
    """A fault whose line is not known yet. Finding lines is slow, and most files have none."""

    path: KeyPath
    message: str
    code: str = "invalid"
    # Point at the key, or else at the value, or at this piece of it.
    at_key: bool = False
    near: str = ""
    severity: str = "error"
    # Another place, whose file and line end the message.
    also: KeyPath = ()


class HorrorcraftError(Exception):
    """The base of every error that is the input's fault, not the engine's."""


class FileFault(HorrorcraftError):
    """A file cannot be used. `faults` has every reason."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class PlayerLeft(Exception):
    """The player quit, or their input ended, in the middle of a dialog."""


class FileInTheWay(FileFault):
    """The file holds something that is replaced only when the user says so."""


class WrongCall(HorrorcraftError):
    """An argument makes no sense, such as a character that the adventure lacks."""


class Refused(HorrorcraftError):
    """An answer or a command was not accepted. Nothing has changed."""


class StoryFault(HorrorcraftError):
    """The adventure went wrong in play, at one of `sites` if that is known."""

    def __init__(self, message: str, code: str = "fault", sites: Iterable[KeyPath] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.sites = list(sites)


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    folded = {name.casefold(): name for name in known}
    word = word.casefold()[:100]
    matcher = SequenceMatcher(b=word)

    def shared_letters(name: str) -> float:
        matcher.set_seq1(name)
        return matcher.quick_ratio() if matcher.real_quick_ratio() >= 0.6 else 0

    # A full comparison is slow, so only the likeliest get one.
    matches = get_close_matches(word, nlargest(200, folded, shared_letters), n=1, cutoff=0.6)
    return folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: a suggestion, or nothing."""
    match = closest(word, known)
    return "" if match is None else f"; did you mean '{match}'?"
