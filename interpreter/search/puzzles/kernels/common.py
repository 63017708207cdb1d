"""Kernel code that every puzzle search shares."""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    atomic_load,
    inline,
    unsigned_shift_right,
    wrapping_multiply,
)
from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    HAS_UTILITIES,
    KEY_WORDS,
    TRACKING,
    UNFINISHED,
    UNIT_COSTS,
    candidates,
    cost,
    ending,
    score,
    utility,
)
from solworld.interpreter.search.hashing import GOLDEN, same_words

# Why a kernel returned.
FOUND = 0
EXHAUSTED = 1
STOPPED = 2
TABLE_FULL = 3  # it goes on where it left off once the table has grown
OUT_OF_MEMORY = 4
FAULTED = 5
GAVE_UP = 6  # on a table that does not pay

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
def is_hopeless(w: Words) -> bool:
    """Whether pattern tables have proved that the world last scored has no plan."""
    return TRACKING > 0 and w[TRACKING + 1] != 0


@inline
def weighted_estimate(w: Words, state: Words, weight: float) -> float:
    """UNBOUNDED if it is hopeless. A finished world needs no estimate, so may fail to have one."""
    if weight == 0.0:
        return 0.0
    to_pay = estimate(w, state)
    if w[FAULT] != 0:
        fault = w[FAULT]
        forgive(w)
        if ending(w, state, 1) != UNFINISHED:
            return 0.0
        if w[FAULT] == 0:
            w[FAULT] = fault
    return UNBOUNDED if is_hopeless(w) else weight * to_pay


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


@inline
def quick_hash(state: Words, bits: int) -> int:
    """A number of so many bits, for a small table."""
    total = wrapping_multiply(state[0], GOLDEN) if EXACT_WORDS > 0 else 0
    if EXACT_WORDS == 2:
        total = wrapping_multiply(total ^ state[1], GOLDEN)
    elif EXACT_WORDS > 2:
        for index in range(1, EXACT_WORDS):
            total = wrapping_multiply(total ^ state[index], GOLDEN)
    return unsigned_shift_right(total, 64 - bits)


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
