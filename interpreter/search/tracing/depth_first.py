"""The steps of `dfs`, `iddfs` and `idastar`: one for each move that is tried.

The kernel's stack holds moves that are not yet made. The open list is the worlds they lead to.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from attrs import evolve

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.machine import Packed
from solworld.interpreter.search.puzzles.depth_first import DepthFirstSearch
from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.kernels import common, depth_first
from solworld.interpreter.search.puzzles.run import Run
from solworld.interpreter.search.tracing.steps import Entry, Event, Recorder


class TracedDepthFirst(DepthFirstSearch):
    def __init__(self, most_steps: int, run: Run, **settings: Any) -> None:
        super().__init__(run, **settings)
        self._recorder = Recorder(run.machine, run.w, most_steps)
        self._take_step = run.kernel._take_step  # compiled now, and only for a trace
        self._open: dict[int, Entry] = {}  # by the move's place in the stack; the last is next
        self._closed: dict[bytes, Entry] = {}
        self._root = self._entry(run.root, 0.0, 0)
        self._recorder.start(self._root)

    def find(self) -> Finding:
        return evolve(super().find(), steps=self._recorder.steps)

    def _sweep(self) -> int:
        self._recorder.is_recording = False
        return super()._sweep()

    def _proceed(self) -> int:
        search, effort, kernel = self._search, self._run.effort, self._run.kernel
        while self._recorder.is_recording:
            passes, hits, expanded = search.passes, search.hits, effort.expanded
            place, depth = self._next_move()
            status: int = self._take_step(search, self._run.w)
            if status not in (depth_first.PAUSED, common.FOUND):
                return status
            taken = self._open.pop(place, None)
            if search.passes > passes:
                taken, depth, hits, self._closed = self._root, 0, search.hits, {}
                self._recorder.bound = None if search.needs_table else effort.reached
            if taken and status == common.FOUND:
                self._record("goal", taken)
            elif taken and effort.expanded > expanded:
                self._list_moves(taken, search.top, self._stack[search.top + kernel.DEPTH] + 1)
                self._record("expanded", taken)
            elif taken:
                self._record("seen" if search.hits > hits else self._refusal(taken, depth), taken)
            if status == common.FOUND:
                return status
        return super()._proceed()

    def _frames(self) -> Iterator[int]:
        """The path, from its far end."""
        frame = self._search.top if self._search.is_open else -1
        while frame >= 0:
            yield frame
            frame = self._stack[frame + self._run.kernel.BELOW] if frame else -1

    def _next_move(self) -> tuple[int, int]:
        """Its place, and the depth that it leads to."""
        stack, kernel = self._stack, self._run.kernel
        for frame in self._frames():
            if stack[frame + kernel.NEXT] < stack[frame + kernel.END]:
                return stack[frame + kernel.NEXT], stack[frame + kernel.DEPTH] + 1
        return -1, 0

    def _list_moves(self, parent: Entry, frame: int, depth: int) -> None:
        """Moves back to a world on the path are left out, as the kernel never follows them."""
        stack, kernel, machine = self._stack, self._run.kernel, self._run.machine
        frames = self._frames() if self._search.nodes.merges else ()
        path = {stack[at : at + machine.exact_words].tobytes() for at in frames}
        legal = cache(lambda: set(machine.moves(parent.state)))
        for place in reversed(range(stack[frame + kernel.NEXT], stack[frame + kernel.END])):
            move = stack[place]
            with suppress(PlayError):  # which the search reports if it gets there
                if move not in legal():
                    continue
                if self._key(state := machine.play(parent.state, move)) not in path:
                    entry = self._entry(state, self._recorder.cost_after(parent, move), depth)
                    self._open[place] = evolve(entry, parent=parent.state, move=move)

    def _entry(self, state: Packed, g: float | None, depth: int) -> Entry:
        h, f = self._recorder.estimate(state), float(depth)
        if self._search.pays_costs:
            f = (g or 0.0) + self._search.estimate_weight * (h or 0.0)
        return Entry(state, g, h, f)

    def _refusal(self, entry: Entry, depth: int) -> Event:
        """Why the kernel did not expand a world."""
        search = self._search
        if search.pays_costs and (entry.f or 0.0) > search.bound:
            return "over-bound"
        is_at_bound = not search.pays_costs and depth + 1 > search.bound
        if is_at_bound or depth >= self._run.effort.most_moves:
            return "at-limit"
        return "seen" if self._key(entry.state) in self._closed else "dead-end"

    def _record(self, event: Event, taken: Entry) -> None:
        open_, closed = self._open, self._closed
        if event in ("expanded", "goal", "dead-end"):
            closed.pop(self._key(taken.state), None)
            closed[self._key(taken.state)] = taken
        waiting = reversed(open_.values())
        self._recorder.add(event, taken, waiting, len(open_), closed.values(), len(closed))

    def _key(self, state: Packed) -> bytes:
        return state[: 8 * self._run.machine.exact_words]
