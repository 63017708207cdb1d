"""The agent that follows a solved strategy, in a world with secrets."""

import math
from functools import lru_cache

from solworld.agents.base import Agent, Setup, Thought
from solworld.core.knowledge import Knowledge
from solworld.core.needs import Needs
from solworld.core.node import Node, imagine
from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import fail, listing, quoted
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.equilibrium.solver import LEAST_WITHIN, WITHIN, Solver
from solworld.storage.strategies import Policy, Strategy
from solworld.storage.strategy_files import read_strategy

SOLVABLE = Needs(
    "`equilibrium`",
    secrets=True,
    most_players=2,
    hint="the agent `auto` plays any game",
)

_QUICK_PLAYS = 100_000
_QUICK_BUDGET = Budget(nodes=200_000_000, memory_mb=64)


class EquilibriumAgent(Agent):
    """With no file it solves the world first, once for all the games of a process."""

    keys = ("file", "within")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._file = setup.options.get("file")
        self.needs = SOLVABLE if self._file is None else Needs("`equilibrium`", secrets=True)
        self._within = _within_of(setup)
        self._strategy = None
        if self._file is not None:
            self._strategy = _strategy_in(self._file, read_source(self._file).text)

    def think(self, node: Node, budget: Budget) -> Thought:
        raise AssertionError("its needs keep it to worlds with secrets")

    def think_in_secret(self, view: Knowledge, budget: Budget) -> Thought:
        policy = self._read(view, self._strategy) if self._strategy else self._solve(view, budget)
        (move,) = self.random.choices([*policy], [*policy.values()])
        return Thought(move, policy=tuple(policy.items()))

    def _read(self, view: Knowledge, strategy: Strategy) -> Policy:
        hint = "solve this world, with the same `--set` and `--start`, to write its strategy"
        player = view.world.players.objects[view.player]
        if (policy := strategy.policy_at(view)) is None:
            fail(f"{self._file} has no row for what {player} knows here", None, hint)
        if illegal := [move for move in policy if move not in view.moves]:
            fail(f"{self._file} has {player} play {listing(illegal)}, illegal here", None, hint)
        return {move: policy.get(move, 0.0) for move in view.moves}

    def _solve(self, view: Knowledge, budget: Budget) -> Policy:
        """A move's budget of time or nodes is not for this, which is done once."""
        solver = quickly_solved(view.machine, view.first) if self._within == WITHIN else None
        solver = solver or _solved(view.machine, view.first, self._within, budget.memory_mb)
        line = [node.move for node in imagine(view, 0).lineage()[1:]]
        odds = solver.policy_after(line, view.player)
        return {move: odds[n] for move, n in zip(view.moves, view.move_numbers, strict=True)}


def solves_quickly(view: Knowledge) -> bool:
    """Whether machine code solves this world in a second or so. No clock decides it."""
    return SOLVABLE.are_met_by(view.world) and bool(quickly_solved(view.machine, view.first))


@lru_cache(maxsize=4)
def quickly_solved(machine: Machine, start: Packed) -> Solver | None:
    solver = Solver(machine, start, _QUICK_BUDGET)
    try:
        is_solved = solver.guess_plays() <= _QUICK_PLAYS and solver.walk() and solver.learn(WITHIN)
    except InputError:
        return None
    return solver if is_solved else None


@lru_cache(maxsize=2)
def _solved(machine: Machine, start: Packed, within: float, memory_mb: int | None) -> Solver:
    solver = Solver(machine, start, Budget(memory_mb=memory_mb))
    if not solver.walk():
        fail("memory ran out before this world was solved", None, "raise `--memory`, or use `mcts`")
    solver.learn(within)
    return solver


@lru_cache(maxsize=4)
def _strategy_in(name: str, text: str) -> Strategy:
    return read_strategy(Source(name, text))


def _within_of(setup: Setup) -> float:
    where = f"`within` in the agent {quoted(setup.spec)}"
    if setup.options.keys() >= {"file", "within"}:
        fail(f"{where} is for solving, and a file is already solved", None, "leave out one")
    try:
        within = float(setup.options.get("within", WITHIN))
    except ValueError:
        within = math.nan
    if not LEAST_WITHIN <= within < math.inf:
        fail(f"{where} is not a number from {LEAST_WITHIN:g} up", None, "write `within=0.001`")
    return within
