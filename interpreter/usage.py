"""What parts of a checked world read and write."""

from collections.abc import Iterable, Iterator

from solworld.dsl.model import effects as f
from solworld.dsl.model import expressions as e
from solworld.dsl.model.walking import Node, walk
from solworld.dsl.model.world import Action, Chance, World


def states_written(effects: Iterable[f.Effect]) -> set[e.StateVariable]:
    return {node.state for node in walk(*effects) if isinstance(node, f.Write)}


def changing_states(world: World) -> set[e.StateVariable]:
    written = states_written(step.effect for step in world.steps)
    automatic = {state for state in world.states if state.is_clock or state is world.pending}
    return written | {world.turn} | automatic


def states_read(expr: e.Expr) -> set[e.StateVariable]:
    return {node.state for node in walk(expr, into_defines=True) if isinstance(node, e.ReadState)}


def looks_ahead(expr: e.Expr) -> bool:
    return any(isinstance(node, e.Afterwards) for node in walk(expr))


def is_fixed(expr: e.Expr, changing: set[e.StateVariable]) -> bool:
    """Whether an expression reads nothing that changes in play."""
    return not any(
        isinstance(node, e.Mobility | e.Can | e.Repetitions)
        or (isinstance(node, e.ReadState) and node.state in changing)
        for node in walk(expr, into_defines=True)
    )


def _parts_of(action: Action) -> Iterator[Node | None]:
    for parameter in action.parameters:
        yield from (parameter.source, parameter.guard)
    yield from (*action.conditions, action.cost, action.effect, action.seen_by)
    if isinstance(action, Chance):
        yield action.weight


def rules_of(world: World) -> list[Node]:
    """Everything that the actions, chances, rules, secrets and endings can evaluate."""
    roots = [part for step in world.steps for part in _parts_of(step)]
    roots += [secret.seen_by for secret in world.secrets]
    return list(walk(*roots, *endings_of(world), into_defines=True))


def endings_of(world: World) -> list[e.Expr]:
    """All that tells whether play has ended, and with what result."""
    of_players = [*world.goals, *world.rankings, *filter(None, [world.payoff])]
    return [*world.draws, *world.ends, *[define.body for define in of_players]]
