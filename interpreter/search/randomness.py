"""Kernel code: a random generator (SplitMix64) whose state is one word, `generator[0]`."""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    inline,
    unsigned_shift_right,
    wrapping_add,
    wrapping_multiply,
)
from solworld.interpreter.search.hashing import GOLDEN, mix

_MULTIPLIER = 0xD1342543DE82EF95 - 2**64  # from Steele and Vigna's tables


@inline
def random_word(generator: Words) -> int:
    state = wrapping_add(generator[0], GOLDEN)
    generator[0] = state
    return mix(state)


@inline
def quick_random_word(generator: Words) -> int:
    """A linear congruential step, at a quarter of the cost. Only its high bits are fit to use."""
    state = wrapping_add(wrapping_multiply(generator[0], _MULTIPLIER), 1)
    generator[0] = state
    return state


@inline
def random_below(generator: Words, bound: int) -> int:
    """From 0 to `bound - 1`, for a bound under 2**24."""
    return unsigned_shift_right(random_word(generator), 25) * bound >> 39
