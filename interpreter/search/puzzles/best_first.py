"""Drives the best-first loop."""

from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words, words_of
from solworld.interpreter.machine import Packed
from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.kernels import best_first, common
from solworld.interpreter.search.puzzles.kernels.heap import Heap
from solworld.interpreter.search.puzzles.run import NodeTable, Run, reserve_words


class BestFirstSearch:
    """Ranks worlds by the two weights' mix of cost and estimate; with neither, breadth first."""

    def __init__(
        self,
        run: Run,
        cost_weight: float = 0.0,
        estimate_weight: float = 0.0,
        *,
        merges: bool = True,
        exhaustive: bool = False,
        minds_depth: bool = False,
    ) -> None:
        self._run = run
        in_order = estimate_weight == 0 and (cost_weight == 0 or run.has("UNIT_COSTS"))
        # A node takes its own words, about two in the hash table, and two on the frontier.
        frontier_bytes = 0 if in_order else run.memory * 2 // (run.stride + 4)
        share = (run.memory - frontier_bytes) // (3 if minds_depth else 1)
        self.table = NodeTable(run, share, merges=merges and not minds_depth)
        self._worlds = NodeTable(run, share) if minds_depth else self.table
        self._search = run.kernel.new(
            best_first.BestFirst,
            effort=run.effort,
            nodes=self.table.nodes,
            frontier=new_heap(run, frontier_bytes // (2 * WORD_BYTES)),
            batch=allocate_words(run.kernel.BATCH_WORDS),
            cost_weight=cost_weight,
            estimate_weight=estimate_weight,
            in_order=in_order,
            exhaustive=exhaustive,
            ways=run.new_ways(share if minds_depth else 0),
            worlds=self._worlds.nodes,
        )

    @property
    def record(self) -> best_first.BestFirst:
        """What the kernel works on."""
        return self._search

    def plant(self, parent: int, move: int, state: Packed) -> int | None:
        """Adds a world to search from, and gives its node; None if there is no room."""
        states = self.table.states
        if states.size == states.capacity and not self.table.grow():
            return None
        node: int = self._run.kernel.plant(self._search, self._run.w, parent, move, words_of(state))
        return node

    def plant_root(self) -> bool:
        planted = self.plant(-1, common.NO_MOVE, self._run.root) is not None
        self._run.check()
        return planted

    def advance(self) -> int:
        """Gives the kernel's last word."""
        while True:
            status: int = self._run.kernel.advance(self._search, self._run.w)
            if status != common.TABLE_FULL or not self._grow():
                return status

    def _grow(self) -> bool:
        states = self.table.states
        has_room = (
            states.size + self._run.machine.max_moves + best_first.MOST_WAITING <= states.capacity
        )
        return (self._worlds is self.table or has_room) and self._worlds.grow()

    def find(self) -> Finding:
        status = self._run.watch(self.advance) if self.plant_root() else common.OUT_OF_MEMORY
        return self._run.conclude(status, self.table.line_to)


def new_heap(run: Run, capacity: int) -> Heap:
    pairs = reserve_words(2 * capacity + 4, 6)
    return run.kernel.new(Heap, pairs=pairs, capacity=len(pairs) // 2 - 2)
