"""Kernel functions that generated code calls. Their source is copied into each world's."""

from collections.abc import Callable, Sequence

from solworld.interpreter.kernel.intrinsics import (
    Words,
    bits,
    bits_down,
    bits_of_word,
    choose,
    count_bits,
    float_to_word,
    inline,
    load_bits,
    lowest_bit,
    nth_bit,
    unsigned_shift_right,
    word_to_float,
    wrapping_add,
    wrapping_multiply,
    wrapping_shift_left,
)
from solworld.interpreter.kernel.world import RANDOM_BITS


@inline
def _fault(w: Words, number: int, value: int) -> None:
    if w[0] == 0:
        w[0] = number
        w[1] = value


@inline
def _put(array: Words, index: int, shift: int, mask: int, code: int) -> None:
    kept = array[index] & ~wrapping_shift_left(mask, shift)
    array[index] = kept | wrapping_shift_left(code, shift)


@inline
def _put_either(array: Words, index: int, is_first: bool, shift: int, mask: int, code: int) -> None:
    """In one of two words, both of which are written so that they can be registers."""
    first, second = array[index], array[index + 1]
    kept = choose(is_first, first, second) & ~wrapping_shift_left(mask, shift)
    word = kept | wrapping_shift_left(code, shift)
    array[index] = choose(is_first, word, first)
    array[index + 1] = choose(is_first, second, word)


@inline
def _limit(w: Words, count: Words, most: int, fault: int) -> None:
    if count[0] > most:
        count[0] = most
        _fault(w, fault, 0)


@inline
def _add_member(members: Words, item: int) -> None:
    members[item >> 6] |= wrapping_shift_left(1, item & 63)


def _next_member(members: Words, words: int, start: int) -> int:
    """The first member from `start` on, or -1."""
    while start < 64 * words:
        rest = bits_down(load_bits(members, start >> 6, 1), start & 63)
        if rest != bits(0, 1):
            return start + lowest_bit(rest)
        start = (start | 63) + 1
    return -1


def _insert(items: Words, room: int, item: int) -> None:
    """Keeps a list, whose length comes first, in rising order and without repeats."""
    place = items[0]
    while place > 0 and items[place] > item:
        place -= 1
    if items[0] < room and (place == 0 or items[place] != item):
        for moved in range(items[0], place, -1):
            items[moved + 1] = items[moved]
        items[place + 1] = item
        items[0] += 1


def _reach(reached: Words, queue: Words, item: int) -> None:
    if reached[item >> 6] >> (item & 63) & 1 == 0:
        _add_member(reached, item)
        queue[0] += 1
        queue[queue[0]] = item


@inline
def _noted(w: Words, place: int, value: float) -> float:
    w[place] = float_to_word(value)
    return value


# The rest are copied only into worlds that need them.


@inline
def _offer_moves(pool: Words, tally: Words, members: int, base: int, stride: int) -> None:
    """An offer takes OFFER_WORDS words, of which the first counts the moves before it."""
    offer = pool[4 * tally[0] :]
    offer[0] = tally[1]
    offer[1] = members
    offer[2] = base
    offer[3] = stride
    tally[0] += 1
    tally[1] += count_bits(bits_of_word(members, 1))


@inline
def _offered_move(pool: Words, tally: Words, random: int) -> int:
    if tally[1] == 0:
        return -1
    place = random * tally[1] >> RANDOM_BITS
    passed = 0
    for later in range(1, tally[0]):
        passed += int(pool[4 * later] <= place)
    offer = pool[4 * passed :]
    return offer[2] + nth_bit(bits_of_word(offer[1], 1), place - offer[0]) * offer[3]


@inline
def _offer(tally: Words, value: int, weight: float) -> None:
    """`tally` has the odds still to pass, the value that they fall in, and how far into it."""
    left = word_to_float(tally[0])
    if left >= 0.0 and weight > 0.0:
        tally[0] = float_to_word(left - weight)
        tally[1] = value
        tally[2] = min(
            int(min(left / weight, 1.0) * float(1 << RANDOM_BITS)), (1 << RANDOM_BITS) - 1
        )


def _hashed(total: int, word: int) -> int:
    for _ in range(2):
        word = wrapping_multiply(word ^ unsigned_shift_right(word, 32), 0x2545F4914F6CDD1D)
        word = wrapping_add(word, total + 1)
    return unsigned_shift_right(word, 2)


_Functions = Sequence[Callable[..., object]]
FUNCTIONS: _Functions = (
    *(_fault, _put, _put_either, _noted, _limit),
    *(_add_member, _next_member, _insert, _reach),
)
POOLING: _Functions = (_offer_moves, _offered_move)
OFFER_WORDS = 4
