"""Goes through the parts of an expression or effect."""

from collections.abc import Iterator

from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x

Node = x.Expr | e.Effect


def children(node: Node) -> tuple[Node, ...]:
    """The parts of a node, without the bodies of the defines that it calls."""
    match node:
        case x.Apply():
            return node.operands
        case x.ReadState():
            return (node.subject,) if node.subject else ()
        case x.Call():
            return (node.subject, *node.arguments) if node.subject else node.arguments
        case x.And() | x.Or():
            return node.left, node.right
        case x.If():
            return node.condition, node.then, node.otherwise
        case x.Let():
            return node.value, node.body
        case x.Fold():
            return node.source, node.body
        case x.Flood():
            return (node.source, *filter(None, [node.goal]), node.neighbours)
        case x.Afterwards():
            return (node.condition,)
        case x.Mobility() | x.Can():
            return (node.player,)
        case e.Write():
            return (node.subject, node.value) if node.subject else (node.value,)
        case e.When() | e.While():
            return node.condition, node.effect
        case e.ForEach() | e.Repeat():
            return node.source, node.effect
        case e.Together():
            return node.parts
        case e.InOrder():
            return node.steps
        case e.Bind():
            return node.value, node.effect
    return ()


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending.extend(reversed(children(node)))


def variables_in(root: Node) -> set[x.Variable]:
    return {node.variable for node in walk(root) if isinstance(node, x.Name)}
