"""The record of a run: a JSON heading, then a JSON line for each game, added as it ends."""

import codecs
import json
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NoReturn

from solworld.dsl.hints import fail, listing
from solworld.dsl.source import Source, Span
from solworld.storage.games import Fixture, Game
from solworld.support.files import locked, refusing, require_writable
from solworld.support.text import printable

FORMAT = "solworld games"
VERSION = 1

_FIRST_BYTES = json.dumps({"format": FORMAT})[:-1].encode()
_LONGEST_HEADING = 1 << 20
_ANOTHER_FILE = "name another file, or delete this one to start afresh"
_DIFFERENCES = {"fingerprints": "sentences or position", "max_moves": "max-moves"}
_VOUCHED_FOR = ("world", "variations")  # by the fingerprints, so a world may be renamed


class Journal:
    """Nothing is written until `begin` has found the file to be this run's, or empty."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._name = os.fspath(path)
        self.games: dict[Fixture, Game] = {}
        if os.path.exists(path) and not os.path.isfile(path):
            fail(f"{self._name} is not a plain file", None, "name a file for the record")
        with ExitStack() as stack:
            stack.enter_context(locked(path))
            require_writable(Path(path))
            if not os.path.lexists(path):
                stack.callback(self._remove_if_empty)
            with refusing(path):
                self._file = stack.enter_context(open(path, "a+b"))
            self.heading = self._read_heading()
            self.close = stack.pop_all().close

    @property
    def seed(self) -> int | None:
        seed = self.heading and self.heading.get("seed")
        return seed if isinstance(seed, int) else None

    def begin(
        self, heading: Mapping[str, Any], still_holds: Callable[[Game], bool] | None = None
    ) -> None:
        """Reads the games so far, if they were played under this heading.

        With `still_holds`, the fingerprints may differ, provided that each game passes it.
        """
        ours = json.loads(json.dumps({"format": FORMAT, "version": VERSION, **heading}))
        if self.heading is None or (self.heading != ours and not self._file.peek(1)):
            self._file.truncate(0)
            self._append(ours)
            return
        differing = [key for key in ours if ours[key] != self.heading.get(key)]
        excused = (*_VOUCHED_FOR, "fingerprints") if still_holds else _VOUCHED_FOR
        if keys := [key for key in differing if key not in excused]:
            differences = listing(_DIFFERENCES.get(key, key) for key in keys).replace("`", "")
            message = f"{self._name} records another run, which differs in its {differences}"
            fail(message, None, f"repeat the command that began it; or {_ANOTHER_FILE}")
        self._read_games(ours["players"], "payoffs" in ours)
        if still_holds and "fingerprints" in differing:
            change = f"the world {ours['world']} has changed since {self._name} was begun"
            if not all(map(still_holds, self.games.values())):
                fail(f"{change}, and its games no longer hold", None, _ANOTHER_FILE)
            print(printable(f"warning: {change}; its games still hold"), file=sys.stderr)

    def add(self, fixture: Fixture, game: Game) -> None:
        line: dict[str, object] = {"series": fixture.series, "pair": fixture.pair}
        line |= {"seats": game.seats, "winners": game.winners, "moves": game.moves}
        line |= {"payoffs": game.payoffs} if game.payoffs else {}
        line |= {"notes": game.notes} if game.notes else {}
        self._append(line | ({"weights": fixture.weights} if fixture.weights else {}))

    def _remove_if_empty(self) -> None:
        with suppress(OSError):
            if not os.path.getsize(self._name):
                os.remove(self._name)

    def _read_heading(self) -> dict[str, Any] | None:
        self._file.seek(0)
        line = self._file.readline(_LONGEST_HEADING)
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            fail(f"{self._name} is in UTF-16, which a record is not", None, "save it in UTF-8")
        if b"\r" in line.strip():
            fail(f"{self._name} ends its lines with CR alone", None, "save it with LF line ends")
        while line and not line.strip():
            line = self._file.readline(_LONGEST_HEADING)
        heading = _parsed(line)
        is_torn = not line.endswith(b"\n") and _FIRST_BYTES.startswith(line[: len(_FIRST_BYTES)])
        if is_torn and not self._file.peek(1):
            return None
        if heading.get("format") != FORMAT or not isinstance(heading.get("version"), int):
            fail(f"{self._name} is not a record of a match", None, _ANOTHER_FILE)
        if heading["version"] > VERSION:
            message = f"{self._name} is a record of version {heading['version']}"
            fail(f"{message}, and this solworld reads up to {VERSION}", None, "upgrade solworld")
        return heading

    def _read_games(self, players: list[str], has_payoffs: bool) -> None:
        line = b"\n"
        for line in self._file:
            try:
                if line.strip():
                    self.games.setdefault(*_game_of(_parsed(line), players, has_payoffs))
            except (KeyError, TypeError, ValueError):
                start = self._file.tell() - len(line)
                if line.endswith(b"\n"):
                    self._refuse_line(start)
                self._file.truncate(start)  # torn by a kill; that game is played again
                return
        if not line.endswith(b"\n"):
            self._write(b"\n")

    def _refuse_line(self, start: int) -> NoReturn:
        self._file.seek(0)
        before, line = self._file.read(start), self._file.readline()
        text = "\n" * before.count(b"\n")
        source = Source(self._name, text + line.decode(errors="replace").rstrip())
        hint = "delete the line, and its game will be played again"
        fail("this line of the record is damaged", Span(source, len(text), len(text) + 1), hint)

    def _append(self, entry: Mapping[str, object]) -> None:
        self._write(json.dumps(entry).encode() + b"\n")

    def _write(self, data: bytes) -> None:
        descriptor = self._file.fileno()
        size = os.fstat(descriptor).st_size
        with refusing(self._name):
            try:
                while data:  # unbuffered, so that a kill loses nothing
                    data = data[os.write(descriptor, data) :]
            except OSError:
                os.truncate(descriptor, size)
                raise


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        entry = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}


def _game_of(entry: dict[str, Any], players: list[str], has_payoffs: bool) -> tuple[Fixture, Game]:
    seats, moves = _all_of(int, entry["seats"]), _all_of(str, entry["moves"])
    winners = None if entry["winners"] is None else _all_of(str, entry["winners"])
    payoffs = _all_of(int | float, entry["payoffs"]) if has_payoffs else None
    if {len(seats), len(seats if payoffs is None else payoffs)} != {len(players)} or not set(
        winners or ()
    ) <= set(players):
        raise ValueError
    weights = tuple(_all_of(int | float, side) for side in entry.get("weights", ()))
    (series,), (pair,) = _all_of(str, [entry["series"]]), _all_of(int, [entry["pair"]])
    (notes,) = _all_of(dict, [entry.get("notes", {})])
    return Fixture(series, pair, seats, weights), Game(seats, moves, winners, payoffs, notes)


def _all_of(kind: Any, items: object) -> tuple[Any, ...]:
    if not (isinstance(items, list) and all(isinstance(item, kind) for item in items)):
        raise TypeError
    return tuple(items)
