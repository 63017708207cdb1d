"""A rough guess at how long compiled code takes over an expression. Play has the last word."""

from solworld.dsl.model import expressions as x
from solworld.dsl.model.types import SetOf
from solworld.dsl.model.walking import Node, children
from solworld.lab.learning.phrases import Need, merged

# In nanoseconds.
SET_OPERATION = 0.7
COUNTING = 8.0  # a sum over members
WAVES = 8.0  # the steps that a flood takes
_UNROLLED = 8
_DEAREST_UNROLLED = 30.0  # most clauses drop out once the member is known
_OPERATIONS = {x.Op.SPREAD: 30.0, x.Op.SLIDE: 4.0, x.Op.LEAP: 6.0, x.Op.STEP: 1.0}
_PLAIN = 0.25


def needs_of(name: str, expr: x.Expr, listing: float) -> tuple[Need, ...]:
    """`listing` is the cost of counting the legal moves.

    A define without parameters is a need of its own, since its readers share the work.
    """
    shared: list[tuple[Need, ...]] = []
    known: dict[x.Define, float] = {}

    def cost(node: Node) -> float:
        parts = [cost(child) for child in children(node)]
        match node:
            case x.Call(callee=x.Define() as define):
                if define not in known and define.parameters:
                    known[define] = cost(define.body)
                elif define not in known:
                    known[define] = 0.0
                    shared.append(needs_of(define.name, define.body, listing))
                return sum(parts) + known[define]
            case x.Fold(source=x.Expr(type=SetOf(kind=kind))) if kind.size <= _UNROLLED:
                return parts[0] + min(kind.size * parts[1] / 2, max(parts[1], _DEAREST_UNROLLED))
            case x.Fold(kind=x.FoldKind.WHERE | x.FoldKind.UNION):
                return sum(parts)
            case x.Fold():
                return sum(parts) + COUNTING
            case x.Flood():
                return sum(parts) + WAVES * (parts[-1] + SET_OPERATION)
            case x.Mobility() | x.Can():
                return listing
            case x.Apply():
                return sum(parts) + _OPERATIONS.get(node.op, _PLAIN)
        return sum(parts)

    own = Need(name, "", round(cost(expr), 2))
    return merged([*shared, [own]])
