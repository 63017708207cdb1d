"""The possible-worlds tree that `prune`, `reorder` and `ask --at-time` grow."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import evolve

from solworld.interpreter.kernel.memory import words_of
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.findings import Limit
from solworld.interpreter.search.puzzles.kernels import common, levels
from solworld.interpreter.search.puzzles.run import NodeTable, Run, frees_its_tables

T = TypeVar("T")


class Spent(Exception):
    """A budget has run out. `status` is the kernel's word for which."""

    def __init__(self, status: int) -> None:
        self.status = status


def until_spent(call: Callable[[], T]) -> T | int:
    """Catches it on the search's thread, as one that crossed threads would hold all the tables."""
    try:
        return call()
    except Spent as spent:
        return spent.status


class WorldTree:
    """Node 0 is the start. Each `sprout` forgets all but the first level of the one before."""

    def __init__(self, run: Run, key_words: int) -> None:
        self._run = run
        self.table = NodeTable(run, run.memory // 2, merges=False)
        self._worlds = run.new_store(key_words, run.kernel.WORLD_STRIDE, run.memory * 3 // 8)
        self.record = run.kernel.new(
            levels.Levels,
            effort=run.effort,
            nodes=self.table.nodes,
            worlds=self._worlds.states,
            key_words=key_words,
            level_stamp=1,
            distinct=1,
            goal=-1,
        )
        self.branches = self.level = range(1)

    def plant(self) -> None:
        if self._worlds.states.capacity == 0:
            raise Spent(common.OUT_OF_MEMORY)
        self._run.kernel.plant(self.record, self._run.w, words_of(self._run.root))
        self._run.check()

    @property
    def goal(self) -> int | None:
        return None if self.record.goal < 0 else self.record.goal

    def sprout(self, roots: Sequence[int]) -> None:
        """Starts a branch for each move from these nodes."""
        self.table.states.size = self.record.first_branch = self.branches.stop
        self._grow([range(root, root + 1) for root in roots])
        self.branches = self.level

    def deepen(self) -> None:
        self._grow([self.level])

    def require(self, status: int) -> None:
        """Raises what stopped a kernel short."""
        self._run.check_at(self.table.line_to)
        if status != common.EXHAUSTED:
            raise Spent(status)

    def _grow(self, parents: Sequence[range]) -> None:
        record, kernel = self.record, self._run.kernel
        record.level_stamp += len(self.branches) + 1
        record.distinct = 0
        first = self.table.states.size
        for run_of_nodes in parents:
            record.cursor = run_of_nodes.start
            status = common.TABLE_FULL
            while status == common.TABLE_FULL:
                status = kernel.grow(record, self._run.w, run_of_nodes.stop)
                if status == common.TABLE_FULL and not self._worlds.grow():
                    break
            self.require(status)
        self.level = range(first, self.table.states.size)


@frees_its_tables
def possible_worlds(
    machine: Machine, root: Packed, moves_on: int, budget: Budget, history: Sequence[Packed] = ()
) -> dict[Packed, tuple[int, ...]] | Limit:
    """The worlds so many moves on, each with the first line there; or the budget that ran out."""
    run = Run(machine, machine.load(levels), root, evolve(budget, depth=None), history)
    tree = WorldTree(run, machine.key_words)

    def grow() -> dict[Packed, tuple[int, ...]]:
        tree.plant()
        for time in range(moves_on):
            if not tree.level:
                break
            if time == 0:
                tree.sprout([0])
            else:
                tree.deepen()
        lines: dict[Packed, tuple[int, ...]] = {}
        for node in tree.level:
            if run.effort.stop[0]:
                raise Spent(common.STOPPED)
            if (state := tree.table.state(node)) not in lines:
                lines[state] = tuple(tree.table.line_to(node))
                # As Python objects, worlds take far more room than they do in the tree.
                if len(lines) * (1024 + len(state) + 128 * moves_on) > run.memory:
                    raise Spent(common.OUT_OF_MEMORY)
        return lines

    grown = run.watch(lambda: until_spent(grow))
    return run.limit_of(grown) if isinstance(grown, int) else grown
