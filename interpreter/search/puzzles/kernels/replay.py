"""Kernel code: what a plan costs."""

from solworld.interpreter.kernel.intrinsics import Words, copy_words, local_words
from solworld.interpreter.kernel.world import WORDS, cost, make


def price(w: Words, state: Words, line: Words, length: int) -> float:
    """Plays the line on `state`, adding its costs in order."""
    following = local_words(WORDS)
    total = 0.0
    for index in range(length):
        total += cost(w, state, line[index])
        make(w, state, line[index], following)
        copy_words(state, following, WORDS)
    return total
