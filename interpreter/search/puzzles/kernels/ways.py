"""Kernel code: the ways to each world that no other beats in both cost and length.

Under a bound on a plan's length, a dearer way to a world is worth having if it is shorter.
"""

from solworld.interpreter.kernel.intrinsics import Record, Words, float_to_word, word_to_float
from solworld.interpreter.search.puzzles.kernels.common import slack

_PAID = 0
_MOVES = 1
_EARLIER = 2  # the place of the way that was noted before it for the same world
WAY_WORDS = 3
NO_WAY = 0  # no way has this place


class Ways(Record):
    words: Words
    capacity: int  # in words; 0 in a search that keeps only the cheapest way
    last: int  # the place of the newest


def is_beaten(ways: Ways, newest: int, paid: float, moves: int) -> bool:
    """`newest` is the place of the last way that was noted for this world."""
    place = newest
    while place != NO_WAY:
        way = ways.words[place:]
        if way[_MOVES] <= moves and word_to_float(way[_PAID]) <= paid + slack(paid):
            return True
        place = way[_EARLIER]
    return False


def note_way(ways: Ways, newest: int, paid: float, moves: int) -> int:
    """Gives the world's newest way. One for which there is no room only prunes nothing."""
    if ways.last + 2 * WAY_WORDS > ways.capacity:
        return newest
    ways.last += WAY_WORDS
    way = ways.words[ways.last :]
    way[_PAID] = float_to_word(paid)
    way[_MOVES] = moves
    way[_EARLIER] = newest
    return ways.last
