"""Kernel functions that stand in for generated ones where a world has no quicker form."""

from solworld.interpreter.compiler.runtime import _fault
from solworld.interpreter.kernel.intrinsics import Words, word_to_float
from solworld.interpreter.kernel.world import RANDOM_BITS, candidates, is_legal, odds
from solworld.interpreter.kernel.world import is_urgent as _untested_is_urgent
from solworld.interpreter.kernel.world import utility as _untested_utility


def _excuse(w: Words, s: Words, move: int) -> None:
    """Drops the fault just raised if the move is illegal, for the language never looks there."""
    fault, value = w[0], w[1]
    w[0] = 0
    if is_legal(w, s, move) and w[0] == 0:
        w[0] = fault
        w[1] = value


def is_urgent(w: Words, s: Words, move: int) -> bool:
    before = w[0]
    result = _untested_is_urgent(w, s, move)
    if w[0] != before:
        _excuse(w, s, move)
    return result


def utility(w: Words, s: Words, move: int) -> float:
    before = w[0]
    result = _untested_utility(w, s, move)
    if w[0] != before:
        _excuse(w, s, move)
    return result


def _weighed(w: Words, rows: Words, weights: int, measures: int) -> float:
    """`rows` has their number, and then each heuristic's index and its fault for an overflow."""
    total = 0.0
    for row in range(rows[0]):
        index = rows[2 * row + 1]
        total += word_to_float(w[weights + index]) * word_to_float(w[measures + index])
        if not abs(total) < 1e999:
            _fault(w, rows[2 * row + 2], 0)
            return 0.0
    return total


def urgent_candidates(w: Words, s: Words, moves: Words) -> int:
    count = 0
    for place in range(candidates(w, s, moves)):
        if is_urgent(w, s, moves[place]):
            moves[count] = moves[place]
            count += 1
    return count


def _draw_from_list(w: Words, s: Words, random: int, moves: Words) -> int:
    count = candidates(w, s, moves)
    total = 0.0
    for place in range(count):
        total += odds(w, s, moves[place])
    left = total * (float(random) / float(1 << RANDOM_BITS))
    for place in range(count):
        left -= odds(w, s, moves[place])
        if left < 0.0 or place == count - 1:
            return moves[place]
    return -1
