"""The steps of `bfs`, `greedy` and `astar`: one for each world that leaves the open list."""

import heapq
from collections.abc import Iterator
from functools import cache
from typing import Any

from attrs import evolve

from solworld.interpreter.kernel.intrinsics import word_to_float
from solworld.interpreter.search.puzzles.best_first import BestFirstSearch
from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.kernels import common
from solworld.interpreter.search.puzzles.kernels.nodes import CLOSED, NODE_MASK
from solworld.interpreter.search.puzzles.run import Run
from solworld.interpreter.search.tracing.steps import Entry, Event, Recorder


class TracedBestFirst(BestFirstSearch):
    def __init__(self, most_steps: int, run: Run, *weights: float, **settings: Any) -> None:
        super().__init__(run, *weights, **settings)
        self._recorder = Recorder(run.machine, run.w, most_steps)
        self._closed: dict[int, Entry] = {}
        self._met = 0
        self._entry_by_way = cache(self._read_entry)

    def find(self) -> Finding:
        return evolve(super().find(), steps=self._recorder.steps)

    def advance(self) -> int:
        """A budget of one more expansion at a time is what pauses the kernel."""
        effort, budget = self._run.effort, self._run.effort.most_expanded
        self._record("start", None)
        status = common.STOPPED
        while self._recorder.is_recording and status == common.STOPPED:
            expanded, node = effort.expanded, next(self._open(), None)
            effort.most_expanded = min(budget, expanded + 1)
            status = super().advance()
            if status == common.FOUND and self._search.waiting:
                # The kernel has no more use for the last successors, but the open list has.
                spare = self._run.machine.workspace(scores=False)  # so an error ends nothing
                self._run.kernel._offer_batch(self._search, spare)
            if node is None or effort.expanded == expanded or self._run.has_fault:
                break
            self._record("expanded", node)
        effort.most_expanded = budget
        if status == common.STOPPED:
            status = super().advance()
        if status == common.FOUND:
            self._record("goal", effort.node)
        return status

    def _record(self, event: Event, taken: int | None) -> None:
        if not self._recorder.is_recording:
            return
        size, closed = self.table.states.size, self._closed
        if not self._search.in_order:
            links = self.table.states.entries[self._run.kernel.LINK :: self._run.stride]
            for reopened in [node for node in closed if not links[node] & CLOSED]:
                del closed[reopened]
        dead_ends = filter(self._is_closed, range(self._met, size))
        for node in [*([] if taken is None else [taken]), *dead_ends]:
            closed[node] = self._entry(node)
        self._met = size
        open_ = (self._entry(node) for node in self._open() if node != taken)
        entry = None if taken is None else closed[taken]
        self._recorder.add(event, entry, open_, size - len(closed), closed.values(), len(closed))

    def _is_closed(self, node: int) -> bool:
        return self.table.is_finished(node) and not self.table.is_goal(node)

    def _open(self) -> Iterator[int]:
        search, listed = self._search, set()
        queue = range(search.cursor, self.table.states.size)
        for node in queue if search.in_order else self._frontier():
            if node not in listed and not self._is_closed(node):
                listed.add(node)
                yield node

    def _frontier(self) -> Iterator[int]:
        """The kernel's heap in order, without changing it."""
        pairs, size = self._search.frontier.pairs, self._search.frontier.size
        waiting = [(pairs[2], pairs[3], 1)] if size else []
        while waiting:
            _, minor, place = heapq.heappop(waiting)
            yield minor & NODE_MASK
            for child in range(2 * place, min(2 * place + 1, size) + 1):
                heapq.heappush(waiting, (pairs[2 * child], pairs[2 * child + 1], child))

    def _entry(self, node: int) -> Entry:
        return self._entry_by_way(node, self.table.value(node))

    def _read_entry(self, node: int, paid: int) -> Entry:
        table, search = self.table, self._search
        state, g = table.state(node), word_to_float(paid)
        h = 0.0 if table.is_goal(node) else self._recorder.estimate(state)
        f = search.cost_weight * g + search.estimate_weight * (h or 0.0)
        if search.cost_weight == search.estimate_weight == 0:
            f = table.depth(node)
        if node == 0:
            return Entry(state, g, h, f)
        parent = table.parent(node)
        return Entry(state, g, h, f, table.state(parent), *table.line_to(node, parent))
