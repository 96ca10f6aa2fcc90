"""The tables of a Markdown note, with the nested rolls of Obsidian's Dice Roller."""

import re
from collections import Counter
from functools import partial
from pathlib import PurePath
from urllib.parse import unquote

from attrs import define

from engine.core.dice.notation import BadDice, Dice
from engine.core.text import composed, slug
from engine.solo.tables.dice import obsidian_dice
from engine.solo.tables.grid import Grid, GridReader
from engine.solo.tables.markdown import ROLL, Block, named_blocks
from engine.solo.tables.markup import cell_of, unlinked
from engine.solo.tables.model import Cell, RandomTable, Reference, TableFile, Unrollable
from engine.solo.tables.vault import Vault

_LINK = r"\[\[([^\[\]#^]*+)(?:#?\^|#)([^\[\]|]++)[^\[\]]*+\]\]"
_TARGET = re.compile(rf"([^\[\]]{{0,30}}){_LINK}(.*)")
_MARKDOWN_LINK = re.compile(r"\[[^\[\]]*+\]\(<?((?:[^()<>\[]|\([^()\[]*+\))*+)>?\)")
# These change only how Obsidian shows a roll.
_FLAG = re.compile(r"(?:no)?(?:dice|form|render|paren)|avg|none|text\(.*|")


@define
class _Note:
    name: str
    blocks: list[Block]
    # Each block by the slug of its id, and of its heading.
    ids: dict[str, Block]
    # What it calls itself in its links, which is not its file's name after a renaming.
    alias: str


def _stem(link: str) -> str:
    return slug(link.rpartition("/")[2].removesuffix(".md"))


def _as_wikilinks(text: str) -> str:
    return _MARKDOWN_LINK.sub(lambda link: f"[[{composed(unquote(link[1]))}]]", text)


class NoteReader:
    """Of another note, only the tables that are rolled on are read."""

    def __init__(self, vault: Vault, file: TableFile) -> None:
        self._vault = vault
        self._file = file
        self._notes: dict[str, _Note] = {}
        self._waiting: list[tuple[_Note, Block]] = []
        self._reached: set[str] = set()

    def tables(self, text: str) -> list[RandomTable]:
        home = self._open(self._vault.home, self._file.stem, text)
        self._waiting += ((home, block) for block in home.blocks)
        tables = []
        # The list grows as rolls on other notes are met.
        for note, block in self._waiting:
            table = RandomTable(self._id(note, block), block.line)
            table.borrowed_from = "" if note is home else self._vault.shown(note.name)
            reader = GridReader(table, self._file, partial(self._cell, note))
            tables.append(reader.read(Grid(block.header, block.lines)))
        return tables

    def _open(self, name: str, stem: str, text: str) -> _Note:
        blocks = named_blocks(stem, text, self._file)
        ids = {slug(block.heading): block for block in reversed(blocks) if block.heading}
        ids |= {slug(block.id): block for block in reversed(blocks)}
        links = re.findall(_LINK, _as_wikilinks(text))
        names = Counter(_stem(link) for link, id in links if slug(id) in ids)
        alias = stem if stem in names or not names else names.most_common(1)[0][0]
        self._notes[name] = _Note(name, blocks, ids, alias)
        return self._notes[name]

    def _id(self, note: _Note, block: Block) -> str:
        return block.id if note.name == self._vault.home else f"{note.name}#^{block.id}"

    def _linked(self, link: str, origin: _Note) -> _Note | None:
        name = self._vault.find(link, origin.name) if link.strip() else origin.name
        if name is None:
            return origin if _stem(link) == origin.alias else None
        if name not in self._notes:
            self._open(name, slug(PurePath(name).stem) or "table", self._vault.text(name))
        return self._notes[name]

    def _cell(self, note: _Note, text: str) -> Cell:
        parts = ROLL.split(text)
        self._file.count(len(parts) // 2)
        return cell_of(parts[::2], [self._roll(note, part.strip()) for part in parts[1::2]])

    def _roll(self, note: _Note, written: str) -> Dice | Reference | Unrollable:
        written = _as_wikilinks(written.replace("\\|", "|"))
        target = _TARGET.fullmatch(written)
        shown = unlinked(written).partition("|")[0].strip() or "dice"
        if target is None and re.search(r"\[\[|#", written):
            return Reference("", shown)
        try:
            if target is None:
                return obsidian_dice(shown)
            # Dice Roller writes three rolls as 3[[...]] or 3d[[...]].
            times = obsidian_dice(target[1].strip().removesuffix("d") or "1")
        except BadDice:
            return Unrollable(shown)
        shown = unlinked(written[target.end(1) :]).partition("|")[0]
        linked = self._linked(target[2], note)
        if not linked or not (block := linked.ids.get(slug(target[3]))):
            return Reference("", shown)
        id = self._id(linked, block)
        if linked.name != self._vault.home and id not in self._reached:
            self._reached.add(id)
            self._waiting.append((linked, block))
        options = (option.strip() for option in target[4].lower().split("|"))
        column = next((option for option in options if not _FLAG.fullmatch(option)), "")
        return Reference(id, shown, times if times.handfuls else times.constant, column)
