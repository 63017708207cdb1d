"""Kernel code: the one loop behind `dfs`, `iddfs` and `idastar`.

The path is a stack of frames. The loop never returns to a world on its path, and it remembers
other worlds in a table. It gives up a pass in which that does not pay, for `sweep` to do.
"""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    copy_words,
    float_to_word,
    inline,
    local_words,
    never_inline,
    word_to_float,
)
from solworld.interpreter.kernel.world import (
    FAULT,
    KEY_WORDS,
    MAX_MOVES,
    READS_REPETITIONS,
    UNFINISHED,
    WORDS,
    ending,
    make,
)
from solworld.interpreter.search.hashing import same_words
from solworld.interpreter.search.puzzles.kernels.common import (
    EXHAUSTED,
    FOUND,
    GAVE_UP,
    NO_MOVE,
    OUT_OF_MEMORY,
    STOPPED,
    TABLE_FULL,
    UNBOUNDED,
    Effort,
    faulted,
    is_same,
    moves_by_utility,
    must_stop,
    quick_hash,
    slack,
    step_cost,
    times_in_history,
    weighted_estimate,
)
from solworld.interpreter.search.puzzles.kernels.nodes import (
    LINK,
    MOVE,
    VALUE,
    Nodes,
    meet,
    node_at,
)
from solworld.interpreter.search.puzzles.kernels.ways import NO_WAY, Ways, is_beaten, note_way
from solworld.interpreter.search.state_set import has_room

# A frame is a state, these words, and its moves. Frames are known by their place in the stack.
PAID = WORDS
BELOW = WORDS + 1  # the parent's frame; the start's is itself
DEPTH = WORDS + 2
NEXT = WORDS + 3  # the place of the next move to try
END = WORDS + 4  # the place after the last move, where a child's frame goes
BUCKET = WORDS + 5
SAME_BUCKET = WORDS + 6  # the frame before it in that bucket, plus one
FRAME = WORDS + 7
FRAME_ROOM = FRAME + MAX_MOVES

BUCKET_BITS = 11

# In the table, VALUE is the least that was paid to get there, and these are passes.
_MET_IN = LINK
_SETTLED_IN = MOVE

PAUSED = 7  # after a step, in a trace
_ENTERED = -1
_NO_NODE = -1
_NEEDLESS = -2
_ENDLESS = (1 << 63) - 1

# A table saves a maze from blowing up, but makes a sliding puzzle several times slower. So a pass
# keeps it while it cuts off enough, or is small beside the passes before. The last lets it come
# to hold the whole of a finite puzzle, which proves that there is no plan.
_PROBES_A_HIT = 8
_TRIAL_NODES = 4096
_TABLE_SHARE = 128


class DepthFirst(Record):
    """Passes over the worlds whose `paid + estimate_weight * estimate` is within a rising bound."""

    effort: Effort
    nodes: Nodes
    stack: Words
    stack_size: int
    buckets: Words  # a hash table of the frames, each plus one
    top: int
    is_open: bool  # the top frame has its moves
    pays_costs: bool
    least_step: float  # what each move adds, unless it pays its cost
    estimate_weight: float
    bound: float
    next_bound: float
    passes: int
    needs_table: bool
    may_use_table: bool
    skipped_table: bool  # in this pass
    settled: int  # the nodes that this pass expanded or found to be dead ends
    may_give_up: bool
    patience: int  # it does not until so many worlds have been expanded
    probes: int  # in this pass
    hits: int
    ways: Ways  # of this pass; if it keeps any, VALUE is a world's newest


def advance(search: DepthFirst, w: Words) -> int:
    """The stack starts with the start's state, and all else is 0."""
    return _advance(search, w, False)


def _take_step(search: DepthFirst, w: Words) -> int:
    """For a trace: as far as the start of a pass, or one move."""
    return _advance(search, w, True)


@inline
def _advance(search: DepthFirst, w: Words, pauses: bool) -> int:
    while True:
        if not search.is_open:
            status = _begin_pass(search, w)
            if status != _ENTERED:
                return status
            if pauses:
                return PAUSED
        status = _run_pass(search, w, pauses)
        if status != EXHAUSTED:
            return status
        saw_all = not search.skipped_table and search.settled == search.nodes.states.size
        if saw_all or search.next_bound == UNBOUNDED:
            search.effort.clipped = search.effort.clipped and not saw_all
            return EXHAUSTED
        search.bound = search.next_bound
        search.is_open = False


@never_inline
def _begin_pass(search: DepthFirst, w: Words) -> int:
    start = search.stack
    if search.may_use_table and not has_room(search.nodes.states, 1):
        return TABLE_FULL
    search.passes += 1
    search.next_bound = UNBOUNDED
    search.settled = 0
    search.probes = 0
    search.hits = 0
    search.ways.last = NO_WAY
    expanded = search.effort.expanded
    share = max(_TRIAL_NODES, expanded + expanded // _TABLE_SHARE)
    search.patience = max(search.patience, share) if search.may_give_up else _ENDLESS
    search.skipped_table = not search.may_use_table
    node = _remember(search, start, 0.0, 0) if search.may_use_table else _NO_NODE
    search.bound = max(search.bound, weighted_estimate(w, start, search.estimate_weight))
    if search.bound == UNBOUNDED and search.estimate_weight > 0.0 and w[FAULT] == 0:
        return EXHAUSTED
    search.effort.reached = search.bound
    search.bound += slack(search.bound)
    status = _enter(search, w, 0, 0, 0, 0.0, node)
    search.is_open = True
    search.top = 0 if status == _ENTERED else -1
    return _ENTERED if status == EXHAUSTED else status


@inline
def _run_pass(search: DepthFirst, w: Words, pauses: bool) -> int:
    stack = search.stack
    state = local_words(WORDS)
    child = local_words(WORDS)
    top = search.top
    while top >= 0:
        frame = stack[top:]
        place = frame[NEXT]
        if place == frame[END]:
            search.buckets[frame[BUCKET]] = frame[SAME_BUCKET]
            top = frame[BELOW] if top > 0 else -1
            continue
        if atomic_load(search.effort.stop, 0) != 0:
            return STOPPED
        if search.may_use_table and not has_room(search.nodes.states, 1):
            search.top = top
            return TABLE_FULL
        frame[NEXT] = place + 1
        move = stack[place]
        copy_words(state, frame, WORDS)
        legal = make(w, state, move, child)
        paid = word_to_float(frame[PAID]) + (_step(search, w, state, move) if legal else 0.0)
        copy_words(stack[frame[END] :], child, WORDS)
        node = _NO_NODE if legal else _NEEDLESS
        if legal and w[FAULT] == 0:
            node = _admit(search, w, stack[frame[END] :], frame, paid)
        if w[FAULT] != 0:
            return faulted(search.effort, top, move)
        if node != _NEEDLESS:
            status = _enter(search, w, frame[END], top, frame[DEPTH] + 1, paid, node)
            if status == _ENTERED:
                top = frame[END]
            elif status != EXHAUSTED:
                return status
        if pauses:
            search.top = top
            return PAUSED
    return EXHAUSTED


@inline
def _admit(search: DepthFirst, w: Words, state: Words, parent: Words, paid: float) -> int:
    """Tests a successor against the table and the bound. Gives its node, if it is to be entered."""
    search.effort.generated += 1
    if _merges(search) and is_same(state, search.stack[parent[BELOW] :]):
        return _NEEDLESS
    node = _remember(search, state, paid, parent[DEPTH] + 1) if search.may_use_table else _NO_NODE
    if node == _NEEDLESS:
        return node
    total = paid + weighted_estimate(w, state, search.estimate_weight)
    if total > search.bound:
        search.next_bound = min(search.next_bound, total)
        return _NEEDLESS
    return node


@inline
def _step(search: DepthFirst, w: Words, state: Words, move: int) -> float:
    return step_cost(w, state, move) if search.pays_costs else search.least_step


@inline
def _enter(
    search: DepthFirst, w: Words, top: int, below: int, depth: int, paid: float, node: int
) -> int:
    """Makes a frame of the state at `top`. EXHAUSTED means that there is no going on from it."""
    effort = search.effort
    frame = search.stack[top:]
    bucket = quick_hash(frame, BUCKET_BITS)
    if _merges(search) and _is_on_path(search, frame, bucket):
        return EXHAUSTED
    frame[BELOW] = below
    end = ending(w, frame, _repetitions(search, top))
    if w[FAULT] != 0:
        return faulted(effort, top, NO_MOVE)
    if end > UNFINISHED:
        effort.node = top
        return FOUND
    if end == UNFINISHED and _is_at_edge(search, depth, paid):
        return EXHAUSTED
    if node >= 0:
        _settle(search, node_at(search.nodes, node))
    if end != UNFINISHED:
        return EXHAUSTED
    if must_stop(effort):
        return STOPPED
    if top + 2 * FRAME_ROOM > search.stack_size:
        return OUT_OF_MEMORY
    if effort.expanded >= search.patience and search.hits * _PROBES_A_HIT < search.probes:
        return GAVE_UP
    effort.expanded += 1
    count = moves_by_utility(w, frame, frame[FRAME:], effort.utilities)
    if w[FAULT] != 0:
        return faulted(effort, top, NO_MOVE)
    frame[END] = top + FRAME + count
    frame[PAID] = float_to_word(paid)
    frame[DEPTH] = depth
    frame[NEXT] = top + FRAME
    frame[BUCKET] = bucket
    frame[SAME_BUCKET] = search.buckets[bucket]
    search.buckets[bucket] = top + 1
    return _ENTERED


@inline
def _is_at_edge(search: DepthFirst, depth: int, paid: float) -> bool:
    if depth >= search.effort.most_moves:
        search.effort.clipped = True
        return True
    if search.pays_costs or paid + search.least_step <= search.bound:
        return False
    search.next_bound = min(search.next_bound, paid + search.least_step)
    return True


@inline
def _merges(search: DepthFirst) -> bool:
    return not READS_REPETITIONS or search.nodes.merges


@inline
def _is_on_path(search: DepthFirst, state: Words, bucket: int) -> bool:
    if search.needs_table:
        return False  # The table has said so, and a path may be far longer than the buckets.
    other = search.buckets[bucket]
    while other != 0:
        frame = search.stack[other - 1 :]
        if is_same(frame, state):
            return True
        other = frame[SAME_BUCKET]
    return False


@inline
def _repetitions(search: DepthFirst, top: int) -> int:
    times = 1
    if READS_REPETITIONS:
        state = search.stack[top:]
        times += times_in_history(search.effort, state)
        while top > 0:
            top = search.stack[top + BELOW]
            if same_words(search.stack[top:], state, KEY_WORDS):
                times += 1
    return times


@inline
def _remember(search: DepthFirst, state: Words, paid: float, depth: int) -> int:
    """The state's node, or `_NEEDLESS` if there is a way there that is no worse."""
    size = search.nodes.states.size
    node = meet(search.nodes, state)
    entry = node_at(search.nodes, node)
    search.probes += 1
    if search.ways.capacity > 0:
        return node if _is_new_way(search, entry, node == size, paid, depth) else _NEEDLESS
    if node != size:
        least = word_to_float(entry[VALUE])
        margin = slack(paid)
        if paid > least + margin or (paid + margin >= least and entry[_MET_IN] == search.passes):
            search.hits += 1
            return _NEEDLESS
    entry[VALUE] = float_to_word(paid)
    entry[_MET_IN] = search.passes
    return node


@never_inline
def _is_new_way(search: DepthFirst, entry: Words, is_new: bool, paid: float, depth: int) -> bool:
    newest = NO_WAY if is_new or entry[_MET_IN] != search.passes else entry[VALUE]
    if is_beaten(search.ways, newest, paid, depth):
        return False
    entry[VALUE] = note_way(search.ways, newest, paid, depth)
    entry[_MET_IN] = search.passes
    return True


@inline
def _settle(search: DepthFirst, entry: Words) -> None:
    if entry[_SETTLED_IN] != search.passes:
        entry[_SETTLED_IN] = search.passes
        search.settled += 1
