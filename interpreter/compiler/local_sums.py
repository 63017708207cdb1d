"""Finds sums in which each member's part reads only that member's own states."""

from collections.abc import Collection

from attrs import frozen

from solworld.dsl.model import expressions as e
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf
from solworld.dsl.model.walking import Node, children
from solworld.interpreter import usage


@frozen
class LocalSum:
    """Of `part` over every object of a kind."""

    member: e.Variable
    part: e.Expr
    own: frozenset[e.StateVariable]  # read of the member
    marks: frozenset[e.StateVariable]  # hold one object, and are only compared with the member


def as_local_sum(value: e.Expr, changing: set[e.StateVariable]) -> LocalSum | None:
    match value:
        case e.Call(callee=e.Define(subject=None, parameters=()) as define):
            return as_local_sum(define.body, changing)
        case e.Fold(kind=e.FoldKind.SUM, type=Scalar.WHOLE):
            source, member, summand = value.source, value.variable, value.body
        case e.Apply(op=e.Op.SIZE, operands=(e.Expr(type=SetOf(kind=kind)) as source,)):
            member = e.Variable("each", ObjectOf(kind))
            summand = e.Constant(Scalar.WHOLE, value.span, 1)
        case _:
            return None
    if not isinstance(source.type, SetOf):
        return None
    is_counted = _has(source, e.Name(member.type, value.span, member))
    part = e.If(
        Scalar.WHOLE, value.span, is_counted, summand, e.Constant(Scalar.WHOLE, value.span, 0)
    )
    reads = _Reads(changing)
    if not reads.are_local(part, {member}):
        return None
    return LocalSum(member, part, frozenset(reads.own), frozenset(reads.marks))


def _has(members: e.Expr, item: e.Expr) -> e.Expr:
    """`item in members`, without building the set."""
    truth, span = Scalar.TRUTH, members.span
    match members:
        case e.AllOf():
            return e.Constant(truth, span, True)
        case e.Call(callee=e.Define(subject=None, parameters=()) as define):
            return _has(define.body, item)
        case e.Fold(kind=e.FoldKind.WHERE):
            passes = e.Let(truth, span, members.variable, item, members.body)
            return e.And(truth, span, _has(members.source, item), passes)
        case e.Apply(op=e.Op.TO_SET, operands=(only,)):
            return e.Apply(truth, span, e.Op.EQUAL, (item, only))
        case e.Apply(op=e.Op.DIFFERENCE, operands=(whole, taken)):
            is_left = e.Apply(truth, span, e.Op.NOT, (_has(taken, item),))
            return e.And(truth, span, _has(whole, item), is_left)
    return e.Apply(truth, span, e.Op.IN, (item, members))


class _Reads:
    def __init__(self, changing: set[e.StateVariable]) -> None:
        self._changing = changing
        self.own: set[e.StateVariable] = set()
        self.marks: set[e.StateVariable] = set()
        self._entered: set[tuple[e.Define, frozenset[e.Variable]]] = set()

    def are_local(self, node: Node, names: Collection[e.Variable]) -> bool:
        """`names` all stand for the member."""

        def is_member(part: Node | None) -> bool:
            return isinstance(part, e.Name) and part.variable in names

        match node:
            case e.Mobility() | e.Can() | e.Repetitions():
                return False
            case e.ReadState() if node.state in self._changing:
                self.own.add(node.state)
                return is_member(node.subject) and not isinstance(node.type, SetOf)
            case e.Apply(
                op=e.Op.EQUAL | e.Op.NOT_EQUAL,
                operands=(item, e.ReadState(subject=None) as mark)
                | (e.ReadState(subject=None) as mark, item),
            ) if is_member(item):
                self.marks.add(mark.state)
                return True
            case e.Let() if is_member(node.value):
                return self.are_local(node.body, {*names, node.variable})
            case e.Call(callee=e.Define() as define):
                inner = [define.subject, *[parameter.variable for parameter in define.parameters]]
                given = zip(inner, [node.subject, *node.arguments], strict=True)
                if not self._enter(define, frozenset(n for n, v in given if n and is_member(v))):
                    return False
        return all(self.are_local(part, names) for part in children(node))

    def _enter(self, define: e.Define, names: frozenset[e.Variable]) -> bool:
        if (define, names) in self._entered or usage.is_fixed(define.body, self._changing):
            return True
        self._entered.add((define, names))
        return self.are_local(define.body, names)
