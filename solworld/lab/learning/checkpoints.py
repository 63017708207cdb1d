"""The record of a run of `learn`: its best model so far, and how much time that took."""

import json
import os
from pathlib import Path
from typing import Any

from attrs import astuple, frozen

from solworld.core.rules import Rules
from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import fail
from solworld.dsl.source import Source
from solworld.lab.learning.model import Model
from solworld.lab.learning.phrases import Need, Phrase
from solworld.lab.learning.tables import Reading, Table
from solworld.lab.learning.terms import Term
from solworld.storage.records import fingerprint_of
from solworld.support.files import Destination

FORMAT = "solworld learning"
VERSION = 1

_ANOTHER_FILE = "name another file, or delete this one to start afresh"


@frozen
class Checkpoint:
    model: Model = Model()
    seconds: float = 0.0
    rounds: int = 0
    games: int = 0


_SORTS = {sort.__name__: sort for sort in (Checkpoint, Model, Term, Table, Reading, Phrase, Need)}


class Record:
    def __init__(self, path: str | os.PathLike[str], rules: Rules, kept: str) -> None:
        self._path, self._rules, self._kept = Path(path), rules, kept
        self._heading = {"format": FORMAT, "version": VERSION, "world": rules.name}
        self._heading |= {"keep": bool(kept), "settings": dict(rules.checked.recipe.settings)}
        self.checkpoint = self._read()
        self._destination = Destination(path, is_own=lambda _: True)  # as reading has shown

    def write(self, checkpoint: Checkpoint) -> None:
        entries = {"fingerprint": fingerprint_of(self._rules), "best": _flattened(checkpoint)}
        self._destination.write(json.dumps(self._heading | entries) + "\n")

    def _read(self) -> Checkpoint:
        """If the world has changed, the model is still a start, but its time counts no longer."""
        if not self._path.is_file() or not (text := read_source(self._path).text.strip()):
            return Checkpoint()
        try:
            stored = json.loads(text)
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            fail(f"{self._path} is not a record of learning", None, _ANOTHER_FILE)
        if (version := stored.get("version")) != VERSION:
            message = f"{self._path} is a record of version {version}"
            fail(f"{message}, and this solworld reads up to {VERSION}", None, "upgrade solworld")
        if key := next((key for key, ours in self._heading.items() if stored.get(key) != ours), ""):
            message = f"{self._path} records another run, which differs in its {key}"
            fail(message, None, f"repeat the command that began it; or {_ANOTHER_FILE}")
        try:
            model, seconds, rounds, games = astuple(_restored(stored["best"]), recurse=False)
            text = f"{self._kept}\n{model.text(self._rules.world)}"
            self._rules.with_heuristics(Source("<learnt>", text))
            is_same = stored["fingerprint"] == fingerprint_of(self._rules)
            return Checkpoint(model, float(seconds) * is_same, int(rounds), int(games))
        except (InputError, LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            fail(f"{self._path} is damaged, or no longer fits the world", None, _ANOTHER_FILE)


def _flattened(value: Any) -> Any:
    if type(value).__name__ in _SORTS:
        return {type(value).__name__: _flattened(astuple(value, recurse=False))}
    return [*map(_flattened, value)] if isinstance(value, tuple) else value


def _restored(value: Any) -> Any:
    if isinstance(value, dict):
        ((sort, fields),) = value.items()
        return _SORTS[sort](*_restored(fields))
    return tuple(map(_restored, value)) if isinstance(value, list) else value
