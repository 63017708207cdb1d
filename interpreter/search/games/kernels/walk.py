"""What every depth-first game search does: walk a line, count repetitions, stop when told.

The searching player is one side and all the others are the other.
"""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    wrapping_add,
    wrapping_multiply,
)
from solworld.interpreter.kernel.steps import final_ending
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    HAS_PAYOFFS,
    KEY_WORDS,
    MAX_MOVES,
    READS_REPETITIONS,
    STUCK_IS_DRAWN,
    WORDS,
    actor,
    candidates,
    ending,
    make,
    payoff,
    urgent_candidates,
)
from solworld.interpreter.search.hashing import hash_words, mix

MAX_PLY = 256
MAX_DEPTH = 240
FILTER_WORDS = 1024
COUNTS_POINTS = HAS_PAYOFFS or not STUCK_IS_DRAWN  # when no move is left


class Walk(Record):
    """One thread's line of play, which each search's own record extends. Arrays are by ply."""

    w: Words
    stop: Words
    me: int
    states: Words
    path: Words  # the move being tried
    tops: Words  # where a ply's list starts in `moves`, and so where that of the one before ends
    moves: Words  # a stack of candidate lists
    ranks: Words  # beside `moves`
    room: int  # in those two

    # For worlds that read `repetitions`.
    keys: Words
    trails: Words  # a hash of all the worlds before this one, in any order
    past_keys: Words
    past_count: int
    past_filter: Words  # by a key's low bits: whether the past may hold it

    nodes: int
    node_limit: int
    halted: bool
    fault_ply: int  # how much of `path` led to the run-time error, or -1


def state_at(walk: Walk, ply: int) -> Words:
    return walk.states[ply * WORDS :]


def sign_at(walk: Walk, ply: int) -> int:
    """1 where the searching player acts, else -1."""
    return 1 if actor(walk.w, state_at(walk, ply)) == walk.me else -1


def begin(walk: Walk, past: Words, count: int) -> None:
    """Takes in the game's earlier states. The root is already at ply 0."""
    walk.nodes = 0
    walk.halted = False
    walk.fault_ply = -1
    walk.past_count = count
    walk.trails[0] = 0
    if READS_REPETITIONS:
        for index in range(FILTER_WORDS):
            walk.past_filter[index] = 0
        for index in range(count):
            key = hash_words(past[index * WORDS :], KEY_WORDS)
            walk.past_keys[index] = key
            walk.past_filter[key & (FILTER_WORDS - 1)] = 1
            walk.trails[0] = wrapping_add(walk.trails[0], key)
        walk.keys[0] = hash_words(walk.states, KEY_WORDS)


def visits_on_path(walk: Walk, ply: int) -> int:
    """How often the world at `ply` stood earlier in this line."""
    visits = 0
    for earlier in range(ply):
        if walk.keys[earlier] == walk.keys[ply]:
            visits += 1
    return visits


def repetitions_at(walk: Walk, ply: int) -> int:
    key = walk.keys[ply]
    visits = 1 + visits_on_path(walk, ply)
    if walk.past_filter[key & (FILTER_WORDS - 1)] != 0:
        for index in range(walk.past_count):
            if walk.past_keys[index] == key:
                visits += 1
    return visits


def ending_at(walk: Walk, ply: int, repetitions: int) -> int:
    """A world that this leaves UNFINISHED is a plain draw if it proves to have no move."""
    if not COUNTS_POINTS:
        return ending(walk.w, state_at(walk, ply), repetitions)
    return final_ending(walk.w, state_at(walk, ply), repetitions)


def arrive(walk: Walk, ply: int) -> int:
    """Counts the world just made at `ply`, and gives its ending."""
    walk.nodes += 1
    if not READS_REPETITIONS:
        return ending_at(walk, ply, 1)
    walk.keys[ply] = hash_words(state_at(walk, ply), KEY_WORDS)
    walk.trails[ply] = wrapping_add(walk.trails[ply - 1], walk.keys[ply - 1])
    return ending_at(walk, ply, repetitions_at(walk, ply))


def payoff_at(walk: Walk, ply: int, end: int) -> float:
    """The searching player's."""
    return payoff(walk.w, state_at(walk, ply), end, walk.me)


def faulted(walk: Walk, ply: int) -> bool:
    """Halts the search if the world has failed on the way to `ply`, or there."""
    if walk.w[FAULT] != 0 and not walk.halted:
        walk.halted = True
        walk.fault_ply = ply
    return walk.halted


def must_halt(walk: Walk, ply: int) -> bool:
    """Once halted, every value that a search returns is meaningless."""
    if faulted(walk, ply):
        return True
    if walk.nodes >= walk.node_limit or atomic_load(walk.stop, 0) != 0:
        walk.halted = True
    return walk.halted


def list_moves(walk: Walk, ply: int, only_urgent: bool) -> int:
    """Pushes the candidates on the stack from `tops[ply]`, and gives where they end."""
    end = walk.tops[ply]
    if end + MAX_MOVES > walk.room:
        walk.halted = True
    elif only_urgent:
        end += urgent_candidates(walk.w, state_at(walk, ply), walk.moves[end:])
    else:
        end += candidates(walk.w, state_at(walk, ply), walk.moves[end:])
    walk.tops[ply + 1] = end
    return end


def try_move(walk: Walk, ply: int, move: int) -> bool:
    """Makes the world at the next ply, if the candidate is legal."""
    if walk.halted:
        return False  # `path` may hold the way to an error
    walk.path[ply] = move
    legal = make(walk.w, state_at(walk, ply), move, state_at(walk, ply + 1))
    return not faulted(walk, ply + 1) and legal


def table_key(walk: Walk, ply: int, words: int, salt: int) -> int:
    """For the first `words` of a state, as this player sees it."""
    if READS_REPETITIONS and words == KEY_WORDS:
        key = walk.keys[ply]
    else:
        key = hash_words(state_at(walk, ply), words)
    return key ^ wrapping_multiply(walk.me + 64 * salt, 0x2545_F491_4F6C_DD1D)


def trail_at(walk: Walk, ply: int) -> int:
    return walk.trails[ply] if READS_REPETITIONS else 0


def context_at(walk: Walk, ply: int) -> int:
    """All that the future depends on besides the world itself: clocks, and the worlds before."""
    context = trail_at(walk, ply)
    for index in range(KEY_WORDS, EXACT_WORDS):
        context = wrapping_add(mix(context), state_at(walk, ply)[index])
    return context
