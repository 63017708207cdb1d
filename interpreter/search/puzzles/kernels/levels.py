"""Kernel code: the possible-worlds tree, grown a level at a time.

The nodes of a level lie together, in move order. A *branch* is a node of the first level with all
that is under it. A second table numbers the distinct worlds, so that paths are compared by number.
"""

import math

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    atomic_load,
    copy_words,
    inline,
    local_words,
)
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    UNFINISHED,
    WORDS,
    can_move,
    candidates,
    ending,
    make,
    score,
)
from solworld.interpreter.search.puzzles.kernels.common import (
    EXHAUSTED,
    NO_MOVE,
    OUT_OF_MEMORY,
    STOPPED,
    TABLE_FULL,
    Effort,
    faulted,
    is_hopeless,
    must_stop,
)
from solworld.interpreter.search.puzzles.kernels.nodes import (
    CLOSED,
    LINK,
    MOVE,
    NODE_BITS,
    NODE_MASK,
    VALUE,
    Nodes,
    depth_of,
    link,
    meet,
    node_at,
    parent_of,
    repetitions_after,
)
from solworld.interpreter.search.state_set import StateSet, add_state, has_room

# A world is its key and then these words. A node's VALUE is its branch and its world.
_STAMP = EXACT_WORDS  # of the last level and branch that held it; stamps only rise, from 1
_EARLIEST = EXACT_WORDS + 1  # no node holds it at a smaller depth
WORLD_STRIDE = EXACT_WORDS + 2

DEAD_END = -math.inf


class Levels(Record):
    effort: Effort
    nodes: Nodes
    worlds: StateSet
    key_words: int
    cursor: int  # the next node to expand
    first_branch: int  # the first level's first node
    level_stamp: int  # the stamp of the first branch at the level that is growing
    distinct: int  # worlds in that level
    goal: int  # its first goal, or -1


def plant(tree: Levels, w: Words, start: Words) -> None:
    world = add_state(tree.worlds, start, tree.key_words, WORLD_STRIDE)
    tree.worlds.entries[_STAMP] = 1
    _add_node(tree, w, -1, NO_MOVE, start, world, 0)


def grow(tree: Levels, w: Words, end: int) -> int:
    """Adds the children of the nodes from the cursor up to `end`."""
    effort = tree.effort
    child = local_words(WORDS)
    while tree.cursor < end:
        parent = tree.cursor
        entry = node_at(tree.nodes, parent)
        if entry[LINK] & CLOSED == 0:
            if must_stop(effort):
                return STOPPED
            count = candidates(w, entry, effort.moves)
            if w[FAULT] != 0:
                return faulted(effort, parent, NO_MOVE)
            if not has_room(tree.nodes.states, count):
                return OUT_OF_MEMORY
            if not has_room(tree.worlds, count):
                return TABLE_FULL
            effort.expanded += 1
            for index in range(count):
                move = effort.moves[index]
                if make(w, entry, move, child) and w[FAULT] == 0:
                    effort.generated += 1
                    _offer(tree, w, parent, move, child)
                if w[FAULT] != 0:
                    return faulted(effort, parent, move)
        tree.cursor = parent + 1
    return EXHAUSTED


def score_level(tree: Levels, w: Words, first: int, bests: Words, scores: Floats) -> int:
    """Scores the nodes from `first` on, and gives each branch its best one, or leaves it 0."""
    for node in range(first, tree.nodes.states.size):
        if atomic_load(tree.effort.stop, 0) != 0:
            return STOPPED
        entry = node_at(tree.nodes, node)
        scores[node - first] = DEAD_END
        if entry[LINK] & CLOSED == 0 and can_move(w, entry):
            value = score(w, entry, 0)
            if not is_hopeless(w):
                scores[node - first] = value
                branch = (entry[VALUE] >> NODE_BITS) - tree.first_branch
                if bests[branch] == 0 or value > scores[bests[branch] - first]:
                    bests[branch] = node
        if w[FAULT] != 0:
            return faulted(tree.effort, node, NO_MOVE)
    return EXHAUSTED


def count_better(scores: Floats, count: int, place: int) -> int:
    """How many scores rank before the one at that place."""
    better = 0
    for other in range(count):
        if scores[other] > scores[place] or (scores[other] == scores[place] and other < place):
            better += 1
    return better


@inline
def _offer(tree: Levels, w: Words, parent: int, move: int, state: Words) -> None:
    above = node_at(tree.nodes, parent)
    is_root = parent < tree.first_branch
    branch = tree.nodes.states.size if is_root else above[VALUE] >> NODE_BITS
    stamp = tree.level_stamp + branch - tree.first_branch
    world = add_state(tree.worlds, state, tree.key_words, WORLD_STRIDE)
    marks = tree.worlds.entries[world * WORLD_STRIDE :]
    depth = depth_of(above) + 1
    if marks[_STAMP] == stamp:
        return
    if marks[_STAMP] == 0 or depth < marks[_EARLIEST]:
        marks[_EARLIEST] = depth
    if _is_on_path(tree, above, world, marks[_EARLIEST]):
        return
    if marks[_STAMP] < tree.level_stamp:
        tree.distinct += 1
    marks[_STAMP] = stamp
    _add_node(tree, w, parent, move, state, world, branch)


@inline
def _is_on_path(tree: Levels, entry: Words, world: int, earliest: int) -> bool:
    for _ in range(depth_of(entry) - earliest + 1):
        if entry[VALUE] & NODE_MASK == world:
            return True
        entry = node_at(tree.nodes, parent_of(entry))
    return False


@inline
def _add_node(
    tree: Levels, w: Words, parent: int, move: int, state: Words, world: int, branch: int
) -> None:
    node = meet(tree.nodes, state)
    entry = node_at(tree.nodes, node)
    copy_words(entry, state, WORDS)
    entry[VALUE] = branch << NODE_BITS | world
    entry[LINK] = 0 if parent < 0 else link(parent, depth_of(node_at(tree.nodes, parent)) + 1)
    entry[MOVE] = move
    end = ending(w, state, repetitions_after(tree.effort, tree.nodes, parent, state))
    if end != UNFINISHED:
        entry[LINK] |= CLOSED
        if end > UNFINISHED and tree.goal < 0:
            tree.goal = node
