"""Endings that depend on the game so far."""

from collections.abc import Sequence

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.values import Outcome


def outcome_after(machine: Machine, state: Packed, history: Sequence[Packed]) -> Outcome:
    """`history` holds the earlier states."""
    repetitions = 1
    if machine.program.constants["READS_REPETITIONS"]:
        key = machine.key(state)
        repetitions += sum(earlier.startswith(key) for earlier in history)
    return machine.outcome(state, repetitions)
