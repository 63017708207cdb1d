"""Kernel code: the one loop behind `bfs`, `greedy`, `astar` and the audit's census."""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    copy_words,
    float_to_word,
    inline,
    local_words,
    never_inline,
    word_to_float,
)
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    READS_REPETITIONS,
    UNFINISHED,
    WORDS,
    candidates,
    ending,
    make,
)
from solworld.interpreter.search.puzzles.kernels.common import (
    EXHAUSTED,
    FAULTED,
    FOUND,
    NO_MOVE,
    OUT_OF_MEMORY,
    STOPPED,
    TABLE_FULL,
    Effort,
    estimate,
    faulted,
    is_hopeless,
    is_same,
    moves_by_utility,
    must_stop,
    slack,
    step_cost,
)
from solworld.interpreter.search.puzzles.kernels.heap import (
    Heap,
    drop_least,
    least_major,
    least_minor,
    push,
)
from solworld.interpreter.search.puzzles.kernels.nodes import (
    CAN_INDEX,
    CLOSED,
    GOAL,
    LINK,
    MOVE,
    NODE_BITS,
    NODE_MASK,
    STRIDE,
    VALUE,
    Nodes,
    depth_of,
    link,
    meet,
    node_at,
    parent_of,
    repetitions_after,
)
from solworld.interpreter.search.puzzles.kernels.ways import NO_WAY, Ways, is_beaten, note_way
from solworld.interpreter.search.state_set import expect_entry, expect_state, has_room

# Successors that need hashing wait in a batch, so that their cache misses overlap. Each is its
# state and then these words.
_TOTAL = WORDS
_BY_MOVE = WORDS + 1
_FROM = WORDS + 2
_BATCH_STRIDE = WORDS + 3
MOST_WAITING = 48
_BATCH = max(1, min(MOST_WAITING, 1024 // _BATCH_STRIDE))
BATCH_WORDS = _BATCH * _BATCH_STRIDE


class BestFirst(Record):
    """Takes worlds in order of `cost_weight * cost so far + estimate_weight * estimate`.

    Ties go to the lower estimate, and then to the world met first.
    """

    effort: Effort
    nodes: Nodes
    frontier: Heap
    batch: Words
    waiting: int
    cost_weight: float
    estimate_weight: float
    in_order: bool  # instead, takes worlds as they were met: the nodes are their own queue
    cursor: int
    exhaustive: bool  # goes on past goals, and takes moves in move order
    ways: Ways  # if it keeps any, each node is one of them
    worlds: Nodes  # and each of these has its newest way as its VALUE


def plant(search: BestFirst, w: Words, parent: int, move: int, state: Words) -> int:
    """Adds the start, whose parent is -1, or another world to search from. Gives its node."""
    size = search.nodes.states.size
    node = meet(search.nodes, state)
    if node == size:
        _open(search, w, node, parent, move, state, 0.0)
    return node


def advance(search: BestFirst, w: Words) -> int:
    while True:
        status = _expand_all(search, w)
        if CAN_INDEX or search.waiting == 0 or status in (FOUND, FAULTED):
            return status
        if not _offer_batch(search, w):
            return FAULTED


@inline
def _expand_all(search: BestFirst, w: Words) -> int:
    """It may leave successors waiting, and its answer is then not the last word."""
    effort = search.effort
    moves = effort.moves
    while True:
        node = _next_node(search)
        if node < 0:
            return EXHAUSTED
        entry = node_at(search.nodes, node)
        if entry[LINK] & GOAL != 0 and not search.exhaustive:
            effort.node = node
            return FOUND
        if entry[LINK] & (CLOSED | GOAL) != 0:
            _pass_node(search)
            continue
        if must_stop(effort):
            return STOPPED
        if search.exhaustive:
            count = candidates(w, entry, moves)
        else:
            count = moves_by_utility(w, entry, moves, effort.utilities)
        if w[FAULT] != 0:
            return faulted(effort, node, NO_MOVE)
        if not has_room(search.nodes.states, search.waiting + count):
            return TABLE_FULL
        if search.ways.capacity > 0 and not has_room(search.worlds.states, search.waiting + count):
            return TABLE_FULL
        if not search.in_order and search.frontier.size + count > search.frontier.capacity:
            return OUT_OF_MEMORY
        _pass_node(search)
        entry[LINK] |= CLOSED
        effort.expanded += 1
        if not _expand(search, w, node, count):
            return FAULTED
        if not CAN_INDEX and not search.in_order and not _offer_batch(search, w):
            return FAULTED


@inline
def _next_node(search: BestFirst) -> int:
    if search.in_order:
        if search.cursor == search.nodes.states.size:
            return -1
        search.effort.reached = float(depth_of(node_at(search.nodes, search.cursor)))
        return search.cursor
    if search.frontier.size == 0:
        return -1
    search.effort.reached = word_to_float(least_major(search.frontier))
    return least_minor(search.frontier) & NODE_MASK


@inline
def _pass_node(search: BestFirst) -> None:
    if search.in_order:
        search.cursor += 1
    else:
        drop_least(search.frontier)


@inline
def _expand(search: BestFirst, w: Words, parent: int, count: int) -> bool:
    """False after a run-time error."""
    nodes = search.nodes
    moves = search.effort.moves
    state = local_words(WORDS)
    child = local_words(WORDS)
    entry = node_at(nodes, parent)
    copy_words(state, entry, WORDS)
    paid = word_to_float(entry[VALUE])
    former = node_at(nodes, parent_of(entry))
    generated = 0
    for index in range(count):
        move = moves[index]
        if make(w, state, move, child):
            generated += 1
            total = paid + step_cost(w, state, move)
            if CAN_INDEX:
                if w[FAULT] == 0:
                    _offer(search, w, parent, move, child, total)
            else:
                expect_state(nodes.states, child, EXACT_WORDS)
                made = search.batch[search.waiting * _BATCH_STRIDE :]
                copy_words(made, child, WORDS)
                made[_TOTAL] = float_to_word(total)
                made[_BY_MOVE] = move
                made[_FROM] = parent
                search.waiting += 1 - (int(nodes.merges) & int(is_same(child, former)))
        if w[FAULT] != 0:
            faulted(search.effort, parent, move)
            return False
        if not CAN_INDEX and search.waiting == _BATCH and not _offer_batch(search, w):
            return False
    search.effort.generated += generated
    return True


@never_inline
def _offer_batch(search: BestFirst, w: Words) -> bool:
    """False after a run-time error."""
    end = search.waiting * _BATCH_STRIDE
    search.waiting = 0
    if search.nodes.merges:
        for place in range(0, end, _BATCH_STRIDE):
            expect_entry(search.nodes.states, search.batch[place:], EXACT_WORDS, STRIDE)
    for place in range(0, end, _BATCH_STRIDE):
        made = search.batch[place:]
        _offer(search, w, made[_FROM], made[_BY_MOVE], made, word_to_float(made[_TOTAL]))
        if w[FAULT] != 0:
            faulted(search.effort, made[_FROM], made[_BY_MOVE])
            return False
    return True


@inline
def _offer(search: BestFirst, w: Words, parent: int, move: int, state: Words, total: float) -> None:
    if search.ways.capacity > 0 and not _is_new_way(search, parent, state, total):
        return
    size = search.nodes.states.size
    node = meet(search.nodes, state)
    if node == size or _is_cheaper(search, node_at(search.nodes, node), total):
        _open(search, w, node, parent, move, state, total)


@never_inline
def _is_new_way(search: BestFirst, parent: int, state: Words, total: float) -> bool:
    size = search.worlds.states.size
    world = meet(search.worlds, state)
    entry = node_at(search.worlds, world)
    newest = NO_WAY if world == size else entry[VALUE]
    paid = total if search.cost_weight > 0.0 else 0.0
    moves = depth_of(node_at(search.nodes, parent)) + 1
    if is_beaten(search.ways, newest, paid, moves):
        return False
    entry[VALUE] = note_way(search.ways, newest, paid, moves)
    return True


@inline
def _is_cheaper(search: BestFirst, entry: Words, total: float) -> bool:
    least = word_to_float(entry[VALUE])
    if total >= least or total + slack(total) >= least:
        return False
    if search.in_order or search.cost_weight == 0.0:
        return False
    # A new way to an expanded world could change the repetitions of the worlds beyond it.
    return not (READS_REPETITIONS and entry[LINK] & CLOSED != 0)


@inline
def _open(
    search: BestFirst, w: Words, node: int, parent: int, move: int, state: Words, total: float
) -> None:
    effort = search.effort
    entry = node_at(search.nodes, node)
    depth = 0 if parent < 0 else depth_of(node_at(search.nodes, parent)) + 1
    copy_words(entry, state, WORDS)
    entry[VALUE] = float_to_word(total)
    entry[LINK] = link(max(parent, 0), depth)
    entry[MOVE] = move
    end = ending(w, state, repetitions_after(effort, search.nodes, parent, state))
    to_pay = 0.0
    if end > UNFINISHED:
        entry[LINK] |= GOAL
    elif end != UNFINISHED or depth >= effort.most_moves:
        effort.clipped = effort.clipped or end == UNFINISHED
        entry[LINK] |= CLOSED
        return
    elif search.estimate_weight > 0.0:
        to_pay = estimate(w, state)
        if is_hopeless(w):
            entry[LINK] |= CLOSED
            return
    if not search.in_order:
        # Floats that are not negative are ordered as their bits are.
        priority = float_to_word(search.cost_weight * total + search.estimate_weight * to_pay)
        push(search.frontier, priority, float_to_word(to_pay) >> NODE_BITS << NODE_BITS | node)
