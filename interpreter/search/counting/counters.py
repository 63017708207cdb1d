"""Runs the counting kernels."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from attrs import frozen

from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words, words_of
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search import state_set
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.counting.kernels import endings, sequences, worlds
from solworld.interpreter.search.state_store import StateStore
from solworld.interpreter.search.trail_store import new_trail

Ignored: TypeAlias = Literal["draws", "endings"] | None
Limit: TypeAlias = Literal["time", "nodes", "memory"]

_HEEDS = {None: endings.HEEDS_ALL, "draws": endings.HEEDS_GOALS, "endings": endings.HEEDS_NONE}
_NO_BOUND = 2**62


@frozen
class Tally:
    """`counts` starts at length 1. After a `limit`, it has only the lengths that were finished."""

    counts: tuple[int, ...]
    by_first_move: dict[int, int]  # of the last length
    limit: Limit | None
    seconds: float


class _Counter(ABC):
    def __init__(self, machine: Machine, root: Packed, depth: int, budget: Budget) -> None:
        self._machine = machine
        self._root = root
        self._depth = depth
        self._budget = budget
        self._workspace = machine.workspace(scores=False)
        self._stop = allocate_words(1)
        self._most_moves = _NO_BOUND if budget.nodes is None else min(budget.nodes, _NO_BOUND)
        self._counts: list[int] = []
        self._by_first_move: dict[int, int] = {}

    def run(self, on_progress: Callable[[int], None] | None = None) -> Tally:
        """`on_progress` is told now and then how many moves have been made."""

        def report() -> None:
            if on_progress is not None:
                on_progress(self._most_moves - self._moves_left())

        started = time.perf_counter()
        seconds = self._budget.seconds
        status = run_interruptibly(
            self._count,
            self._stop,
            deadline=None if seconds is None else time.monotonic() + seconds,
            cancel=self._budget.cancel,
            on_tick=report,
        )
        elapsed = time.perf_counter() - started
        if status == endings.FAULTED:
            self._machine.raise_fault(self._workspace, self._root, self._line_to_fault())
        limit: Limit | None = None
        if status == endings.DONE:
            self._counts += [0] * (self._depth - len(self._counts))
        elif self._moves_left() < 0:
            limit = "nodes"
        else:
            limit = "time" if self._stop[0] else "memory"
        return Tally(tuple(self._counts), self._by_first_move, limit, elapsed)

    @abstractmethod
    def _count(self) -> int:
        """Fills in `_counts`, perhaps without the last zeros, and gives the kernel's status."""

    @abstractmethod
    def _moves_left(self) -> int: ...

    @abstractmethod
    def _line_to_fault(self) -> list[int]: ...


class SequenceCounter(_Counter):
    def __init__(
        self,
        machine: Machine,
        root: Packed,
        depth: int,
        budget: Budget,
        *,
        history: Sequence[Packed] = (),
        ignored: Ignored = None,
        divide: bool = False,
    ) -> None:
        super().__init__(machine, root, depth, budget)
        self._divide = divide
        self._kernel = kernel = machine.load(sequences)
        bytes_a_ply = (kernel.FRAME + machine.key_words) * WORD_BYTES
        frame_count = max(1, min(depth + 1, memory_allowance(budget.memory_mb) // bytes_a_ply))
        self._walk = kernel.new(
            sequences.Walk,
            frames=allocate_words(frame_count * kernel.FRAME),
            frame_count=frame_count,
            trail=new_trail(machine, history, frame_count),
            heeds=_HEEDS[ignored],
            stop=self._stop,
            moves_left=self._most_moves,
        )
        self._walk.frames[: machine.words] = words_of(root)

    def _count(self) -> int:
        # Under a budget, shallower counts come first, so that there is something to show.
        is_bounded = self._budget.seconds is not None or self._budget.nodes is not None
        depth = 0
        while depth < self._depth and 0 not in self._counts:
            depth = min(depth + 1 + depth // 16, self._depth) if is_bounded else self._depth
            if (status := self._count_to(depth)) != endings.DONE:
                return status
        if depth < self._depth:
            self._by_first_move = dict.fromkeys(self._by_first_move, 0)
        return endings.DONE

    def _count_to(self, depth: int) -> int:
        counts = self._walk.counts = allocate_words(depth)
        by_first_move = {}
        for move in self._first_moves():
            before = counts[-1]
            status: int = self._kernel.count_sequences(self._workspace, self._walk, depth, move)
            if status != endings.DONE:
                return status
            if move != sequences.ANY_MOVE and counts[0] > 0:
                by_first_move[move] = counts[-1] - before
        self._counts, self._by_first_move = counts.tolist(), by_first_move
        return endings.DONE

    def _first_moves(self) -> list[int]:
        return self._machine.moves(self._root) if self._divide else [sequences.ANY_MOVE]

    def _moves_left(self) -> int:
        return self._walk.moves_left

    def _line_to_fault(self) -> list[int]:
        kernel = self._kernel
        frames = (self._walk.frames[ply * kernel.FRAME :] for ply in range(self._walk.fault_length))
        return [frame[kernel.MOVES + frame[kernel.TRIED] - 1] for frame in frames]


class WorldCounter(_Counter):
    def __init__(
        self,
        machine: Machine,
        root: Packed,
        depth: int,
        budget: Budget,
        *,
        history: Sequence[Packed] = (),
        ignored: Ignored = None,
    ) -> None:
        super().__init__(machine, root, depth, budget)
        self._kernel = kernel = machine.load(worlds)
        shapes = [(machine.exact_words, kernel.STRIDE)]
        if kernel.READS_CLOCKS:
            shapes.append((machine.key_words, machine.key_words))
        share = memory_allowance(budget.memory_mb) // len(shapes)
        sets = machine.load(state_set)
        self._stores = [StateStore(sets, *shape, share, self._stop) for shape in shapes]
        self._flood = kernel.new(
            worlds.Flood,
            reached=self._stores[0].states,
            keys=self._stores[-1].states,
            moves=allocate_words(machine.max_moves),
            successor=allocate_words(machine.words),
            trail=new_trail(machine, history, 1),
            heeds=_HEEDS[ignored],
            stop=self._stop,
            moves_left=self._most_moves,
            failed_move=worlds.NO_MOVE,
        )

    def _count(self) -> int:
        flood = self._flood
        if not self._make_room(1):
            return endings.FULL
        self._kernel.reach(flood, words_of(self._root), worlds.NO_PARENT, worlds.NO_MOVE)
        while len(self._counts) < self._depth and flood.expanded < flood.reached.size:
            known, end = flood.keys.size, flood.reached.size
            status: int = self._kernel.expand(self._workspace, flood, end)
            while status == endings.FULL and self._make_room(flood.room_needed):
                status = self._kernel.expand(self._workspace, flood, end)
            if status != endings.DONE:
                return status
            self._counts.append(flood.keys.size - known)
        return endings.DONE

    def _make_room(self, count: int) -> bool:
        for store in self._stores:
            while store.states.size + count > store.states.capacity:
                if not store.grow():
                    return False
        return True

    def _moves_left(self) -> int:
        return self._flood.moves_left

    def _line_to_fault(self) -> list[int]:
        flood, kernel = self._flood, self._kernel
        line, number = [flood.failed_move], flood.expanded
        while number != worlds.NO_PARENT:
            entry = flood.reached.entries[number * kernel.STRIDE :]
            line.append(entry[kernel.MOVE])
            number = entry[kernel.PARENT]
        return [move for move in reversed(line) if move != worlds.NO_MOVE]
