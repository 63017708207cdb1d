"""Reads what Monte Carlo trees have found about moves."""

from collections.abc import Sequence
from typing import NamedTuple

from solworld.interpreter.machine import Machine
from solworld.interpreter.search.sampling.kernels.nodes import (
    CHILDREN_END,
    FIRST_CHILD,
    MEAN,
    NODE,
    VISITS,
    Tree,
)


class Tally(NamedTuple):
    """One move, over all threads. Tallies sort from worst to best, proofs aside."""

    visits: int
    mean: float  # of the rewards; before any visit, a random number to break ties
    node: int


def tallies(trees: Sequence[Tree], parent: int) -> list[Tally]:
    """In move order. With several trees, only the root has its children at the same places."""
    places = children(trees[0], parent)
    visits, means = _read(trees[0], places)
    for tree in trees[1:]:
        for at, (more, mean) in enumerate(zip(*_read(tree, places), strict=True)):
            if more:
                means[at] = (visits[at] * means[at] + more * mean) / (visits[at] + more)
                visits[at] += more
    return list(map(Tally, visits, means, places))


def children(tree: Tree, parent: int) -> range:
    nodes = tree.nodes
    first = nodes[parent + FIRST_CHILD]
    return range(first, nodes[parent + CHILDREN_END] if first else 0, NODE)


def _read(tree: Tree, places: range) -> tuple[list[int], list[float]]:
    words = tree.nodes[places.start : places.stop]
    return words[VISITS::NODE].tolist(), list(words.cast("B").cast("d")[MEAN::NODE])


def score_and_value(
    machine: Machine, trees: Sequence[Tree], tally: Tally, player: int
) -> tuple[float, float]:
    """The mean reward, and the expected payoff that it stands for."""
    constants = machine.program.constants
    players = constants["PLAYERS"]
    if constants["HAS_PAYOFFS"]:
        mean = tally.mean if tally.visits else trees[0].experience.usual[player]
        return mean, mean
    mean = tally.mean if tally.visits else 1 / max(2, players)
    if players == 1:
        return mean, mean
    # A draw's reward is a share of 1, which among three or more is less than the half that it pays.
    draws = sum(tree.draws for tree in trees) / max(1, sum(tree.simulations for tree in trees))
    return mean, min(1.0, 2 * mean - 1 + draws * (1 - 2 / players))
