"""Agents as they travel to a worker: with their worlds' texts, and nothing to read from a disk."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from attrs import evolve, frozen

from solworld.agents.base import Agent, Setup
from solworld.agents.simple import FunctionAgent
from solworld.agents.table import AgentLike, make_agent
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail, listing, quoted
from solworld.dsl.source import Source

_HEEDFUL_AGENTS = ("selective", "alphabeta", "minimax", "greedy", "expectimax", "mcts")


@frozen
class Entrant:
    setup: Setup
    make: Callable[[Setup], Agent]
    start: Position  # under this agent's heuristics
    is_function: bool = False  # one of the calling program's own

    def new_agent(self, seed: int) -> Agent:
        """One for each game, so that no game depends on those that its worker played before."""
        return self.make(evolve(self.setup, seed=seed))

    def with_heuristics(self, heuristics: Source) -> "Entrant":
        node = inside(self.start)
        return evolve(self, start=Position(node.under(node.rules.with_heuristics(heuristics))))


def enter(position: Position, given: AgentLike) -> Entrant:
    spec = given.setup.spec if isinstance(given, Agent) else given
    if not isinstance(spec, str):
        if not callable(spec):
            fail(f"{spec!r} is not an agent", None, "give a name, such as `random`, or a function")
        return Entrant(FunctionAgent(spec).setup, partial(_function_agent, spec), position, True)
    with closing(make_agent(spec)) as agent:
        setup = agent.setup
    if isinstance(agent, FunctionAgent):  # from a file, and called as the user wrote that
        named = evolve(setup, spec=spec, name=spec)
        return Entrant(named, partial(_function_agent, agent.function), position)
    if agent.needs:
        agent.needs.require(inside(position).world)
    if setup.name == "human":
        fail("`human` cannot play a match", None, "play one game at a time with `solworld play`")
    entrant = Entrant(evolve(setup, heuristics=None), type(agent), position)
    return entrant.with_heuristics(setup.heuristics) if setup.heuristics else entrant


def enter_for_heuristics(position: Position, given: AgentLike) -> Entrant:
    """An agent whose heuristics are to be weighed."""
    entrant = enter(position, _pinned(position, given))
    if not (isinstance(entrant.make, partial) or entrant.setup.name in _HEEDFUL_AGENTS):
        message = f"the agent {quoted(entrant.setup.name)} pays no heed to heuristics"
        fail(message, None, f"use {listing(_HEEDFUL_AGENTS, 'or')}")
    if not inside(entrant.start).world.heuristics:
        message = f"{inside(position).rules.name} has no `heuristic` sentences"
        fail(message, None, "add some, to the world or to a file given by `--heuristics`")
    return entrant


def _pinned(position: Position, given: AgentLike) -> AgentLike:
    """`auto` picks by the heuristics, so it would weigh one search against another."""
    spec = given.setup.spec if isinstance(given, Agent) else given
    if not (isinstance(spec, str) and spec.partition(":")[0].strip() == "auto"):
        return given
    traits = inside(position).world.traits
    search = "mcts" if traits.secrets else "expectimax" if traits.chance else "selective"
    return spec.replace("auto", search, 1)


def _function_agent(function: Callable[[Any], str], setup: Setup) -> Agent:
    return FunctionAgent(function)
