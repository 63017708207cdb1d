"""What parts of a checked world read and write."""

from collections.abc import Iterable, Iterator

from solworld.dsl.model import effects as f
from solworld.dsl.model import expressions as e
from solworld.dsl.model.world import Action, World

Node = e.Expr | f.Effect


def children(node: Node) -> tuple[Node | None, ...]:
    match node:
        case e.Apply():
            return node.operands
        case e.ReadState():
            return (node.subject,)
        case e.Call():
            return (node.subject, *node.arguments)
        case e.And() | e.Or():
            return (node.left, node.right)
        case e.If():
            return (node.condition, node.then, node.otherwise)
        case e.Let():
            return (node.value, node.body)
        case e.Fold():
            return (node.source, node.body)
        case e.Afterwards():
            return (node.condition,)
        case e.Mobility() | e.Can():
            return (node.player,)
        case f.Assign():
            return (node.subject, node.value)
        case f.When():
            return (node.condition, node.effect)
        case f.ForEach():
            return (node.source, node.effect)
        case f.Together():
            return node.parts
        case f.InOrder():
            return node.steps
        case f.Bind():
            return (node.value, node.effect)
    return ()


def walk(roots: Iterable[Node | None], into_defines: bool = False) -> Iterator[Node]:
    waiting, entered = list(roots), set()
    while waiting:
        if (node := waiting.pop()) is None:
            continue
        yield node
        waiting.extend(children(node))
        callee = node.callee if into_defines and isinstance(node, e.Call) else None
        if isinstance(callee, e.Define) and callee not in entered:
            entered.add(callee)
            waiting.append(callee.body)


def states_written(effects: Iterable[f.Effect]) -> set[e.StateVariable]:
    return {node.state for node in walk(effects) if isinstance(node, f.Assign)}


def variables_read(expr: e.Expr) -> set[e.Variable]:
    return {node.variable for node in walk([expr]) if isinstance(node, e.Name)}


def looks_ahead(expr: e.Expr) -> bool:
    return any(isinstance(node, e.Afterwards) for node in walk([expr]))


def is_fixed(expr: e.Expr, changing: set[e.StateVariable]) -> bool:
    """Whether an expression reads nothing that changes in play."""
    return not any(
        isinstance(node, e.Mobility | e.Can | e.Repetitions)
        or (isinstance(node, e.ReadState) and node.state in changing)
        for node in walk([expr], into_defines=True)
    )


def _parts_of(action: Action) -> Iterator[Node | None]:
    for parameter in action.parameters:
        yield from (parameter.source, parameter.guard)
    yield from (*action.conditions, action.cost, action.effect)


def rules_of(world: World) -> list[Node]:
    """Everything that the actions, rules and endings can evaluate."""
    roots = [part for action in world.actions for part in _parts_of(action)]
    return list(walk([*roots, *world.draws, *[goal.body for goal in world.goals]], True))
