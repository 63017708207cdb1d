"""Observations and actions as arrays, with a name for each entry."""

import math
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from solworld.core.node import Node
from solworld.core.position import Position, inside, player_named
from solworld.dsl.hints import fail, quoted
from solworld.dsl.model.world import Chance
from solworld.environments.features import Features
from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.world import FAULT
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.stepping.kernels import observing
from solworld.interpreter.search.stepping.numbers import Run, runs_of

Observations: TypeAlias = NDArray[np.float32]

MOST_ACTIONS = 100_000


def array_for_kernel(
    shape: tuple[int, ...], dtype: DTypeLike, make: Callable[..., Any] = np.zeros
) -> tuple[NDArray[Any], Words]:
    """An array, and the same memory as whole words."""
    count = math.prod(shape)
    words = make(count * np.dtype(dtype).itemsize // 8 + 1, np.longlong)
    return words.view(dtype)[:count].reshape(shape), memoryview(words)


def require_few(runs: list[Run], what: str) -> None:
    """`what` is `moves` or `outcomes`."""
    if (total := sum(run.size for run in runs)) > MOST_ACTIONS:
        largest = max(runs, key=lambda run: run.size)
        name, sizes = quoted(largest.action.name), [r.stop - r.start for r in largest.digits]
        product = " × ".join(f"{size:,}" for size in sizes)
        message = (
            f"this world has {total:,} {what} to number, and the most is {MOST_ACTIONS:,}: "
            f"{name} has {product or 1}"
        )
        hint = f"split {name} into steps that each choose one thing, or narrow its ranges"
        fail(message, largest.action.span, hint)


class _Observer(threading.local):
    def __init__(self, machine: Machine, table: Words, size: int) -> None:
        state, (entries, out) = allocate_words(machine.words), array_for_kernel((size,), np.float32)
        w = machine.workspace(scores=False)
        call = machine.load(observing).bind("observe", w, state, table, out, 0)
        self.parts = w, state.cast("B"), entries, call


class Encoding:
    """How one world's positions become arrays. All players share it, and it never changes.

    >>> encoding = solworld.encoding(solworld.load("tictactoe"))
    >>> encoding.actions[4], encoding.features[0]
    ('place B2', 'A3 mark = X')
    """

    def __init__(self, position: Position) -> None:
        self._position, self._rules = position, node_of(position).rules
        machine = self._rules.machine
        runs = runs_of(machine)
        self._runs = [run for run in runs if not isinstance(run.action, Chance)]
        require_few(self._runs, "moves")
        if not machine.move_numbers:  # outcomes past counting leave the moves unnumbered too
            require_few(runs[len(self._runs) :], "outcomes")
        self._features = features = Features(machine)
        if not features.size or not self._runs:
            missing = "state to observe" if self._runs else "action to take"
            fail(f"this world has no {missing}", machine.world.span, "declare one")
        self.table = features.table()
        self.action_count = machine.action_numbers
        self.observation_size = features.size
        self.planes_shape = features.planes_shape
        self.lowest = -1.0 if features.may_be_negative else 0.0  # of any entry; the highest is 1

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Each action's move, in full spelling. Some may never be legal."""
        return tuple(str(move) for run in self._runs for move in run.moves())

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The name of each entry of an observation."""
        return self._features.names()

    @cached_property
    def plane_names(self) -> tuple[str, ...]:
        return self._features.plane_names()

    def planes(self, observations: Observations) -> Observations:
        """A view of one observation or many, with the shape (…, planes, rows, columns)."""
        leading = observations[..., : math.prod(self.planes_shape)]
        return leading.reshape(*observations.shape[:-1], *self.planes_shape)

    def vector(self, observations: Observations) -> Observations:
        """A view of the entries that are not in the planes."""
        return observations[..., math.prod(self.planes_shape) :]

    def observe(self, position: Position, player: str | None = None) -> Observations:
        """What a player sees at any position; by default, the one whose turn it is."""
        node = self._own(position)
        seat = node.turn if player is None else player_named(player, position.players)
        return self._observe(node, seat)

    def mask(self, position: Position) -> NDArray[np.bool_]:
        """Which actions are legal. None is where a chance is due, or play has ended."""
        node, mask = self._own(position), np.zeros(self.action_count, np.bool_)
        if not node.is_chance:
            flags = mask.data
            for number in node.move_numbers:
                flags[number] = True
        return mask

    def _own(self, position: Position) -> Node:
        node = node_of(position)
        if node.rules is not self._rules and node.rules.identity != self._rules.identity:
            message = f"this position is not of the {quoted(self._rules.name)} that was encoded"
            fail(message, None, "each world, and each level of one, has an encoding of its own")
        return node

    @cached_property
    def _observer(self) -> _Observer:
        return _Observer(self._rules.machine, self.table, self.observation_size)

    def _observe(self, node: Node, player: int) -> Observations:
        w, state, entries, call = self._observer.parts
        state[:] = node.packed
        entries.fill(0)
        call(player, node.outcome is not None)
        if w[FAULT]:
            with node.locating_faults():
                self._rules.machine.raise_fault(w, node.packed)
        observation: Observations = entries.copy()
        return observation

    def __repr__(self) -> str:
        sizes = f"{self.observation_size:,} entries, {self.action_count:,} actions"
        return f"<Encoding of {self._rules.name}: {sizes}>"

    def __reduce__(self) -> tuple[type["Encoding"], tuple[Position]]:
        return Encoding, (self._position,)


def node_of(position: object) -> Node:
    if not isinstance(position, Position):
        message = f"this needs a position, and was given a {type(position).__name__}"
        fail(message, None, "`solworld.load` gives a world's first position")
    return inside(position)
