"""Kernel functions that read sparse tables. Their source is copied into each world's."""

from solworld.interpreter.kernel.intrinsics import Words, unsigned_shift_right, wrapping_multiply


def _slot_of(table: Words, key: int) -> int:
    """Where a key is, or would go. A mask comes first, and then pairs: a key and its row."""
    slot = unsigned_shift_right(wrapping_multiply(key, 0x2545F4914F6CDD1D), 32) & table[0]
    while table[2 * slot + 2] != 0 and table[2 * slot + 1] != key:
        slot = slot + 1 & table[0]
    return 2 * slot + 1


def _row_of(table: Words, key: int) -> int:
    return table[_slot_of(table, key) + 1]


def _merge(merged: Words, left: Words, right: Words) -> None:
    """Each list has its length first, and is in rising order without repeats."""
    count, at_left, at_right = 0, 1, 1
    while at_left <= left[0] or at_right <= right[0]:
        is_left = at_right > right[0] or (at_left <= left[0] and left[at_left] <= right[at_right])
        item = left[at_left] if is_left else right[at_right]
        at_left += int(is_left)
        at_right += int(not is_left)
        if count == 0 or merged[count] != item:
            count += 1
            merged[count] = item
    merged[0] = count


FUNCTIONS = (_slot_of, _row_of, _merge)
