"""Lists every world that can follow one, with the moves and the odds between them."""

from solworld.interpreter.kernel.intrinsics import Floats, Record, Words, copy_words
from solworld.interpreter.kernel.steps import final_ending, outcomes
from solworld.interpreter.kernel.world import (
    CHANCE,
    DRAWN,
    EXACT_WORDS,
    MAX_MOVES,
    NOBODY,
    PLAYERS,
    UNFINISHED,
    WORDS,
    actor,
    payoff,
)
from solworld.interpreter.search.games.kernels.walk import (
    Walk,
    faulted,
    list_moves,
    must_halt,
    state_at,
    try_move,
)
from solworld.interpreter.search.state_set import StateSet, add_state, find_state, has_room

# An entry is a state, with 0 for the clocks that nothing reads, and then these.
PARENT = WORDS
MOVE = WORDS + 1  # from the parent
ACTIONS = WORDS + 2  # on that way from the root
STRIDE = WORDS + 3

# All that a world takes, here and while its value is worked out; and all that a move takes.
WORLD_WORDS = STRIDE + PLAYERS + 12
EDGE_WORDS = 2

# Why `explore` returned.
DONE = 0
HALTED = 1
NEEDS_ROOM = 2
TOO_LARGE = 3
TOO_DEEP = 4


class Graph(Record):
    """Worlds are numbered from the root's 0. Arrays are by world unless they say otherwise."""

    states: StateSet
    actors: Words
    first_edges: Words  # a world's moves lie from here to where the next world's start
    children: Words  # by edge
    probabilities: Floats  # by edge, for outcomes
    values: Floats  # a payoff for each player
    expanded: int
    most_words: int
    most_actions: int
    has_draws: bool
    is_zero_sum: bool  # at every ending
    scale: float  # the largest size of a payoff


def find(graph: Graph, state: Words) -> int:
    return find_state(graph.states, state, EXACT_WORDS, STRIDE)


def explore(walk: Walk, graph: Graph) -> int:
    """Goes on from where it left off. An empty graph takes the world at ply 0 as its root."""
    states = graph.states
    while graph.expanded < max(1, states.size):
        edges = graph.first_edges[graph.expanded] + MAX_MOVES
        if (states.size + MAX_MOVES + 1) * WORLD_WORDS + edges * EDGE_WORDS > graph.most_words:
            return TOO_LARGE
        if not has_room(states, MAX_MOVES + 1):
            return NEEDS_ROOM
        if states.size == 0:
            add_state(states, walk.states, EXACT_WORDS, STRIDE)
        entry = states.entries[graph.expanded * STRIDE :]
        copy_words(walk.states, entry, WORDS)
        end = final_ending(walk.w, walk.states, 1)
        if must_halt(walk, 0):
            return HALTED
        who = actor(walk.w, walk.states) if end == UNFINISHED else NOBODY
        if who >= 0 and entry[ACTIONS] >= graph.most_actions:
            return TOO_DEEP
        graph.actors[graph.expanded] = who
        graph.first_edges[graph.expanded + 1] = graph.first_edges[graph.expanded]
        if who == NOBODY:
            _pay(walk, graph, end)
        else:
            _expand(walk, graph, entry[ACTIONS] + int(who != CHANCE))
        if faulted(walk, 0):
            return HALTED
        graph.expanded += 1
    return DONE


def _pay(walk: Walk, graph: Graph, end: int) -> None:
    total = 0.0
    for player in range(PLAYERS):
        value = payoff(walk.w, walk.states, end, player)
        graph.values[graph.expanded * PLAYERS + player] = value
        graph.scale = max(graph.scale, abs(value))
        total += value
    graph.has_draws = graph.has_draws or end == DRAWN
    graph.is_zero_sum = graph.is_zero_sum and total == 0.0


def _expand(walk: Walk, graph: Graph, actions: int) -> None:
    states, number = graph.states, graph.expanded
    edge = graph.first_edges[number]
    if graph.actors[number] == CHANCE:
        count = outcomes(walk.w, walk.states, walk.moves, graph.probabilities[edge:])
    else:
        count = list_moves(walk, 0, False)
    faulted(walk, 0)
    for at in range(count):
        if not try_move(walk, 0, walk.moves[at]):
            continue
        walk.nodes += 1
        size = states.size
        graph.children[edge] = add_state(states, state_at(walk, 1), EXACT_WORDS, STRIDE)
        edge += 1
        if states.size > size:
            child = states.entries[size * STRIDE :]
            child[PARENT], child[MOVE], child[ACTIONS] = number, walk.moves[at], actions
    graph.first_edges[number + 1] = edge
