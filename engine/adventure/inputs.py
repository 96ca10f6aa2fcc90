"""The model of a question that the player answers in their own words."""

import re
import unicodedata
from typing import Annotated, Any

from engine.adventure.schema import values
from engine.adventure.schema.forms import Line
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.meanings import Listed
from engine.adventure.schema.reader import Reader
from engine.core import limits
from engine.core.faults import KeyPath
from engine.core.text import unaccented
from engine.script.vocabulary import Refers

# Letters whose accent is no separate mark, and the quotes that phones put in.
_PLAINER = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'", "‘": "'"})
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,16}")


def gist(answer: str) -> str:
    """The answer without its letter case, accents, spacing, closing punctuation or quotes."""
    folded = unaccented(unicodedata.normalize("NFKD", answer).casefold())
    bare = re.sub(r"\s", "", folded).translate(_PLAINER)
    marks = "".join(c for c in set(bare) if unicodedata.category(c)[0] == "P")
    return bare.rstrip(marks).lstrip("\"'“«„¿¡") or bare


def whole_number(answer: str) -> int | None:
    digits = answer.rstrip(".!? ").replace("−", "-")
    return (
        int(digits)
        if _WHOLE_NUMBER.fullmatch(digits) and abs(int(digits)) <= limits.INTEGER
        else None
    )


def _answer(reader: Reader, value: object, path: KeyPath) -> Any:
    return str(value) if type(value) is int else values.line(reader, value, path)


Answer = Annotated[str, Form("answer", _answer)]


@content
class Input(Content):
    """A question with no options. The player's answer decides which outcome runs."""

    text: Line = key("The question.")
    answers: tuple[Answer, ...] = key(
        "The answers that succeed. Left out, any answer does.", default=(), like=Listed(of="into")
    )
    into: str = key(
        "The var that keeps what was typed.", default="", prose=False, like=Refers("vars", "var")
    )

    def accepts(self, typed: str) -> bool:
        return not self.answers or gist(typed) in map(gist, self.answers)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        scope, into = reader.scope, (*self.path, "into")
        kind, allowed = type(scope.variables.get(self.into)), scope.stats.get(self.into)
        if written.get("answers") == [] or "" in self.answers:
            message = "nothing can match an empty answer; leave 'answers' out to accept any"
            reader.fault((*self.path, "answers"), message)
        if self.into and self.into not in scope.variables:
            hint = scope.did_you_mean(self.into, scope.variables) or "; declare it in [vars]"
            reader.fault(into, f"unknown var '{self.into}'{hint}", "unknown-name")
        elif kind is bool:
            cure = "set it in 'success' instead"
            reader.fault(into, f"'{self.into}' is true or false, not words; {cure}", "type")
        gists = set(map(gist, allowed or ()))
        reader.spend(len(gists), self.path)
        for answer in self.answers:
            is_no_value = gists and gist(answer) not in gists
            if is_no_value or (kind is int and str(whole_number(answer)) != answer):
                message = f"'{self.into}' cannot hold '{answer}', so nobody could give that answer"
                reader.fault((*self.path, "answers"), message, "type", near=answer)
