"""Retrograde analysis: list every reachable world, then work back from the endings.

This settles games that can go round in circles: a world that never gets a label is a draw. Each
world is judged at its next visit, since a quickest win never visits one twice.
"""

from solworld.interpreter.kernel.intrinsics import Record, Words, atomic_load, copy_words
from solworld.interpreter.kernel.world import (
    DRAWN,
    EXACT_WORDS,
    KEY_WORDS,
    MAX_MOVES,
    READS_REPETITIONS,
    UNFINISHED,
    WORDS,
    actor,
)
from solworld.interpreter.search.games.kernels.walk import (
    Walk,
    begin,
    ending_at,
    faulted,
    list_moves,
    must_halt,
    payoff_at,
    repetitions_at,
    state_at,
    try_move,
)
from solworld.interpreter.search.hashing import hash_words
from solworld.interpreter.search.state_set import StateSet, add_state, find_state, has_room

# An entry is a state, with 0 for the clocks that nothing reads, and then these.
ENDING = WORDS
PARENT = WORDS + 1  # on a shortest way from the root
LAST_EDGE = WORDS + 2  # into this world; edges are numbered from 1
DEGREE = WORDS + 3
OPEN_MOVES = WORDS + 4
LABEL = WORDS + 5  # 1 more than the plies to the end, negative for a loss; 0 for a draw
QUEUE = WORDS + 6  # the labelling's queue, threaded through the entries
STRIDE = WORDS + 7

# Why `explore` returned.
DONE = 0
HALTED = 1
NEEDS_ROOM = 2
OUT_OF_EDGES = 3
UNSOUND = 4

REVISITS_CHECKED = 16


class Graph(Record):
    states: StateSet
    edges: Words  # each has its parent, and in its high half the edge before it to the same child
    edge_count: int
    most_edges: int
    expanded: int


def start(walk: Walk, past: Words, count: int) -> None:
    begin(walk, past, count)


def find(graph: Graph, state: Words) -> int:
    return find_state(graph.states, state, EXACT_WORDS, STRIDE)


def explore(walk: Walk, graph: Graph) -> int:
    """Goes on from where it left off. An empty graph takes the world at ply 0 as its root."""
    states = graph.states
    if states.size == 0:
        if not has_room(states, 1):
            return NEEDS_ROOM
        add_state(states, walk.states, EXACT_WORDS, STRIDE)
    while graph.expanded < states.size:
        if not has_room(states, MAX_MOVES):
            return NEEDS_ROOM
        if graph.edge_count + MAX_MOVES >= graph.most_edges:
            return OUT_OF_EDGES
        entry = states.entries[graph.expanded * STRIDE :]
        copy_words(walk.states, entry, WORDS)
        entry[ENDING] = _ending_at_next_visit(walk)
        if must_halt(walk, 0):
            return HALTED
        if entry[ENDING] == UNFINISHED:
            _expand(walk, graph, entry)
            if walk.halted:
                return HALTED
        elif entry[ENDING] == DRAWN and not _stays_drawn(walk):
            return UNSOUND
        graph.expanded += 1
    return DONE


def _ending_at_next_visit(walk: Walk) -> int:
    if not READS_REPETITIONS:
        return ending_at(walk, 0, 1)
    walk.keys[0] = hash_words(walk.states, KEY_WORDS)
    return ending_at(walk, 0, repetitions_at(walk, 0))


def _stays_drawn(walk: Walk) -> bool:
    """With clocks, a line may reach an entry having seen its world before, at another time."""
    if READS_REPETITIONS and EXACT_WORDS > KEY_WORDS:
        visits = repetitions_at(walk, 0)
        for more in range(1, REVISITS_CHECKED):
            if ending_at(walk, 0, visits + more) != DRAWN:
                return False
    return True


def _expand(walk: Walk, graph: Graph, entry: Words) -> None:
    states = graph.states
    end = list_moves(walk, 0, False)
    faulted(walk, 0)
    for at in range(end):
        if not try_move(walk, 0, walk.moves[at]):
            continue
        walk.nodes += 1
        size = states.size
        number = add_state(states, state_at(walk, 1), EXACT_WORDS, STRIDE)
        child = states.entries[number * STRIDE :]
        if number == size:
            child[PARENT] = graph.expanded
        graph.edge_count += 1
        graph.edges[graph.edge_count] = child[LAST_EDGE] << 32 | graph.expanded
        child[LAST_EDGE] = graph.edge_count
        entry[DEGREE] += 1


def label(walk: Walk, graph: Graph) -> bool:
    """Labels every world for `walk.me`, nearest the end first. Says whether it got through."""
    entries = graph.states.entries
    tail = 0
    for number in range(graph.states.size):
        entry = entries[number * STRIDE :]
        entry[OPEN_MOVES] = entry[DEGREE]
        entry[LABEL] = 0
        if entry[ENDING] != UNFINISHED:
            copy_words(walk.states, entry, WORDS)
            entry[LABEL] = int(payoff_at(walk, 0, entry[ENDING]))
        if entry[LABEL] != 0:
            entries[tail * STRIDE + QUEUE] = number
            tail += 1
    head = 0
    while head < tail and atomic_load(walk.stop, 0) == 0:
        child = entries[entries[head * STRIDE + QUEUE] * STRIDE :]
        head += 1
        edge = child[LAST_EDGE]
        while edge != 0:
            number = graph.edges[edge] & 0xFFFF_FFFF
            edge = graph.edges[edge] >> 32
            if _label_parent(walk, entries[number * STRIDE :], child[LABEL]):
                entries[tail * STRIDE + QUEUE] = number
                tail += 1
    return head == tail


def _label_parent(walk: Walk, parent: Words, child_label: int) -> bool:
    """The first move that suits the mover settles a world, and else the last that does not."""
    if parent[LABEL] != 0:
        return False
    parent[OPEN_MOVES] -= 1
    if (actor(walk.w, parent) == walk.me) != (child_label > 0) and parent[OPEN_MOVES] > 0:
        return False
    parent[LABEL] = child_label + (1 if child_label > 0 else -1)
    return True
