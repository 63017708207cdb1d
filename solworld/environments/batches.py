"""Many plays, stepped together in machine code."""

import random
import sys
import weakref
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import psutil
from numpy.typing import ArrayLike, DTypeLike, NDArray

from solworld.core.position import Position
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.hints import fail, quoted
from solworld.environments.encodings import Encoding, Observations, array_for_kernel
from solworld.environments.episodes import (
    pays_as_it_goes,
    refuse_before_reset,
    refuse_endless_starts,
    unfinished,
    whole_number,
)
from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import allocate_floats, allocate_words, words_of
from solworld.interpreter.search.stepping.kernels import batch as kernel_module

_OUTCOMES_A_MOVE = 16  # that a play's history has room for, on average
_MOST_SPARES = 2
_CHANGING = ("plays", "generators", "paid", "history")


class _BatchError(PlayError):
    def __str__(self) -> str:
        return f"{self.diagnostic}\n  in a play of a batch, which does not keep its moves"


class _Arrays(NamedTuple):
    observations: Observations  # (size, entries), for the player to act
    masks: NDArray[np.bool_]  # (size, actions)
    players: NDArray[np.int64]  # (size,), who is to act
    rewards: NDArray[np.float32]  # (size, players)
    done: NDArray[np.bool_]  # (size,); if so, the first three are of the new play


class Steps(_Arrays):
    """Five arrays, by name or in order, and two more by name. No later step writes to them."""

    truncated: NDArray[np.bool_]  # (size,): done by `max_moves`, and not by the rules
    _observe_finals: Callable[[], Observations]

    @cached_property
    def final_observations(self) -> Observations:
        """(size, players, entries): what each player last saw of the plays that are done."""
        return self._observe_finals()

    def __getstate__(self) -> dict[str, object]:
        return {"truncated": self.truncated, "final_observations": self.final_observations}


class _Spares:
    """Makes arrays of one size, and hands out again those that everyone has let go of.

    Freed memory of this size may go back to the system, and is slow to fetch again.
    """

    def __init__(self) -> None:
        self._free: list[NDArray[Any]] = []

    def __call__(self, count: int, dtype: DTypeLike) -> NDArray[Any]:
        memory = self._free.pop() if self._free else np.empty(count, dtype)
        lent = np.frombuffer(memory.data, dtype)  # which every view of it keeps alive
        weakref.finalize(lent, self._take_back, memory)
        return lent

    def _take_back(self, memory: NDArray[Any]) -> None:
        if len(self._free) < _MOST_SPARES:
            self._free.append(memory)


class BatchEnv:
    """For one thread at a time. Other threads run while it steps."""

    def __init__(self, start: Position, size: int, seed: int | None, max_moves: int) -> None:
        node = unfinished(start)
        self.start, self.encoding = start, Encoding(start)
        self.size = size = whole_number("size", size, 1)
        self.max_moves = whole_number("max_moves", max_moves, 1)
        self._machine = machine = node.machine
        self._players = len(start.players)
        counts = machine.program.constants["READS_REPETITIONS"]
        room = counts * (self.max_moves + 1) * (_OUTCOMES_A_MOVE if node.world.chances else 1)
        self._require_memory(8 * (room + 2 * machine.words))
        self._kernel = kernel = machine.load(kernel_module)
        past = node.history if counts else ()
        self._batch = kernel.new(
            kernel_module.Batch,
            w=machine.workspace(scores=False),
            table=self.encoding.table,
            moves=allocate_words(machine.max_moves),
            start=words_of(node.packed),
            size=size,
            most_moves=min(self.max_moves, sys.maxsize),
            pays_as_it_goes=pays_as_it_goes(node.world),
            plays=allocate_words(size * kernel.PLAY),
            generators=allocate_words(size),
            paid=allocate_floats(size),
            past=allocate_words(len(past)),
            past_count=len(past),
            history=allocate_words(size * room),
            room=room,
        )
        self._w = self._batch.w
        kernel.note_past(self._batch, words_of(b"".join(past)))
        self._spares = _Spares()
        self._seed(seed)
        self._is_under_way = False

    def _require_memory(self, own_bytes: int) -> None:
        each = own_bytes + 4 * self.encoding.observation_size + self.encoding.action_count
        if self.size * each > (total := psutil.virtual_memory().total):
            message = f"{self.size:,} plays of {each:,} bytes each do not fit in this computer"
            fail(message, None, f"its memory is {total >> 20:,} MB: give a smaller `size`")

    def _seed(self, seed: int | None) -> None:
        generator = random.Random(None if seed is None else whole_number("seed", seed, 0))
        self._batch.generators[:] = words_of(generator.randbytes(8 * self.size))

    def reset(self, seed: int | None = None) -> Steps:
        """Starts every play. Without a seed, the luck goes on from where it was."""
        if seed is not None:
            self._seed(seed)
        steps, words = self._blank_steps()
        self._run(partial(self._kernel.reset, self._batch, *words[:3]))
        return steps

    def step(self, actions: ArrayLike) -> Steps:
        """Takes an action in each play. If one is not legal, none is taken."""
        if not self._is_under_way:
            refuse_before_reset()
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            message = f"the actions have the shape {given.shape} and the type {given.dtype}"
            fail(message, None, f"give {self.size:,} whole numbers, one for each play")
        steps, words = self._blank_steps()
        chosen = _words(given)
        if (play := self._run(partial(self._kernel.step, self._batch, chosen, *words))) >= 0:
            action, names = int(given[play]), self.encoding.actions
            name = f" ({quoted(names[action])})" if 0 <= action < len(names) else ""
            message = f"action {action}{name} is not legal in play {play}"
            fail(message, None, "choose among those that `masks` has true; no play has moved")
        return steps

    def _blank_steps(self) -> tuple[Steps, tuple[Words, ...]]:
        size, encoding = self.size, self.encoding
        arrays, words = zip(
            array_for_kernel((size, encoding.observation_size), np.float32, self._spares),
            array_for_kernel((size, encoding.action_count), np.bool_),
            array_for_kernel((size,), np.int64, np.empty),
            array_for_kernel((size, self._players), np.float32),
            array_for_kernel((size,), np.bool_),
            array_for_kernel((size,), np.bool_),
            array_for_kernel((size, self._machine.words), np.int64, np.empty),
            strict=True,
        )
        steps = Steps(*arrays[:5])
        steps.truncated = arrays[5]
        steps._observe_finals = partial(self._observe_finals, arrays[4], arrays[5], words[6])
        return steps, words

    def _run(self, call: Callable[[], int]) -> int:
        self._is_under_way = False  # an error leaves some plays moved and others not
        status = self._machine.run(call, self._w)
        self._raise_fault(self._w)
        if status == kernel_module.NEVER_STARTS:
            refuse_endless_starts()
        self._is_under_way = True
        return status

    def _raise_fault(self, w: Words) -> None:
        try:
            self._machine.raise_fault(w, self._machine.start)
        except PlayError as error:
            raise _BatchError(error.diagnostic) from None

    def _observe_finals(self, done: Any, truncated: Any, finals: Words) -> Observations:
        shape = (self.size, self._players, self.encoding.observation_size)
        observations, out = array_for_kernel(shape, np.float32)
        places, machine = np.flatnonzero(done), self._machine
        # With no secrets the workspace is only read, so another thread may be stepping with it.
        w = machine.workspace(scores=False) if machine.world.secrets else self._w
        lists = _words(places), _words(truncated[places])
        self._kernel.observe_finals(w, self.encoding.table, finals, *lists, len(places), out)
        self._raise_fault(w)
        return observations

    def __getstate__(self) -> tuple[Any, ...]:
        memory = [getattr(self._batch, name).tobytes() for name in _CHANGING]
        return self.start, self.size, self.max_moves, self._is_under_way, memory

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        start, size, max_moves, is_under_way, memory = state
        BatchEnv.__init__(self, start, size, None, max_moves)
        self._is_under_way = is_under_way
        for name, data in zip(_CHANGING, memory, strict=True):
            if data:
                getattr(self._batch, name).cast("B")[:] = data


def _words(numbers: NDArray[Any]) -> Words:
    array, words = array_for_kernel(numbers.shape, np.int64, np.empty)
    array[:] = numbers
    return words
