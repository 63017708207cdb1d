"""Value iteration, a circuit at a time. Play that never ends pays everybody 0.

Where players can stall, plain iteration may settle on a wrong value that a cycle keeps alive. So a
value is approached from below and from above, and is known only where the two meet.
"""

from solworld.interpreter.kernel.intrinsics import Floats, Record, Words, atomic_load
from solworld.interpreter.kernel.world import CHANCE, NOBODY, PLAYERS
from solworld.interpreter.search.chance.kernels.circuits import Circuits
from solworld.interpreter.search.chance.kernels.graph import Graph

# As shares of the largest payoff.
STILL = 1e-13  # a sweep that changes no value by more is the last
CLOSE = 1e-8  # two values that differ by no more are equal

MOST_STALLS = 16
MOST_SWEEPS = 10_000_000
MOST_SWEEPS_TO_AGREE = 10_000


class Iteration(Record):
    graph: Graph
    circuits: Circuits
    policy: Words  # by world: the place of the actor's move among its moves
    stop: Words
    revises_policy: bool
    stalls: bool  # somewhere, play that never ends mattered
    first: int  # the circuit at hand, in `circuits.order`
    end: int


class Side(Record):
    """What one player's payoff, times `sign`, is at least. The other players keep to the policy."""

    floors: Floats
    player: int
    sign: float
    raiser: int  # who is free to raise it, or NOBODY
    lowerer: int


def enclose(run: Iteration, under: Side, over: Side) -> bool:
    """The two sides have opposite signs. Says whether it got through."""
    run.end = 0
    while _next_circuit(run):
        if not (_rise_from_worst(run, under) and _rise_from_worst(run, over)):
            return False
        for _ in range(MOST_STALLS):
            if not _has_gap(run, under, over):
                break
            run.stalls = True
            if not (_rise_from_stalling(run, under) and _rise_from_stalling(run, over)):
                return False
    return True


def _next_circuit(run: Iteration) -> bool:
    run.first = run.end
    if run.first == run.circuits.placed:
        return False
    run.end = run.circuits.ends[run.first]
    return True


def _has_gap(run: Iteration, under: Side, over: Side) -> bool:
    for at in range(run.first, run.end):
        world = run.circuits.order[at]
        if under.floors[world] + over.floors[world] < -CLOSE * run.graph.scale:
            return True
    return False


def _rise_from_worst(run: Iteration, side: Side) -> bool:
    """As if endless play were the worst ending."""
    for at in range(run.first, run.end):
        side.floors[run.circuits.order[at]] = -run.graph.scale
    return _sweep_until_still(run, side, False)


def _rise_from_stalling(run: Iteration, side: Side) -> bool:
    """First what the side can keep if it hopes for endless play's 0 wherever it has less."""
    for at in range(run.first, run.end):
        world = run.circuits.order[at]
        side.floors[world] = max(0.0, side.floors[world])
    return _sweep_until_still(run, side, True) and _sweep_until_still(run, side, False)


def _sweep_until_still(run: Iteration, side: Side, stalling: bool) -> bool:
    for _ in range(MOST_SWEEPS):
        change = 0.0
        for at in range(run.first, run.end):
            world = run.circuits.order[at]
            if stalling and side.floors[world] > 0.0:
                continue
            value = _backed_up(run, side, world, stalling)
            value = min(value, 0.0) if stalling else value
            change = max(change, abs(value - side.floors[world]))
            side.floors[world] = value
        if atomic_load(run.stop, 0) != 0:
            return False
        if change <= STILL * run.graph.scale:
            return True
    return False


def _backed_up(run: Iteration, side: Side, world: int, stalling: bool) -> float:
    graph, floors = run.graph, side.floors
    who, first, end = graph.actors[world], graph.first_edges[world], graph.first_edges[world + 1]
    if who == NOBODY:
        return side.sign * graph.values[world * PLAYERS + side.player]
    if who == CHANCE:
        return _average(graph, world, floors, 1)
    if who not in (side.raiser, side.lowerer):
        return floors[graph.children[first + run.policy[world]]]
    sign = 1.0 if who == side.raiser else -1.0
    best = first
    for edge in range(first + 1, end):
        if floors[graph.children[edge]] * sign > floors[graph.children[best]] * sign:
            best = edge
    value = floors[graph.children[best]]
    # A move that only ties with the one that raised the value may go round for ever.
    if run.revises_policy and who == side.raiser and (stalling or value > floors[world]):
        run.policy[world] = best - first
    return value


def _average(graph: Graph, world: int, values: Floats, stride: int) -> float:
    total = 0.0
    for edge in range(graph.first_edges[world], graph.first_edges[world + 1]):
        total += graph.probabilities[edge] * values[graph.children[edge] * stride]
    return total


def agree(run: Iteration) -> bool:
    """Backward induction: each player takes what is best for itself. Says whether that settles."""
    run.end = 0
    while _next_circuit(run):
        sweeps = 0
        change = 0.0
        while sweeps == 0 or change > STILL * run.graph.scale:
            if sweeps == MOST_SWEEPS_TO_AGREE or atomic_load(run.stop, 0) != 0:
                return False
            sweeps += 1
            change = 0.0
            for at in range(run.first, run.end):
                change = max(change, _update_payoffs(run, run.circuits.order[at]))
    return True


def _update_payoffs(run: Iteration, world: int) -> float:
    """Gives the largest change. A player keeps its move until another is better."""
    graph, values = run.graph, run.graph.values
    who, first, end = graph.actors[world], graph.first_edges[world], graph.first_edges[world + 1]
    if who == NOBODY:
        return 0.0
    chosen = graph.children[first + run.policy[world]]
    if who != CHANCE:
        for edge in range(first, end):
            child = graph.children[edge]
            if values[child * PLAYERS + who] > values[chosen * PLAYERS + who] + STILL * graph.scale:
                chosen = child
                run.policy[world] = edge - first
    change = 0.0
    for player in range(PLAYERS):
        if who == CHANCE:
            value = _average(graph, world, values[player:], PLAYERS)
        else:
            value = values[chosen * PLAYERS + player]
        change = max(change, abs(value - values[world * PLAYERS + player]))
        values[world * PLAYERS + player] = value
    return change
