"""Asking the editor's parts directly, which is quicker than through a client."""

from pathlib import Path

from engine.authoring.editor.desk import Desk
from engine.authoring.editor.renaming import edited, renamable, rename

HOUSE = Path(__file__).parent / "house"
MAIN, SCENES = "adventure.toml", "parts/scenes.toml"


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def opened(path, *changes):
    """The index and the buffer, with each piece of text replaced by the next."""
    desk = Desk()
    desk.put(path, changed(path.read_text("utf-8"), *changes))
    return desk.index_for(path), desk.buffers.opened[path]


def cursor(text, marked):
    """Where the ¦ is."""
    return text.index(marked.replace("¦", "")) + marked.index("¦")


def name_at(index, file, marked):
    return renamable(index, index.at(file, cursor(file.text, marked)))


def renamed(index, name, word):
    """The new text of each file, by its name in the adventure."""
    edits = rename(index, name, word)
    return {
        file.path.relative_to(index.draft.main.parent).as_posix(): edited(
            file.text, [edit for edit in edits if edit.file is file]
        )
        for file in index.draft.files
    }
