"""Which parts of a game's rules and scores depend on its past."""

from collections.abc import Iterable

from attrs import evolve

from solworld.dsl.model.expressions import Can, Mobility, ReadState, Repetitions
from solworld.dsl.model.walking import Node, walk
from solworld.dsl.model.world import World
from solworld.interpreter.usage import rules_of


def goals_read_repetitions(world: World) -> bool:
    """If they do not, a repetition can only turn a game into a draw."""
    deciders = [*(define.body for define in (*world.goals, *world.rankings)), *world.ends]
    nodes = walk(*deciders, into_defines=True)
    return any(isinstance(node, Repetitions) for node in nodes)


def clocks_matter_without_draws(world: World) -> bool:
    """Whether an action, rule or goal reads a clock."""
    return _read_a_clock(rules_of(evolve(world, draws=())))


def scores_read_clocks(world: World) -> bool:
    """Whether a goal heuristic or a payoff does."""
    payoff = world.payoff.body if world.payoff else None
    nodes = [*walk(payoff, *(m.value for m in world.measures), into_defines=True)]
    asks_the_rules = any(isinstance(node, Mobility | Can) for node in nodes)
    return _read_a_clock(nodes) or (asks_the_rules and clocks_matter_without_draws(world))


def _read_a_clock(nodes: Iterable[Node]) -> bool:
    return any(isinstance(node, ReadState) and node.state.is_clock for node in nodes)
