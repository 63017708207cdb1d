"""Kernel code that knows how many heuristics there are, and so changes when one is added."""

from solworld.interpreter.kernel.intrinsics import Words, inline, word_to_float
from solworld.interpreter.kernel.world import FIRST_MEASURE, HEURISTICS


@inline
def measure(w: Words, player: int, heuristic: int) -> float:
    """A heuristic's unweighted value, as the last `score` or `utility` of that player found it."""
    return word_to_float(w[FIRST_MEASURE + player * HEURISTICS + heuristic])
