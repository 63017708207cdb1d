"""Monte Carlo tree search, some simulations at a time."""

from solworld.interpreter.kernel.intrinsics import Record, Words, word_to_float
from solworld.interpreter.kernel.world import FAULT, HAS_PAYOFFS, PLAYERS, UNFINISHED, WORDS
from solworld.interpreter.search.portable.kernels.thinking import LOSS, WIN, Thinker
from solworld.interpreter.search.sampling.kernels.nodes import (
    CHILDREN_END,
    FIRST_CHILD,
    MEAN,
    MOVE,
    NODE,
    PROOF,
    VISITS,
    Tree,
)
from solworld.interpreter.search.sampling.kernels.proofs import merit
from solworld.interpreter.search.sampling.kernels.tree import grow
from solworld.interpreter.search.trail import remember, rewind


class Growth(Record):
    w: Words
    tree: Tree


def begin(thinker: Thinker, search: Growth) -> None:
    sampler = search.tree.sampler
    sampler.generator[0] = thinker.seeds[0]
    remember(sampler.trail, thinker.game.states, thinker.game.length + 1, WORDS)


def go_on(thinker: Thinker, search: Growth, nodes: int) -> bool:
    tree, game = search.tree, thinker.game
    rewind(tree.sampler.trail, game.length + 1)
    grow(search.w, tree, game.states[game.length * WORDS :], next_stop(thinker, nodes))
    return search.w[FAULT] == 0 and note_best(thinker, tree) and tree.nodes[PROOF] == UNFINISHED


def next_stop(thinker: Thinker, nodes: int) -> int:
    """Each call does no more than all before it, so that the host learns the pace in time."""
    return min(thinker.nodes, thinker.spent + min(nodes, thinker.spent + 1))


def note_best(thinker: Thinker, tree: Tree) -> bool:
    """Proved wins, then the most visited, then proved losses. Says whether budget is left."""
    nodes = tree.nodes
    best = nodes[FIRST_CHILD]
    for child in range(best + NODE, nodes[CHILDREN_END], NODE):
        if _is_better(nodes, child, best, thinker.player):
            best = child
    thinker.line[0], thinker.length = nodes[best + MOVE], 1
    thinker.value = word_to_float(nodes[best + MEAN])
    thinker.spent, thinker.reached = tree.simulations, tree.depth
    standing = _merit(nodes, best, thinker.player)
    if standing != 0 and PLAYERS < 3:  # among more, a proof rests on a guess
        thinker.proof = WIN if standing > 0 else LOSS
    return tree.simulations < thinker.nodes


def _merit(nodes: Words, node: int, mover: int) -> int:
    return 0 if HAS_PAYOFFS or nodes[node + PROOF] == UNFINISHED else merit(nodes, node, mover)


def _is_better(nodes: Words, one: int, other: int, mover: int) -> bool:
    lead = _merit(nodes, one, mover) - _merit(nodes, other, mover)
    if lead == 0:
        lead = nodes[one + VISITS] - nodes[other + VISITS]
    if lead == 0:
        return word_to_float(nodes[one + MEAN]) > word_to_float(nodes[other + MEAN])
    return lead > 0
