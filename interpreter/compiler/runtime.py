"""Kernel functions that generated code calls. Their source is copied into each world's."""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    bits,
    bits_down,
    bits_of_word,
    bits_up,
    choose,
    count_bits,
    inline,
    load_bits,
    lowest_bit,
    wrapping_shift_left,
)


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
def _nth_bit(members: int, rank: int) -> int:
    """The place of the bit that has `rank` others below it, by halving."""
    word = bits_of_word(members, 1)
    place = choose(count_bits(word & bits(0xFFFFFFFF, 1)) <= rank, 32, 0)
    place += choose(count_bits(bits_up(word, 48 - place, 1)) <= rank, 16, 0)
    place += choose(count_bits(bits_up(word, 56 - place, 1)) <= rank, 8, 0)
    place += choose(count_bits(bits_up(word, 60 - place, 1)) <= rank, 4, 0)
    place += choose(count_bits(bits_up(word, 62 - place, 1)) <= rank, 2, 0)
    return place + choose(count_bits(bits_up(word, 63 - place, 1)) <= rank, 1, 0)


FUNCTIONS = (_fault, _put, _limit, _add_member, _next_member, _insert, _reach, _nth_bit)
