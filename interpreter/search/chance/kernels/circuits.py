"""Sorts a graph's worlds into circuits: groups in which play can get from each world to each.

These are the strongly connected components, by Tarjan's algorithm with a stack of its own. Each
comes after all that it leads to, so its values can be worked out alone.
"""

from solworld.interpreter.kernel.intrinsics import Record, Words, atomic_load
from solworld.interpreter.search.chance.kernels.graph import Graph

_PLACED = 1 << 62


class Circuits(Record):
    order: Words  # the worlds, circuit by circuit
    ends: Words  # at the place where a circuit starts in `order`: where it ends
    placed: int
    comes_round: bool  # some play can return to a world


class Descent(Record):
    """The search's own memory."""

    visits: Words  # by world: its turn, from 1; or _PLACED
    lows: Words  # by world: the earliest unplaced visit that it leads to
    next_edges: Words  # by world
    path: Words
    unplaced: Words
    waiting: int  # how many of those there are
    visited: int


def sort_worlds(graph: Graph, circuits: Circuits, descent: Descent, stop: Words) -> bool:
    """Says whether it got through."""
    visits, lows = descent.visits, descent.lows
    _visit(graph, descent, 0)
    depth = 0
    while depth >= 0 and atomic_load(stop, 0) == 0:
        world = descent.path[depth]
        edge = descent.next_edges[world]
        if edge == graph.first_edges[world + 1]:
            depth -= 1
            if lows[world] == visits[world]:
                _place_circuit(circuits, descent, world)
            else:
                lows[descent.path[depth]] = min(lows[descent.path[depth]], lows[world])
            continue
        descent.next_edges[world] = edge + 1
        child = graph.children[edge]
        if visits[child] == 0:
            _visit(graph, descent, child)
            depth += 1
            descent.path[depth] = child
        elif visits[child] != _PLACED:
            lows[world] = min(lows[world], visits[child])
            circuits.comes_round = True
    return depth < 0


def _visit(graph: Graph, descent: Descent, world: int) -> None:
    descent.visited += 1
    descent.visits[world] = descent.visited
    descent.lows[world] = descent.visited
    descent.next_edges[world] = graph.first_edges[world]
    descent.unplaced[descent.waiting] = world
    descent.waiting += 1


def _place_circuit(circuits: Circuits, descent: Descent, first_visited: int) -> None:
    start = circuits.placed
    while descent.visits[first_visited] != _PLACED:
        descent.waiting -= 1
        world = descent.unplaced[descent.waiting]
        descent.visits[world] = _PLACED
        circuits.order[circuits.placed] = world
        circuits.placed += 1
    circuits.ends[start] = circuits.placed
