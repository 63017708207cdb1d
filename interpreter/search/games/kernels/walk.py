"""What every depth-first game search does: walk a line, count repetitions, stop when told.

The searching player is one side and all the others are the other. A value is for the side to move.
"""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    atomic_load,
    wrapping_add,
    wrapping_multiply,
)
from solworld.interpreter.kernel.world import (
    DRAWN,
    EXACT_WORDS,
    FAULT,
    KEY_WORDS,
    MAX_MOVES,
    PLAYERS,
    READS_REPETITIONS,
    WORDS,
    candidates,
    ending,
    make,
    turn,
    urgent_candidates,
)
from solworld.interpreter.search.games.kernels.scale import WIN
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.hashing import hash_words, mix

MAX_PLY = 256
MAX_DEPTH = 240
FILTER_WORDS = 1024


class Search(Record):
    """One thread's memory. Arrays are by ply unless they say otherwise."""

    w: Words
    table: Table
    stop: Words
    me: int
    states: Words
    path: Words  # the move being tried
    lines: Words  # MAX_PLY words a ply: the length of the best line from there, then its moves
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
    horizons: int  # rises whenever a value rests on a guess
    value: int  # of the root's best line

    features: int
    killers: Words  # two a ply
    merits: Words  # by side and move: the history heuristic
    horizon_value: int  # unless 0, it stands for every score
    scores: Floats
    swing: float  # how far an urgent move shifts the score, on average
    shifts: int  # how many of them that average holds
    gains: Floats  # by an urgent move's utility: how far it raises the score, on average
    extension_limit: int  # no extension takes a line past this ply
    attacker: int  # the side whose win the solver tries to prove
    draws: int  # how the solver treats `draw` sentences; see `proof`
    drawless_clocks: bool  # whether clocks matter to anything but those


def state_at(search: Search, ply: int) -> Words:
    return search.states[ply * WORDS :]


def side_at(search: Search, ply: int) -> int:
    """1 for the searching player, else -1."""
    return 1 if turn(state_at(search, ply)) == search.me else -1


def begin(search: Search, past: Words, count: int) -> None:
    """Takes in the game's earlier states. The root is already at ply 0."""
    search.me = turn(search.states)
    search.nodes = 0
    search.halted = False
    search.fault_ply = -1
    search.past_count = count
    search.trails[0] = 0
    if READS_REPETITIONS:
        for index in range(FILTER_WORDS):
            search.past_filter[index] = 0
        for index in range(count):
            key = hash_words(past[index * WORDS :], KEY_WORDS)
            search.past_keys[index] = key
            search.past_filter[key & (FILTER_WORDS - 1)] = 1
            search.trails[0] = wrapping_add(search.trails[0], key)
        search.keys[0] = hash_words(search.states, KEY_WORDS)


def visits_on_path(search: Search, ply: int) -> int:
    """How often the world at `ply` stood earlier in this line."""
    visits = 0
    for earlier in range(ply):
        if search.keys[earlier] == search.keys[ply]:
            visits += 1
    return visits


def repetitions_at(search: Search, ply: int) -> int:
    key = search.keys[ply]
    visits = 1 + visits_on_path(search, ply)
    if search.past_filter[key & (FILTER_WORDS - 1)] != 0:
        for index in range(search.past_count):
            if search.past_keys[index] == key:
                visits += 1
    return visits


def arrive(search: Search, ply: int) -> int:
    """Counts the world just made at `ply`, and gives its ending."""
    search.nodes += 1
    search.lines[ply * MAX_PLY] = 0
    state = state_at(search, ply)
    if not READS_REPETITIONS:
        return ending(search.w, state, 1)
    search.keys[ply] = hash_words(state, KEY_WORDS)
    search.trails[ply] = wrapping_add(search.trails[ply - 1], search.keys[ply - 1])
    return ending(search.w, state, repetitions_at(search, ply))


def value_of_draw(ply: int) -> int:
    """In a puzzle it is a dead end, which is worse than any score."""
    return ply - WIN if PLAYERS == 1 else 0


def value_of_ending(search: Search, ply: int, outcome: int) -> int:
    if outcome == DRAWN:
        return value_of_draw(ply)
    value = WIN - ply if outcome >> search.me & 1 == 1 else ply - WIN
    return value * side_at(search, ply)


def faulted(search: Search, ply: int) -> bool:
    """Halts the search if the world has failed on the way to `ply`, or there."""
    if search.w[FAULT] != 0 and not search.halted:
        search.halted = True
        search.fault_ply = ply
    return search.halted


def must_halt(search: Search, ply: int) -> bool:
    """Once halted, every value that a search returns is meaningless."""
    if faulted(search, ply):
        return True
    if search.nodes >= search.node_limit or atomic_load(search.stop, 0) != 0:
        search.halted = True
    return search.halted


def list_moves(search: Search, ply: int, top: int, only_urgent: bool) -> int:
    """Pushes candidates on the stack at `top`, and gives the new top."""
    if top + MAX_MOVES > search.room:
        search.halted = True
        return top
    if only_urgent:
        return top + urgent_candidates(search.w, state_at(search, ply), search.moves[top:])
    return top + candidates(search.w, state_at(search, ply), search.moves[top:])


def try_move(search: Search, ply: int, move: int) -> bool:
    """Makes the world at the next ply, if the candidate is legal."""
    if search.halted:
        return False  # `path` may hold the way to an error
    search.path[ply] = move
    legal = make(search.w, state_at(search, ply), move, state_at(search, ply + 1))
    return not faulted(search, ply + 1) and legal


def extend_line(search: Search, ply: int, move: int) -> None:
    """The best line from `ply` becomes `move`, then the best line from the next ply."""
    line = search.lines[ply * MAX_PLY :]
    length = line[MAX_PLY]
    line[0] = length + 1
    line[1] = move
    for index in range(length):
        line[2 + index] = line[MAX_PLY + 1 + index]


def table_key(search: Search, ply: int, words: int, salt: int) -> int:
    """For the first `words` of a state, as this player sees it."""
    if READS_REPETITIONS and words == KEY_WORDS:
        key = search.keys[ply]
    else:
        key = hash_words(state_at(search, ply), words)
    return key ^ wrapping_multiply(search.me + 64 * salt, 0x2545_F491_4F6C_DD1D)


def context_at(search: Search, ply: int) -> int:
    """All that the future depends on besides the world itself: clocks, and the worlds before."""
    context = search.trails[ply] if READS_REPETITIONS else 0
    for index in range(KEY_WORDS, EXACT_WORDS):
        context = wrapping_add(mix(context), state_at(search, ply)[index])
    return context


def log2_floor(number: int) -> int:
    power = 0
    while number > 1:
        number >>= 1
        power += 1
    return power
