"""Parses a world and the files that it includes, and puts them in their order."""

from collections.abc import Callable, Mapping
from pathlib import Path

from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.finding import Inclusion, find_included, identity
from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_FILES, MAX_INCLUDE_DEPTH
from solworld.dsl.source import Source
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import ParsedFile, parse_file


class Gatherer:
    """Reads the disk only for an `include` that `known` does not answer."""

    def __init__(
        self, known: tuple[Inclusion, ...], read: Callable[[Path], Source] = read_source
    ) -> None:
        self._read_source = read
        self._known = {(found.includer, found.text): found.source for found in known}
        self._read: dict[str, Source] = {}

    @property
    def inclusions(self) -> tuple[Inclusion, ...]:
        return tuple(Inclusion(*key, source) for key, source in self._known.items())

    def gather(self, main: Source) -> list[ParsedFile]:
        """Each file before all that it includes, otherwise as first mentioned."""
        self._read = {identity(main.name): main}
        files: dict[Source, ParsedFile] = {}
        includers: dict[Source, set[Source]] = {main: set()}
        self._visit([main], files, includers)
        return [files[source] for source in _in_order(includers)]

    def _visit(
        self,
        chain: list[Source],
        files: dict[Source, ParsedFile],
        includers: dict[Source, set[Source]],
    ) -> None:
        file = files[chain[-1]] = parse_file(chain[-1])
        for sentence in file.sentences:
            if not isinstance(sentence, nodes.Include):
                continue
            try:
                source = self._find(sentence.path)
                _require_room(sentence.path, source, chain, files)
            except InputError as error:
                file.errors += [_placed(found, sentence) for found in error.diagnostics]
                file.can_be_checked = False
                continue
            includers.setdefault(source, set()).add(file.source)
            if source not in files:
                self._visit([*chain, source], files, includers)

    def _find(self, written: nodes.Token) -> Source:
        key = written.span.source, written.text
        if key not in self._known:
            path = find_included(written.span.source.name, written.text)
            file = identity(str(path))
            if file not in self._read:
                self._read[file] = self._read_source(path)
            self._known[key] = self._read[file]
        return self._known[key]


def _require_room(
    written: nodes.Token, source: Source, chain: list[Source], files: Mapping[Source, ParsedFile]
) -> None:
    if source in chain:
        cycle = " includes ".join(
            Path(s.name).name for s in [*chain[chain.index(source) :], source]
        )
        hint = "move what the files share into another that includes neither"
        fail(f"these includes form a cycle: {cycle}", written.span, hint)
    if len(chain) > MAX_INCLUDE_DEPTH:
        message = f"includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}"
        fail(message, written.span, "include the files from one place, or merge some")
    if source not in files and len(files) >= MAX_FILES:
        fail(f"a world has at most {MAX_FILES} files, the limit", written.span, "merge some")


def _placed(diagnostic: Diagnostic, sentence: nodes.Include) -> Diagnostic:
    return Diagnostic(diagnostic.message, diagnostic.span or sentence.path.span, diagnostic.hint)


def _in_order(includers: Mapping[Source, set[Source]]) -> list[Source]:
    ordered: list[Source] = []
    waiting = list(includers)
    while waiting:
        ready = next(source for source in waiting if includers[source].issubset(ordered))
        waiting.remove(ready)
        ordered.append(ready)
    return ordered
