"""Kernel code: a set of states, numbered in the order in which they were added.

An entry has `stride` words. Its first `key_words` tell it from the others, and the rest are the
caller's. Both numbers are passed to each call so that they are constants in machine code.
`state_store` makes and grows these sets.
"""

from solworld.interpreter.kernel.intrinsics import Record, Words, copy_words, inline, prefetch
from solworld.interpreter.search.hashing import hash_words, same_words

ABSENT = -1

# A slot holds an entry's number plus one, under the top bits of its hash.
_NUMBER_MASK = (1 << 36) - 1


class StateSet(Record):
    entries: Words
    slots: Words
    mask: int  # the number of slots, less one
    size: int
    capacity: int


@inline
def has_room(states: StateSet, count: int) -> bool:
    """If not, the kernel returns to Python to have the set grown."""
    return states.size + count <= states.capacity


@inline
def expect_state(states: StateSet, state: Words, key_words: int) -> None:
    """Starts to fetch the memory that a look-up of this state will need."""
    prefetch(states.slots, hash_words(state, key_words) & states.mask)


@inline
def expect_entry(states: StateSet, state: Words, key_words: int, stride: int) -> None:
    """Some time after `expect_state`, starts to fetch the entry that the state is likely to be."""
    slot = states.slots[hash_words(state, key_words) & states.mask]
    prefetch(states.entries, max(0, (slot & _NUMBER_MASK) - 1) * stride)


@inline
def _slot_of(states: StateSet, state: Words, hashed: int, key_words: int, stride: int) -> int:
    """The slot that holds the state, or the empty one where it belongs."""
    place = hashed & states.mask
    while True:
        slot = states.slots[place]
        if slot == 0:
            return place
        if (slot ^ hashed) & ~_NUMBER_MASK == 0:
            entry = states.entries[((slot & _NUMBER_MASK) - 1) * stride :]
            if same_words(entry, state, key_words):
                return place
        place = (place + 1) & states.mask


@inline
def find_state(states: StateSet, state: Words, key_words: int, stride: int) -> int:
    """The state's number, or ABSENT."""
    place = _slot_of(states, state, hash_words(state, key_words), key_words, stride)
    return (states.slots[place] & _NUMBER_MASK) - 1


@inline
def add_state(states: StateSet, state: Words, key_words: int, stride: int) -> int:
    """The state's number, which is the former `size` if it is new. There must be room.

    Only the key is copied into a new entry.
    """
    hashed = hash_words(state, key_words)
    place = _slot_of(states, state, hashed, key_words, stride)
    if states.slots[place] != 0:
        return (states.slots[place] & _NUMBER_MASK) - 1
    number = states.size
    copy_words(states.entries[number * stride :], state, key_words)
    states.slots[place] = (hashed & ~_NUMBER_MASK) | (number + 1)
    states.size = number + 1
    return number


def index_states(states: StateSet, first: int, end: int, key_words: int, stride: int) -> None:
    """Enters a run of entries into slots that do not hold them yet."""
    for number in range(first, end):
        if number + 8 < end:
            expect_state(states, states.entries[(number + 8) * stride :], key_words)
        hashed = hash_words(states.entries[number * stride :], key_words)
        place = hashed & states.mask
        while states.slots[place] != 0:
            place = (place + 1) & states.mask
        states.slots[place] = (hashed & ~_NUMBER_MASK) | (number + 1)
