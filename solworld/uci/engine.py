"""A chess world as an engine that speaks UCI."""

import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from solworld import __version__
from solworld.agents.searching import MOST_THREADS
from solworld.core.node import Node
from solworld.dsl.diagnostics import PlayError, SolError
from solworld.dsl.hints import fail, listing, quoted
from solworld.dsl.source import Source, Span
from solworld.formats.chess.boards import after_null_move, at_fen
from solworld.formats.chess.men import chess_set
from solworld.formats.chess.notation import NULL_MOVE, from_uci, read_san, uci_960_of, uci_of
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import Searcher, make_searcher
from solworld.uci.go import read_go
from solworld.uci.thinking import NO_MOVE, Thinking, info_strings, pawn_points


class Spin(NamedTuple):
    default: int
    least: int
    most: int


OPTIONS = {
    "Hash": Spin(64, 1, 65_536),  # megabytes
    "Threads": Spin(1, 1, MOST_THREADS),
    "Move Overhead": Spin(10, 0, 5_000),  # milliseconds that a move loses on its way
}

_LAG_MEMORY = 0.9  # how much of a measured lag still counts a move later
_MOST_LAG = 1.0  # seconds; more is a clock that someone has set


class Engine:
    """`say` takes one line. It is called on several threads, but on one at a time."""

    def __init__(self, start: Node, say: Callable[[str], None]) -> None:
        chess_set(start.rules, "UCI")
        self._start, self._write, self._lock = start, say, threading.Lock()
        self._closed_pipe: OSError | None = None
        self._options = {name: spin.default for name, spin in OPTIONS.items()}
        self._pawn_points = pawn_points(start)
        self._node: Node | None = start  # None after a position that could not be read
        self._known: tuple[Sequence[str], Sequence[str], Node] = ((), (), start)
        self._searcher: Searcher | None = None
        self._thinking: Thinking | None = None  # the latest, which may have ended
        self._lag = 0.0
        self._spell = uci_of
        self._commands: dict[str, Callable[[Sequence[str]], None]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": lambda words: self._thinking.stop() if self._thinking else None,
            "ponderhit": lambda words: self._thinking.ponder_hit() if self._thinking else None,
            "debug": lambda words: None,
            "register": lambda words: None,
        }

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit`, or until the lines end and any search with a limit has answered."""
        self._compile()
        try:
            for line in lines:
                if not self._obey(line.replace("\ufeff", "").split()):
                    break
                if self._closed_pipe:
                    raise self._closed_pipe
            else:
                self._finish()
        finally:
            if self._thinking:
                self._thinking.stop()

    def _compile(self) -> None:
        """Both searches, so that neither compiles on a game's clock."""
        self._start.machine.warm_up()
        self._ready_searcher().warm_up()
        if self._start.moves:
            with suppress(PlayError):  # `go` reports it
                self._ready_searcher("alphabeta").search(
                    self._start.packed, (), Budget(nodes=0, memory_mb=1)
                )

    def _obey(self, words: Sequence[str]) -> bool:
        """The protocol has unknown words before a command passed over."""
        for at, word in enumerate(words):
            if word == "quit":
                return False
            if word in self._commands:
                try:
                    self._commands[word](words[at + 1 :])
                except SolError as error:
                    self._say(*info_strings(error))
                return True
        if words:
            self._say(f"info string there is no command {quoted(words[0])}")
        return True

    def _say(self, *lines: str) -> None:
        with self._lock:
            try:
                for line in lines:
                    self._write(line)
            except OSError as error:  # for the main thread to raise
                self._closed_pipe = error

    def _introduce(self, words: Sequence[str]) -> None:
        self._say(
            f"id name solworld {__version__} {self._start.rules.name}",
            "id author the solworld project",
            *(
                f"option name {name} type spin default {default} min {least} max {most}"
                for name, (default, least, most) in OPTIONS.items()
            ),
            "option name Ponder type check default false",
            "option name Clear Hash type button",
            "uciok",
        )

    def _get_ready(self, words: Sequence[str]) -> None:
        try:
            self._ready_searcher()
        finally:
            self._say("readyok")

    def _set_option(self, words: Sequence[str]) -> None:
        name, _, value = f"{' '.join(words).lower()} ".removeprefix("name ").partition(" value ")
        name, value = name.strip().title(), value.strip()
        if name == "Clear Hash":
            self._searcher = None
        elif name == "Uci_Chess960":  # not offered, as only its spelling is known here
            self._spell = uci_960_of if value == "true" else uci_of
        elif name in OPTIONS:
            _, least, most = OPTIONS[name]
            if not (re.fullmatch("[0-9]{1,9}", value) and least <= int(value) <= most):
                fail(f"{name} cannot be {quoted(value)}", None, f"give {least} to {most}")
            if name != "Move Overhead" and int(value) != self._options[name]:
                self._searcher = None
            self._options[name] = int(value)
        elif name != "Ponder":
            fail(f"there is no option {quoted(name)}", None, f"try {listing(OPTIONS, 'or')}")

    def _new_game(self, words: Sequence[str]) -> None:
        self._finish()
        self._searcher, self._node = None, self._start

    def _ready_searcher(self, strategy: str = "selective") -> Searcher:
        if strategy != "selective":
            return make_searcher(self._start.machine, strategy)
        if self._searcher is None:
            start = self._start
            self._searcher = make_searcher(start.machine, threads=self._options["Threads"])
            if start.moves:
                budget = Budget(nodes=0, memory_mb=self._options["Hash"])
                self._searcher.search(start.packed, (), budget)  # which takes its memory
        return self._searcher

    def _set_position(self, words: Sequence[str]) -> None:
        """A game is sent whole before each move, so only what is new in it is played."""
        self._node = None
        at = words.index("moves") if "moves" in words else len(words)
        origin, moves = words[:at], words[at + 1 :]
        known_origin, known_moves, node = self._known
        if not origin or origin != known_origin or moves[: len(known_moves)] != known_moves:
            node, known_moves = self._first_node(origin), ()
        for text in moves[len(known_moves) :]:
            if text == NULL_MOVE:
                node = after_null_move(node)
                continue
            move = from_uci(node, text)
            node = node.child(read_san(node, text, None) if move is None else move)
        self._known, self._node = (origin, moves, node), node

    def _first_node(self, words: Sequence[str]) -> Node:
        if words and words[0] == "fen":
            fen = " ".join(words[1:])
            return at_fen(self._start, Span(Source("fen", fen), 0, len(fen)))
        if not words or words[0] != "startpos":
            fail("no position was given", None, "write `position startpos` or `position fen FEN`")
        return self._start

    def _go(self, words: Sequence[str]) -> None:
        self._finish()
        asked_at, go = time.monotonic(), read_go(words)
        if self._node is None:
            self._say("info string the last position could not be read", NO_MOVE)
            return
        if self._thinking:
            lag = min(self._thinking.lag_shown_by(self._node, go), _MOST_LAG)
            self._lag = max(lag, _LAG_MEMORY * self._lag)
        self._thinking = Thinking(
            self._node,
            go,
            # Only a search at full width is sure to find a mate within its depth.
            self._ready_searcher("alphabeta" if go.mate else "selective"),
            self._say,
            asked_at,
            max(self._options["Move Overhead"] / 1000, self._lag if go.movetime is None else 0),
            self._options["Hash"],
            self._pawn_points,
            self._spell,
        )
        self._thinking.start()

    def _finish(self) -> None:
        if self._thinking:
            self._thinking.finish()
