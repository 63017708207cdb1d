"""Writes what a player sees of a world as 32-bit floats, two to a word.

A *table* says where each state lies and where its entries go. It has a heading, then FIELD words
for each state, then the lists that those point to.
"""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    bits_of_word,
    float_to_word,
    inline,
    local_words,
    lowest_bit,
    unsigned_shift_right,
    without_lowest,
    word_to_float,
    wrapping_shift_left,
)
from solworld.interpreter.kernel.world import HAS_SECRETS, PLAYERS, SIGHT_WORDS, sight

# The heading.
ENTRIES = 0
FIELDS = 1
OBSERVER = 2  # the first player's entry
HEADING = 3

# A field. The first seven words are the layout's.
FORM = 0
IS_FIXED = 1
OFFSET = 2
SHIFT = 3
COUNT = 4
BITS = 5
WIDTH = 6
SHOWN = 7
LOW = 8  # the first code that has an entry; for SCALED the code of the lowest value, as a float
HIGH = 9  # one past the last; for SCALED the highest value less the lowest, as a float
SUBJECTS = 10  # an entry's place is its subject's in this list, plus its code's in the next
CODES = 11
MARKS = 12  # of a secret, where a sight says which values are seen; else 0
HIDDEN = 13  # the list of each subject's entry for a value that is not seen
FIELD = 14

IN_FIELDS = 0
IN_PLANES = 1
IN_SETS = 2

BY_CODE = 0
SCALED = 1
SQUASHED = 2

HALF_WAY = 50.0  # the value of a clock that is shown as a half
_ONE = 0x3F800000


@inline
def _put(out: Words, entry: int, single: int) -> None:
    out[entry >> 1] |= wrapping_shift_left(single, (entry & 1) << 5)


@inline
def put_float(out: Words, entry: int, value: float) -> None:
    """Into an entry that is 0."""
    size = min(abs(value), 3.0e38)
    if size > 2.0e-38:
        single = (float_to_word(size) + (1 << 28) >> 29) - (1023 - 127 << 23)
        _put(out, entry, single | int(value < 0.0) << 31)


def observe(
    w: Words, s: Words, table: Words, out: Words, first: int, player: int, has_ended: bool
) -> None:
    """Into entries that are 0, from `first` on. Once play has ended, everything is shown."""
    seen = local_words(SIGHT_WORDS)
    hides = HAS_SECRETS and not has_ended
    if hides:
        sight(w, s, player, seen)
    if PLAYERS > 1:
        _put(out, first + table[OBSERVER] + player, _ONE)
    for at in range(table[FIELDS]):
        field = table[HEADING + at * FIELD :]
        stored = s[field[OFFSET] :]
        if field[IS_FIXED] != 0:
            stored = w[field[OFFSET] :]
        is_secret = hides and field[MARKS] != 0
        if field[FORM] == IN_PLANES and not is_secret:
            _show_planes(stored, table, field, out, first)
        else:
            for subject in range(field[COUNT]):
                if is_secret and seen[field[MARKS] + (subject >> 6)] >> (subject & 63) & 1 == 0:
                    _put(out, first + table[field[HIDDEN] + subject], _ONE)
                else:
                    _show(stored, table, field, subject, out, first)


@inline
def _show_members(members: int, places: Words, out: Words, first: int) -> None:
    left = bits_of_word(members, 1)
    while left != bits_of_word(0, 1):
        _put(out, first + places[lowest_bit(left)], _ONE)
        left = without_lowest(left)


@inline
def _show_pairs(low: int, high: int, places: Words, codes: Words, out: Words, first: int) -> None:
    left = bits_of_word(low | high, 1)
    while left != bits_of_word(0, 1):
        at = lowest_bit(left)
        _put(out, first + places[at] + codes[low >> at & 1 | (high >> at & 1) << 1], _ONE)
        left = without_lowest(left)


@inline
def _show_planes(stored: Words, table: Words, field: Words, out: Words, first: int) -> None:
    width, bits = field[WIDTH], field[BITS]
    for word in range(width):
        subjects = table[field[SUBJECTS] + 64 * word :]
        everyone = unsigned_shift_right(-1, max(0, 64 * (word + 1) - field[COUNT]))
        if bits == 2 and field[LOW] == 1:  # two players' pieces: one loop, so one hard branch
            _show_pairs(
                stored[word], stored[width + word], subjects, table[field[CODES] :], out, first
            )
            continue
        for code in range(field[LOW], field[HIGH]):
            members = everyone
            for bit in range(bits):
                members &= stored[bit * width + word] ^ (code >> bit & 1) - 1
            _show_members(members, subjects, out, first + table[field[CODES] + code])


@inline
def _show(stored: Words, table: Words, field: Words, subject: int, out: Words, first: int) -> None:
    entry = first + table[field[SUBJECTS] + subject]
    if field[FORM] == IN_SETS:
        for word in range(field[WIDTH]):
            members = stored[subject * field[WIDTH] + word]
            _show_members(members, table[field[CODES] + 64 * word :], out, entry)
    else:
        code = _code(stored, field, subject)
        if field[SHOWN] == SCALED:
            above = float(code) - word_to_float(field[LOW])
            put_float(out, entry, above / word_to_float(field[HIGH]))
        elif field[SHOWN] == SQUASHED:
            put_float(out, entry, float(code) / (abs(float(code)) + HALF_WAY))
        elif field[LOW] <= code < field[HIGH]:
            _put(out, entry + table[field[CODES] + code], _ONE)


@inline
def _code(stored: Words, field: Words, subject: int) -> int:
    if field[FORM] == IN_PLANES:
        code = 0
        for bit in range(field[BITS]):
            code |= (stored[bit * field[WIDTH] + (subject >> 6)] >> (subject & 63) & 1) << bit
        return code
    place = field[SHIFT] + subject * field[BITS]
    return stored[place >> 6] >> (place & 63) & unsigned_shift_right(-1, 64 - field[BITS])
