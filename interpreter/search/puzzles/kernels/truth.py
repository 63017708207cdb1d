"""Kernel code: the true cost of each world in a census, and the heuristics set against it."""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    atomic_load,
    float_to_word,
    inline,
    local_words,
    word_to_float,
)
from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    UNFINISHED,
    WORDS,
    candidates,
    ending,
    make,
)
from solworld.interpreter.search.puzzles.kernels.common import (
    EXHAUSTED,
    NO_MOVE,
    STOPPED,
    UNBOUNDED,
    Effort,
    estimate,
    faulted,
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
    CLOSED,
    GOAL,
    LINK,
    Nodes,
    look_up,
    node_at,
)

# An edge is a move, listed under the world that it leads to.
_EDGE_FROM = 0
_EDGE_MOVE = 1
_EDGE_COST = 2
_EDGE_NEXT = 3
EDGE_STRIDE = 4

_NO_ESTIMATE = -1.0  # of a world that a `draw` has ended


class Truth(Record):
    effort: Effort
    nodes: Nodes
    estimates: Floats
    costs: Floats  # to the nearest goal, or UNBOUNDED
    edges: Words  # edge 0 is not used
    edge_count: int
    last_edge: Words  # for each node
    onward: Words  # for each node, the node that its cheapest plan goes to
    onward_move: Words
    frontier: Heap
    reads_clock: bool  # one world had two estimates, so the heuristics read a clock
    drops: int  # moves over which the estimate falls by more than they cost
    drop_from: int  # the first of them
    drop_to: int
    drop_move: int
    solvable: int
    exact: int
    overestimates: int
    smallest_overestimate: int
    estimate_sum: float
    cost_sum: float


class Comparison(Record):
    higher: int
    equal: int
    lower: int


def estimate_all(truth: Truth, w: Words) -> int:
    for node in range(truth.nodes.states.size):
        if atomic_load(truth.effort.stop, 0) != 0:
            return STOPPED
        entry = node_at(truth.nodes, node)
        if entry[LINK] & GOAL == 0 and ending(w, entry, 1) < UNFINISHED:
            truth.estimates[node] = _NO_ESTIMATE
        else:
            truth.estimates[node] = estimate(w, entry)
        if w[FAULT] != 0:
            if entry[LINK] & GOAL == 0:
                return faulted(truth.effort, node, NO_MOVE)
            forgive(w)  # No search needs a goal's estimate.
            truth.estimates[node] = 0.0
    return EXHAUSTED


def trace_moves(truth: Truth, w: Words) -> int:
    """Lists the moves of the worlds that the census expanded, and tests each for consistency."""
    moves = truth.effort.moves
    child = local_words(WORDS)
    for node in range(truth.nodes.states.size):
        if atomic_load(truth.effort.stop, 0) != 0:
            return STOPPED
        entry = node_at(truth.nodes, node)
        if entry[LINK] & CLOSED == 0 or truth.estimates[node] == _NO_ESTIMATE:
            continue
        for index in range(candidates(w, entry, moves)):
            if make(w, entry, moves[index], child):
                target = look_up(truth.nodes, child)
                if target >= 0 and truth.estimates[target] != _NO_ESTIMATE:
                    _add_edge(truth, node, moves[index], target, step_cost(w, entry, moves[index]))
                    if WORDS > EXACT_WORDS and node_at(truth.nodes, target)[LINK] & GOAL == 0:
                        differs = estimate(w, child) != truth.estimates[target]
                        truth.reads_clock = truth.reads_clock or differs
            if w[FAULT] != 0:
                return faulted(truth.effort, node, moves[index])
    return EXHAUSTED


def find_costs(truth: Truth) -> int:
    """Dijkstra's algorithm, backward from all the goals. Each world is judged as it is settled."""
    frontier = truth.frontier
    for node in range(truth.nodes.states.size):
        truth.costs[node] = UNBOUNDED
        if node_at(truth.nodes, node)[LINK] & GOAL != 0:
            truth.costs[node] = 0.0
            push(frontier, 0, node)
    while frontier.size > 0:
        if atomic_load(truth.effort.stop, 0) != 0:
            return STOPPED
        to_pay = word_to_float(least_major(frontier))
        node = least_minor(frontier)
        drop_least(frontier)
        if to_pay > truth.costs[node]:
            continue
        _judge(truth, node, to_pay)
        number = truth.last_edge[node]
        while number != 0:
            edge = truth.edges[number * EDGE_STRIDE :]
            source = edge[_EDGE_FROM]
            total = to_pay + word_to_float(edge[_EDGE_COST])
            if total < truth.costs[source]:
                truth.costs[source] = total
                truth.onward[source] = node
                truth.onward_move[source] = edge[_EDGE_MOVE]
                push(frontier, float_to_word(total), source)
            number = edge[_EDGE_NEXT]
    return EXHAUSTED


def compare(comparison: Comparison, ours: Floats, theirs: Floats, count: int) -> None:
    for node in range(count):
        if _exceeds(ours[node], theirs[node]):
            comparison.higher += 1
        elif _exceeds(theirs[node], ours[node]):
            comparison.lower += 1
        else:
            comparison.equal += 1


@inline
def _exceeds(value: float, bound: float) -> bool:
    return value > bound + slack(abs(bound))


@inline
def _add_edge(truth: Truth, source: int, move: int, target: int, price: float) -> None:
    truth.edge_count += 1
    edge = truth.edges[truth.edge_count * EDGE_STRIDE :]
    edge[_EDGE_FROM] = source
    edge[_EDGE_MOVE] = move
    edge[_EDGE_COST] = float_to_word(price)
    edge[_EDGE_NEXT] = truth.last_edge[target]
    truth.last_edge[target] = truth.edge_count
    if _exceeds(truth.estimates[source], price + truth.estimates[target]):
        if truth.drops == 0:
            truth.drop_from = source
            truth.drop_to = target
            truth.drop_move = move
        truth.drops += 1


@inline
def _judge(truth: Truth, node: int, to_pay: float) -> None:
    guess = truth.estimates[node]
    truth.solvable += 1
    truth.estimate_sum += guess
    truth.cost_sum += to_pay
    if _exceeds(guess, to_pay):
        if truth.overestimates == 0:
            truth.smallest_overestimate = node
        truth.overestimates += 1
    elif not _exceeds(to_pay, guess):
        truth.exact += 1
