"""Solves a world with secrets, of one player or of two whose payoffs have a constant total."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from attrs import frozen

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import allocate_floats, allocate_words, words_of
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search import state_set
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.equilibrium.kernels import form, regret, walk
from solworld.interpreter.search.equilibrium.walking import UNBOUNDED, Walker
from solworld.interpreter.search.games.results import Limit

WITHIN = 0.001
LEAST_WITHIN = 1e-12  # below it, rounding could keep a solver from ever stopping

T = TypeVar("T")


@frozen
class Progress:
    nodes: int
    exploitability: float | None  # None while the plays are being walked


class Solver:
    """Call `walk`, and if that reached every play, `learn`. The budget covers the two."""

    def __init__(
        self,
        machine: Machine,
        root: Packed,
        budget: Budget,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self._machine, self._root, self._budget = machine, root, budget
        self._on_progress, self._stop = on_progress, allocate_words(1)
        self._kernel = machine.load(regret)
        self._walker = Walker(machine, root, budget, self._stop)
        self._walk, self._form = self._walker.record, self._walker.record.form
        self._run = self._kernel.new(regret.Learning, form=self._form, stop=self._stop)
        self._status = walk.DONE
        self._deadline = None if budget.seconds is None else time.monotonic() + budget.seconds

    def guess_plays(self) -> float:
        return self._within_budget(self._walker.guess_plays)

    def walk(self) -> bool:
        self._status = self._within_budget(self._walker.walk)
        return self._status == walk.DONE

    def learn(self, within: float) -> bool:
        """Says whether the exploitability came down to `within`."""
        for name in ("policy", "plan", "average", "regrets", "gains"):
            setattr(self._run, name, allocate_floats(self._form.sequences))
        rounds = min((self._walk.most_nodes - self._walk.nodes) // self.plays, UNBOUNDED)
        self._within_budget(partial(self._kernel.learn, self._run, float(within), rounds))
        return self.exploitability <= within

    def _within_budget(self, call: Callable[[], T]) -> T:
        def tick() -> None:
            if self._on_progress:
                self._on_progress(Progress(self.nodes, self.exploitability or None))

        deadline, cancel = self._deadline, self._budget.cancel
        return run_interruptibly(call, self._stop, deadline=deadline, cancel=cancel, on_tick=tick)

    @property
    def limit(self) -> Limit:
        """What ran out, if `walk` or `learn` has said no."""
        if self._stop[0]:
            return "time"
        if self._status in (walk.FULL, walk.CROWDED):
            return "memory"
        return "depth" if self._status == walk.TOO_DEEP else "nodes"

    @property
    def plays(self) -> int:
        return self._form.plays

    @property
    def rounds(self) -> int:
        return self._run.rounds

    @property
    def nodes(self) -> int:
        """A round looks at the end of every play."""
        return self._walk.nodes + self.rounds * self.plays

    @property
    def exploitability(self) -> float:
        return self._run.exploitability

    @property
    def values(self) -> tuple[float, ...]:
        first = self._run.value + 0.0
        return (first, self._walk.total - first)[: self._machine.world.players.size]

    @property
    def information_states(self) -> tuple[int, ...]:
        states = self._form.states
        counts = Counter(states.entries[form.PLAYER : states.size * form.STRIDE : form.STRIDE])
        return tuple(counts[player] for player in range(self._machine.world.players.size))

    def policies(self) -> Iterator[tuple[list[int], dict[int, float]]]:
        """For each information state, moves that lead to it, and each `move_number`'s odds."""
        steps = self._walk.steps
        for number in range(self._form.states.size):
            line, step = [], self._state(number)[form.EXAMPLE]
            while step != walk.NO_STEP:
                line.append(steps[2 * step + 1])
                step = steps[2 * step]
            yield line[::-1], self._policy(number)

    def policies_by_knowledge(self) -> Iterator[tuple[int, dict[int, float]]]:
        """The same, each with the hash of all that its player knows."""
        for number in range(self._form.states.size):
            yield self._state(number)[form.KNOWN], self._policy(number)

    def policy_after(self, line: Sequence[int], player: int) -> dict[int, float]:
        """These moves lead to a choice of the player's. Only what that player knows counts."""
        machine, kernel = self._machine, self._machine.load(walk)
        w, scratch, state = machine.workspace(), allocate_words(machine.max_moves), self._root
        known = allocate_words(1)
        known[0] = kernel.first_knowledge(w, words_of(state), player, scratch)
        for move in line:
            s, state = words_of(state), machine.play(state, move)
            known[0] = kernel.next_knowledge(w, known[0], s, move, words_of(state), player, scratch)
        number = machine.load(state_set).find_state(self._form.states, known, 1, form.STRIDE)
        return {} if number == state_set.ABSENT else self._policy(number)

    def _state(self, number: int) -> Words:
        return self._form.states.entries[number * form.STRIDE :]

    def _policy(self, number: int) -> dict[int, float]:
        state = self._state(number)
        moves = slice(state[form.FIRST], state[form.END])
        return dict(zip(self._form.numbers[moves], self._run.policy[moves], strict=True))
