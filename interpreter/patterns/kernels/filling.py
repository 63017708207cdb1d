"""Kernel code: fills a table by Dijkstra's algorithm, backward from where nothing is left to pay.

It knows no world, only where each case of the rules may have brought each copy from. The entries
are their own queue: a bit marks those that are open, and each block notes its least.
"""

from solworld.dsl.limits import MAX_TRACKED
from solworld.interpreter.compiler.tracking_runtime import (
    COPY_WORDS,
    FAMILY,
    GROUP,
    GROUP_END,
    ROOM,
    SCALE,
    WEIGHTS,
    _entry,
    _index_of,
)
from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    bits_of_word,
    inline,
    local_words,
    lowest_bit,
    natural_quotient,
    wrapping_shift_left,
    wrapping_subtract,
)

FILLED, STOPPED, OVERFLOWED = range(3)
BLOCK_BITS = 9

# In `lists`, a copy's *sources* are one position, NOWHERE, or less than that: minus the place of a
# count and that many positions.
NOWHERE = -1


class Filling(Record):
    stop: Words
    shape: Words
    pays: Words  # for each copy, 1 if a move that shifts it is paid for
    cases: int
    prices: Words
    rows: Words  # for each case and copy, the place in `lists` of its sources for each position
    boxes: int
    goals: Words  # for each box and copy, its positions, as sources
    lists: Words
    positions: Words  # how many each copy has
    most_positions: int
    masks: Words  # for each copy and position: the cases that may lead there, and that may shift it
    size: int
    entries: Words
    width: int  # of an entry, in bits
    may_overflow: bool  # else what is too dear for an entry counts as the most that fits
    overflowed: bool
    is_open: Words
    least: Words  # for each block, at most its least open entry; 0 if it has none
    settled: int


def fill(table: Filling) -> int:
    copies = table.shape[0]
    _make_masks(table)
    at = local_words(MAX_TRACKED)
    for box in range(table.boxes):
        _offer_each(table, table.goals[box * copies :], at, at, 0, 1, 0)
    blocks = (table.size >> BLOCK_BITS) + 1
    while True:
        level = 0
        for block in range(blocks):
            least = table.least[block]
            if least != 0 and (level == 0 or least < level):
                level = least
        for block in range(blocks):
            while level != 0 and table.least[block] == level:
                _settle_block(table, block, level)
                if table.overflowed or atomic_load(table.stop, 0) != 0:
                    return OVERFLOWED if table.overflowed else STOPPED
        if level == 0:
            return FILLED if atomic_load(table.stop, 0) == 0 else STOPPED


@inline
def _mask_at(table: Filling, copy: int, position: int, word: int) -> int:
    return 2 * ((word * table.shape[0] + copy) * table.most_positions + position)


def _make_masks(table: Filling) -> None:
    copies = table.shape[0]
    for case in range(table.cases):
        bit = wrapping_shift_left(1, case & 63)
        for copy in range(copies):
            row = table.lists[table.rows[case * copies + copy] :]
            for position in range(table.positions[copy]):
                mask = table.masks[_mask_at(table, copy, position, case >> 6) :]
                if row[position] != NOWHERE:
                    mask[0] |= bit
                if row[position] != position:
                    mask[1] |= bit


def _settle_block(table: Filling, block: int, level: int) -> None:
    table.least[block] = 0
    first = block << (BLOCK_BITS - 6)
    for word in range(first, first + (1 << (BLOCK_BITS - 6))):
        left = table.is_open[word]
        while left != 0:
            index = 64 * word + lowest_bit(bits_of_word(left, 1))
            left &= wrapping_subtract(left, 1)
            value = _entry(table.entries, index, table.width)
            if value == level:
                table.is_open[word] &= ~wrapping_shift_left(1, index & 63)
                table.settled += 1
                _go_back(table, index, level)
            else:
                _note(table, block, value)


@inline
def _note(table: Filling, block: int, value: int) -> None:
    if table.least[block] == 0 or value < table.least[block]:
        table.least[block] = value


@inline
def _go_back(table: Filling, index: int, level: int) -> None:
    copies = table.shape[0]
    at, sources = local_words(MAX_TRACKED), local_words(MAX_TRACKED)
    before = local_words(MAX_TRACKED)
    _positions_of(table.shape, index, at)
    for word in range((table.cases + 63) >> 6):
        leading, shifting = -1, 0
        for copy in range(copies):
            mask = table.masks[_mask_at(table, copy, at[copy], word) :]
            leading, shifting = leading & mask[0], shifting | mask[1]
        left = leading & shifting
        while left != 0:
            case = 64 * word + lowest_bit(bits_of_word(left, 1))
            left &= wrapping_subtract(left, 1)
            signs, paid = 0, 0
            for copy in range(copies):
                source = table.lists[table.rows[case * copies + copy] + at[copy]]
                sources[copy] = source
                signs, paid = signs | source, paid | (table.pays[copy] & int(source != at[copy]))
            if signs >= 0:
                _offer(table, sources, level + paid * table.prices[case])
            else:
                _offer_each(table, sources, at, before, 0, level, table.prices[case])


@inline
def _positions_of(shape: Words, index: int, at: Words) -> None:
    """The inverse of `_index_of`."""
    first = 0
    while first < shape[0]:
        about = shape[1 + first * COPY_WORDS :]
        for copy in range(about[GROUP_END] - 1, first - 1, -1):
            weights = shape[about[WEIGHTS] + (copy - first) * about[ROOM] :]
            free = natural_quotient(index, about[SCALE]) if copy == first else about[ROOM] - 1
            while weights[free] > index:
                free -= 1
            index -= weights[free]
            position, tried = free, -1
            while position != tried:
                tried, position = position, free
                for other in range(about[FAMILY], first):
                    position += int(at[other] <= tried)
            at[copy] = position
        first = about[GROUP_END]


def _offer_each(
    table: Filling, sources: Words, now: Words, at: Words, copy: int, value: int, price: int
) -> None:
    """Offers each choice of sources from `copy` on. `price` is due once a payer has shifted."""
    if copy == table.shape[0]:
        _offer(table, at, value)
        return
    about, source = table.shape[1 + copy * COPY_WORDS :], sources[copy]
    for choice in range(1 if source >= 0 else table.lists[-source]):
        position = source if source >= 0 else table.lists[1 + choice - source]
        # Copies that are alike and have the same choices need be tried in one order only.
        is_free = copy == about[GROUP] or source != sources[copy - 1] or at[copy - 1] < position
        for other in range(about[FAMILY], copy):
            is_free = is_free and at[other] != position
        if is_free and atomic_load(table.stop, 0) == 0:
            paid = price * table.pays[copy] * int(position != now[copy]) if price > 0 else 0
            at[copy] = position
            _offer_each(table, sources, now, at, copy + 1, value + paid, price - paid)


@inline
def _offer(table: Filling, at: Words, value: int) -> None:
    index, most = _index_of(table.shape, at), (1 << table.width) - 1
    known = _entry(table.entries, index, table.width)
    if known == 0 or value < known:
        if value > most:
            table.overflowed, value = table.may_overflow, most
        bit = index * table.width
        table.entries[bit >> 6] ^= wrapping_shift_left(known ^ value, bit & 63)
        table.is_open[index >> 6] |= wrapping_shift_left(1, index & 63)
        _note(table, index >> BLOCK_BITS, value)
