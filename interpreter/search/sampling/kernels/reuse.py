"""Keeps the part of a Monte Carlo tree that play has entered."""

from solworld.interpreter.kernel.intrinsics import Words, copy_words, local_words
from solworld.interpreter.kernel.world import WORDS, make
from solworld.interpreter.search.hashing import same_words
from solworld.interpreter.search.sampling.kernels.nodes import (
    CHILDREN_END,
    FIRST_CHILD,
    HUNCH,
    MOVE,
    NODE,
    VISITS,
    Tree,
    has_hunches,
    hunch_of,
)


def follow(w: Words, tree: Tree, states: Words, count: int) -> int:
    """The node of the last of these states, of which the first is the root's; or -1."""
    nodes, successor = tree.nodes, local_words(WORDS)
    node = 0
    for step in range(count - 1):
        found = -1
        for child in range(nodes[node + FIRST_CHILD], nodes[node + CHILDREN_END], NODE):
            make(w, states[step * WORDS :], nodes[child + MOVE], successor)
            is_same = same_words(successor, states[(step + 1) * WORDS :], WORDS)
            if is_same and (found < 0 or nodes[child + VISITS] > nodes[found + VISITS]):
                found = child
        if found < 0:
            return -1
        node = found
    return node


def transplant(old: Tree, node: int, new: Tree, room: int) -> None:
    """Makes a node the root of an empty tree, with as many levels as fit in `room` words."""
    nodes = new.nodes
    copy_words(nodes, old.nodes[node:], NODE)
    parent = 0
    while parent < new.used:
        first = nodes[parent + FIRST_CHILD]
        size = nodes[parent + CHILDREN_END] - first
        if size == 0 or new.used + size > room:
            nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END] = 0, 0
        else:
            copy_words(nodes[new.used :], old.nodes[first:], size)
            if has_hunches(new):
                source, target = hunch_of(first), hunch_of(new.used)
                for offset in range(size // NODE * HUNCH):
                    new.hunches[target + offset] = old.hunches[source + offset]
            nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END] = new.used, new.used + size
            new.used += size
        parent += NODE
