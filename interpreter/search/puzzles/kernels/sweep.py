"""Kernel code: one pass of `iddfs` or `idastar` without the table, a batch of worlds at a time.

A frame of the stack holds successors of one batch from the frame below. Each step is a loop over
a whole batch, which keeps or drops a world without a branch, so that the processor overlaps the
work on several. A cache that is small enough to be quick leaves out most worlds that are met
again. Endings must not read `repetitions`.
"""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    clear_words,
    copy_words,
    float_to_word,
    inline,
    local_words,
    word_to_float,
)
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    MAX_MOVES,
    UNFINISHED,
    UNIT_COSTS,
    WORDS,
    cost,
    ending,
    make,
)
from solworld.interpreter.search.puzzles.kernels.common import (
    EXHAUSTED,
    FOUND,
    NO_MOVE,
    OUT_OF_MEMORY,
    STOPPED,
    UNBOUNDED,
    Effort,
    faulted,
    is_same,
    moves_by_utility,
    must_stop,
    quick_hash,
    weighted_estimate,
)

# A node is a state and then these words. Nodes and frames are known by their place in the stack.
PARENT = WORDS  # the start's is itself
MOVE = WORDS + 1
_PAID = WORDS + 2  # where moves have costs
STRIDE = WORDS + (2 if UNIT_COSTS else 3)

# A frame is these words and then its nodes.
_NEXT = 0  # the first node that is not yet expanded
_END = 1
_BELOW = 2
_HEADER = 3
START = _HEADER  # the start's node

BATCH = max(1, min(256, 16384 // (MAX_MOVES * STRIDE)))
MOST_LISTED = BATCH * MAX_MOVES + 1
_FRAME_ROOM = _HEADER + MOST_LISTED * STRIDE

# An entry of the cache is a state's exact words, and what was paid to get there, negated bitwise.
CACHE_STRIDE = EXACT_WORDS + 1

_GOING_ON = -1
_LARGEST = (1 << 63) - 1


class Sweep(Record):
    effort: Effort
    stack: Words
    stack_size: int
    moves: Words  # those of a batch, and later the nodes that they lead to
    owners: Words  # beside each node's first move, that node; else 0
    cache: Words
    cache_bits: int
    listed: int
    end: int  # of the frame that is being made
    pays_costs: bool
    estimate_weight: float
    bound: float
    next_bound: float


def sweep(search: Sweep, w: Words, start: Words) -> int:
    stack = search.stack
    if search.stack_size < 2 * _FRAME_ROOM:
        return OUT_OF_MEMORY
    _plant(search, start)
    top = 0
    depth = 0
    while top >= 0:
        first = stack[top + _NEXT]
        above = stack[top + _END]
        if first == above:
            top = stack[top + _BELOW]
            depth -= 1
            continue
        if must_stop(search.effort):
            return STOPPED
        if above + _FRAME_ROOM > search.stack_size:
            return OUT_OF_MEMORY
        size = min(BATCH, search.effort.most_expanded - search.effort.expanded)
        last = min(above, first + size * STRIDE)
        stack[top + _NEXT] = last
        status = _list_moves(search, w, first, last, depth)
        if status == _GOING_ON:
            status = _make_moves(search, w, above + _HEADER)
        if status == _GOING_ON:
            status = _list_within_bound(search, w, above + _HEADER, float(depth + 1))
        if status != _GOING_ON:
            return status
        _keep_new(search, above + _HEADER, depth + 1)
        stack[above + _NEXT] = above + _HEADER
        stack[above + _END] = search.end
        stack[above + _BELOW] = top
        top = above
        depth += 1
    return EXHAUSTED


def _plant(search: Sweep, start: Words) -> None:
    stack = search.stack
    stack[_NEXT] = START
    stack[_END] = START + STRIDE
    stack[_BELOW] = -1
    copy_words(stack[START:], start, WORDS)
    stack[START + PARENT] = START
    if not UNIT_COSTS:
        stack[START + _PAID] = 0
    search.next_bound = UNBOUNDED
    clear_words(search.cache, CACHE_STRIDE << search.cache_bits)
    clear_words(search.owners, MOST_LISTED)


@inline
def _list_moves(search: Sweep, w: Words, first: int, last: int, depth: int) -> int:
    effort, stack, moves, owners = search.effort, search.stack, search.moves, search.owners
    is_clipped = depth >= effort.most_moves
    is_last = is_clipped or (not search.pays_costs and float(depth + 1) > search.bound)
    state = local_words(WORDS)
    listed = 0
    expanded = 0
    for node in range(first, last, STRIDE):
        copy_words(state, stack[node:], WORDS)
        end = ending(w, state, 1)
        if end == UNFINISHED and not is_last and w[FAULT] == 0:
            owners[listed] = node
            listed += moves_by_utility(w, state, moves[listed:], effort.utilities)
            expanded += 1
        elif end == UNFINISHED and is_clipped:
            effort.clipped = True
        elif end == UNFINISHED:
            search.next_bound = float(depth + 1)
        elif end > UNFINISHED and w[FAULT] == 0:
            effort.expanded += expanded
            effort.node = node
            return FOUND
        if w[FAULT] != 0:
            return faulted(effort, node, NO_MOVE)
    owners[listed] = 0
    search.listed = listed
    effort.expanded += expanded
    return _GOING_ON


@inline
def _make_moves(search: Sweep, w: Words, end: int) -> int:
    stack, moves, owners = search.stack, search.moves, search.owners
    state = local_words(WORDS)
    child = local_words(WORDS)
    parent = 0
    generated = 0
    for index in range(search.listed):
        parent = max(parent, owners[index])
        owners[index] = 0
        move = moves[index]
        copy_words(state, stack[parent:], WORDS)
        if make(w, state, move, child):
            generated += 1
            node = stack[end:]
            end += STRIDE * int(not is_same(child, stack[stack[parent + PARENT] :]))
            copy_words(node, child, WORDS)
            node[PARENT] = parent
            node[MOVE] = move
            if not UNIT_COSTS:
                step = cost(w, state, move) if search.pays_costs else 1.0
                node[_PAID] = float_to_word(word_to_float(stack[parent + _PAID]) + step)
        if w[FAULT] != 0:
            return faulted(search.effort, parent, move)
    search.effort.generated += generated
    search.end = end
    return _GOING_ON


@inline
def _list_within_bound(search: Sweep, w: Words, first: int, depth: float) -> int:
    """Lists the nodes that are within it. Floats that are not negative order as their bits do."""
    stack, kept, weight = search.stack, search.moves, search.estimate_weight
    beyond = float_to_word(search.bound) + 1
    least_excess = float_to_word(search.next_bound) - beyond
    listed = 0
    for place in range(first, search.end, STRIDE):
        node = stack[place:]
        paid = depth if UNIT_COSTS else word_to_float(node[_PAID])
        excess = float_to_word(paid + weighted_estimate(w, node, weight)) - beyond
        if w[FAULT] != 0:
            return faulted(search.effort, place, NO_MOVE)
        least_excess = min(least_excess, excess & _LARGEST)
        kept[listed] = place
        listed -= excess >> 63
    search.next_bound = word_to_float(beyond + least_excess)
    search.listed = listed
    return _GOING_ON


@inline
def _keep_new(search: Sweep, first: int, depth: int) -> None:
    """Closes up the listed nodes, without those that the cache has met at no greater cost."""
    stack, kept, cache, cache_bits = search.stack, search.moves, search.cache, search.cache_bits
    node = local_words(STRIDE)
    end = first
    for index in range(search.listed):
        copy_words(node, stack[kept[index] :], STRIDE)
        entry = cache[quick_hash(node, cache_bits) * CACHE_STRIDE :]
        paid = ~(depth if UNIT_COSTS else node[_PAID])
        least = entry[EXACT_WORDS]
        is_known = int(is_same(entry, node)) & int(paid <= least) & int(least < 0)
        copy_words(entry, node, EXACT_WORDS)
        entry[EXACT_WORDS] = paid ^ ((paid ^ least) & -is_known)
        copy_words(stack[end:], node, STRIDE)
        end += STRIDE & (is_known - 1)
    search.end = end
