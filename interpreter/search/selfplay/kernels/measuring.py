"""Each goal heuristic's value in many states."""

from solworld.interpreter.kernel.intrinsics import Floats, Words, atomic_load
from solworld.interpreter.kernel.measures import measure
from solworld.interpreter.kernel.world import FAULT, HEURISTICS, PLAYERS, WORDS, score


def measure_all(w: Words, states: Words, count: int, values: Floats, stop: Words) -> int:
    """Writes them by state, player and heuristic. Gives how many states it got through."""
    for at in range(count):
        for player in range(PLAYERS):
            score(w, states[at * WORDS :], player)
            row = values[(at * PLAYERS + player) * HEURISTICS :]
            for heuristic in range(HEURISTICS):
                row[heuristic] = measure(w, player, heuristic)
        if w[FAULT] != 0 or atomic_load(stop, 0) != 0:
            return at
    return count
