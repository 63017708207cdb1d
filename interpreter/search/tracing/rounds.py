"""The steps of `prune` and `reorder`: each world that a round expands, and then its pick."""

import heapq
from collections import deque
from itertools import chain
from typing import Any

from attrs import evolve

from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.rounds import RoundsSearch, _Branch
from solworld.interpreter.search.puzzles.run import Run
from solworld.interpreter.search.puzzles.tree import Spent
from solworld.interpreter.search.tracing.steps import MOST_LISTED, Entry, Event, Recorder


class TracedRounds(RoundsSearch):
    """A round's tree is still in the table when the round ends, and is read from there."""

    def __init__(self, most_steps: int, run: Run, keep: int, **settings: Any) -> None:
        super().__init__(run, keep, **settings)
        self._recorder = Recorder(run.machine, run.w, most_steps)
        h = self._recorder.estimate(run.root)
        self._entries = {0: Entry(run.root, 0.0, h, h)}
        self._open: deque[int] = deque()
        self._closed: list[Entry] = []
        self._kept: list[_Branch] = []
        self._recorder.start(self._entries[0])

    def find(self) -> Finding:
        finding = super().find()
        if (goal := self._tree.goal) is not None and self._recorder.is_recording:
            self._open = deque(node for node in self._open if node != goal)
            self._close("goal", goal)
        return evolve(finding, steps=self._recorder.steps)

    def _rank(self) -> tuple[list[_Branch], list[_Branch]]:
        ranked, self._kept = super()._rank()
        return ranked, self._kept

    def _play_round(self, roots: list[int], resumed: bool) -> list[int]:
        expanded, self._kept = self._run.effort.expanded, []
        try:
            staying = super()._play_round(roots, resumed)
        except Spent:
            self._read_tree(roots, self._run.effort.expanded - expanded)
            raise
        self._read_tree(roots, self._run.effort.expanded - expanded)
        if self._kept and self._recorder.is_recording:
            branches = chain(self._kept, heapq.nsmallest(MOST_LISTED, self._waiting))
            open_ = (evolve(self._entry(b.node), f=max(0.0, b.shortfall)) for b in branches)
            size, pick = len(self._kept) + len(self._waiting), self._entry(self._kept[0].best)
            self._recorder.add("picked", pick, open_, size, self._closed, len(self._closed))
        return staying

    def _read_tree(self, roots: list[int], expansions: int) -> None:
        if not self._recorder.is_recording:
            return
        table, child = self._tree.table, self._tree.record.first_branch
        self._recorder.bound = self._run.effort.reached
        self._entries = {n: entry for n, entry in self._entries.items() if n < max(1, child)}
        self._open, self._closed = deque(roots), []
        while expansions and self._recorder.is_recording:
            node = self._open.popleft()
            if table.is_finished(node):
                if node != self._tree.goal:  # whose step comes last
                    self._close("dead-end", node)
                continue
            while child < table.states.size and table.parent(child) == node:
                self._open.append(child)
                child += 1
            self._close("expanded", node)
            expansions -= 1

    def _close(self, event: Event, node: int) -> None:
        closed, open_ = self._closed, map(self._entry, self._open)
        closed.append(self._entry(node))
        self._recorder.add(event, closed[-1], open_, len(self._open), closed, len(closed))

    def _entry(self, node: int) -> Entry:
        if node not in self._entries:
            table = self._tree.table
            parent, state = self._entry(table.parent(node)), table.state(node)
            (move,) = table.line_to(node, table.parent(node))
            g, h = self._recorder.cost_after(parent, move), self._recorder.estimate(state)
            self._entries[node] = Entry(state, g, h, h, parent.state, move)
        return self._entries[node]
