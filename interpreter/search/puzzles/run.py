"""What every driver needs: a workspace, the budget's bookkeeping, and tables of nodes."""

import functools
import sys
import time
from array import array
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import ParamSpec, TypeVar

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_floats, allocate_words, words_of
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.kernel.world import FAULT
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search import state_set
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.findings import Finding, Limit, Progress
from solworld.interpreter.search.puzzles.kernels import common, nodes, replay, ways
from solworld.interpreter.search.state_set import StateSet
from solworld.interpreter.search.state_store import StateStore

P = ParamSpec("P")
T = TypeVar("T")
Watcher = Callable[[Progress], None]

_HEADER_WORDS = nodes.STRIDE - nodes.VALUE


class Run:
    """One search from `root`. Its clock starts once all its kernels are compiled."""

    def __init__(
        self,
        machine: Machine,
        kernel: Kernel,
        root: Packed,
        budget: Budget,
        history: Sequence[Packed] = (),
        on_progress: Watcher | None = None,
        *,
        scores: bool = True,
    ) -> None:
        self.machine = machine
        self.kernel = kernel
        self.root = root
        self.budget = budget
        self.stride = machine.words + _HEADER_WORDS
        memory = memory_allowance(budget.memory_mb)
        if scores and machine.tables:
            memory = max(memory - machine.tables.size, memory // 4)
        self.memory = min(memory, nodes.MOST_NODES * self.stride * WORD_BYTES)
        self._on_progress = on_progress
        self._sets = machine.load(state_set)
        self._replay = None if self.has("UNIT_COSTS") else machine.load(replay)
        self.w = machine.workspace(scores=scores)
        self._started = time.monotonic()
        earlier = history if self.has("READS_REPETITIONS") else ()
        key_bytes = machine.key_words * WORD_BYTES
        self.effort = kernel.new(
            common.Effort,
            stop=allocate_words(1),
            most_expanded=_at_most(budget.nodes),
            most_moves=_at_most(budget.depth),
            reached=common.UNBOUNDED,
            history=words_of(b"".join(state[:key_bytes] for state in earlier) + bytes(WORD_BYTES)),
            history_size=len(earlier),
            moves=allocate_words(machine.max_moves + 1),
            utilities=allocate_floats(machine.max_moves + 1),
        )

    def load(self, module: ModuleType) -> Kernel:
        """One more kernel, with the clock stopped."""
        before = time.monotonic()
        kernel = self.machine.load(module)
        self._started += time.monotonic() - before
        return kernel

    def has(self, feature: str) -> bool:
        return bool(self.machine.program.constants[feature])

    @property
    def has_fault(self) -> bool:
        return self.w[FAULT] != 0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def watch(self, call: Callable[[], T]) -> T:
        """Runs it until it returns, the time is up, or the user interrupts."""
        seconds = self.budget.seconds
        return run_interruptibly(
            call,
            self.effort.stop,
            deadline=None if seconds is None else self._started + seconds,
            cancel=self.budget.cancel,
            on_tick=self._report,
        )

    def new_store(self, key_words: int, stride: int, max_bytes: int) -> StateStore:
        return StateStore(self._sets, key_words, stride, max_bytes, self.effort.stop)

    def new_ways(self, max_bytes: int) -> ways.Ways:
        words = reserve_words(max_bytes // WORD_BYTES, 1)
        return self.kernel.new(ways.Ways, words=words, capacity=len(words) if max_bytes else 0)

    def check(self, line: Sequence[int] = ()) -> None:
        """Raises the world's run-time error, if there was one."""
        if self.has_fault:
            self.machine.raise_fault(self.w, self.root, line)

    def check_at(self, line_to: Callable[[int], Sequence[int]]) -> None:
        """The same, for an error whose place a kernel has noted."""
        if self.has_fault:
            failed = () if self.effort.move == common.NO_MOVE else (self.effort.move,)
            self.check((*line_to(self.effort.node), *failed))

    def limit_of(self, status: int) -> Limit:
        if self.effort.stop[0]:
            return "time"
        return "nodes" if status == common.STOPPED else "memory"

    def conclude(self, status: int, line_to: Callable[[int], Sequence[int]]) -> Finding:
        """The answer of a search that tries everything unless it is stopped."""
        self.check_at(line_to)
        effort = self.effort
        limit: Limit | None = None
        line: tuple[int, ...] = ()
        if status == common.FOUND:
            line = tuple(line_to(effort.node))
        elif status != common.EXHAUSTED:
            limit = self.limit_of(status)
        elif effort.clipped:
            limit = "depth"
        found = status == common.FOUND
        return Finding(
            "solved" if found else "limit" if limit else "unsolvable",
            line,
            self._price(line) if found else None,
            expanded=effort.expanded,
            generated=effort.generated,
            seconds=self.seconds,
            limit=limit,
            clipped=bool(effort.clipped),
        )

    def _price(self, line: Sequence[int]) -> float:
        if self._replay is None or not line:
            return float(len(line))
        moves = memoryview(array("q", line))
        total: float = self._replay.price(self.w, words_of(self.root), moves, len(line))
        if self.has_fault:
            self._find_bad_cost(line)
        return total

    def _find_bad_cost(self, line: Sequence[int]) -> None:
        """A search that ignores costs meets an error in one only now."""
        assert self._replay is not None
        self.w[FAULT] = 0
        state = words_of(self.root)
        for index, move in enumerate(line):
            self._replay.price(self.w, state, memoryview(array("q", [move])), 1)
            self.check(line[: index + 1])

    def _report(self) -> None:
        if self._on_progress is not None:
            effort = self.effort
            reached = None if effort.reached == common.UNBOUNDED else effort.reached
            self._on_progress(Progress(effort.expanded, effort.generated, self.seconds, reached))


class NodeTable:
    """A kernel's `Nodes`, within `max_bytes`."""

    def __init__(self, run: Run, max_bytes: int, *, merges: bool = True) -> None:
        machine = run.machine
        self._words = machine.words
        self._stride = run.stride
        self._store: StateStore | None = None
        key_bits = machine.program.constants["KEY_BITS"]
        key_count = 1 << min(key_bits, 64)
        is_one_word = machine.key_words == machine.exact_words == 1
        can_index = is_one_word and key_bits <= nodes.MOST_INDEX_BITS
        indexed = merges and can_index and 4 * key_count * WORD_BYTES <= max_bytes
        if merges and not indexed:
            self._store = run.new_store(machine.exact_words, self._stride, max_bytes)
            self.states = self._store.states
        else:
            words = max_bytes // WORD_BYTES
            if indexed:
                words = min(words - key_count, (key_count + machine.max_moves) * self._stride)
            entries = reserve_words(words, self._stride)
            capacity = len(entries) // self._stride
            self.states = run.kernel.new(StateSet, entries=entries, capacity=capacity)
        self.nodes = run.kernel.new(
            nodes.Nodes,
            states=self.states,
            merges=merges,
            indexed=indexed,
            by_key=allocate_words(key_count if indexed else 1),
        )

    def grow(self) -> bool:
        return self._store is not None and self._store.grow()

    def state(self, node: int) -> Packed:
        start = node * self._stride
        return self.states.entries[start : start + self._words].tobytes()

    def value(self, node: int) -> int:
        return self.states.entries[node * self._stride + self._words]

    def parent(self, node: int) -> int:
        return self._link(node) & nodes.NODE_MASK

    def depth(self, node: int) -> int:
        return (self._link(node) >> nodes.NODE_BITS) & (nodes.MOST_NODES - 1)

    def is_goal(self, node: int) -> bool:
        return self._link(node) & nodes.GOAL != 0

    def is_finished(self, node: int) -> bool:
        """Of a node that has not been expanded."""
        return self._link(node) & (nodes.GOAL | nodes.CLOSED) != 0

    def line_to(self, node: int, ancestor: int = 0) -> list[int]:
        entries, stride, link = self.states.entries, self._stride, self._words + 1
        line = []
        while node != ancestor:
            line.append(entries[node * stride + link + 1])
            node = entries[node * stride + link] & nodes.NODE_MASK
        return line[::-1]

    def _link(self, node: int) -> int:
        return self.states.entries[node * self._stride + self._words + 1]


def has_pattern_tables(machine: Machine, budget: Budget) -> bool:
    """Builds any that are missing, within the budget's memory. False if that is cancelled."""
    return machine.tables is None or machine.tables.build(budget.memory_mb, budget.cancel)


def frees_its_tables(search: Callable[P, T]) -> Callable[P, T]:
    """An error's traceback would hold the search's memory for as long as the error is kept."""

    @functools.wraps(search)
    def wrapper(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return search(*arguments, **keywords)
        except (PlayError, KeyboardInterrupt) as error:
            raise error.with_traceback(None) from None

    return wrapper


def reserve_words(wanted: int, least: int) -> Words:
    """As many as the system will promise. They take real memory only as they are written."""
    while wanted > least:
        try:
            return allocate_words(wanted)
        except MemoryError:
            wanted //= 2
    return allocate_words(least)


def _at_most(bound: int | None) -> int:
    return sys.maxsize if bound is None else min(bound, sys.maxsize)
