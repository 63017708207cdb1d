"""Chooses a move by Monte Carlo tree search, in a world without secrets."""

from collections.abc import Callable, Collection, Sequence

from solworld.interpreter.kernel.memory import words_of
from solworld.interpreter.kernel.world import DRAWN, UNFINISHED
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.results import Choice, Result
from solworld.interpreter.search.sampling.growers import Grower, Order, nodes_in
from solworld.interpreter.search.sampling.growing import TreeSearch
from solworld.interpreter.search.sampling.kernels import proofs, reuse, tree
from solworld.interpreter.search.sampling.kernels.nodes import (
    DISTANCE,
    FIRST_CHILD,
    MOVE,
    NODE,
    PROOF,
    Tree,
)
from solworld.interpreter.search.sampling.styles import Style
from solworld.interpreter.search.sampling.tallies import (
    Tally,
    children,
    score_and_value,
    tallies,
)

_PAYOFFS = {"win": 1.0, "loss": -1.0, "draw": 0.0}


class MonteCarlo(TreeSearch):
    """Keeps what it can of its trees, where a search follows on from the last."""

    def __init__(self, machine: Machine, threads: int = 1, without: Collection[str] = ()) -> None:
        super().__init__(machine, tree, threads, without)
        self._proofs = machine.load(proofs)
        self._reuses = "reuse" not in without
        self._proves = not machine.program.constants["HAS_PAYOFFS"]
        self._style = Style()
        self._states: list[Packed] = []  # the play, up to the root
        self._steps: list[Packed] = []  # from the former root to this one, if play went that way

    def search(
        self,
        state: Packed,
        history: Sequence[Packed] = (),
        budget: Budget | None = None,
        *,
        seed: int | None = None,
        progress: Callable[[Choice], None] | None = None,
    ) -> Choice:
        """A player acts in `state`. The score is their mean reward."""
        former, self._states = self._states, [*history, state]
        former_style, self._style = self._style, self._stylist.style_at(state)
        follows_on = former and self._states[: len(former)] == former
        follows_on = follows_on and self._reuses and self._style == former_style
        self._steps = self._states[len(former) - 1 :] if follows_on else []
        if self._steps:
            self.machine.load(reuse)  # before the clock starts
        try:
            self._run(self._style, budget or Budget(), seed, progress)
        except BaseException:
            self._states = []  # The trees may be half written.
            raise
        return self._best()

    def _plant(self, grower: Grower, order: Order) -> None:
        room, wanted = nodes_in(order.size), order.simulations * self.machine.max_moves
        node, kept = -1, 0
        if self._steps:
            kernel, old = self.machine.load(reuse), grower.tree
            steps = words_of(b"".join(self._steps))
            node = kernel.follow(grower.workspace, old, steps, len(self._steps))
            kept = old.used // NODE
        grower.plant(self._states, order, min(room, kept + wanted))
        if node >= 0 and old.nodes[node + FIRST_CHILD] != 0:
            # Both trees are in memory for a moment, and the new one needs room to grow.
            spare = max(0, min(room - kept, room // 2))
            kernel.transplant(old, node, grower.tree, (1 + self.machine.max_moves + spare) * NODE)

    def _grow(self, grower: Grower, simulations: int) -> None:
        self._kernel.grow(grower.workspace, grower.tree, words_of(self._states[-1]), simulations)

    def _raise_fault(self, grower: Grower) -> None:
        grower.raise_fault(self._states[-1])

    def ranking(self, most: int | None = None) -> list[Choice]:
        trees = [grower.tree for grower in self._growers]
        player = self.machine.turn(self._states[-1])
        ranked = self._ranked(trees, 0, player)[:most]
        return [self._choice(trees, tally, player, tally is ranked[0]) for tally in ranked]

    def order(self) -> list[int]:
        """The moves of `ranking`, at less cost."""
        trees = [grower.tree for grower in self._growers]
        ranked = self._ranked(trees, 0, self.machine.turn(self._states[-1]))
        return [trees[0].nodes[tally.node + MOVE] for tally in ranked]

    def _ranked(self, trees: list[Tree], parent: int, mover: int) -> list[Tally]:
        """Proved wins, then the most visited, then proved losses."""
        ranked, merits = sorted(tallies(trees, parent), reverse=True), {}
        for grown in trees if self._proves else ():
            nodes = grown.nodes
            for tally in ranked:
                if nodes[tally.node + PROOF] != UNFINISHED:
                    merits[tally.node] = self._proofs.merit(nodes, tally.node, mover)
        if merits:
            ranked.sort(key=lambda tally: -merits.get(tally.node, 0))
        return ranked

    def _choice(self, trees: list[Tree], tally: Tally, player: int, is_best: bool) -> Choice:
        # The best move's draw is the position's result only if no other move may do better.
        node = 0 if is_best else tally.node
        grown = max(trees, key=lambda each: each.nodes[node + PROOF] != UNFINISHED)
        distance = grown.nodes[node + DISTANCE] + (not is_best)
        result = self._result(grown.nodes[node + PROOF], distance, player)
        line = self._expected_line(grown, tally.node)
        score, value = score_and_value(self.machine, trees, tally, player)
        return Choice(
            line[0],
            None if result else score,
            result,
            distance if result in ("win", "loss") else None,
            len(line),
            tally.visits,
            line,
            self._seconds,
            value=_PAYOFFS[result] if result else value,
        )

    def _result(self, proof: int, distance: int, player: int) -> Result | None:
        # With three players, a proof rests on a guess at whom a beaten player would favour.
        is_sure = self.machine.program.constants["PLAYERS"] < 3 or distance == 1
        if proof == UNFINISHED or not is_sure or not self._proves:
            return None
        if proof == DRAWN:
            return "draw"
        return "win" if proof >> player & 1 else "loss"

    def _expected_line(self, grown: Tree, node: int) -> tuple[int, ...]:
        """It stops where a chance is due."""
        nodes, state = grown.nodes, self._states[-1]
        line = [nodes[node + MOVE]]
        while children(grown, node):
            state = self.machine.play(state, line[-1])
            if self.machine.is_chance(state):
                break
            visits, _, node = self._ranked([grown], node, self.machine.turn(state))[0]
            if visits == 0 and nodes[node + PROOF] == UNFINISHED:
                break
            line.append(nodes[node + MOVE])
        return tuple(line)
