"""The Mersenne Twister, seeded and drawn from as `random.Random` is.

With it a compiled game breaks ties just as the agents do, so a seed gives the same game either way.
"""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    bits_of_word,
    copy_words,
    highest_bit,
    unsigned_shift_right,
)

SIZE = 624
SHIFT = 397
MASK = 0xFFFF_FFFF
PLACE = SIZE  # of the next word to be drawn
BASIS = SIZE + 1  # where the state that every seed starts from is kept
TWISTER_WORDS = BASIS + SIZE


def seed_twister(words: Words, seed: int) -> None:
    """The seed's 64 bits are read without a sign."""
    basis = words[BASIS:]
    if basis[0] == 0:
        basis[0] = 19650218
        for at in range(1, SIZE):
            basis[at] = (_folded(basis[at - 1]) * 1812433253 + at) & MASK
    copy_words(words, basis, SIZE)
    low, high = seed & MASK, unsigned_shift_right(seed, 32)
    at, last = 1, words[0]
    for turn in range(2 * SIZE - 1):
        if turn < SIZE:
            key = high + 1 if high != 0 and turn & 1 == 1 else low
            last = ((words[at] ^ _folded(last) * 1664525) + key) & MASK
        else:
            last = ((words[at] ^ _folded(last) * 1566083941) - at) & MASK
        words[at] = last
        at = at + 1 if at + 1 < SIZE else 1
    words[0] = 0x8000_0000
    words[PLACE] = 0


def twisted_below(words: Words, bound: int) -> int:
    """For a bound under 2**31."""
    drawn, surplus = bound, 31 - highest_bit(bits_of_word(bound, 1))
    while drawn >= bound:
        drawn = _next_word(words) >> surplus
    return drawn


def _folded(word: int) -> int:
    return word ^ word >> 30


def _next_word(words: Words) -> int:
    """Each word is twisted when it is drawn, since a shuffle needs few of them."""
    at = words[PLACE]
    words[PLACE] = (at + 1) % SIZE
    joined = words[at] & 0x8000_0000 | words[words[PLACE]] & 0x7FFF_FFFF
    word = words[(at + SHIFT) % SIZE] ^ joined >> 1 ^ (joined & 1) * 0x9908_B0DF
    words[at] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C_5680
    word ^= word << 15 & 0xEFC6_0000
    return word ^ word >> 18
