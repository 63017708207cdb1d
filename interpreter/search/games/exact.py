"""The driver of `minimax` and `alphabeta`."""

from attrs import evolve

from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.kernels import exact, features, scale
from solworld.interpreter.search.games.kernels.horizon import Exact
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.games.task import MinimaxSearcher, Task


def new_search(machine: Machine, kernel: Kernel, table: Table, prunes: bool) -> Exact:
    used = features.PRUNING | features.KILLERS | features.HISTORY if prunes else 0
    fields = memory.lookahead_fields(machine, table)
    return memory.new_walk(machine, kernel, Exact, table.stop, features=used, **fields)


class ExactSearcher(MinimaxSearcher):
    """With a budget of time or nodes they deepen a ply at a time."""

    def __init__(self, machine: Machine, prunes: bool, table_buckets: int | None = None) -> None:
        super().__init__(machine, exact, table_buckets if prunes else 0)
        self._prunes = prunes

    def _use_table(self, table: Table) -> None:
        self._search = new_search(self.machine, self._kernel, table, self._prunes)
        self._features = self._search.features

    def _run(self, task: Task) -> int:
        search = self._search
        self._set_task(search, search.table, task)
        for depth in range(1 if task.open_ended else task.depth, task.depth + 1):
            search.features = self._features
            search.assumed_score = 0
            value = self._search_root(task, depth, -scale.UNBOUNDED, scale.UNBOUNDED)
            if search.halted:
                break
            choice = self._found_choice(task, search.lines, search.value, depth, search.nodes)
            if self._may_be_final(task, choice) and self._rests_on_endings(task, depth, value):
                choice = self._proved(choice)
            task.report(choice)
            if (choice.proved and (choice.plies or 0) <= depth) or task.is_late:
                break
        return min(search.nodes, task.nodes)

    def _search_root(self, task: Task, depth: int, alpha: int, beta: int) -> int:
        value: int = self._kernel.search_root(self._search, len(task.moves), depth, alpha, beta)
        memory.raise_any_fault(self.machine, self._search, task.state)
        return value

    def _may_be_final(self, task: Task, choice: Choice) -> bool:
        """Whether the score could be a draw's, or is the payoff at the end of the line."""
        if not self._has_payoffs:
            return choice.score == 0
        states = [*task.history, task.state]
        for move in choice.line:
            states.append(self.machine.play(states[-1], move))
        return outcome_after(self.machine, states[-1], states[:-1]) is not None

    def _rests_on_endings(self, task: Task, depth: int, value: int) -> bool:
        """Whether each side could hold the value even if every horizon counted against it.

        Asked apart from the search itself, so that the answer does not depend on what it cut off.
        """
        search = self._search
        nodes = search.nodes
        beyond = scale.LARGEST if self._has_payoffs else 1
        search.features = self._features | features.PRUNING
        search.assumed_score = -beyond
        # Only the chosen move, which is at the front, may vouch for the value.
        chosen = evolve(task, moves=task.moves[:1])
        holds = self._search_root(chosen, depth, value - 1, value) >= value
        if holds:
            search.assumed_score = beyond
            holds = self._search_root(task, depth, value, value + 1) <= value
        search.nodes = nodes
        return holds and not search.halted
