"""The open files, and the world that each is checked as a part of."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.finding import find_included, identity, includable
from solworld.dsl.hints import counted
from solworld.dsl.source import Source
from solworld.dsl.syntax import nodes
from solworld.editing.buffers import Buffer
from solworld.editing.survey import Survey

# A heuristics file names no world, so a comment may.
_HEURISTICS_FOR = re.compile(r'^# *heuristics for "([^"\n]+)"', re.IGNORECASE | re.MULTILINE)
_MOST_NEIGHBOURS = 200


class Workspace:
    """A file's name is its path. An open file's text hides the one on the disk."""

    def __init__(self) -> None:
        self._buffers: dict[str, Buffer] = {}
        self._surveys: dict[str, Survey] = {}

    def put(self, buffer: Buffer) -> None:
        self._buffers[identity(buffer.source.name)] = buffer
        self.forget_checks()

    def close(self, name: str) -> None:
        self._buffers.pop(identity(name), None)
        self.forget_checks()

    def forget_checks(self) -> None:
        self._surveys.clear()

    def buffer(self, name: str) -> Buffer | None:
        return self._buffers.get(identity(name))

    def survey(self, source: Source) -> Survey:
        """Of the world that an open file belongs to."""
        if source.name not in self._surveys:
            own = Survey(source, self._read)
            hosts = () if own.sentences(nodes.Players) else self._hosts(source)
            self._surveys[source.name] = next(iter(hosts), own)
        return self._surveys[source.name]

    def survey_with(self, edited: Source) -> Survey:
        """Of the same world, if the open file of that name held this text."""
        file = identity(edited.name)
        known = self.survey(self._buffers[file].source)

        def swapped(source: Source) -> Source:
            return edited if identity(source.name) == file else source

        heuristics = known.heuristics and swapped(known.heuristics)
        return Survey(swapped(known.main), lambda path: swapped(self._read(path)), heuristics)

    def diagnostics(self) -> list[Diagnostic]:
        """Of every open file's world. Those of a file that two worlds share come twice."""
        surveys = (self.survey(buffer.source) for buffer in list(self._buffers.values()))
        return [found for survey in surveys for found in _reportable(survey)]

    def _read(self, path: Path) -> Source:
        buffer = self.buffer(str(path))
        return buffer.source if buffer else read_source(path)

    def _hosts(self, part: Source) -> Iterator[Survey]:
        """The whole worlds that a file with no players is a part of."""
        if named := _HEURISTICS_FOR.search(part.text):
            with suppress(InputError):
                yield Survey(self._read(find_included(part.name, named[1])), self._read, part)
        path = Path(part.name)
        beside = [path.parent / name for name in includable(path)[:_MOST_NEIGHBOURS]]
        for other in [*(Path(buffer.source.name) for buffer in self._buffers.values()), *beside]:
            with suppress(InputError):
                source = self._read(other)
                is_open = self.buffer(source.name) is not None
                if source is not part and (path.stem if not is_open else "include") in source.text:
                    survey = Survey(source, self._read)
                    if survey.file_named(part.name) and survey.sentences(nodes.Players):
                        yield survey


def _reportable(survey: Survey) -> Iterator[Diagnostic]:
    if survey.sentences(nodes.Heuristic) and not survey.sentences(nodes.Players):
        allowed = (nodes.Heuristic, nodes.Define, nodes.Fact, nodes.Include)
        if all(isinstance(sentence, allowed) for sentence in survey.sentences(nodes.Sentence)):
            yield from (error for file in survey.files for error in file.errors)
            return
    yield from (*survey.diagnostics, *survey.tracking_errors)
    for sentence in survey.sentences(nodes.Include):
        yield from _errors_behind(survey, sentence)


def _errors_behind(survey: Survey, sentence: nodes.Include) -> Iterator[Diagnostic]:
    """An included file may not be open, so its errors are marked on the `include` as well."""
    here = sentence.span.source, sentence.path.text
    files = [found.source for found in survey.inclusions if (found.includer, found.text) == here]
    for file in files:
        files += [
            f.source for f in survey.inclusions if f.includer is file and f.source not in files
        ]
    errors = [
        (found, found.span)
        for found in survey.diagnostics
        if found.severity == "error" and found.span and found.span.source in files
    ]
    if errors and sentence.span.source not in files:
        first, span = errors[0]
        place = f"{Path(span.source.name).name}:{span.line}"
        message = f"this brings in {counted(len(errors), 'error')}; {place}: {first.message}"
        yield evolve(first, message=message, span=sentence.path.span)
