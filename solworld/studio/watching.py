"""Loads a world again when one of its files is saved, and keeps the last good loading."""

import os
import re
import secrets
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import SolError
from solworld.dsl.source import Source
from solworld.interpreter.engines import native_available
from solworld.studio.problems import diagnostics_of, problem, problems_of
from solworld.studio.stage import Stage
from solworld.studio.starting import Start

Stamp = tuple[int, int, int] | None

_SECONDS_BETWEEN_LOOKS = 0.01
_MOST_LOOKS = 30
_INCLUDE = re.compile(r'\binclude\s+"([^"\n]+)"')


@frozen
class Loading:
    """The latest attempt. After an error, `stage` and its `version` are those from before."""

    revision: str
    version: str | None
    stage: Stage | None
    error: SolError | None
    level: int | None = None  # of `stage`

    @property
    def sources(self) -> dict[str, Source]:
        """By name. The text that an error speaks of replaces the last good one."""
        sources = list(self.stage.rules.checked.sources) if self.stage else []
        spans = [found.span for found in diagnostics_of(self.error)] if self.error else []
        sources += [span.source for span in spans if span and os.path.isfile(span.source.name)]
        return {source.name: source for source in sources}

    @property
    def problems(self) -> list[dict[str, Any]]:
        if self.error:
            return problems_of(self.error)
        return [problem(warning) for warning in self.stage.warnings] if self.stage else []


class Watcher:
    """Each page's question looks at the files' stamps, and may wait a while for them to change."""

    def __init__(self, start: Start) -> None:
        self.start = start
        self._lock = threading.Lock()
        self._stamps = {name: _stamp(name) for name in start.files}
        self.latest = Loading("", None, None, None)
        self._reload()

    def refreshed(self) -> Loading:
        with self._lock:
            stamps = self._stamps_now()
            if stamps != self._stamps:
                self._stamps = stamps  # taken first, so that a save during the loading is noticed
                self._reload()
            return self.latest

    def await_change(self, known: Loading, cancel: threading.Event) -> None:
        """Returns once a save seems complete, or soon without one."""
        before = self._stamps
        for _ in range(_MOST_LOOKS):
            if cancel.wait(_SECONDS_BETWEEN_LOOKS) or self.latest is not known:
                return
            stamps = self._stamps_now()
            if stamps == before != self._stamps:
                return
            before = stamps

    def _stamps_now(self) -> dict[str, Stamp]:
        return {name: _stamp(name) for name in self._stamps}

    def choose(self, level: int) -> None:
        with self._lock:
            self.start.choose(level)
            self._reload()

    def use_heuristics(self, path: Path) -> None:
        with self._lock:
            self.start.origin = evolve(self.start.origin, heuristics=path)
            self._reload()

    def _reload(self) -> None:
        revision = secrets.token_hex(6)  # never a count, which a restart would repeat
        try:
            stage = self.start.load()
            self.latest = Loading(revision, revision, stage, None, self.start.origin.level or 1)
        except SolError as error:
            self.latest = evolve(self.latest, revision=revision, error=error)
        names = dict.fromkeys([*self.start.files, *self.latest.sources])
        waiting = list(names)
        while waiting:
            found = [name for name in _includable(waiting.pop()) if name not in names]
            names |= dict.fromkeys(found)
            waiting += found
        self._stamps = {name: self._stamps.get(name) or _stamp(name) for name in names}


def expect_edits() -> None:
    """Imports what a world from the cache has not needed, so that the first save need not."""
    import solworld.dsl.checking
    import solworld.interpreter.compiler.writing

    if native_available():
        import solworld.interpreter.native.translator  # noqa: F401


def _includable(includer: str) -> Iterator[str]:
    """Where its includes are looked for. A file may appear there, for one missing or shipped."""
    try:
        text = read_source(includer).text if os.path.isfile(includer) else ""
    except SolError:
        return
    for written in _INCLUDE.findall(text):
        name = os.path.normpath(os.path.join(os.path.dirname(includer), written.replace("\\", "/")))
        yield from (name, f"{name}.sol")


def _stamp(name: str) -> Stamp:
    try:
        status = os.stat(name)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
