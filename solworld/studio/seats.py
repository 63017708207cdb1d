"""The agents that a page may seat: built in, starting no program and reading no file."""

import re
from collections.abc import Callable

from solworld.agents.base import Agent, Thought
from solworld.agents.table import make_agent
from solworld.analysis.puzzles.plans import STRATEGIES, known_strategy
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.dsl.model.world import World

HUMAN = "human"
AGENTS = (
    "auto",
    "selective",
    "alphabeta",
    "minimax",
    "expectimax",
    "mcts",
    "equilibrium",
    "greedy",
    "last-minute",
    "random",
)

_KEYS = ("depth", "time", "nodes", "max-time-ahead", "threads", "without")


def seat(spec: str, seed: int | None, progress: Callable[[Thought], None] | None = None) -> Agent:
    name, _, keys = spec.partition(":")
    if name.strip() not in AGENTS:
        hint = suggest(name, AGENTS, f"it seats {listing([HUMAN, *AGENTS])}")
        fail(f"the studio cannot seat {quoted(name)}", None, hint)
    for key in re.findall(r"([^,=]*)=", keys):
        if key.strip() not in _KEYS:
            message = f"an agent in the studio cannot have the key {quoted(key)}"
            fail(message, None, f"the keys are {listing(_KEYS)}; `--heuristics` serves all seats")
    return make_agent(spec, seed, progress)


def agents_for(world: World) -> list[str]:
    """The default first. A puzzle's seat takes a strategy."""
    if world.traits.is_puzzle:
        return list(STRATEGIES)
    needs = {name: seat(name, None).needs for name in AGENTS}
    return [name for name, each in needs.items() if each is None or each.are_met_by(world)]


def check_seat(spec: str, world: World) -> None:
    if spec != HUMAN and world.traits.is_puzzle:
        known_strategy(spec)
    elif spec != HUMAN and (needs := seat(spec, None).needs):
        needs.require(world)
