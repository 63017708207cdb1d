"""Chooses a move by Monte Carlo tree search, over worlds that its player thinks possible."""

from collections.abc import Callable, Collection, Sequence

from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words, words_of
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.sampling.growers import Grower, Order, nodes_in
from solworld.interpreter.search.sampling.growing import TreeSearch, limits_of
from solworld.interpreter.search.sampling.kernels import knowledge_tree
from solworld.interpreter.search.sampling.tallies import score_and_value, tallies
from solworld.interpreter.search.state_set import StateSet

_INDEX_SHARE = 4  # the index takes at most a quarter of the memory
_SLOT_BYTES = 2 * WORD_BYTES  # with its half of an entry
_MOST_SIMULATIONS_A_SECOND = 1_000_000


class InformationSetSearch(TreeSearch):
    """It is given possible worlds alone, so it cannot peek at the true one."""

    def __init__(self, machine: Machine, threads: int = 1, without: Collection[str] = ()) -> None:
        super().__init__(machine, knowledge_tree, threads, without)
        self._guesses: dict[Grower, knowledge_tree.Guesses] = {}

    def search(
        self,
        worlds: Sequence[Packed],
        budget: Budget,
        *,
        seed: int | None = None,
        progress: Callable[[Choice], None] | None = None,
    ) -> Choice:
        """One player acts in all the worlds, and sees the same. Moves are those of the first."""
        self._worlds, self._words = worlds, words_of(b"".join(worlds))
        self._moves = self.machine.moves(worlds[0])
        self._allowed_seconds = limits_of(budget)[1]
        self._run(self._stylist.style_at(worlds[0]), budget, seed, progress)
        return self._best()

    def _plant(self, grower: Grower, order: Order) -> None:
        simulations, size = order.simulations, order.size
        if self._allowed_seconds is not None:
            likely = min(simulations, (self._allowed_seconds + 0.01) * _MOST_SIMULATIONS_A_SECOND)
        else:
            likely = simulations
        # A simulation adds one entry for each player, and a table works best half empty.
        entries = int(likely) * self.machine.program.constants["PLAYERS"]
        slots = 1 << max(1, min(4 * entries, size // _INDEX_SHARE // _SLOT_BYTES) // 2).bit_length()
        index = self._kernel.new(
            StateSet,
            entries=allocate_words(slots // 2 * knowledge_tree.ENTRY),
            slots=allocate_words(slots),
            mask=slots - 1,
            capacity=slots // 2,
        )
        room = nodes_in(max(0, size - slots * _SLOT_BYTES))
        grower.plant(self._worlds[:1], order, min(room, 8 * slots * self.machine.max_moves))
        self._guesses[grower] = self._kernel.new(
            knowledge_tree.Guesses, worlds=self._words, count=len(self._worlds), index=index
        )

    def _grow(self, grower: Grower, simulations: int) -> None:
        self._kernel.grow(grower.workspace, grower.tree, self._guesses[grower], simulations)

    def _raise_fault(self, grower: Grower) -> None:
        grower.raise_fault(self._worlds[self._guesses[grower].latest])

    def ranking(self, most: int | None = None) -> list[Choice]:
        """A line is one move long, since what follows turns on what is hidden."""
        trees = [grower.tree for grower in self._growers]
        player, choices = self.machine.turn(self._worlds[0]), []
        for move, tally in zip(self._moves, tallies(trees, 0), strict=True):
            score, value = score_and_value(self.machine, trees, tally, player)
            found = score, None, None, 1, tally.visits, (move,), self._seconds
            choices.append(Choice(move, *found, value=value))
        choices.sort(key=lambda choice: (choice.nodes, choice.value), reverse=True)
        return choices[:most]
