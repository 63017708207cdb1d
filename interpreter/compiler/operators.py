"""The language's operators and built-ins, on operands that are already lowered."""

from collections.abc import Callable
from functools import partial
from typing import Any

from solworld.dsl.model.expressions import Apply, Op
from solworld.dsl.model.types import Kind, ObjectOf, SetOf, Type
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import sets
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import add, exists, or_first
from solworld.interpreter.compiler.geometry import Geometry
from solworld.interpreter.compiler.large_sets import Run
from solworld.interpreter.compiler.logic import all_of, negation, select
from solworld.interpreter.compiler.powers import power
from solworld.interpreter.compiler.sets import Lowered, Sets
from solworld.interpreter.compiler.tables import tabulate
from solworld.interpreter.compiler.terms import INT, NOTHING, ONE, Term, whole

_PLAIN: dict[Op, Callable[..., Lowered]] = {
    Op.TO_WHOLE: calc.to_whole,
    Op.TO_DECIMAL: calc.to_decimal,
    Op.NOT: negation,
    Op.LESS: calc.less,
    Op.LESS_OR_EQUAL: calc.at_most,
    Op.GREATER: lambda left, right: calc.less(right, left),
    Op.GREATER_OR_EQUAL: lambda left, right: calc.at_most(right, left),
    Op.INTERSECTION: sets.intersection,
    Op.DIFFERENCE: sets.difference,
    Op.IN: lambda item, members: sets.contains(members, item),
    Op.RANGE: lambda first, last: (Run(do.numbers_from(first, last)),),
    Op.LIST: lambda *items: tuple(map(Run, items)),
    Op.NUMBER: lambda item: add(item, ONE),
}
# These take the expression's span last.
_CHECKED: dict[Op, Callable[..., Term]] = {
    Op.ADD: calc.add,
    Op.SUBTRACT: calc.subtract,
    Op.MULTIPLY: calc.multiply,
    Op.NEGATE: calc.negate,
    Op.ABS: calc.absolute,
    Op.DIVIDE: calc.divide,
    Op.SQRT: calc.square_root,
    Op.DIV: calc.quotient,
    Op.MOD: calc.remainder,
    Op.POWER: power,
}
_OF_SETS: dict[Op, Callable[..., Term]] = {
    Op.WITHIN: Sets.within,
    Op.MEETS: Sets.meets,
    Op.SIZE: Sets.size,
    Op.FIRST: Sets.first,
    Op.LAST: Sets.last,
    Op.AT: Sets.at,
}


def kind_of(type_: Type) -> Kind:
    assert isinstance(type_, ObjectOf | SetOf)
    return type_.kind


def rotated(item: Term, places: int, size: int) -> Term:
    """The object that many places on, round its kind."""
    table = tabulate(lambda at: (at + places) % size if at >= 0 else -1, INT, item)
    moved = calc.remainder(add(or_first(item), whole(places)), whole(size))
    return table or select(exists(item), moved, NOTHING)


def _neighbour(item: Term, places: int, size: int) -> Term:
    moved = add(item, whole(places))
    return calc.only_if(all_of(exists(item), calc.between(moved, 0, size - 1)), moved, size)


class Operators:
    def __init__(self, sets_: Sets) -> None:
        self.sets = sets_
        grid = sets_.world.grid
        self.geometry = grid and Geometry(grid, sets_.sort_of(grid.kind) is not None)

    def apply(self, expr: Apply, operands: list[Any]) -> Lowered:
        op, span, first_type = expr.op, expr.span, expr.operands[0].type if operands else expr.type
        if op in _PLAIN:
            return _PLAIN[op](*operands)
        if op in _CHECKED:
            return _CHECKED[op](*operands, span)
        if op in _OF_SETS:
            return _OF_SETS[op](self.sets, *operands, span)
        match op:
            case Op.EQUAL | Op.NOT_EQUAL:
                left, right = operands
                is_set = isinstance(first_type, SetOf)
                same = self.sets.same(left, right, span) if is_set else calc.equal(left, right)
                return same if op is Op.EQUAL else negation(same)
            case Op.TO_SET:
                return self.sets.single(kind_of(expr.type), operands[0])
            case Op.UNION:
                return self.sets.union(kind_of(expr.type), operands)
            case Op.NEXT | Op.PREVIOUS:
                return _neighbour(operands[0], 1 if op is Op.NEXT else -1, kind_of(first_type).size)
            case Op.OPPOSITE:
                size = kind_of(expr.type).size
                return rotated(operands[0], size // 2, size)
            case Op.OPPONENT:
                return rotated(operands[0], 1, self.sets.world.players.size)
        return self._of_the_grid(expr, *operands)

    def spread(self, start: Any, directions: Any, through: Any) -> Lowered:
        """From all the members of a set at once."""
        assert self.geometry
        spread = self.geometry.spread if self.geometry.is_small else self.geometry.large_spread
        return spread(start, partial(sets.contains, directions), through)

    def _of_the_grid(self, expr: Apply, subject: Term, *arguments: Any) -> Lowered:
        geometry = self.geometry
        assert geometry
        kind, is_small = geometry.grid.kind, geometry.is_small
        match expr.op:
            case Op.COLUMN | Op.ROW:
                return geometry.coordinate(subject, axis=int(expr.op is Op.ROW))
            case Op.STEP:
                return geometry.step(subject, *arguments)
            case Op.SHIFT:
                return geometry.shift(subject, *arguments)
            case Op.LEAP:
                if table := geometry.leap_table(subject, *arguments):
                    return table
                landings = geometry.leap(subject, *arguments)
                return self.sets.union(
                    kind, [self.sets.single(kind, square) for square in landings]
                )
            case Op.SQUARES:
                lines_kind = kind_of(expr.operands[0].type)
                lines = next(lines for lines in self.sets.world.lines if lines.kind is lines_kind)
                return (geometry.squares_of if is_small else geometry.large_squares_of)(
                    subject, lines
                )
            case Op.SLIDE:
                directions, blockers = arguments
                slide = geometry.slide if is_small else geometry.large_slide
                return slide(subject, partial(sets.contains, directions), blockers)
            case Op.SPREAD:
                return self.spread(self.sets.single(kind, subject), *arguments)
        return geometry.distance(expr.op, subject, arguments[0], expr.span)
