"""Which parts of a game's rules depend on its past."""

from attrs import evolve

from solworld.dsl.model.expressions import ReadState, Repetitions
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import World
from solworld.interpreter.usage import rules_of


def goals_read_repetitions(world: World) -> bool:
    """If they do not, a repetition can only turn a game into a draw."""
    deciders = [*(define.body for define in (*world.goals, *world.rankings)), *world.ends]
    nodes = walk(*deciders, into_defines=True)
    return any(isinstance(node, Repetitions) for node in nodes)


def clocks_matter_without_draws(world: World) -> bool:
    """Whether an action, rule or goal reads a clock."""
    nodes = rules_of(evolve(world, draws=()))
    return any(isinstance(node, ReadState) and node.state.is_clock for node in nodes)
