"""Showing text."""

from collections.abc import Iterator

from engine.adventure.passages import Passage
from engine.core import limits
from engine.core.dice.chance import Stream
from engine.core.events import Narration
from engine.core.plain_data import to_plain
from engine.script.templates import too_long
from engine.story.contract.events import ClueDiscovered
from engine.story.play import Play

Text = tuple[Passage, ...]


def narrate(play: Play, text: Text, again: bool = False) -> None:
    """Text that nobody reads is still rendered, since a playtest must meet its faults.

    Shown `again`, as by `look`, a passage that varies reads as it last did, and does not move on.
    """
    is_read = play.heard(Narration)
    for passage in text:
        if passage.when is not None and not passage.when.run(play):
            if passage.otherwise:
                narrate(play, passage.otherwise, again)
        elif passage.variants:
            narrate(play, _variant(play, passage, again), again)
        elif is_read or passage.milder:
            for paragraph in _paragraphs(play, passage):
                play.emit(paragraph)
        else:
            for each in passage.text:
                play.steps += 1
                if not each.fixed:
                    each.render(play)


def read(play: Play, text: Text, again: bool = False) -> list[Narration]:
    """The paragraphs that `narrate` would show."""
    paragraphs: list[Narration] = []
    watcher, play.watcher = play.watcher, paragraphs.append  # type: ignore[assignment]
    try:
        narrate(play, text, again)
    finally:
        play.watcher = watcher
    return paragraphs


def is_plain(text: list[Narration]) -> bool:
    """Whether it is one paragraph, with nothing to it but its words."""
    return len(text) == 1 and to_plain(text[0]) == to_plain(Narration(text[0].text))


def tell_clue(play: Play, name: str) -> None:
    """One plain paragraph is part of the event. A handout follows it, before anything reacts."""
    clue = play.adventure.book.clues[name]
    handout, plain = read(play, clue.description), ""
    if is_plain(handout):
        plain = handout.pop().text
    found = ClueDiscovered(name, clue.name, plain)
    if watch := play.watcher:
        for each in (found, *handout):
            watch(each)
    play.dispatch(found)


def _paragraphs(play: Play, passage: Passage) -> Iterator[Narration]:
    # The milder version and the picture stand for the whole passage, so one paragraph has them.
    milder, image = _milder(play, passage), passage.image
    hint, lines = passage.hint or None, True if passage.lines else None
    for paragraph in passage.text:
        play.steps += 1
        if words := paragraph.render(play):
            spans = paragraph.spans(play) if paragraph.styles else ()
            yield Narration(words, spans, passage.tags, milder, hint, lines, image)
            milder = image = ""


def _milder(play: Play, passage: Passage) -> str:
    whole = ""
    for paragraph in passage.milder:
        whole += f"\n\n{paragraph.render(play)}"
        if len(whole) > limits.STRING_LENGTH:
            raise too_long()
    return whole[2:]


def _variant(play: Play, passage: Passage, again: bool) -> Text:
    name, state, count = play.adventure.varying.get(passage, ""), play.state, len(passage.variants)
    times = state.shown.get(name, 0)
    if again:
        times = max(times - 1, 0)
    elif name:
        state.shown[name] = times + 1
    if passage.shuffle:
        play.steps += count // 10
        at = _dealt(Stream.of(state.wording.key, name).key, count, times // count)[times % count]
    else:
        at = times % count if passage.cycle else min(times, count - 1)
    return (passage.variants[at],)


def _dealt(key: int, count: int, deal: int) -> list[int]:
    """The order of one deal of a shuffle. It is worked out afresh, so that it shifts no dice."""

    def shuffled(number: int) -> list[int]:
        chance = Stream.of(key, "deal", number)
        return sorted(range(count), key=lambda _: chance.below(2**62))

    # Two can only take turns.
    order = shuffled(deal if count > 2 else 0)
    if count > 2 and deal and order[0] == shuffled(deal - 1)[-1]:
        order[:2] = order[1], order[0]
    return order
