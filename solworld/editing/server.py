"""The language server: turns the protocol's messages into questions for the workspace."""

import asyncio
import sys
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from solworld import __version__
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.source import Source, Span
from solworld.editing.buffers import Buffer
from solworld.editing.completion import Offer, offers_for
from solworld.editing.meanings import Meaning, meaning_at
from solworld.editing.unfinished import gap_at
from solworld.editing.workspace import Workspace

# Keys come faster than a large world is checked, so a check waits for a pause.
_PAUSE_SECONDS = 0.15
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_ITEM_KINDS = {
    "property": lsp.CompletionItemKind.Property,
    "variable": lsp.CompletionItemKind.Variable,
    "kind": lsp.CompletionItemKind.Class,
    "object": lsp.CompletionItemKind.EnumMember,
    "action": lsp.CompletionItemKind.Event,
    "keyword": lsp.CompletionItemKind.Keyword,
    "file": lsp.CompletionItemKind.File,
}


class SolServer(LanguageServer):
    def __init__(self) -> None:
        super().__init__("solworld", __version__, lsp.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._files = Workspace()
        self._uris: dict[str, str] = {}  # of the open files, as the editor spells them
        self._marked: set[str] = set()
        self._next_check: asyncio.TimerHandle | None = None

    def take_text(self, uri: str) -> None:
        text = self.workspace.get_text_document(uri).source
        self._uris[_name(uri)] = uri
        self._files.put(self._new_buffer(_name(uri), text))
        self.check_soon()

    def drop_text(self, uri: str) -> None:
        self._files.close(_name(uri))
        self._uris.pop(_name(uri), None)
        self.check_soon()

    def check_soon(self) -> None:
        self._files.forget_checks()
        if self._next_check:
            self._next_check.cancel()
        self._next_check = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._publish)

    def shut_down(self) -> None:
        """pygls drops all later messages, but a check that is waiting would still be sent."""
        self.was_shut_down = True
        if self._next_check:
            self._next_check.cancel()

    def hover(self, asked: lsp.HoverParams) -> lsp.Hover | None:
        if not (meaning := self._meaning(asked.text_document.uri, asked.position)):
            return None
        formats = self._formats("hover.content_format")
        text = _content(formats, meaning.notes, meaning.signature)
        return lsp.Hover(text, self._range(meaning.span))

    def definition(self, asked: lsp.DefinitionParams) -> list[lsp.Location] | None:
        meaning = self._meaning(asked.text_document.uri, asked.position)
        spans = meaning.declarations if meaning else ()
        return [lsp.Location(self._uri(span.source), self._range(span)) for span in spans] or None

    def complete(self, asked: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        if not (buffer := self._files.buffer(_name(asked.text_document.uri))):
            return []
        source, offset = buffer.source, buffer.offset(asked.position.line, asked.position.character)
        try:
            if not (gap := gap_at(source, offset)):
                return []
        except InputError:  # the file is past a limit
            return []
        # Editors close a quote as it is typed, and an offered text brings its own.
        is_closed = gap.word.text.startswith('"') and source.text.startswith('"', offset)
        replaced = self._range(Span(source, gap.word.start, offset + is_closed))
        offers = offers_for(gap, self._files.survey_with)
        formats = self._formats("completion.completion_item.documentation_format")
        return [_item(offer, rank, replaced, formats) for rank, offer in enumerate(offers)]

    def _formats(self, capability: str) -> Sequence[str]:
        """Those that the editor takes, the one that it likes best first."""
        try:
            return attrgetter(capability)(self.client_capabilities.text_document) or ()
        except AttributeError:  # it has left out some part on the way
            return ()

    def _meaning(self, uri: str, position: lsp.Position) -> Meaning | None:
        if not (buffer := self._files.buffer(_name(uri))):
            return None
        offset = buffer.offset(position.line, position.character)
        return meaning_at(self._files.survey(buffer.source), buffer.source.name, offset)

    def _publish(self) -> None:
        """Every open file gets an answer, and a file whose errors have gone gets an empty one."""
        found: dict[str, list[lsp.Diagnostic]] = {
            uri: [] for uri in [*self._uris.values(), *self._marked]
        }
        for diagnostic in self._files.diagnostics():
            if diagnostic.span:
                listed = found.setdefault(self._uri(diagnostic.span.source), [])
                if (converted := self._diagnostic(diagnostic, diagnostic.span)) not in listed:
                    listed.append(converted)
        self._marked = {uri for uri, listed in found.items() if listed}
        for uri, listed in found.items():
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(uri, listed, version)
            )

    def _diagnostic(self, diagnostic: Diagnostic, span: Span) -> lsp.Diagnostic:
        message = diagnostic.message + (f"\nhint: {diagnostic.hint}" if diagnostic.hint else "")
        severity = _SEVERITIES[diagnostic.severity]
        return lsp.Diagnostic(self._range(span), message, severity, source="solworld")

    def _uri(self, source: Source) -> str:
        return self._uris.get(source.name) or Path(source.name).resolve().as_uri()

    def _range(self, span: Span) -> lsp.Range:
        source = span.source
        buffer = self._files.buffer(source.name) or self._new_buffer(source.name, source.text)
        start, end = (lsp.Position(*buffer.position(at)) for at in (span.start, span.end))
        return lsp.Range(start, end)

    def _new_buffer(self, name: str, text: str) -> Buffer:
        encoding = self.workspace.position_encoding or lsp.PositionEncodingKind.Utf16
        return Buffer(name, text, lsp.PositionEncodingKind(encoding).value)


def serve() -> bool:
    """Talks on standard input and output. Says whether the editor took its leave properly."""
    server = SolServer()

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        server.take_text(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        server.take_text(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        server.drop_text(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: lsp.DidSaveTextDocumentParams) -> None:
        server.check_soon()

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
        server.check_soon()

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        return server.hover(params)

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    def definition(params: lsp.DefinitionParams) -> list[lsp.Location] | None:
        return server.definition(params)

    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions([" ", "(", '"']))
    def completion(params: lsp.CompletionParams) -> lsp.CompletionList:
        return lsp.CompletionList(False, server.complete(params))

    @server.feature(lsp.SHUTDOWN)
    def shut_down(params: None) -> None:
        server.shut_down()

    # pygls closes the stream that it writes to, and the command still has to flush its own.
    with open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        server.start_io(stdout=replies)
    return server.was_shut_down


def _name(uri: str) -> str:
    """A file's path. A buffer that was never saved goes by its URI."""
    return (to_fs_path(uri) if uri.startswith("file:") else None) or uri


def _content(formats: Sequence[str], notes: Sequence[str], code: str = "") -> lsp.MarkupContent:
    if formats and formats[0] == lsp.MarkupKind.Markdown:
        kind, paragraphs = lsp.MarkupKind.Markdown, [code and f"```sol\n{code}\n```", *notes]
    else:
        kind, paragraphs = lsp.MarkupKind.PlainText, [code, *(n.replace("`", "") for n in notes)]
    return lsp.MarkupContent(kind, "\n\n".join(filter(None, paragraphs)))


def _item(
    offer: Offer, rank: int, replaced: lsp.Range, formats: Sequence[str]
) -> lsp.CompletionItem:
    return lsp.CompletionItem(
        offer.text,
        kind=_ITEM_KINDS[offer.sort],
        detail=offer.detail or None,
        documentation=_content(formats, offer.notes) if offer.notes else None,
        sort_text=f"{rank:05}",
        text_edit=lsp.TextEdit(replaced, offer.text),
    )
