"""The driver of retrograde analysis."""

from collections.abc import Sequence

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words, words_of
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search import state_set
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.kernels import graph
from solworld.interpreter.search.games.kernels.walk import Walk
from solworld.interpreter.search.state_store import StateStore

_MOST_EDGES = 2**31 - 1


class WorldGraph:
    """Every world that can follow `root`, as far as it has been explored."""

    def __init__(
        self, machine: Machine, root: Packed, history: Sequence[Packed], stop: Words, size: int
    ) -> None:
        """`size` is in bytes."""
        self.is_whole = False
        self.is_hopeless = False
        self._machine = machine
        self._root = root
        self._kernel = kernel = machine.load(graph)
        self._store = StateStore(
            machine.load(state_set), machine.exact_words, kernel.STRIDE, size * 2 // 3, stop
        )
        edges = min(size // 3 // WORD_BYTES, _MOST_EDGES)
        self._graph = kernel.new(
            graph.Graph, states=self._store.states, edges=allocate_words(edges), most_edges=edges
        )
        self._walk = memory.new_walk(machine, kernel, Walk, stop)
        memory.set_position(machine, kernel, self._walk, root, history)
        self._labelled_for: int | None = None

    def explore(self, nodes: int) -> int:
        """Goes on for about so many nodes, and gives how many it took."""
        walk = self._walk
        walk.nodes, walk.node_limit, walk.halted = 0, nodes, False
        status = self._kernel.explore(walk, self._graph)
        while status == graph.NEEDS_ROOM and self._store.grow():
            status = self._kernel.explore(walk, self._graph)
        if walk.fault_ply >= 0:
            way_there = self._way_to(self._graph.expanded)
            memory.raise_any_fault(self._machine, walk, self._root, way_there)
        self.is_whole = status == graph.DONE
        self.is_hopeless = status not in (graph.DONE, graph.HALTED)
        return walk.nodes

    def holds(self, state: Packed) -> bool:
        return self._number(state) != state_set.ABSENT

    def label_for(self, player: int) -> bool:
        """Says whether it got through before being stopped."""
        if self._labelled_for != player:
            self._walk.me = player
            finished = self._kernel.label(self._walk, self._graph)
            self._labelled_for = player if finished else None
        return self._labelled_for == player

    def verdict(self, state: Packed) -> tuple[int, int]:
        """The state's label, and the first move that keeps it."""
        machine = self._machine
        label = self._label(state)
        wanted = label - (label > 0) + (label < 0)
        return label, next(
            move
            for move in machine.moves(state)
            if self._label(machine.play(state, move)) == wanted
        )

    def _number(self, state: Packed) -> int:
        number: int = self._kernel.find(self._graph, words_of(state))
        return number

    def _field(self, number: int, offset: int) -> int:
        value: int = self._store.states.entries[number * self._kernel.STRIDE + offset]
        return value

    def _label(self, state: Packed) -> int:
        return self._field(self._number(state), self._kernel.LABEL)

    def _way_to(self, number: int) -> list[int]:
        numbers = []
        while number != 0:
            numbers.append(number)
            number = self._field(number, self._kernel.PARENT)
        machine, state, moves = self._machine, self._root, []
        for number in reversed(numbers):
            for move in machine.moves(state):
                if self._number(successor := machine.play(state, move)) == number:
                    moves.append(move)
                    state = successor
                    break
        return moves
