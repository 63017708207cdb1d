"""Kernel code: one pass of `iddfs` or `idastar` without the table, a batch of worlds at a time.

A frame of the stack holds successors of one batch from the frame below. Each step is a loop over
a whole batch, which keeps or drops a world without a branch, so that the processor overlaps the
work on several. A cache that is small enough to be quick leaves out most worlds that are met
again. Endings must not read `repetitions`.

Where the world keeps its estimate move by move, only the moves within the bound are made.
"""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    choose,
    clear_words,
    copy_words,
    float_to_word,
    inline,
    local_words,
    never_inline,
    word_to_float,
)
from solworld.interpreter.kernel.measures import measure
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    FIRST_WEIGHT,
    KEEPS_SUM,
    MAX_MOVES,
    MOST_KEPT,
    RATED_MOVE_BITS,
    RATING_SHIFT,
    UNFINISHED,
    UNIT_COSTS,
    WORDS,
    cost,
    ending,
    make,
    rated_candidates,
    score,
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
_SUM = WORDS + 2  # where it is kept, shifted as in a rated move
STRIDE = WORDS + (2 if UNIT_COSTS and not KEEPS_SUM else 3)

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

# A rated move holds, from the top, its successor's sum, its node's place in the batch, and itself.
_MOVE_MASK = (1 << RATED_MOVE_BITS) - 1
_PLACE_MASK = (1 << RATING_SHIFT - RATED_MOVE_BITS) - 1
_LEAST_RATE = 1e-6  # of estimate to sum; below it, rounding would blur one sum with the next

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
    is_rated = KEEPS_SUM and -word_to_float(w[FIRST_WEIGHT]) * search.estimate_weight >= _LEAST_RATE
    if is_rated:
        score(w, start, 0)
        stack[START + _SUM] = int(measure(w, 0, 0)) << RATING_SHIFT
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
        if KEEPS_SUM and is_rated:
            status = _expand_rated(search, w, first, last, depth, above + _HEADER)
        else:
            status = _expand(search, w, first, last, depth, above + _HEADER)
        if status != _GOING_ON:
            return status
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
def _expand(search: Sweep, w: Words, first: int, last: int, depth: int, into: int) -> int:
    status = _list_moves(search, w, first, last, depth, False)
    if status == _GOING_ON:
        status = _make_moves(search, w, into)
    if status == _GOING_ON:
        status = _list_within_bound(search, w, into, float(depth + 1))
    if status == _GOING_ON:
        _keep_new(search, into, depth + 1)
    return status


@inline
def _expand_rated(search: Sweep, w: Words, first: int, last: int, depth: int, into: int) -> int:
    status = _list_rated(search, w, first, last, depth)
    if status == _GOING_ON:
        _drop_dear_moves(search, w, float(depth + 1))
        _make_new(search, w, first, into, depth + 1)
    return status


@never_inline
def _list_rated(search: Sweep, w: Words, first: int, last: int, depth: int) -> int:
    return _list_moves(search, w, first, last, depth, True)


@inline
def _list_moves(search: Sweep, w: Words, first: int, last: int, depth: int, rates: bool) -> int:
    effort, stack, moves, owners = search.effort, search.stack, search.moves, search.owners
    is_clipped = depth >= effort.most_moves
    is_last = is_clipped or (not search.pays_costs and float(depth + 1) > search.bound)
    state = local_words(WORDS)
    listed = 0
    expanded = 0
    place = 0
    for node in range(first, last, STRIDE):
        copy_words(state, stack[node:], WORDS)
        end = ending(w, state, 1)
        if end == UNFINISHED and not is_last and w[FAULT] == 0:
            if KEEPS_SUM and rates:
                listed += rated_candidates(w, state, stack[node + _SUM] + place, moves[listed:])
            else:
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
        place += 1 << RATED_MOVE_BITS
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
        is_known = _is_known(cache, cache_bits, node, depth if UNIT_COSTS else node[_PAID])
        copy_words(stack[end:], node, STRIDE)
        end += STRIDE & (is_known - 1)
    search.end = end


@inline
def _is_known(cache: Words, cache_bits: int, state: Words, paid: int) -> int:
    """1 if the cache has met the state at no greater cost, else 0. Either way it has now."""
    entry = cache[quick_hash(state, cache_bits) * CACHE_STRIDE :]
    least = entry[EXACT_WORDS]
    is_known = int(is_same(entry, state)) & int(~paid <= least) & int(least < 0)
    copy_words(entry, state, EXACT_WORDS)
    entry[EXACT_WORDS] = choose(is_known == 1, least, ~paid)
    return is_known


@inline
def _total(search: Sweep, w: Words, paid: float, kept: int) -> float:
    """Rounded just as `weighted_estimate` rounds it."""
    return paid + search.estimate_weight * max(0.0, -word_to_float(w[FIRST_WEIGHT]) * float(kept))


@inline
def _least_beyond(search: Sweep, w: Words, paid: float) -> int:
    """The least sum that takes a world past the bound."""
    if paid > search.bound:
        return -MOST_KEPT
    rate = -word_to_float(w[FIRST_WEIGHT]) * search.estimate_weight
    kept = max(0, int(min((search.bound - paid) / rate, float(MOST_KEPT))) - 1)
    while kept < MOST_KEPT and _total(search, w, paid, kept) <= search.bound:
        kept += 1
    return kept


@never_inline
def _drop_dear_moves(search: Sweep, w: Words, paid: float) -> None:
    moves, beyond = search.moves, _least_beyond(search, w, paid) << RATING_SHIFT
    none = 1 << 62
    least_excess = none
    listed = 0
    for index in range(search.listed):
        rated = moves[index]
        excess = rated - beyond
        least_excess = min(least_excess, excess & _LARGEST)
        moves[listed] = rated
        listed -= excess >> 63
    if least_excess < none:
        least = _total(search, w, paid, beyond + least_excess >> RATING_SHIFT)
        search.next_bound = min(search.next_bound, least)
    search.effort.generated += search.listed
    search.listed = listed


@never_inline
def _make_new(search: Sweep, w: Words, first: int, end: int, depth: int) -> None:
    stack, moves, cache, cache_bits = search.stack, search.moves, search.cache, search.cache_bits
    state = local_words(WORDS)
    child = local_words(WORDS)
    for index in range(search.listed):
        rated = moves[index]
        parent = first + (rated >> RATED_MOVE_BITS & _PLACE_MASK) * STRIDE
        copy_words(state, stack[parent:], WORDS)
        make(w, state, rated & _MOVE_MASK, child)
        is_back = int(is_same(child, stack[stack[parent + PARENT] :]))
        is_needless = is_back | _is_known(cache, cache_bits, child, depth)
        node = stack[end:]
        copy_words(node, child, WORDS)
        node[PARENT] = parent
        node[MOVE] = rated & _MOVE_MASK
        node[_SUM] = rated & -(1 << RATING_SHIFT)
        end += STRIDE & (is_needless - 1)
    search.end = end
