"""Taking an answer: by number, by arrow keys or by words, with completion and history."""

from collections.abc import Callable, Iterator

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, Dimension, Window
from prompt_toolkit.layout.processors import AfterInput, BeforeInput

from engine.controller.controller import RELOAD
from engine.controller.dialog import Asking
from engine.core.questions import INPUT, Question
from engine.session.answers import PARAGRAPH_BREAK, paragraphs
from engine.ui.terminal.choices import answers_to, question_lines
from engine.ui.terminal.live import Live, Woken, panel, terminal, text_width
from engine.ui.terminal.palette import ACCENT, HARM, QUIET, STRONG
from engine.ui.terminal.render import render
from engine.ui.terminal.styled import Line, clipped, joined, wrapped

# After this many answers the player knows how, and the reminder would be clutter.
_REMINDERS = 3
_TYPING_LINES = 8


class Prompt(Completer):
    def __init__(self, status: Callable[[], list[Line]]) -> None:
        self._status = status
        self._asking = Asking(Question("text", ""))
        self._question = self._asking.asked.record()
        self._refusal = ""
        # Whether the tells are drawn with the question, as they are not in sight above it.
        self.repeats_tells = False
        # The option that Enter would take, and whether the arrow keys chose it.
        self._picked: int | None = None
        self._by_arrows = False
        self._answered = 0
        # What was being typed when the adventure was reloaded.
        self._unfinished: Document | None = None
        self._drawn: tuple[object, list[Line]] = (None, [])
        self._history = InMemoryHistory()
        self._buffer = Buffer(
            completer=self, history=self._history, multiline=False, on_text_changed=self._typed
        )
        around = [BeforeInput([(f"{STRONG} {ACCENT}", "> ")]), AfterInput(self._beside)]
        # A paragraph of the player's own story stays in view while it is typed.
        line = Window(
            BufferControl(self._buffer, around),
            height=Dimension(min=1, max=_TYPING_LINES),
            wrap_lines=True,
            dont_extend_height=True,
        )
        self._live = Live([panel(self._above, may_shrink=True), line, panel(status)], self._keys())

    def pose(self, asking: Asking, refusal: str) -> None:
        self._asking, self._refusal = asking, refusal
        self._question = asking.asked.record()
        self._buffer.reset(self._unfinished)
        self._unfinished = None
        self._typed(self._buffer)
        if asking.usual is not None:
            self._picked, self._by_arrows = asking.usual, True

    def height(self) -> int:
        return len(self._above()) + 1 + len(self._status())

    def read(self) -> str:
        """Raises EOFError if the player leaves. After Resized, read again: nothing is lost."""
        try:
            return self._live.run(self._asking.edited)
        except Woken:
            self._unfinished = self._buffer.document
            return RELOAD

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if self._asking.asked.kind == INPUT and not typed.lstrip(" ").startswith("/"):
            return
        start = typed.lstrip(" /").casefold()
        offered = answers_to(self._question)
        texts = [one["text"] for one in offered]
        found = [w for w in (*self._asking.words, *texts) if w.casefold().startswith(start)]
        found += [text for text in texts if f" {start}" in text.casefold()]
        found = found or [one["id"] for one in offered if one["id"].casefold().startswith(start)]
        for word in dict.fromkeys(found):
            # `rules fear` is offered only once `rules` has been typed.
            if " " in start or " " not in word or word not in self._asking.words:
                yield Completion(word, -len(typed.lstrip(" /")))

    def _above(self) -> list[Line]:
        size = terminal().get_size()
        state = (self._asking, self._refusal, self._picked, size, self.repeats_tells)
        if state != self._drawn[0]:
            width = text_width()
            refusal = wrapped([(HARM, self._refusal)], width) if self._refusal else []
            tells = [*render(self._asking.tells, width), []] if self.repeats_tells else []
            room = size.rows - len(self._status()) - len(refusal) - len(tells) - 2
            question = question_lines(self._question, width, self._picked, room)
            self._drawn = state, tells + question + refusal
        return [[], *self._drawn[1]]

    def _beside(self) -> StyleAndTextTuples:
        """The other completions, or for a newcomer, how to answer."""
        words = ""
        if (state := self._buffer.complete_state) and len(state.completions) > 1:
            words = "   Tab: " + " | ".join(one.text for one in state.completions)
        elif self._question["options"] and not self._buffer.text:
            if self._picked is not None:
                words = "Enter"
            elif self._answered < _REMINDERS:
                how = "your own words" if self._asking.asked.reads else "a few words"
                words = f"a number, {how}, ↓ or help"
        room = text_width() - 2 - len(self._buffer.text)
        line = clipped(wrapped([(QUIET, words)], 10**6)[0], room) if room > 1 else []
        return list(joined([line], terminal().encoding()))

    def _typed(self, buffer: Buffer) -> None:
        self._by_arrows = False
        if buffer.text.strip():
            option = self._asking.option_for(buffer.text)
            ids = [one["id"] for one in answers_to(self._question)]
            self._picked = ids.index(option.id) if option else None
        else:
            self._picked = 0 if len(self._question["options"]) == 1 else None

    def _move(self, step: int) -> None:
        """Down from the line goes into the options, and up from it into the history."""
        buffer, count = self._buffer, len(answers_to(self._question))
        recalling = buffer.working_index < len(self._history.get_strings())
        if step < 0 and not self._by_arrows and self._history.get_strings():
            buffer.history_backward()
        elif step > 0 and recalling and not self._by_arrows:
            buffer.history_forward()
        elif count:
            at = (0 if step > 0 else count - 1) if self._picked is None else self._picked + step
            buffer.text = ""
            self._picked, self._by_arrows = at % count, True

    def _accept(self, event: KeyPressEvent) -> None:
        typed = self._buffer.text
        if typed.strip():
            # A number meant something only at its own question.
            if not typed.strip().isdecimal():
                self._buffer.append_to_history()
        elif self._picked is None:
            return
        elif self._picked < len(self._question["options"]):
            typed = str(self._picked + 1)
        else:
            typed = answers_to(self._question)[self._picked]["id"]
        self._answered += 1
        event.app.exit(result=typed)

    def _paste(self, event: KeyPressEvent) -> None:
        if self._asking.asked.paragraphs:
            self._buffer.insert_text(PARAGRAPH_BREAK.join(paragraphs(event.data)))
        else:
            self._buffer.insert_text(" ".join(event.data.split()))

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        keys.add("up")(lambda _: self._move(-1))
        keys.add("down")(lambda _: self._move(1))
        keys.add("escape", eager=True)(lambda _: self.pose(self._asking, ""))
        keys.add("enter")(self._accept)
        keys.add("<bracketed-paste>")(self._paste)
        return keys
