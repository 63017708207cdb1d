"""Kernel code: hashing and comparing runs of words."""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    inline,
    unsigned_shift_right,
    wrapping_multiply,
)

# The odd number nearest to 2**64 over the golden ratio, and SplitMix64's two multipliers.
GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MULTIPLIER = 0x94D049BB133111EB - 2**64


@inline
def mix(word: int) -> int:
    """A one-to-one scramble, in which each bit depends on all. It may be negative."""
    word = wrapping_multiply(word ^ unsigned_shift_right(word, 30), _FIRST_MULTIPLIER)
    word = wrapping_multiply(word ^ unsigned_shift_right(word, 27), _SECOND_MULTIPLIER)
    return word ^ unsigned_shift_right(word, 31)


@inline
def hash_words(words: Words, count: int) -> int:
    """64 well-mixed bits, which may be negative."""
    total = GOLDEN
    for index in range(count - 1):
        # Two folds, or a change in one word's top bit could be undone by the next word.
        total ^= words[index]
        total = wrapping_multiply(total ^ unsigned_shift_right(total, 32), GOLDEN)
        total ^= unsigned_shift_right(total, 29)
    if count > 0:
        total ^= words[count - 1]
    return mix(total)


@inline
def same_words(left: Words, right: Words, count: int) -> bool:
    index = 0
    while index < count and left[index] == right[index]:
        index += 1
    return index == count
