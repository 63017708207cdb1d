"""The cells that make a goal hold, as an expression: a filled line, or a chain that reaches."""

from collections.abc import Iterator

from solworld.dsl.model import expressions as x
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import World


def winning_cells(world: World) -> Iterator[tuple[x.Variable, x.Expr]]:
    """For each goal of a game that has such cells: its player, and a set of the board's."""
    for goal in world.goals if world.board and not world.traits.is_puzzle else ():
        if goal.subject and (cells := _witnesses(world, goal.body)):
            yield goal.subject, cells


def written_out(call: x.Call, define: x.Define) -> x.Expr:
    """The define's body, under `let`s for its subject and arguments."""
    names = [define.subject, *(parameter.variable for parameter in define.parameters)]
    body = define.body
    for name, given in zip(names, [call.subject, *call.arguments], strict=True):
        body = x.Let(body.type, call.span, name, given, body) if name and given else body
    return body


def _witnesses(world: World, expr: x.Expr) -> x.Expr | None:
    """Empty unless the condition holds. None if it always is."""
    assert world.board is not None
    cells = SetOf(world.board.kind)
    found = _if_it_holds(world, cells, expr)
    return found and _only_if(expr, found)


def _only_if(condition: x.Expr, cells: x.Expr) -> x.Expr:
    empty = x.Constant(cells.type, cells.span, frozenset())
    return x.If(cells.type, cells.span, condition, cells, empty)


def _if_it_holds(world: World, cells: SetOf, expr: x.Expr) -> x.Expr | None:
    span = expr.span
    match expr:
        case x.And() | x.Or():
            parts = [*filter(None, (_witnesses(world, part) for part in (expr.left, expr.right)))]
            union = x.Apply(cells, span, x.Op.UNION, tuple(parts))
            return union if len(parts) > 1 else next(iter(parts), None)
        case x.Let():
            body = _if_it_holds(world, cells, expr.body)
            return body and x.Let(cells, span, expr.variable, expr.value, body)
        case x.Call(callee=x.Define() as define):
            return _if_it_holds(world, cells, written_out(expr, define))
        case x.Fold(kind=x.FoldKind.SOME, variable=member):
            if any(member.type == ObjectOf(lines.kind) for lines in world.lines):
                line = x.Name(member.type, span, member)
                body = _only_if(expr.body, x.Apply(cells, span, x.Op.SQUARES, (line,)))
            else:
                body = _witnesses(world, expr.body)
            return body and x.Fold(cells, span, x.FoldKind.UNION, member, expr.source, body)
        case x.Apply(op=x.Op.WITHIN | x.Op.MEETS, operands=(first, _)) if first.type == cells:
            return first if expr.op is x.Op.WITHIN or _spreads(first) else None
    return None


def _spreads(expr: x.Expr) -> bool:
    parts = walk(expr, into_defines=True)
    return any(isinstance(p, x.Flood) or getattr(p, "op", None) is x.Op.SPREAD for p in parts)
