"""The driver of expectimax: iterative deepening."""

from collections import Counter
from collections.abc import Collection

from attrs import evolve

from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import allocate_floats
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.chance.kernels import expectimax
from solworld.interpreter.search.chance.kernels.expectimax import Expectimax
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.kernels.walk import MAX_PLY
from solworld.interpreter.search.games.results import Choice, Result
from solworld.interpreter.search.games.task import Searcher, Task

FEATURES = ("pruning", "table")

_CERTAIN: dict[float, Result] = {1.0: "win", -1.0: "loss"}


def new_search(machine: Machine, kernel: Kernel, table: Table, prunes: bool) -> Expectimax:
    return memory.new_walk(
        machine,
        kernel,
        Expectimax,
        table.stop,
        table=table,
        prunes=prunes,
        weights=allocate_floats(memory.stack_room(machine)),
        likelihoods=allocate_floats(MAX_PLY),
    )


class ExpectimaxSearcher(Searcher):
    def __init__(self, machine: Machine, without: Collection[str] = ()) -> None:
        super().__init__(machine, expectimax, 0 if "table" in without else None)
        self._prunes = "pruning" not in without

    def _use_table(self, table: Table) -> None:
        self._search = new_search(self.machine, self._kernel, table, self._prunes)

    def _run(self, task: Task) -> int:
        search = self._search
        self._set_task(search, search.table, task)
        for depth in range(1, task.depth + 1):
            search.horizons = 0
            searched = self._kernel.search_root(search, len(task.moves), depth)
            memory.raise_any_fault(self.machine, search, task.state)
            if search.halted:
                # The former best move is searched first, so one that beat it is worth having.
                if searched and search.moves[0] != task.choice.move:
                    task.choice = evolve(self._found_choice(task, depth), depth=task.choice.depth)
                break
            task.report(self._with_proof(self._found_choice(task, depth)))
            if task.choice.proved or task.is_late:
                break
        return min(search.nodes, task.nodes)

    def horizon(self, move: int, depth: int, lines: int) -> Counter[Packed]:
        """A sample of the worlds at which the last search stopped, under best play after `move`."""
        search, words = self._search, self.machine.words
        ends: Counter[Packed] = Counter()
        self._stop[0] = 0
        for luck in range(1, lines + 1):
            ply = self._kernel.trace_line(search, move, depth, luck)
            memory.raise_any_fault(self.machine, search, search.states[:words].tobytes())
            ends[search.states[ply * words : (ply + 1) * words].tobytes()] += 1
        return ends

    def _found_choice(self, task: Task, depth: int) -> Choice:
        search = self._search
        line = tuple(search.path[: self._kernel.trace_line(search, search.moves[0], depth, 0)])
        memory.raise_any_fault(self.machine, search, task.state)
        value = search.value + 0.0
        return Choice(line[0], value, None, None, depth, search.nodes, line, task.seconds, value)

    def _with_proof(self, choice: Choice) -> Choice:
        traits, search = self.machine.world.traits, self._search
        result = None if traits.payoffs else _CERTAIN.get(search.value)
        if result is None and search.horizons > 0:
            return choice
        if result is None and not (traits.payoffs or traits.chance):
            result = "loss" if traits.is_puzzle else "draw"
        return evolve(choice, score=None if result else choice.score, result=result, proved=True)
