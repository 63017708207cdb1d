"""Kernel code: the worlds that a search has met, each with the way there."""

from solworld.interpreter.kernel.intrinsics import Record, Words, copy_words, inline
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    KEY_BITS,
    KEY_WORDS,
    READS_REPETITIONS,
    WORDS,
)
from solworld.interpreter.search.hashing import same_words
from solworld.interpreter.search.puzzles.kernels.common import Effort, times_in_history
from solworld.interpreter.search.state_set import StateSet, add_state, find_state

# A node is a state and then these words.
VALUE = WORDS  # the search's own: most keep the cost of the way here
LINK = WORDS + 1  # the parent, the number of moves from the start, and the flags
MOVE = WORDS + 2  # from the parent
STRIDE = WORDS + 3

NODE_BITS = 31
NODE_MASK = (1 << NODE_BITS) - 1
MOST_NODES = 1 << 30
CLOSED = 1 << 61  # expanded, or a dead end
GOAL = 1 << 62

# A key this short can be the index into an array, which needs no hashing and never grows.
MOST_INDEX_BITS = 24
CAN_INDEX = KEY_BITS <= MOST_INDEX_BITS and KEY_WORDS == 1 and EXACT_WORDS == 1


class Nodes(Record):
    states: StateSet
    merges: bool  # equal worlds are one node
    indexed: bool
    by_key: Words  # if indexed: for each key, its node plus one


@inline
def node_at(nodes: Nodes, node: int) -> Words:
    return nodes.states.entries[node * STRIDE :]


@inline
def link(parent: int, depth: int) -> int:
    return depth << NODE_BITS | parent


@inline
def parent_of(entry: Words) -> int:
    return entry[LINK] & NODE_MASK


@inline
def depth_of(entry: Words) -> int:
    return (entry[LINK] >> NODE_BITS) & (MOST_NODES - 1)


@inline
def meet(nodes: Nodes, state: Words) -> int:
    """The state's node, which is the former size if it is new. There must be room."""
    states = nodes.states
    node = states.size
    if CAN_INDEX and nodes.indexed:
        known = nodes.by_key[state[0]]
        if known != 0:
            return known - 1
        nodes.by_key[state[0]] = node + 1
    elif nodes.merges:
        return add_state(states, state, EXACT_WORDS, STRIDE)
    copy_words(node_at(nodes, node), state, EXACT_WORDS)
    states.size = node + 1
    return node


@inline
def look_up(nodes: Nodes, state: Words) -> int:
    """The state's node, or -1."""
    if CAN_INDEX and nodes.indexed:
        return nodes.by_key[state[0]] - 1
    return find_state(nodes.states, state, EXACT_WORDS, STRIDE)


@inline
def repetitions_after(effort: Effort, nodes: Nodes, parent: int, state: Words) -> int:
    """Of a state that follows `parent`, or that is the start if `parent` is -1."""
    times = 1
    if READS_REPETITIONS:
        times += times_in_history(effort, state)
        while parent >= 0:
            entry = node_at(nodes, parent)
            if same_words(entry, state, KEY_WORDS):
                times += 1
            parent = parent_of(entry) if parent > 0 else -1
    return times
