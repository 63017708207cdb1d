"""Kernel code that every puzzle search shares."""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    atomic_load,
    inline,
)
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    HAS_UTILITIES,
    KEY_WORDS,
    UNIT_COSTS,
    candidates,
    cost,
    score,
    utility,
)
from solworld.interpreter.search.hashing import same_words

# Why a kernel returned.
FOUND = 0
EXHAUSTED = 1
STOPPED = 2
TABLE_FULL = 3  # it goes on where it left off once the table has grown
OUT_OF_MEMORY = 4
FAULTED = 5

NO_MOVE = -1
UNBOUNDED = 1e308


class Effort(Record):
    """A search's counts and bounds, and where it ended."""

    stop: Words
    expanded: int
    generated: int
    most_expanded: int
    most_moves: int  # the longest plan that may be tried
    clipped: bool  # `most_moves` kept it from some world
    reached: float  # the bound or priority that it has come to
    node: int  # the goal, or the world in which a run-time error arose
    move: int  # the move from there that raised the error, or NO_MOVE
    history: Words  # the keys of the worlds that stood before the start
    history_size: int
    moves: Words
    utilities: Floats


@inline
def must_stop(effort: Effort) -> bool:
    return effort.expanded >= effort.most_expanded or atomic_load(effort.stop, 0) != 0


def faulted(effort: Effort, node: int, move: int) -> int:
    effort.node = node
    effort.move = move
    return FAULTED


@inline
def estimate(w: Words, state: Words) -> float:
    """What the heuristics say is still to pay."""
    negated = -score(w, state, 0)
    return negated if negated > 0.0 else 0.0


@inline
def step_cost(w: Words, state: Words, move: int) -> float:
    return 1.0 if UNIT_COSTS else cost(w, state, move)


@inline
def slack(total: float) -> float:
    """How far apart rounding may leave two sums of the same costs, added in different orders."""
    return min(total * 1e-12, 1e-6)


@inline
def is_same(left: Words, right: Words) -> bool:
    """Whether two states have the same future. Short ones need no loop, and no memory."""
    if EXACT_WORDS == 1 or EXACT_WORDS == 2:
        return (left[0] ^ right[0]) | (left[EXACT_WORDS - 1] ^ right[EXACT_WORDS - 1]) == 0
    return same_words(left, right, EXACT_WORDS)


def times_in_history(effort: Effort, state: Words) -> int:
    times = 0
    for index in range(effort.history_size):
        if same_words(effort.history[index * KEY_WORDS :], state, KEY_WORDS):
            times += 1
    return times


@inline
def moves_by_utility(w: Words, state: Words, moves: Words, utilities: Floats) -> int:
    """The candidates, those of higher utility first and otherwise in move order."""
    count = candidates(w, state, moves)
    if HAS_UTILITIES:
        for index in range(count):
            move = moves[index]
            value = utility(w, state, move)
            place = index
            while place > 0 and utilities[place - 1] < value:
                moves[place] = moves[place - 1]
                utilities[place] = utilities[place - 1]
                place -= 1
            moves[place] = move
            utilities[place] = value
    return count
