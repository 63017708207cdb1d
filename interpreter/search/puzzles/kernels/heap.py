"""Kernel code: a binary heap of pairs of words, neither negative, that gives the least first."""

from solworld.interpreter.kernel.intrinsics import Record, Words, inline


class Heap(Record):
    pairs: Words  # pair 0 is not used, so that two siblings share a cache line
    size: int
    capacity: int


@inline
def _precedes(major: int, minor: int, other_major: int, other_minor: int) -> int:
    """-1 if it does, else 0: a subtraction with borrow, as a branch here is a coin toss."""
    return (major - other_major + ((minor - other_minor) >> 63)) >> 63


@inline
def _rise(pairs: Words, place: int, major: int, minor: int) -> None:
    while place > 1:
        above = place & ~1
        if _precedes(major, minor, pairs[above], pairs[above + 1]) == 0:
            break
        pairs[2 * place] = pairs[above]
        pairs[2 * place + 1] = pairs[above + 1]
        place >>= 1
    pairs[2 * place] = major
    pairs[2 * place + 1] = minor


@inline
def push(heap: Heap, major: int, minor: int) -> None:
    heap.size += 1
    _rise(heap.pairs, heap.size, major, minor)


@inline
def least_major(heap: Heap) -> int:
    return heap.pairs[2]


@inline
def least_minor(heap: Heap) -> int:
    return heap.pairs[3]


@inline
def drop_least(heap: Heap) -> None:
    """The hole sinks to a leaf, and the last pair rises from there: half the comparisons."""
    pairs = heap.pairs
    last = heap.size
    heap.size = last - 1
    place = 1
    while 2 * place < last:
        left = 4 * place
        child = 2 * place - _precedes(
            pairs[left + 2], pairs[left + 3], pairs[left], pairs[left + 1]
        )
        if child == last:
            break
        pairs[2 * place] = pairs[2 * child]
        pairs[2 * place + 1] = pairs[2 * child + 1]
        place = child
    _rise(pairs, place, pairs[2 * last], pairs[2 * last + 1])
