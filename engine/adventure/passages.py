"""The model of text: passages that depend on a condition, that vary, or that keep their lines."""

from typing import Annotated, Any

from engine.adventure.schema import values
from engine.adventure.schema.forms import Condition, Paragraphs, entries, paragraphs_of, template
from engine.adventure.schema.keys import Content, Form, content, hidden, key
from engine.adventure.schema.reader import Reader
from engine.core.faults import KeyPath
from engine.core.text import listed
from engine.script.expressions import compile_template
from engine.script.scope import ScriptError
from engine.script.templates import Template
from engine.script.vocabulary import Tag

_VARYING = ("sequence", "cycle", "shuffle")
_WORDS = ("text", "lines", *_VARYING)


def _plain(reader: Reader, value: object, path: KeyPath) -> "Passage":
    return Passage(text=paragraphs_of(reader, value, path), path=path)


def _lines(reader: Reader, value: object, path: KeyPath) -> Any:
    written = (values.string(reader, value, path) or "").expandtabs(4)
    kept = "\n".join(line.rstrip(" ") for line in written.split("\n")).strip("\n")
    return template(reader, kept, path)


@content
class Passage(Content):
    """One or more paragraphs of a step's text."""

    when: Condition | None = key("Shown only while this holds.", default=None, spelt="if")
    text: Paragraphs = key("The words. A blank line starts a paragraph.", default=())
    lines: Annotated[Template, Form("lines of text", _lines)] | None = key(
        "Words whose line breaks and indents are kept.", default=None
    )
    sequence: "Text" = key("Each in turn, staying on the last.", default=())
    cycle: "Text" = key("Each in turn, and then round again.", default=())
    shuffle: "Text" = key("All before any repeats, and never twice running.", default=())
    otherwise: "Text" = key("Shown while `if` does not hold.", default=(), spelt="else")
    image: str = key(
        "A picture in the adventure's folder. `text` stands in for it.", default="", prose=False
    )
    tags: tuple[Tag, ...] = key("What a player may choose to veil, such as gore.", default=())
    milder: Paragraphs = key("What a player who veils one of the tags reads instead.", default=())
    hint: bool = key("A tip about the rules, shown apart from the story.", default=False)
    # Those of its sequence, cycle or shuffle.
    variants: "tuple[Passage, ...]" = hidden(default=())

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        def refuse(name: str, message: str, code: str = "invalid") -> None:
            reader.fault((*self.path, name) if name else self.path, message, code, at_key=True)

        given = [name for name in _WORDS if name in written]
        if "image" in written and not (self.text or reader.faulted_within(self.path)):
            message = "a picture needs a 'text', which stands in for it where it cannot be shown"
            refuse("image", message, "missing-key")
        elif not given:
            refuse("", f"a passage needs {listed(map(repr, _WORDS), 'or')}", "missing-key")
        elif given[1:]:
            both = listed(map(repr, given))
            refuse(given[1], f"a passage has {both}; give each one of its own", "conflict")
        elif written[given[0]] == []:
            refuse(given[0], f"'{given[0]}' needs at least one entry")
        if "milder" in written and not written.get("tags"):
            refuse("milder", "'milder' is shown only for veiled 'tags', and this passage has none")
        if "else" in written and "if" not in written:
            refuse("else", "'else' is shown when an 'if' does not hold, and this passage has none")
        self.text = (self.lines,) if self.lines else self.text
        self.variants = self.sequence or self.cycle or self.shuffle
        self._hand_down(reader)

    def _hand_down(self, reader: Reader) -> None:
        """A veil covers whatever the passage turns out to show."""
        if not (self.tags or self.milder or self.hint):
            return
        for inner in (*self.variants, *self.otherwise):
            reader.spend(len(self.tags), self.path)
            inner.tags = tuple(dict.fromkeys(self.tags + inner.tags))
            inner.milder, inner.hint = inner.milder or self.milder, inner.hint or self.hint
            inner._hand_down(reader)


_passages = entries(_plain, lambda: Passage)


def _handout(reader: Reader, value: object, path: KeyPath) -> Any:
    """A lone string whose braces hold no expressions is shown as it stands, as a description is."""
    if isinstance(value, str):
        errors: list[ScriptError] = []
        codes = compile_template(value, reader.scope, errors).codes
        if errors or any(code.errors for code in codes):
            words = Template.verbatim(values.line(reader, value, path) or "")
            return (Passage(text=(words,), path=path),)
    return _passages(reader, value, path)


Text = Annotated[tuple[Passage, ...], Form("text", _passages, like=lambda: (Template, Passage))]
Handout = Annotated[tuple[Passage, ...], Form("text", _handout, like=lambda: (Template, Passage))]
