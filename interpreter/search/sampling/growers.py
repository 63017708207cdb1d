"""The memory of one thread of a Monte Carlo search."""

import math
from collections.abc import Sequence

from attrs import frozen

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_floats, allocate_words
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.sampling.kernels import nodes
from solworld.interpreter.search.sampling.kernels.experience import SLOTS, Experience
from solworld.interpreter.search.sampling.kernels.playout import LINE_ROOM
from solworld.interpreter.search.sampling.kernels.policy import Policy
from solworld.interpreter.search.sampling.playouts import new_sampler
from solworld.interpreter.search.sampling.styles import Style

_NODE_BYTES = (nodes.NODE + nodes.HUNCH) * WORD_BYTES
_SMALL_BYTES = 8 << 20


@frozen
class Order:
    """One thread's part in a search."""

    style: Style
    seed: int
    simulations: int
    size: int  # the most bytes
    depth: int


class Grower:
    """Its experience lasts from search to search. `tree` is that of the latest."""

    tree: nodes.Tree

    def __init__(self, machine: Machine, kernel: Kernel) -> None:
        self._machine, self._kernel = machine, kernel
        self.workspace = machine.workspace()
        players = machine.program.constants["PLAYERS"]
        self._experience = kernel.new(
            Experience,
            rewards=allocate_floats(players),
            usual=allocate_floats(players),
            lowest=allocate_floats(players),
            highest=allocate_floats(players),
            movers=allocate_words(LINE_ROOM),
            slots=allocate_words(LINE_ROOM),
            marks=allocate_words(SLOTS),
            finishers=allocate_words(SLOTS),
            advantages=allocate_floats(SLOTS * players),
            uses=allocate_floats(SLOTS * players),
        )
        self._policy = kernel.new(
            Policy,
            experience=self._experience,
            replies=allocate_words(machine.max_moves),
        )
        self._arena = self._spare = allocate_words(0)
        self._path = allocate_words(2 * (nodes.LONGEST_PATH + 1))

    def plant(self, states: Sequence[Packed], order: Order, room: int) -> None:
        """Starts a tree with room for the root's children and that many nodes more."""
        style, policy = order.style, self._policy
        count = 1 + self._machine.max_moves + room
        sampler = policy.sampler = new_sampler(self._machine, self._kernel, states, order.seed)
        # Old counts fade, so that a look for wins which was given up is tried again in time.
        policy.tries, policy.rescues = policy.tries * 7 // 8, policy.rescues * 7 // 8
        experience = self._experience
        experience.features = style.features
        for player in range(len(experience.usual)):
            experience.lowest[player], experience.highest[player] = math.inf, -math.inf
        arena = self._next_arena(count * (nodes.NODE + nodes.HUNCH))
        self.tree = self._kernel.new(
            nodes.Tree,
            nodes=arena[: count * nodes.NODE],
            hunches=arena[count * nodes.NODE :].cast("B").cast("d"),
            used=nodes.NODE,
            capacity=count * nodes.NODE,
            path=self._path,
            max_depth=order.depth,
            ripeness=style.ripeness,
            exploration=style.exploration,
            trust=style.trust,
            policy=policy,
            sampler=sampler,
            experience=experience,
        )

    def _next_arena(self, words: int) -> Words:
        """Two take turns while trees are small, since fresh pages would slow a short search."""
        arena = self._spare if len(self._spare) == words else allocate_words(words)
        # `words` bytes are an eighth of an arena.
        is_small = len(self._arena) > 0 and self.tree.used * WORD_BYTES < min(_SMALL_BYTES, words)
        self._arena, self._spare = arena, self._arena if is_small else allocate_words(0)
        arena[: nodes.NODE] = allocate_words(nodes.NODE)
        return arena

    def raise_fault(self, root: Packed) -> None:
        sampler = self.tree.sampler
        self._machine.raise_fault(self.workspace, root, sampler.line[: sampler.length])


def nodes_in(size: int) -> int:
    """How many fit in that many bytes."""
    return size // _NODE_BYTES
