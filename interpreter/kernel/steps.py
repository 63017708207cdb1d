"""Kernel code: what searches build from `kernel.world`, in the same way for every world."""

from solworld.interpreter.kernel.intrinsics import Floats, Words, inline
from solworld.interpreter.kernel.world import (
    FAULT,
    FAULT_VALUE,
    UNFINISHED,
    can_move,
    candidates,
    ending,
    make,
    odds,
    stuck_ending,
)


def final_ending(w: Words, s: Words, repetitions: int) -> int:
    """`ending`, but a world with no legal move has ended too."""
    result = ending(w, s, repetitions)
    if result != UNFINISHED or can_move(w, s):
        return result
    return stuck_ending(w, s, repetitions)


def outcomes(w: Words, s: Words, moves: Words, probabilities: Floats) -> int:
    """Lists the outcomes of the chance that is due, each with its probability, and counts them."""
    count = candidates(w, s, moves)
    total = 0.0
    for place in range(count):
        probabilities[place] = odds(w, s, moves[place])
        total += probabilities[place]
    if total > 0.0:  # as it is, but after a fault
        for place in range(count):
            probabilities[place] /= total
    return count


@inline
def forgive(w: Words) -> bool:
    """Drops the fault of a question that the rules never put, and says whether there was one.

    There must have been none before the question.
    """
    has_failed = w[FAULT] != 0
    w[FAULT] = 0
    return has_failed


@inline
def try_move(w: Words, s: Words, move: int, t: Words) -> bool:
    """`make`, for a move that is only imagined: one that fails is illegal, and leaves no fault."""
    fault, value = w[FAULT], w[FAULT_VALUE]
    w[FAULT] = 0
    is_made = make(w, s, move, t) and w[FAULT] == 0
    w[FAULT] = fault
    w[FAULT_VALUE] = value
    return is_made
