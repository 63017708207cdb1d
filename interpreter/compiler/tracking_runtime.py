"""Kernel functions that look a world up in pattern tables. A world that has some gets a copy.

`interpreter/patterns/packing.py` lays out `data`. Every offset counts from its start.
"""

from solworld.dsl.limits import MAX_TABLES, MAX_TRACKED
from solworld.dsl.model.tracking import DEAD_END
from solworld.interpreter.kernel.intrinsics import (
    Words,
    inline,
    local_words,
    natural_quotient,
    unsigned_shift_right,
    word_to_float,
)

# The head of `data`: where each part starts and ends.
READERS, READERS_END, TABLES, TABLES_END, SUMS, SUMS_END, LISTS, LISTS_END = range(8)
LIST_WORDS = 8  # a piece's list is the number of its copies, and then their positions
UNIT = 9
HEAD_WORDS = 10

# A reader of one place. Its map takes a code to a list's offset and a position, or to 0.
FIRST_BIT, CODE_BITS, BIT_STRIDE, CODE_MAP, READER_WORDS = range(5)
POSITION_BITS = 24

# A table. An entry is one more than what is still to pay, or 0 where there is no plan.
SHAPE, ENTRIES, ENTRY_BITS, ANY_COPIES, AVERAGES, TABLE_WORDS = range(6)

# A shape is the number of copies, and these words for each. FAMILY to GROUP are the copies of other
# values in the same places, and GROUP to GROUP_END those of its own. A group's number is its rank
# among the ways to choose its positions from the ROOM that is left, and counts SCALE in the index.
FAMILY, GROUP, GROUP_END, ROOM, SCALE, WEIGHTS, OWN_LIST, COPY_WORDS = range(8)


@inline
def _index_of(shape: Words, at: Words) -> int:
    """The entry for copies at these positions. Those of one group may come in any order."""
    index = 0
    for copy in range(shape[0]):
        about = shape[1 + copy * COPY_WORDS :]
        position = at[copy]
        free = position
        for other in range(about[FAMILY], about[GROUP]):
            free -= int(at[other] < position)
        order = 0
        for other in range(about[GROUP], about[GROUP_END]):
            order += int(at[other] < position)
        index += shape[about[WEIGHTS] + order * about[ROOM] + free]
    return index


@inline
def _entry(entries: Words, index: int, width: int) -> int:
    bit = index * width
    return (entries[bit >> 6] >> (bit & 63)) & ((1 << width) - 1)


@inline
def _find_pieces(data: Words, s: Words) -> None:
    piece = data[LISTS]
    while piece < data[LISTS_END]:
        data[piece] = 0
        piece += data[LIST_WORDS]
    for place in range(data[READERS], data[READERS_END], READER_WORDS):
        reader = data[place:]
        bit = reader[FIRST_BIT]
        code = unsigned_shift_right(s[bit >> 6], bit & 63)
        if reader[BIT_STRIDE] == 1:
            code &= (1 << reader[CODE_BITS]) - 1
        else:
            code &= 1
            for plane in range(1, reader[CODE_BITS]):
                bit += reader[BIT_STRIDE]
                code |= ((s[bit >> 6] >> (bit & 63)) & 1) << plane
        found = data[reader[CODE_MAP] + code]
        if found != 0:
            piece = found >> POSITION_BITS
            data[piece] += 1
            data[piece + data[piece]] = found & ((1 << POSITION_BITS) - 1)


def _over_choices(data: Words, table: Words, at: Words) -> int:
    """Of a table with an `any`. `at` has its other copies."""
    shape, entries, chosen = data[table[SHAPE] :], data[table[ENTRIES] :], table[ANY_COPIES]
    piece = data[shape[1 + OWN_LIST] :]
    count = piece[0]
    if count < chosen:
        return 0
    picks = local_words(MAX_TRACKED)
    for copy in range(chosen):
        picks[copy] = copy
    total, largest, choices, moved = 0, 0, 0, 0
    while moved >= 0:
        for copy in range(moved, chosen):
            picks[copy] = picks[moved] + copy - moved
            at[copy] = piece[1 + picks[copy]]
        to_pay = _entry(entries, _index_of(shape, at), table[ENTRY_BITS]) - 1
        if to_pay < 0:
            return -1
        total, largest, choices = total + to_pay, max(largest, to_pay), choices + 1
        moved = chosen - 1
        while moved >= 0 and picks[moved] == count - chosen + moved:
            moved -= 1
        if moved >= 0:
            picks[moved] += 1
    if table[AVERAGES] == 0:
        return largest
    with_one_copy = natural_quotient(choices * chosen, count)
    return max(largest, natural_quotient(total + with_one_copy - 1, with_one_copy))


@inline
def _table_value(data: Words, table: Words, at: Words) -> int:
    """In units; -1 if there is no plan, and 0 if one of its pieces has vanished."""
    shape = data[table[SHAPE] :]
    for copy in range(table[ANY_COPIES], shape[0]):
        about = shape[1 + copy * COPY_WORDS :]
        piece = data[about[OWN_LIST] :]
        if piece[0] != about[GROUP_END] - about[GROUP]:
            return 0
        at[copy] = piece[1 + copy - about[GROUP]]
    if table[ANY_COPIES] > 0:
        return _over_choices(data, table, at)
    return _entry(data[table[ENTRIES] :], _index_of(shape, at), table[ENTRY_BITS]) - 1


def _tracked(w: Words, s: Words, tracking: int) -> float:
    """`tracking` is as in `kernel.world`. A workspace without the tables gives 0."""
    w[tracking + 1] = 0
    if w[tracking] == 0:
        return 0.0
    data = w[w[tracking] :]
    _find_pieces(data, s)
    at, values = local_words(MAX_TRACKED), local_words(MAX_TABLES)
    count = 0
    for place in range(data[TABLES], data[TABLES_END], TABLE_WORDS):
        values[count] = _table_value(data, data[place:], at)
        if values[count] < 0:
            w[tracking + 1] = 1
            return float(DEAD_END)
        count += 1
    largest = 0
    for place in range(data[SUMS], data[SUMS_END]):
        total = 0
        for table in range(count):
            total += values[table] * ((data[place] >> table) & 1)
        largest = max(largest, total)
    return float(largest) * word_to_float(data[UNIT])
