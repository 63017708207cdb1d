"""Runs the sampler of possible plays."""

import hashlib
import threading
from collections.abc import Callable
from typing import TypeVar

from solworld.dsl.diagnostics import SolError
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_floats, allocate_words, words_of
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.beliefs.clues import Clues
from solworld.interpreter.search.beliefs.kernels import evidence, sampler
from solworld.interpreter.search.beliefs.kernels.replay import Belief, Play

T = TypeVar("T")

# Steps replayed in search of a first play, which is some seconds on each engine.
MOST_STEPS_REPLAYED = {"native": 50_000_000, "python": 500_000}

# Between the worlds of a batch. A search gains more from many worlds than from unrelated ones.
SPACING = 2


class NoPossibleWorld(SolError):
    def __str__(self) -> str:
        return (
            "found no way that play could have gone, given all that the player has seen\n"
            "  hint: the secrets are too tightly constrained to guess; hide less at once"
        )


class Beliefs:
    """The plays that a player thinks possible. Equal clues and seeds give the same series."""

    def __init__(self, machine: Machine, clues: Clues, seed: int) -> None:
        self._machine, self._steps = machine, clues.steps
        self._kernel = kernel = machine.load(sampler)
        self._w, self._stop = machine.workspace(), allocate_words(1)
        self._is_found = False
        self.belief = kernel.new(
            Belief,
            player=clues.player,
            steps=clues.steps,
            clues=words_of(clues.words) if clues.steps else allocate_words(0),
            held=self._new_play(clues.first),
            trial=self._new_play(clues.first),
            sites=allocate_words(sampler.FREE_SHARE * clues.steps),
            is_free=allocate_words(clues.steps),
            named=allocate_words(evidence.NAMED_WORDS),
            options=allocate_words(machine.max_moves),
            weights=allocate_floats(machine.max_moves),
            spare_moves=allocate_words(machine.max_moves),
            generator=words_of(hashlib.sha256(str(seed).encode()).digest()),
            stop=self._stop,
        )

    def _new_play(self, first: Packed) -> Play:
        states = allocate_words((self._steps + 1) * self._machine.words)
        states[: self._machine.words] = words_of(first)
        lists = {name: allocate_words(self._steps) for name in ("moves", "numbers", "loose")}
        return self._kernel.new(Play, states=states, chances=allocate_floats(self._steps), **lists)

    def play(self) -> tuple[int, ...]:
        """The moves of another possible play, from the clues' first world."""
        if self._is_found:
            self._run(self._settle)
        else:
            self._find()
        return tuple(self.belief.held.moves.tolist())

    def worlds(
        self, count: int, deadline: float | None = None, cancel: threading.Event | None = None
    ) -> list[Packed]:
        """Where `count` possible plays stand now. Neighbours in the list are alike.

        The `time.monotonic()` deadline and `cancel` may cut it short, but leave at least one.
        """
        if not self._is_found:
            self._find()
        worlds = allocate_words(count * self._machine.words)
        found = self._run(
            lambda: self._kernel.gather_worlds(self._w, self.belief, SPACING, count, worlds),
            deadline,
            cancel,
        )
        data, size = worlds.tobytes(), self._machine.words * WORD_BYTES
        return [data[at : at + size] for at in range(0, found * size, size)]

    def _find(self) -> None:
        most_steps = MOST_STEPS_REPLAYED[self._machine.engine]

        def find_and_settle() -> bool:
            is_found: bool = self._kernel.begin(self._w, self.belief, most_steps)
            if is_found:
                self._settle()
            return is_found

        self._is_found = self._run(find_and_settle)
        if not self._is_found:
            raise NoPossibleWorld

    def _settle(self) -> None:
        self._kernel.wander(self._w, self.belief, self._kernel.settling(self.belief))

    def _run(
        self,
        call: Callable[[], T],
        deadline: float | None = None,
        cancel: threading.Event | None = None,
    ) -> T:
        self._stop[0] = 0
        return run_interruptibly(call, self._stop, deadline=deadline, cancel=cancel)
