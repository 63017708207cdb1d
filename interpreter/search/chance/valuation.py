"""The driver of value iteration: every world that can follow one, and each one's payoffs."""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import (
    WORD_BYTES,
    allocate_floats,
    allocate_words,
    words_of,
)
from solworld.interpreter.kernel.world import NOBODY
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search import state_set
from solworld.interpreter.search.chance.kernels import circuits, graph, values
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.kernels.walk import Walk
from solworld.interpreter.search.games.results import Limit
from solworld.interpreter.search.state_store import StateStore

_DIGITS = 10  # what iteration leaves beyond them is noise


class Valuation:
    """`explore` until it `is_whole` or has met a `limit`, then `settle`."""

    def __init__(
        self, machine: Machine, root: Packed, stop: Words, size: int, depth: int | None
    ) -> None:
        """`size` is in bytes. Arrays take real memory only as they fill."""
        self.is_whole = False
        self.limit: Limit | None = None
        self._machine, self._root, self._stop = machine, root, stop
        self._players = players = machine.world.players.size
        self._kernel = kernel = machine.load(graph)
        words = size // WORD_BYTES
        worlds, edges = words // kernel.WORLD_WORDS + 2, words // kernel.EDGE_WORDS
        self._store = StateStore(
            machine.load(state_set), machine.exact_words, kernel.STRIDE, size, stop
        )
        self._graph = kernel.new(
            graph.Graph,
            states=self._store.states,
            actors=allocate_words(worlds),
            first_edges=allocate_words(worlds),
            children=allocate_words(edges),
            probabilities=allocate_floats(edges),
            values=allocate_floats(worlds * players),
            most_words=words,
            most_actions=memory.ENDLESS if depth is None else depth,
            is_zero_sum=players == 2,
        )
        self._walk = memory.new_walk(machine, kernel, Walk, stop, fault_ply=-1)
        self._walk.states[: machine.words] = words_of(root)

    @property
    def nodes(self) -> int:
        return self._walk.nodes

    def explore(self, nodes: int) -> None:
        """Goes on for about so many nodes."""
        walk = self._walk
        walk.node_limit, walk.halted = walk.nodes + nodes, False
        status = self._kernel.explore(walk, self._graph)
        while status == graph.NEEDS_ROOM and self._store.grow():
            status = self._kernel.explore(walk, self._graph)
        if walk.fault_ply >= 0:
            memory.raise_any_fault(self._machine, walk, self._root, self._way_there())
        self.is_whole = status == graph.DONE
        if status not in (graph.DONE, graph.HALTED) and not self._stop[0]:
            self.limit = "depth" if status == graph.TOO_DEEP else "memory"

    def _way_there(self) -> list[int]:
        number, moves = self._graph.expanded, []
        while number != 0:
            entry = self._store.states.entries[number * self._kernel.STRIDE :]
            number = entry[self._kernel.PARENT]
            moves.append(entry[self._kernel.MOVE])
        return moves[::-1]

    @property
    def is_equilibrium(self) -> bool:
        """Whether the values are only those of one way to play that nobody gains by leaving."""
        return self._players > 1 and not self._graph.is_zero_sum

    def settle(self) -> bool:
        """Works out the values, and says whether it got through."""
        self._iterating = kernel = self._machine.load(values)
        found = self._find_circuits()
        if found is None:
            return False
        policy = allocate_words(found.placed)
        self._run = run = kernel.new(
            values.Iteration, graph=self._graph, circuits=found, policy=policy, stop=self._stop
        )
        self._is_enclosed = found.comes_round and not self.is_equilibrium
        if self._is_enclosed:
            run.revises_policy = True
            return self._enclose(0, 0, 1 if self._players == 2 else NOBODY)
        return bool(kernel.agree(run)) and (not found.comes_round or self._nobody_gains())

    def _find_circuits(self) -> circuits.Circuits | None:
        kernel, size = self._machine.load(circuits), self._store.states.size
        found = kernel.new(circuits.Circuits, order=allocate_words(size), ends=allocate_words(size))
        names = ("visits", "lows", "next_edges", "path", "unplaced")
        descent = kernel.new(circuits.Descent, **{name: allocate_words(size) for name in names})
        return found if kernel.sort_worlds(self._graph, found, descent, self._stop) else None

    def _enclose(self, player: int, raiser: int, lowerer: int) -> bool:
        def side(**roles: float) -> values.Side:
            floors = allocate_floats(self._store.states.size)
            return self._iterating.new(values.Side, floors=floors, player=player, **roles)

        self._under = side(sign=1.0, raiser=raiser, lowerer=lowerer)
        self._over = side(sign=-1.0, raiser=lowerer, lowerer=raiser)
        return bool(self._iterating.enclose(self._run, self._under, self._over))

    def _nobody_gains(self) -> bool:
        """Whether the policy really pays the root's values, and no player alone can get more."""
        return all(
            self._enclose(player, free, NOBODY)
            and self._are_close(self._under.floors[0], self._graph.values[player])
            and self._are_close(-self._over.floors[0], self._graph.values[player])
            for player in range(self._players)
            for free in (NOBODY, player)
        )

    def _are_close(self, one: float, other: float) -> bool:
        return abs(one - other) <= values.CLOSE * self._graph.scale

    def holds(self, state: Packed) -> bool:
        return self._number(state) != state_set.ABSENT

    def values_of(self, state: Packed) -> tuple[float, ...] | None:
        """None where the bounds have not met."""
        number, players = self._number(state), self._players
        if self._is_enclosed:
            least, most = self._under.floors[number], -self._over.floors[number]
            if not self._are_close(least, most):
                return None
            found = [(least + most) / 2, -(least + most) / 2][:players]
        else:
            found = [self._graph.values[number * players + at] for at in range(players)]
        if self._run.circuits.comes_round:
            found = [round(value, _DIGITS) for value in found]
        return tuple(value + 0.0 for value in found)

    def wins_from(self, payoffs: tuple[float, ...]) -> tuple[float, ...] | None:
        """Each player's chance of winning, unless draws or points hide it in the payoffs."""
        if self._machine.world.traits.payoffs:
            return None
        if self._players == 1:
            return payoffs
        if self._graph.has_draws or self._run.stalls:
            return None
        return tuple((1 + payoff) / 2 for payoff in payoffs)

    def move_of(self, state: Packed) -> int | None:
        """None where no player acts."""
        number = self._number(state)
        if self._graph.actors[number] < 0:
            return None
        return self._machine.moves(state)[self._run.policy[number]]

    def _number(self, state: Packed) -> int:
        number: int = self._kernel.find(self._graph, words_of(state))
        return number
