"""What one step tells a player, worked out by compiled code."""

import threading
from collections.abc import Iterator, Sequence
from typing import Any

from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.world import World
from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.kernel.world import UNFINISHED
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.beliefs.kernels import evidence
from solworld.interpreter.values import HIDDEN, SeenState


def marks_of(world: World, words: int) -> Iterator[tuple[StateVariable, int]]:
    """For each secret, where a sight of a state of so many words has a bit for each value seen."""
    for secret in world.secrets:
        yield secret.state, words
        words += max(1, -(-(secret.state.subject.size if secret.state.subject else 1) // 64))


class Witness(threading.local):
    def __init__(self, machine: Machine) -> None:
        self._machine, self._kernel = machine, machine.load(evidence)
        self._w = machine.workspace(scores=False)
        self._moves = allocate_words(machine.max_moves)

    def of_step(
        self, states: Sequence[Packed], move: int, player: int
    ) -> tuple[bytes, bool, SeenState]:
        """The clue, whether the player is told the move, and what they then see.

        `states` ends with the step's two, and has the whole play's if repetitions count.
        """
        kernel, worlds = self._kernel, words_of(b"".join(states))
        clue = allocate_words(kernel.CLUE)
        kernel.note_clue(self._w, worlds, len(states) - 2, move, player, clue, self._moves)
        self._machine.raise_fault(self._w, states[0])
        sight = clue[kernel.SIGHT :] if clue[kernel.ENDING] == UNFINISHED else None
        return clue.tobytes(), clue[kernel.TOLD] >= 0, self._seen(states[-1], sight)

    def _seen(self, packed: Packed, sight: Words | None) -> SeenState:
        """There is no sight once play has ended, when everything is shown."""
        machine, world = self._machine, self._machine.world
        entries = list[Any](machine.unpack(packed))
        if world.traits.secrets:
            for kept_by_engines in filter(None, (world.pending, world.streak)):
                entries[kept_by_engines.index] = 0
        if sight is not None:
            for state, marks in marks_of(world, machine.words):
                values = entries[state.index] if state.subject else [entries[state.index]]
                seen = tuple(
                    value if sight[marks + at // 64] >> at % 64 & 1 else HIDDEN
                    for at, value in enumerate(values)
                )
                entries[state.index] = seen if state.subject else seen[0]
        return tuple(entries)
