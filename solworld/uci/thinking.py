"""One search of the UCI engine, on a thread of its own, from `go` to `bestmove`."""

import threading
import time
from collections.abc import Callable, Sequence

from attrs import define, evolve, field

from solworld.core.budgets import budget_for
from solworld.core.node import Node
from solworld.dsl.diagnostics import SolError
from solworld.formats.chess.men import changed, chess_set
from solworld.formats.chess.notation import from_uci
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.games.searcher import Searcher
from solworld.uci.go import Go

NO_MOVE = "bestmove (none)"

_MOST_CENTIPAWNS = 20_000  # programs take more for a mate
_QUIET_SECONDS = 0.05  # on a clock, the depths that come sooner are not worth a line each
_LEAST_SECONDS = 0.002  # a shorter search could be stopped before it had begun,
_LEAST_NODES = 500  # so it gets these instead


def pawn_points(start: Node) -> float:
    """What a pawn of the starting position adds to its side's score, on average."""
    chess, machine = chess_set(start.rules), start.machine
    state, player = start.state, start.turn
    men = chess.men_in(state)
    pawns = [square for square, pair in men.items() if pair == (player, chess.pawn)]
    losses = []
    for pawn in pawns:
        others = {square: pair for square, pair in men.items() if square != pawn}
        without = machine.pack(chess.with_men(state, others))
        losses.append(machine.score(start.packed, player) - machine.score(without, player))
    return sum(losses) / len(losses) if sum(losses) > 0 else 100.0


def info_strings(error: object) -> list[str]:
    return [f"info string {line.strip()}" for line in str(error).splitlines()]


@define
class Thinking:
    node: Node
    go: Go
    searcher: Searcher
    say: Callable[[str], None]
    asked_at: float  # by `time.monotonic`: the clock runs from then
    overhead: float
    memory_mb: int
    pawn_points: float
    spell: Callable[[Node, int], str]
    _searched: float | None = field(default=None, init=False)  # seconds, within the allowance
    _cancel: threading.Event = field(factory=threading.Event, init=False)
    _may_answer: threading.Event = field(factory=threading.Event, init=False)
    _thread: threading.Thread = field(init=False)

    def start(self) -> None:
        if not (self.go.infinite or self.go.ponder):
            self._may_answer.set()
        self._thread = threading.Thread(target=self._run, name="solworld-uci", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._cancel.set()
        self._may_answer.set()
        self._thread.join()

    def finish(self) -> None:
        """Waits for a search that will end by itself, and stops any other."""
        if self._may_answer.is_set():
            self._thread.join()
        self.stop()

    def ponder_hit(self) -> None:
        """The expected move was played, so the clock runs from now."""
        if not self.go.ponder or self.go.infinite or self._may_answer.is_set():
            return
        self._may_answer.set()
        soft, hard = self.go.seconds(self.node.turn, self.overhead)
        if hard is not None or not self._has_other_bound():
            timer = threading.Timer(min(soft or hard or 0, threading.TIMEOUT_MAX), self._cancel.set)
            timer.daemon = True
            timer.start()

    def lag_shown_by(self, node: Node, go: Go) -> float:
        """The seconds that this move cost beyond its search, by the clock at our next move."""
        before, after = self.go.clock_of(node.turn), go.clock_of(node.turn)
        if not (before and after) or self._searched is None or node.plies != self.node.plies + 2:
            return 0.0
        return max(0.0, sum(before) - after[0] - self._searched)

    def _run(self) -> None:
        answer = NO_MOVE
        try:
            if moves := self._root_moves():
                answer = self._answer(moves[:1])  # in case the search fails
                answer = self._answer(self._search(moves).line)
            else:
                self.say(f"info depth 0 score {'mate' if self.node.outcome else 'cp'} 0")
        except (SolError, MemoryError) as error:
            for line in info_strings(str(error) or "error: memory ran out"):
                self.say(line)
        finally:
            self._may_answer.wait()
            self.say(answer)

    def _root_moves(self) -> list[int]:
        if self.node.outcome:
            return []
        asked = (from_uci(self.node, text) for text in self.go.searchmoves)
        moves = [move for move in asked if move is not None]
        return moves or self.node.machine.moves(self.node.packed)

    def _search(self, moves: Sequence[int]) -> Choice:
        node = _played_on(self.node)
        budget, soft_seconds = self._budget()
        others = set(node.machine.moves(node.packed)) - set(moves) if self.go.searchmoves else ()
        quiet_seconds = 0 if soft_seconds is None else _QUIET_SECONDS
        with node.locating_faults():
            choice = self.searcher.search(
                node.packed,
                node.history,
                evolve(budget, memory_mb=self.memory_mb, cancel=self._cancel),
                progress=lambda c: self._inform(c) if c.seconds >= quiet_seconds else None,
                exclude=others,
                soft_seconds=soft_seconds,
            )
        if not self.go.ponder:
            self._searched = min(choice.seconds, budget.seconds or 0)
        self._inform(choice)
        return choice

    def _has_other_bound(self) -> bool:
        return (self.go.depth, self.go.nodes, self.go.mate) != (None, None, None)

    def _budget(self) -> tuple[Budget, float | None]:
        go = self.go
        depths = [go.depth, None if go.mate is None else 2 * go.mate - 1, MAX_DEPTH]
        budget = Budget(depth=min(d for d in depths if d is not None), nodes=go.nodes)
        soft, hard = go.seconds(self.node.turn, self.overhead)
        if go.infinite or go.ponder or (hard is None and self._has_other_bound()):
            return budget, None
        if hard is None:
            return budget_for(self.node.world), None
        seconds = hard - (time.monotonic() - self.asked_at)
        if seconds < _LEAST_SECONDS:
            return evolve(budget, nodes=min(go.nodes or _LEAST_NODES, _LEAST_NODES)), soft
        return evolve(budget, seconds=seconds), soft

    def _inform(self, choice: Choice) -> None:
        if choice.plies is not None and choice.result in ("win", "loss"):
            moves = (choice.plies + 1) // 2
            score = f"mate {moves if choice.result == 'win' else -moves}"
        else:
            points = 100 * (choice.score or 0) / self.pawn_points
            score = f"cp {round(max(-_MOST_CENTIPAWNS, min(points, _MOST_CENTIPAWNS)))}"
        self.say(
            f"info depth {choice.depth} score {score} nodes {choice.nodes} "
            f"nps {round(choice.nodes / max(choice.seconds, 1e-6))} "
            f"time {round(1000 * choice.seconds)} pv {' '.join(self._spelled(choice.line))}"
        )

    def _answer(self, line: Sequence[int]) -> str:
        return "bestmove " + " ponder ".join(self._spelled(line[:2]))

    def _spelled(self, line: Sequence[int]) -> list[str]:
        node, spelled = self.node, []
        for move in line:
            spelled.append(self.spell(node, move))
            node = node.child(move)
        return spelled


def _played_on(node: Node) -> Node:
    """Past fifty moves that nobody claimed, every quiet move would look alike: so count afresh."""
    quiet = chess_set(node.rules).quiet
    if quiet is None or node.machine.outcome(node.packed) is None:
        return node
    return Node(
        node.rules, node.machine.pack(changed(node.state, {quiet: 0})), node.parent, node.move
    )
