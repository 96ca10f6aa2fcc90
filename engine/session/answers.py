"""Answers as a program gives them, by number or id, and why one is refused."""

import re
from collections.abc import Iterable

from engine.core import limits
from engine.core.faults import Refused, closest
from engine.core.questions import INPUT, Lock, Option, Question
from engine.core.text import composed, one_line, unaccented

PARAGRAPH_BREAK = "\n\n"
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_SENTENCE_AND_LINE_END = re.compile(r"(?<=[.!?…。\"'”’»])[^\S\n]*\n")


def paragraphs(passage: str) -> list[str]:
    """Blank lines part them. In a passage with none, so does a line that ends a sentence."""
    passage = re.sub("\r\n?|\u2028", "\n", passage).replace("\u2029", PARAGRAPH_BREAK).strip()
    parting = _BLANK_LINE if _BLANK_LINE.search(passage) else _SENTENCE_AND_LINE_END
    return [line for part in parting.split(passage) if (line := one_line(part).strip())]


def tidied(typed: str, keep_paragraphs: bool = False) -> str:
    if len(typed) > limits.ANSWER_LENGTH:
        raise Refused(f"An answer is limited to {limits.ANSWER_LENGTH:,} characters.")
    kept = PARAGRAPH_BREAK.join(paragraphs(typed)) if keep_paragraphs else one_line(typed)
    return composed(kept).strip("\ufeff").strip()


def vet_free_text(question: Question, typed: str) -> None:
    if problem := question.vet and question.vet(typed):
        raise Refused(problem)
    if not typed:
        raise Refused("Type an answer.")


def slash(asked: Question | None) -> str:
    """What must come before a command at this question."""
    return "/" if asked and asked.kind == INPUT else ""


def is_prose(typed: str) -> bool:
    """Where a line may be either, "Help me" is the player's own words and "help me" a command."""
    word, _, rest = typed.partition(" ")
    return bool(rest) and word.istitle()


def named_option(question: Question, answer: str) -> Option | None:
    """By number, then by id, and then by id in another letter case."""
    number = answer.removesuffix(".")
    if number.isdecimal() and len(number) < 9 and 1 <= int(number) <= len(question.options):
        return question.options[int(number) - 1]
    options = [*question.options, *question.commands]
    exact = [option for option in options if option.id == answer]
    found = exact or [option for option in options if option.id.casefold() == answer.casefold()]
    return found[0] if len(found) == 1 else None


def named_lock(question: Question, answer: str) -> Lock | None:
    return next((x for x in question.locked if x.id.casefold() == answer.casefold()), None)


def _words(text: str) -> set[str]:
    """Without their accents, which many keyboards lack."""
    return set(re.findall(r"\w+", composed(unaccented(text)).casefold()))


def options_with_words(question: Question, answer: str) -> list[Option]:
    """The options whose text has every word of the answer, whole."""
    words = _words(answer)
    if not words or all(word.isdecimal() for word in words):
        return []
    same = [option for option in question.options if _words(option.text) == words]
    return same or [option for option in question.options if words <= _words(option.text)]


def refusal(question: Question, answer: str, commands: Iterable[str] = ()) -> Refused:
    """Why the answer is no option, with a guess at what was meant."""
    options = list(question.options)
    numbers = f"a number from 1 to {len(options)}" if len(options) > 1 else "1"
    if not answer or answer.isdecimal():
        lacking = f"There is no option {answer}. " if answer else ""
        return Refused(f"{lacking}Type {numbers}.")
    words, worded = _words(answer), options_with_words(question, answer)
    alike = (lock for lock in question.locked if words and words <= _words(lock.text))
    if lock := named_lock(question, answer) or (None if worded else next(alike, None)):
        return Refused(f"'{lock.text}' is locked{f': {lock.reason}' if lock.reason else '.'}")
    spellings = {word: f"'{word}'" for word in (*commands, *(c.id for c in question.commands))}
    for number, option in enumerate(options, 1):
        # An id may give away where its option leads, so only a slip in typing one shows it.
        spellings[option.id] = f"'{option.id}' ({number}: {option.text})"
        spellings[option.text] = f"option {number} ({option.text})"
    near = worded[0].text if worded else closest(answer, spellings) or _by_one_word(answer, options)
    shown = answer if len(answer) <= 60 else f"{answer[:57]}..."
    hint = f"Did you mean {spellings[near]}?" if near else f"Type {numbers}, or 'help'."
    return Refused(f"'{shown}' is not an option. {hint}")


def _by_one_word(answer: str, options: list[Option]) -> str | None:
    owners = {
        word: o.text for o in reversed(options) for word in sorted(_words(o.text)) if len(word) > 3
    }
    word = closest(answer, owners)
    return owners[word] if word else None
