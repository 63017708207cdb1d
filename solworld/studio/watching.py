"""Loads a world again when one of its files is saved, and keeps the last good loading."""

import os
import secrets
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from attrs import frozen

from solworld.core.position import Position, inside
from solworld.dsl.diagnostics import SolError
from solworld.dsl.source import Source
from solworld.studio.problems import diagnostics_of, problem, problems_of
from solworld.studio.stage import Stage

Stamp = tuple[int, int, int] | None


@frozen
class Loading:
    """The latest attempt. After an error, `stage` and its `version` are those from before."""

    revision: str
    version: str | None
    stage: Stage | None
    error: SolError | None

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
        return [problem(warning) for warning in self.stage.world.warnings] if self.stage else []


class Watcher:
    """Pages ask a few times a second, and each question looks at the files' stamps."""

    def __init__(self, load: Callable[[], Position], files: Iterable[Path]) -> None:
        """`files` are watched besides those that the world turns out to be made from."""
        self._load = load
        self._given = [str(file) for file in files]
        self._lock = threading.Lock()
        self._stamps = {name: _stamp(name) for name in self._given}
        self.latest = Loading("", None, None, None)
        self._reload()

    def refreshed(self) -> Loading:
        with self._lock:
            stamps = {name: _stamp(name) for name in self._stamps}
            if stamps != self._stamps:
                self._stamps = stamps  # taken first, so that a save during the loading is noticed
                self._reload()
            return self.latest

    def _reload(self) -> None:
        revision = secrets.token_hex(6)  # never a count, which a restart would repeat
        try:
            stage = Stage(inside(self._load()))
            self.latest = Loading(revision, revision, stage, None)
        except SolError as error:
            self.latest = Loading(revision, self.latest.version, self.latest.stage, error)
        names = [*self._given, *self.latest.sources]
        if self.latest.error:  # a missing include may yet appear
            names += [os.path.dirname(name) or "." for name in names]
        self._stamps = {name: self._stamps.get(name) or _stamp(name) for name in names}


def _stamp(name: str) -> Stamp:
    try:
        status = os.stat(name)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
