"""Kernel code: a random generator (SplitMix64) whose state is one word, `generator[0]`."""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    inline,
    unsigned_shift_right,
    wrapping_add,
)
from solworld.interpreter.search.hashing import GOLDEN, mix


@inline
def random_word(generator: Words) -> int:
    state = wrapping_add(generator[0], GOLDEN)
    generator[0] = state
    return mix(state)


@inline
def random_below(generator: Words, bound: int) -> int:
    """From 0 to `bound - 1`, for a bound under 2**24."""
    return unsigned_shift_right(random_word(generator), 25) * bound >> 39
