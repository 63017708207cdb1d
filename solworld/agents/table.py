"""The agents' names, and the reading of `NAME:key=value,…`."""

import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from solworld.agents.base import Agent, Setup, Thought
from solworld.agents.simple import FunctionAgent, RandomAgent
from solworld.core.position import Position
from solworld.dsl.decoding import read_source
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.dsl.model.types import WHOLE_MAX
from solworld.interpreter.search.budget import Budget

if TYPE_CHECKING:
    from solworld.agents.scripts import Script

AgentLike: TypeAlias = str | Callable[[Position], str]

AGENTS = (
    "auto",
    "human",
    "random",
    "last-minute",
    "greedy",
    "minimax",
    "alphabeta",
    "selective",
    "expectimax",
    "mcts",
    "equilibrium",
    "uci",
)
DEFAULT_AGENT = "auto"

_COMMON_KEYS = ("depth", "time", "nodes", "max-time-ahead", "heuristics")


def agent(spec: str = DEFAULT_AGENT, *, seed: int | None = None) -> Callable[[Position], str]:
    """A built-in agent, as a function from position to move.

    >>> solworld.agent("alphabeta:depth=2")(solworld.load("tictactoe").play("a1 b1 a2 b2"))
    'place A3'
    """
    return make_agent(spec, seed)


def make_agent(
    spec: AgentLike, seed: int | None = None, progress: Callable[[Thought], None] | None = None
) -> Agent:
    if not isinstance(spec, str):
        return spec if isinstance(spec, Agent) else FunctionAgent(spec)
    name, _, rest = (part.strip() for part in spec.partition(":"))
    if script := script_of(spec):
        return FunctionAgent(script.function())
    if name not in AGENTS:
        hint = suggest(name, AGENTS, f"the agents are {listing(AGENTS)}")
        fail(f"there is no agent {quoted(name)}", None, hint)
    kind = _class_of(name)
    keys = _read_keys(spec, rest, None if kind.keys is None else (*_COMMON_KEYS, *kind.keys))
    budget = Budget(
        depth=_take_whole(keys, "depth", spec),
        max_time_ahead=_take_whole(keys, "max-time-ahead", spec),
        seconds=_take_seconds(keys, spec),
        nodes=_take_whole(keys, "nodes", spec),
    )
    heuristics = read_source(keys.pop("heuristics")) if "heuristics" in keys else None
    return kind(Setup(spec, name, budget, heuristics, keys, seed, progress))


def script_of(spec: AgentLike) -> "Script | None":
    """The file that an agent is written in, if it is given as one. Nothing in it is run."""
    if not isinstance(spec, str) or spec.partition(":")[0].strip() in AGENTS:
        return None
    from solworld.agents.scripts import script_named

    return script_named(spec)


def _class_of(name: str) -> type[Agent]:
    """Imports late, so that start-up pays only for the agents that play."""
    match name:
        case "random":
            return RandomAgent
        case "auto":
            from solworld.agents.auto import AutoAgent

            return AutoAgent
        case "human":
            from solworld.agents.human import Human

            return Human
        case "mcts":
            from solworld.agents.monte_carlo import MonteCarloAgent

            return MonteCarloAgent
        case "equilibrium":
            from solworld.agents.equilibrium import EquilibriumAgent

            return EquilibriumAgent
        case "uci":
            from solworld.agents.outside import UciAgent

            return UciAgent
    from solworld.agents import searching

    return {
        "last-minute": searching.LastMinuteAgent,
        "greedy": searching.GreedyAgent,
        "minimax": searching.SearchAgent,
        "alphabeta": searching.SearchAgent,
        "selective": searching.SelectiveAgent,
        "expectimax": searching.ExpectimaxAgent,
    }[name]


def _read_keys(spec: str, text: str, allowed: tuple[str, ...] | None) -> dict[str, str]:
    keys: dict[str, str] = {}
    # A comma with no `=` after it belongs to a value, such as a file's name.
    for pair in re.split(r",(?=[^,]*=)", text.strip(",")) if text else ():
        key, _, value = (part.strip() for part in pair.partition("="))
        where = f"{quoted(key)} in the agent {quoted(spec)}"
        if not value:
            fail(f"{where} has no value", None, "write keys as in `alphabeta:depth=4,time=2`")
        if allowed is not None and key not in allowed:
            hint = suggest(key, allowed, f"its keys are {listing(allowed)}")
            fail(f"there is no key {where}", None, hint)
        if key in keys:
            fail(f"{where} is given twice", None, "keep one")
        keys[key] = value
    return keys


def _take_whole(keys: dict[str, str], key: str, spec: str) -> int | None:
    if key not in keys:
        return None
    text = keys.pop(key)
    if not (re.fullmatch(r"[0-9]{1,19}", text) and int(text) <= WHOLE_MAX):
        message = f"`{key}` in the agent {quoted(spec)} is not a whole number from 0 up"
        fail(message, None, f"write it as in `{key}=4`")
    return int(text)


def _take_seconds(keys: dict[str, str], spec: str) -> float | None:
    if "time" not in keys:
        return None
    try:
        seconds = float(keys.pop("time"))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        message = f"`time` in the agent {quoted(spec)} is not a number of seconds"
        fail(message, None, "write it as in `time=0.5`")
    return seconds
