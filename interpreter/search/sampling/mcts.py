"""Chooses a move by Monte Carlo tree search."""

import time
from collections.abc import Callable, Collection, Sequence

from solworld.interpreter.kernel.intrinsics import word_to_float
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words, words_of
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.kernel.world import DRAWN, UNFINISHED
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.results import Choice, Result
from solworld.interpreter.search.sampling.kernels import playout, tree
from solworld.interpreter.search.sampling.playouts import new_sampler

_DEFAULT_SECONDS = 1.0
_SIMULATIONS_FOR_A_DEPTH = 20_000
_NO_BOUND = 2**62


class MonteCarlo:
    """A budget's `nodes` are simulations. Its `depth` bounds the tree and not the playouts, and
    when it stands alone it allows a fixed number of simulations."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._kernel = machine.load(tree)

    def search(
        self,
        state: Packed,
        history: Sequence[Packed] = (),
        budget: Budget | None = None,
        *,
        seed: int | None = None,
        progress: Callable[[Choice], None] | None = None,
    ) -> Choice:
        """`state` is unfinished. The score is the mover's mean reward, from 0 (lost) to 1 (won)."""
        budget = budget or Budget()
        simulations, seconds = _allowed(budget)
        machine, workspace = self._machine, self._machine.workspace()
        grown = self._new_tree([*history, state], budget, simulations, seed)
        started = time.perf_counter()

        def choice() -> Choice:
            return self._choose(grown, state, time.perf_counter() - started)

        def report() -> None:
            if progress is not None and grown.simulations > 0:
                progress(choice())

        run_interruptibly(
            lambda: self._kernel.grow(workspace, grown, words_of(state), simulations),
            grown.sampler.stop,
            deadline=None if seconds is None else time.monotonic() + seconds,
            cancel=budget.cancel,
            on_tick=report,
        )
        machine.raise_fault(workspace, state, grown.sampler.line[: grown.sampler.length])
        return choice()

    def _new_tree(
        self, states: Sequence[Packed], budget: Budget, simulations: int, seed: int | None
    ) -> tree.Tree:
        one_expansion = self._machine.max_moves * tree.NODE
        allowed = memory_allowance(budget.memory_mb) // WORD_BYTES
        capacity = tree.NODE + one_expansion + min(allowed, simulations * one_expansion)
        max_depth = max(
            1, min(budget.depth or budget.max_time_ahead or _NO_BOUND, playout.LONGEST_LINE // 2)
        )
        return self._kernel.new(
            tree.Tree,
            nodes=allocate_words(capacity),
            used=tree.NODE,
            capacity=capacity,
            path=allocate_words(2 * max_depth),
            max_depth=max_depth,
            sampler=new_sampler(self._machine, self._kernel, states, seed),
        )

    def _choose(self, grown: tree.Tree, state: Packed, seconds: float) -> Choice:
        nodes, machine = grown.nodes, self._machine
        path = self._expected_path(grown, state)
        line = tuple(nodes[node + tree.MOVE] for node in path)
        result = self._result(grown, machine.turn(state))
        plies = nodes[tree.DISTANCE] if result in ("win", "loss") else None
        mean = word_to_float(nodes[path[0] + tree.MEAN])
        score = None if result else mean if mean <= 1 else self._kernel.DRAW_REWARD
        depth = max(grown.depth, len(line))
        return Choice(line[0], score, result, plies, depth, grown.simulations, line, seconds)

    def _result(self, grown: tree.Tree, player: int) -> Result | None:
        proof = grown.nodes[tree.PROOF]
        # With three players, a proof rests on a guess at whom a beaten player would favour.
        is_sure = self._machine.program.constants["PLAYERS"] < 3 or grown.nodes[tree.DISTANCE] == 1
        if proof == UNFINISHED or not is_sure:
            return None
        if proof == DRAWN:
            return "draw"
        return "win" if proof >> player & 1 else "loss"

    def _expected_path(self, grown: tree.Tree, state: Packed) -> list[int]:
        nodes, node, path = grown.nodes, 0, list[int]()
        while children := self._children(grown, node):
            mover = self._machine.turn(state)
            node = max(children, key=lambda child: self._rank(grown, child, mover))
            if path and nodes[node + tree.VISITS] == 0 and nodes[node + tree.PROOF] == UNFINISHED:
                break
            path.append(node)
            state = self._machine.play(state, nodes[node + tree.MOVE])
        return path

    def _children(self, grown: tree.Tree, node: int) -> Collection[int]:
        first, end = grown.nodes[node + tree.FIRST_CHILD], grown.nodes[node + tree.CHILDREN_END]
        return range(first, end, tree.NODE) if first else ()

    def _rank(self, grown: tree.Tree, node: int, mover: int) -> tuple[int, int, float]:
        """Proved wins, then the most visited, then proved losses."""
        nodes = grown.nodes
        is_proved = nodes[node + tree.PROOF] != UNFINISHED
        merit = self._kernel.merit(nodes, node, mover) if is_proved else 0
        return merit, nodes[node + tree.VISITS], word_to_float(nodes[node + tree.MEAN])


def _allowed(budget: Budget) -> tuple[int, float | None]:
    """Simulations and seconds."""
    if budget.nodes is not None:
        return min(budget.nodes, _NO_BOUND), budget.seconds
    if budget.seconds is not None:
        return _NO_BOUND, budget.seconds
    if budget.depth is not None:
        return _SIMULATIONS_FOR_A_DEPTH, None
    return _NO_BOUND, _DEFAULT_SECONDS
