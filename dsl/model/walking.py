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


def walk(*roots: Node | None, into_defines: bool = False) -> Iterator[Node]:
    """Each node before its parts. A define is entered once, however often it is called."""
    pending = [root for root in reversed(roots) if root]
    entered = set()
    while pending:
        yield (node := pending.pop())
        callee = node.callee if into_defines and isinstance(node, x.Call) else None
        if isinstance(callee, x.Define) and callee not in entered:
            entered.add(callee)
            pending.append(callee.body)
        pending.extend(reversed(children(node)))


def variables_in(root: Node) -> set[x.Variable]:
    return {node.variable for node in walk(root) if isinstance(node, x.Name)}
