"""Kernel code: the worlds on the way to this one, for counting repetitions.

In a world that does not read `repetitions`, all of this compiles to nothing.
"""

from solworld.interpreter.kernel.intrinsics import Record, Words, copy_words, inline
from solworld.interpreter.kernel.world import KEY_WORDS, READS_REPETITIONS
from solworld.interpreter.search.hashing import hash_words, same_words

BUCKETS = 1 << 12


class Trail(Record):
    """A stack of keys, chained by hash from the latest. A link is a place plus one."""

    keys: Words
    links: Words  # two for each key: its bucket, and the link to the one before it there
    latest: Words  # a link for each bucket
    length: int


@inline
def visit(trail: Trail, state: Words) -> int:
    """Adds a world, and gives how often it has now stood."""
    return _push(trail, state) if READS_REPETITIONS else 1


@inline
def rewind(trail: Trail, length: int) -> None:
    """Forgets all but the first `length` worlds."""
    while READS_REPETITIONS and trail.length > length:
        place = trail.length - 1
        trail.latest[trail.links[2 * place]] = trail.links[2 * place + 1]
        trail.length = place


def _push(trail: Trail, state: Words) -> int:
    place = trail.length
    bucket = hash_words(state, KEY_WORDS) & (BUCKETS - 1)
    link = trail.latest[bucket]
    copy_words(trail.keys[place * KEY_WORDS :], state, KEY_WORDS)
    trail.links[2 * place] = bucket
    trail.links[2 * place + 1] = link
    trail.latest[bucket] = place + 1
    trail.length = place + 1
    repetitions = 1
    while link != 0:
        repetitions += int(same_words(trail.keys[(link - 1) * KEY_WORDS :], state, KEY_WORDS))
        link = trail.links[2 * link - 1]
    return repetitions


def remember(trail: Trail, states: Words, count: int, stride: int) -> None:
    for index in range(count):
        visit(trail, states[index * stride :])
