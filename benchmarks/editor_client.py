"""Plays the part of an editor, with pygls' own client, for the benchmark and the tests."""

import asyncio
import re
import sys
from collections.abc import Awaitable
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

_PATIENCE = 60
_LINE_BREAK = re.compile(r"\r\n?|\n")


class Editor:
    def __init__(self, encoding: str = "utf-16") -> None:
        self.texts: dict[Path, str] = {}
        self.diagnostics: dict[str, list[lsp.Diagnostic]] = {}
        self.complaints: list[str] = []
        self._codec = "utf-8" if encoding == "utf-8" else f"{encoding}-le"
        self._loop, self._version = asyncio.new_event_loop(), 0
        self._told: set[str] = set()
        self._client = client = LanguageClient("editor", "1")

        @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def show(params: lsp.PublishDiagnosticsParams) -> None:
            self.diagnostics[params.uri] = list(params.diagnostics)
            self._told.add(params.uri)

        @client.feature(lsp.WINDOW_SHOW_MESSAGE)
        def complain(params: lsp.ShowMessageParams) -> None:
            self.complaints.append(params.message)

        self._wait(client.start_io(sys.executable, "-m", "engine", "lsp"))
        general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        renaming = lsp.RenameClientCapabilities(prepare_support=True)
        able = lsp.ClientCapabilities(
            general=general, text_document=lsp.TextDocumentClientCapabilities(rename=renaming)
        )
        self._request(lsp.INITIALIZE, lsp.InitializeParams(able))
        client.initialized(lsp.InitializedParams())

    def _wait(self, work: Awaitable[Any]) -> Any:
        return self._loop.run_until_complete(asyncio.wait_for(work, _PATIENCE))

    def _request(self, method: str, params: object) -> Any:
        async def request() -> Any:
            return await self._client.protocol.send_request_async(method, params)

        return self._wait(request())

    def _notify(self, method: str, params: object) -> None:
        self._client.protocol.notify(method, params)

    def quit(self) -> str:
        """Gives what the server wrote to its log."""
        process = self._client._server
        assert process and process.stderr
        self._request(lsp.SHUTDOWN, None)
        self._notify(lsp.EXIT, None)
        log: bytes = self._wait(process.stderr.read())
        self._wait(self._client.stop())  # type: ignore[no-untyped-call]
        self._loop.close()
        return log.decode()

    def type(self, path: Path, text: str) -> None:
        """Opens the file, if need be, and gives it this text without saving it."""
        uri, self._version = path.as_uri(), self._version + 1
        self._told.discard(uri)
        if path in self.texts:
            which = lsp.VersionedTextDocumentIdentifier(self._version, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self._notify(
                lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.DidChangeTextDocumentParams(which, [change])
            )
        else:
            item = lsp.TextDocumentItem(uri, "toml", self._version, text)
            self._notify(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))
        self.texts[path] = text

    def close(self, path: Path) -> None:
        del self.texts[path]
        self._told.discard(path.as_uri())
        self._notify(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(_document(path)))

    def told(self, path: Path) -> list[lsp.Diagnostic]:
        """Waits for the file's next diagnostics."""

        async def arrival() -> None:
            while path.as_uri() not in self._told:
                await asyncio.sleep(0.002)

        self._wait(arrival())
        self._told.discard(path.as_uri())
        return self.diagnostics[path.as_uri()]

    def ask(self, what: str, path: Path, offset: int | None = None, **more: Any) -> Any:
        """`what` is such as "hover". `more` are the request's other parameters."""
        method = f"textDocument/{what}"
        if offset is not None:
            more["position"] = self.position(self.texts[path], offset)
        kind: Any = lsp.METHOD_TO_TYPES[method][2]
        return self._request(method, kind(text_document=_document(path), **more))

    def position(self, text: str, offset: int) -> lsp.Position:
        *lines, last = _LINE_BREAK.split(text[:offset])
        return lsp.Position(len(lines), len(last.encode(self._codec)) // self._unit)

    def span(self, text: str, where: lsp.Range) -> tuple[int, int]:
        starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]

        def offset(position: lsp.Position) -> int:
            start = starts[position.line]
            before = text[start:].encode(self._codec)[: position.character * self._unit]
            return start + len(before.decode(self._codec))

        return offset(where.start), offset(where.end)

    @property
    def _unit(self) -> int:
        return len("a".encode(self._codec))


def _document(path: Path) -> lsp.TextDocumentIdentifier:
    return lsp.TextDocumentIdentifier(path.as_uri())
