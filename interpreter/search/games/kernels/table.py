"""The transposition table.

A bucket is one cache line of two entries: check, value, note and context. The check is the key
XOR the other three, so an entry that two threads wrote at once matches no key, and no lock is
needed. The table starts small and doubles in place, so a short search touches little memory.
"""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    atomic_store,
)

ENTRY_WORDS = 4
BUCKET_WORDS = 8

# A note, from its lowest bit: 2 bits of bound, 2 flags, 8 of depth, 8 of age, and a move's tag.
LOWER = 1
UPPER = 2
EXACT = 3
FULL_WIDTH = 4  # no move below was reduced or skipped
COMPLETE = 8  # every line below was followed to its end
TAG_MASK = 0xFF_FFFF_FFFF


class Table(Record):
    """One thread's handle on the shared entries, with what its last probe found."""

    entries: Words
    stop: Words
    buckets: int  # in use: a power of two, or 0 for no table
    most_buckets: int
    filled: int
    age: int
    value: int
    note: int
    context: int


def tag_of(move: int) -> int:
    """Tags are only ever compared with the candidates' own. 0 is no move."""
    return (move & (TAG_MASK >> 1)) + 1


def make_note(bound: int, depth: int, tag: int) -> int:
    return bound | depth << 4 | tag << 20


def noted_depth(note: int) -> int:
    return note >> 4 & 255


def noted_tag(note: int) -> int:
    return note >> 20


def bound_for(value: int, alpha: int, beta: int) -> int:
    if value >= beta:
        return LOWER
    return UPPER if value <= alpha else EXACT


def settles(note: int, value: int, alpha: int, beta: int) -> bool:
    """Whether a stored value falls outside the window. One inside is searched for its line."""
    return (note & LOWER != 0 and value >= beta) or (note & UPPER != 0 and value <= alpha)


def probe(table: Table, key: int) -> bool:
    if table.buckets == 0:
        return False
    entries = table.entries
    first = (key & (table.buckets - 1)) * BUCKET_WORDS
    for at in range(first, first + BUCKET_WORDS, ENTRY_WORDS):
        value = atomic_load(entries, at + 1)
        note = atomic_load(entries, at + 2)
        context = atomic_load(entries, at + 3)
        if atomic_load(entries, at) ^ value ^ note ^ context == key and note != 0:
            table.value = value
            table.note = note
            table.context = context
            return True
    return False


def store(table: Table, key: int, value: int, note: int, context: int) -> None:
    if table.buckets == 0:
        return
    entries = table.entries
    at = (key & (table.buckets - 1)) * BUCKET_WORDS
    other = at + ENTRY_WORDS
    if key_at(entries, at) != key and (
        key_at(entries, other) == key or worth(table, other) < worth(table, at)
    ):
        at = other
    if atomic_load(entries, at + 2) == 0:
        table.filled += 1
    note |= table.age << 12
    atomic_store(entries, at, key ^ value ^ note ^ context)
    atomic_store(entries, at + 1, value)
    atomic_store(entries, at + 2, note)
    atomic_store(entries, at + 3, context)
    if table.filled * 2 > table.buckets and table.buckets < table.most_buckets:
        grow(table)


def key_at(entries: Words, at: int) -> int:
    key = atomic_load(entries, at) ^ atomic_load(entries, at + 1)
    return key ^ atomic_load(entries, at + 2) ^ atomic_load(entries, at + 3)


def worth(table: Table, at: int) -> int:
    """Deep entries are worth keeping, those of earlier searches less so."""
    note = atomic_load(table.entries, at + 2)
    if note == 0:
        return -4096
    return noted_depth(note) - 4 * ((table.age - (note >> 12)) & 255)


def grow(table: Table) -> None:
    """Doubles an unshared table. If it is stopped halfway, some entries are merely lost."""
    entries = table.entries
    half = table.buckets * BUCKET_WORDS
    for at in range(0, half, ENTRY_WORDS):
        if entries[at + 2] != 0 and key_at(entries, at) & table.buckets != 0:
            if atomic_load(table.stop, 0) != 0:
                break
            for word in range(ENTRY_WORDS):
                entries[half + at + word] = entries[at + word]
                entries[at + word] = 0
    table.buckets *= 2
