"""Backs proved wins, losses and draws up a Monte Carlo tree, as MCTS-Solver does."""

from solworld.interpreter.kernel.intrinsics import Words, float_to_word, has_bit
from solworld.interpreter.kernel.world import CHANCE, DRAWN, HAS_CHANCE, PLAYERS, UNFINISHED
from solworld.interpreter.search.sampling.kernels.experience import reward_of
from solworld.interpreter.search.sampling.kernels.nodes import (
    CHILDREN_END,
    DISTANCE,
    DOUBT,
    FIRST_CHILD,
    MEAN,
    NODE,
    PROOF,
)

_FAR = 1 << 32


def freeze(nodes: Words, node: int, mover: int) -> None:
    """A proved node is worth just what its ending is."""
    if not HAS_CHANCE or mover != CHANCE:
        nodes[node + MEAN] = float_to_word(reward_of(nodes[node + PROOF], mover))
        nodes[node + DOUBT] = 0


def merit(nodes: Words, node: int, mover: int) -> int:
    """Of a proved node: above 0 for a win, the more the sooner, and below 0 for a loss."""
    proof = nodes[node + PROOF]
    if proof == DRAWN:
        return 0 if PLAYERS > 1 else nodes[node + DISTANCE] - _FAR
    nearness = _FAR - nodes[node + DISTANCE]
    return nearness if has_bit(proof, mover) else -nearness


def try_to_prove(nodes: Words, parent: int, mover: int) -> None:
    """A node is proved by one child that wins for its mover, or by all of them."""
    if HAS_CHANCE and mover == CHANCE:
        _try_to_prove_chance(nodes, parent)
        return
    best = 0
    highest = -_FAR - 1
    is_open = False
    for child in range(nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END], NODE):
        if nodes[child + PROOF] == UNFINISHED:
            is_open = True
        elif merit(nodes, child, mover) > highest:
            best, highest = child, merit(nodes, child, mover)
    if highest > 0 or not is_open:
        nodes[parent + PROOF] = nodes[best + PROOF]
        nodes[parent + DISTANCE] = nodes[best + DISTANCE] + 1


def _try_to_prove_chance(nodes: Words, parent: int) -> None:
    """Only where every outcome ends alike."""
    proof = nodes[nodes[parent + FIRST_CHILD] + PROOF]
    distance = 0
    for child in range(nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END], NODE):
        if nodes[child + PROOF] != proof:
            return
        distance = max(distance, nodes[child + DISTANCE])
    nodes[parent + PROOF], nodes[parent + DISTANCE] = proof, distance
