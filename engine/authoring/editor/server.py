"""The Language Server Protocol: turns its messages into offsets and edits, and back."""

import asyncio
import gc
import logging
import os
from bisect import bisect_right
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from engine import __version__
from engine.authoring.editor import names
from engine.authoring.editor.buffers import Buffer
from engine.authoring.editor.completion import suggestions
from engine.authoring.editor.desk import Desk
from engine.authoring.editor.diagnostics import Underline, fixes, underlines
from engine.authoring.editor.hover import hover
from engine.authoring.editor.index import Index
from engine.authoring.editor.outline import Heading, outline
from engine.authoring.editor.renaming import Edit, renamable, rename
from engine.authoring.editor.scanning import Span
from engine.core.faults import Refused
from engine.core.text import harmless

# A check waits for this much of a pause in the typing.
_PAUSE_SECONDS = 0.05
# Memory is freed after this much of a lull.
_LULL_SECONDS = 0.3
# Not every editor tells of changes on disk, so the files are looked at this often.
_POLL_SECONDS = 1.0
# The protocol's icons, which have the same names for a suggestion and for a heading.
_ICONS = {"scenes": "Module", "choices": "Method", "events": "Event", names.KEYS: "Property"}
_ICONS |= dict.fromkeys(("vars", "derived", "secrets", "names"), "Variable")
_ICONS |= dict.fromkeys(("functions", "verbs"), "Function")
# The answer to a request about a file of an adventure.
Answer = Callable[["Server", Index, Buffer, Any], Any]
_ANSWERS: list[tuple[str, Any, Answer]] = []


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would count a form feed or U+2028 as the end of a line.
        super().__init__("horrorcraft", __version__, lsp.TextDocumentSyncKind.Full)
        self.desk = Desk()
        # As the editor spells them.
        self._uris: dict[Path, str] = {}
        self._published: dict[str, list[lsp.Diagnostic]] = {}
        self._checked: list[Index] = []
        self._is_changed = False
        self._timer: asyncio.TimerHandle | None = None
        for method in (lsp.TEXT_DOCUMENT_DID_OPEN, lsp.TEXT_DOCUMENT_DID_CHANGE):
            self.feature(method)(lambda params: self._changed(params.text_document.uri))
        self.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(lambda x: self._closed(x.text_document.uri))
        self.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(lambda params: self._check_in(0))
        for method, options, answer in _ANSWERS:
            self.feature(method, options)(self._handler(answer))

    def _handler(self, answer: Answer) -> Callable[[Any], Any]:
        def handle(params: Any) -> Any:
            path = _path(params.text_document.uri)
            index = self.desk.index_for(path) if path else None
            if not path or not index:
                return None
            try:
                return answer(self, index, self.desk.buffers.opened[path], params)
            except Refused as refusal:
                raise _Refusal(harmless(str(refusal))) from None

        return handle

    def _changed(self, uri: str) -> None:
        if path := _path(uri):
            self._uris[path] = uri
            self.desk.put(path, self.workspace.get_text_document(uri).source)
            self._check_in(_PAUSE_SECONDS)

    def _closed(self, uri: str) -> None:
        if path := _path(uri):
            self.desk.close(path)
            self._check_in(0)

    def _check_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._check)

    def _check(self) -> None:
        was_changed, self._is_changed = self._is_changed, False
        try:
            indexes = self.desk.indexes()
            if indexes != self._checked:
                self._checked, self._is_changed = indexes, True
                self._publish()
                # Reading the other files now spares the first request the wait.
                for index in indexes:
                    index.words(names.SCENES)
            elif was_changed:
                # Old models would otherwise pile up, and be freed while the author waits.
                gc.collect()
        finally:
            self._check_in(_LULL_SECONDS if self._is_changed else _POLL_SECONDS)

    def _publish(self) -> None:
        # An empty list takes away what was shown before.
        found: dict[str, list[lsp.Diagnostic]] = {}
        for index in self._checked:
            for file in index.draft.files:
                found.setdefault(self.uri(file), [])
            for underline in _underlines(index):
                shown = found[self.uri(underline.file)]
                shown += [x for x in [self.diagnostic(underline)] if x not in shown]
        opened = {self._uris[path] for path in self.desk.buffers.opened}
        for uri in {**self._published, **found}:
            now = found.get(uri, [])
            # An editor moves what it shows as the text is edited, so an open file is always told.
            if now != self._published.get(uri, []) or uri in opened:
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, now))
        self._published = found

    def uri(self, file: Buffer) -> str:
        return self._uris.get(file.path) or file.path.as_uri()

    def offset(self, file: Buffer, position: lsp.Position) -> int:
        start, line = file.line(position.line)
        lengths = range(len(line) + 1)
        return (
            start
            + bisect_right(lengths, position.character, key=lambda n: self._units(line[:n]))
            - 1
        )

    def _units(self, text: str) -> int:
        return len(text) if text.isascii() else self.workspace.position_codec.client_num_units(text)

    def range(self, file: Buffer, span: Span) -> lsp.Range:
        def position(offset: int) -> lsp.Position:
            number = file.line_of(offset)
            start, line = file.line(number)
            return lsp.Position(number, self._units(line[: offset - start]))

        return lsp.Range(*map(position, span))

    def location(self, file: Buffer, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(file), self.range(file, span))

    def diagnostic(self, underline: Underline) -> lsp.Diagnostic:
        file, span, fault = underline
        return lsp.Diagnostic(
            self.range(file, span),
            harmless(fault.message),
            lsp.DiagnosticSeverity[fault.severity.title()],
            code=fault.code,
            source="horrorcraft",
        )

    def edit(self, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
        changes: dict[str, list[lsp.TextEdit]] = {}
        for file, span, text in edits:
            changes.setdefault(self.uri(file), []).append(
                lsp.TextEdit(self.range(file, span), text)
            )
        return lsp.WorkspaceEdit(changes)


class _Refusal(JsonRpcException):
    CODE = lsp.LSPErrorCodes.RequestFailed


def _path(uri: str) -> Path | None:
    """Other schemes are such things as an old version, shown for comparison."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(os.path.normpath(path)) if path and "\0" not in path else None


def _underlines(index: Index) -> Iterable[Underline]:
    draft = index.draft
    return underlines(index, [*draft.errors, *draft.warnings, *draft.failed_tests])


def _answers(method: str, options: Any = None) -> Callable[[Answer], Answer]:
    def enter(answer: Answer) -> Answer:
        _ANSWERS.append((method, options, answer))
        return answer

    return enter


def _name_at(server: Server, index: Index, file: Buffer, params: Any) -> names.Name | None:
    mention = index.at(file, server.offset(file, params.position))
    return index.meaning(mention) if mention else None


@_answers(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[*"'\".({["]))
def _complete(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    return [
        lsp.CompletionItem(
            harmless(each.word),
            kind=lsp.CompletionItemKind[_ICONS.get(each.kind[0], "Constant")],
            detail=harmless(each.detail),
            documentation=each.meaning or None,
            sort_text=f"{at:06}",
            text_edit=lsp.TextEdit(server.range(file, each.span), each.text),
        )
        for at, each in enumerate(suggestions(index, file, server.offset(file, params.position)))
    ]


@_answers(lsp.TEXT_DOCUMENT_DEFINITION)
def _define(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    name = _name_at(server, index, file, params)
    site = index.definition(name) if name else None
    return server.location(site.file, site.mention.span) if site else None


@_answers(lsp.TEXT_DOCUMENT_REFERENCES)
def _refer(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    name = _name_at(server, index, file, params)
    left_out = index.definition(name) if name and not params.context.include_declaration else None
    sites = index.references(name) if name else []
    return [server.location(x.file, x.mention.span) for x in sites if x != left_out]


@_answers(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    mention = index.at(file, server.offset(file, params.position))
    name = renamable(index, mention)
    return mention and lsp.PrepareRenamePlaceholder(server.range(file, mention.span), name[-1])


@_answers(lsp.TEXT_DOCUMENT_RENAME)
def _rename(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    name = renamable(index, index.at(file, server.offset(file, params.position)))
    return server.edit(rename(index, name, params.new_name))


@_answers(lsp.TEXT_DOCUMENT_HOVER)
def _hover(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    if not (found := hover(index, file, server.offset(file, params.position))):
        return None
    span, text = found
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), server.range(file, span))


@_answers(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    def symbol(heading: Heading) -> lsp.DocumentSymbol:
        return lsp.DocumentSymbol(
            harmless(heading.name),
            lsp.SymbolKind[_ICONS.get(heading.kind[0], "Constant")],
            server.range(file, heading.extent),
            server.range(file, heading.span),
            detail=heading.detail,
            children=list(map(symbol, heading.inner)),
        )

    return list(map(symbol, outline(index, file)))


@_answers(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _fix(server: Server, index: Index, file: Buffer, params: Any) -> Any:
    lines = range(params.range.start.line, params.range.end.line + 1)
    return [
        lsp.CodeAction(
            harmless(fix.title),
            lsp.CodeActionKind.QuickFix,
            diagnostics=[server.diagnostic(underline)],
            edit=server.edit([fix.edit]),
        )
        for underline in underlines(index, [*index.draft.errors, *index.draft.failed_tests])
        if underline.file is file and file.line_of(underline.span[0]) in lines
        for fix in fixes(index, underline)
    ]


def serve(incoming: BinaryIO, outgoing: BinaryIO) -> None:
    # A refusal is an answer. pygls would log it as a crash, with a traceback.
    logging.getLogger("pygls.protocol.json_rpc").addFilter(
        lambda record: not (record.exc_info and isinstance(record.exc_info[1], _Refusal))
    )
    Server().start_io(incoming, outgoing)
