"""`solve`, for a world with secrets."""

import math
import os
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal

from attrs import evolve, frozen

from solworld.agents.equilibrium import SOLVABLE
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_FILE_BYTES
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.equilibrium.solver import LEAST_WITHIN, WITHIN, Progress, Solver
from solworld.interpreter.search.games.results import Limit
from solworld.interpreter.values import Observation
from solworld.storage.strategies import Policy, rows_of
from solworld.storage.strategy_files import MOST_ROWS, is_as_solved, strategy_text
from solworld.support.files import Destination

_REMEMBERED_STEPS = 4096
_WITHOUT_A_FILE = "leave out `--output`: the agent `equilibrium` can solve it for itself"


@frozen
class SecretSolution:
    """A strategy's value, and what best replies gain against it. Both are exact for that strategy.

    With the status `limit`, a budget ran out before the exploitability was small enough; or
    before every play was reached, and then nothing is claimed.
    """

    status: Literal["solved", "limit"]
    value: tuple[float, ...] | None  # by player; within twice the exploitability of best play's
    exploitability: float | None
    information_states: tuple[int, ...] | None  # by player
    plays: int | None
    iterations: int
    nodes: int
    seconds: float
    limit: Limit | None = None  # what ran out
    output: str | None = None  # the file, if it was written


def solve_secrets(
    position: Position,
    budget: Budget,
    within: float | None = None,
    output: str | os.PathLike[str] | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> SecretSolution:
    start, within = inside(position), WITHIN if within is None else within
    _require_solvable(start, within)
    file = None if output is None else Destination(output, is_as_solved)
    solver = Solver(start.machine, start.packed, budget, on_progress)
    started = time.perf_counter()
    if not solver.walk():
        seconds = time.perf_counter() - started
        return SecretSolution(
            "limit", None, None, None, None, 0, solver.nodes, seconds, solver.limit
        )
    states = solver.information_states
    if file and sum(states) > MOST_ROWS:
        message = f"a strategy file has at most {MOST_ROWS:,} rows, and this needs {sum(states):,}"
        fail(message, None, _WITHOUT_A_FILE)
    status: Literal["solved", "limit"] = "solved" if solver.learn(within) else "limit"
    found = status, solver.values, solver.exploitability, states, solver.plays
    solution = SecretSolution(*found, solver.rounds, solver.nodes, time.perf_counter() - started)
    if status == "limit":
        solution = evolve(solution, limit=solver.limit)
    if not file:
        return solution
    file.write(_text_of(start, solver))
    return evolve(solution, output=str(file.path))


def _require_solvable(start: Node, within: float) -> None:
    evolve(SOLVABLE, name="with secrets, `solve`").require(start.world)
    if start.plies:
        fail(
            "a world with secrets is solved from its start, as the best move depends on all that "
            "might have happened",
            None,
            "leave out the moves; `solworld best --agent equilibrium` says what to do after them",
        )
    least = LEAST_WITHIN if start.world.traits.players > 1 else 0
    if not least <= within < math.inf:
        fail(f"`within` cannot be {within:g}", None, f"give a number from {least:g} up")


def _text_of(start: Node, solver: Solver) -> bytes:
    players = zip(start.world.players.objects, solver.values, strict=True)
    values = ", ".join(f"{player} {value:.6g}" for player, value in players)
    note = f"For {start.rules.name}. Value: {values}. Exploitability: {solver.exploitability:.3g}."
    # Rounding must cost far less than the strategy already gives away.
    digits = max(4, 2 - math.floor(math.log10(max(solver.exploitability, LEAST_WITHIN))))
    rows = rows_of(start.world, _policies(start, solver))
    data = strategy_text(rows, [note], digits).encode()
    if len(data) > MAX_FILE_BYTES:
        message = f"the strategy is larger than a file's limit of {MAX_FILE_BYTES >> 20} MB"
        fail(message, None, _WITHOUT_A_FILE)
    return data


def _policies(start: Node, solver: Solver) -> Iterator[tuple[int, list[Observation], Policy]]:
    # Lines that start alike come together, and share what has been worked out.
    nodes, observed = [start], lru_cache(_REMEMBERED_STEPS)(Node.observation)
    for line, odds in solver.policies():
        for depth, move in enumerate(line, 1):
            if depth == len(nodes) or nodes[depth].move != move:
                nodes[depth:] = [nodes[depth - 1].child(move)]
        node = nodes[len(line)]
        policy = {node.spell(m): odds[node.machine.move_number(node.packed, m)] for m in node.moves}
        yield node.turn, [observed(step, node.turn) for step in nodes[1 : len(line) + 1]], policy
