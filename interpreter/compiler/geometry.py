"""Terms for the grid's built-ins. A square may be `nothing` throughout."""

import math
import operator
from collections.abc import Callable, Hashable
from functools import cache
from typing import TypeVar

from attrs import frozen

from solworld.dsl.model.types import DIRECTION_STEPS
from solworld.dsl.model.world import Grid, Lines
from solworld.dsl.source import Span
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import bitsets, faults, large_sets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import add, exists, multiply, or_first, subtract
from solworld.interpreter.compiler.bitsets import intersection, shifted, union
from solworld.interpreter.compiler.large_sets import LargeSet, OfItem
from solworld.interpreter.compiler.layout import words_for
from solworld.interpreter.compiler.logic import all_of, guard, select
from solworld.interpreter.compiler.tables import fold, lookup, tabulate
from solworld.interpreter.compiler.terms import (
    FALSE,
    FLOAT,
    INT,
    NOTHING,
    ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    bitset_sort,
    constant,
    variable,
    whole,
)


@frozen(eq=False)
class Stride:
    """One direction on a small grid."""

    offset: int
    movable: int  # the squares that have a neighbour that way
    longest: int

    def step(self, squares: Term) -> Term:
        return shifted(intersection(squares, constant(self.movable, squares.sort)), self.offset)

    def reversed(self) -> "Stride":
        reached = self.movable << self.offset if self.offset > 0 else self.movable >> -self.offset
        return Stride(-self.offset, reached, self.longest)

    def fill(self, squares: Term, blockers: Term) -> Term:
        """Slides all the squares at once, doubling the distance covered each round."""
        entered = self.step(constant(self.movable, squares.sort))
        passable, distance = bitsets.difference(entered, blockers), 1
        while distance < self.longest:
            squares = union(
                squares, intersection(passable, shifted(squares, distance * self.offset))
            )
            passable = intersection(passable, shifted(passable, distance * self.offset))
            distance *= 2
        return self.step(squares)


_Distance = TypeVar("_Distance", int, Term)


def _leaps(
    one_way: _Distance, other_way: _Distance, negate: Callable[[_Distance], _Distance]
) -> list[tuple[_Distance, _Distance]]:
    pairs = [
        (across, up)
        for first, second in ((one_way, other_way), (other_way, one_way))
        for across in (first, negate(first))
        for up in (second, negate(second))
    ]
    return list(dict.fromkeys(pairs))


def _stays_on(place: Term, distance: Term, length: int) -> Term:
    """Whether a place on a line is still on it that much further along."""
    moved = add(place, distance)
    return all_of(
        TRUE if distance.low >= 0 else calc.at_most(ZERO, moved),
        TRUE if distance.high <= 0 else calc.less(moved, whole(length)),
    )


class Geometry:
    def __init__(self, grid: Grid, is_small: bool) -> None:
        self.grid = grid
        self.size = grid.kind.size
        self.is_small = is_small
        self.sort = bitset_sort(self.size if is_small else 0)
        self.longest = max(grid.columns, grid.rows)
        self.stride = cache(self._stride)
        self._ray = cache(self._find_ray)
        self._tables: dict[Hashable, Term | None] = {}
        # Of squares reached by a shift, where they are not `nothing`. It spares dividing again.
        self._known_coordinates: dict[Term, tuple[Term, Term]] = {}

    def _moved(self, square: int, across: int, up: int) -> int:
        row, column = divmod(square, self.grid.columns)
        inside = 0 <= column + across < self.grid.columns and 0 <= row + up < self.grid.rows
        return square + up * self.grid.columns + across if inside and square >= 0 else -1

    def _stepped(self, square: int, direction: int) -> int:
        return self._moved(square, *DIRECTION_STEPS[direction]) if direction >= 0 else -1

    def _find_ray(self, square: int, direction: int) -> int:
        following = self._stepped(square, direction)
        return 1 << following | self._ray(following, direction) if following >= 0 else 0

    def _stride(self, direction: int) -> Stride:
        across, up = DIRECTION_STEPS[direction]
        movable = [square for square in range(self.size) if self._stepped(square, direction) >= 0]
        return Stride(up * self.grid.columns + across, bitsets.mask_of(movable), self.longest - 1)

    def _table(self, function: Callable[..., object], sort: Sort, *terms: Term) -> Term | None:
        return tabulate(function, sort, *terms) if self.is_small else None

    def _shared_table(
        self, function: Callable[..., object], sort: Sort, *terms: Term
    ) -> Term | None:
        """For a method, whose tables many expressions ask for."""
        key = (function, *terms)
        if key not in self._tables:
            self._tables[key] = self._table(function, sort, *terms)
        return self._tables[key]

    def _coordinates(self, square: Term) -> tuple[Term, Term]:
        """Column and row, from 0."""
        square, columns = or_first(square), whole(self.grid.columns)
        return (
            self._table(lambda at: at % columns.data, INT, square)
            or calc.remainder(square, columns),
            self._table(lambda at: at // columns.data, INT, square)
            or calc.quotient(square, columns),
        )

    def coordinate(self, square: Term, axis: int) -> Term:
        """The column (axis 0) or the row, from 1."""

        def of(at: int) -> int:
            return divmod(at, self.grid.columns)[1 - axis] + 1 if at >= 0 else 0

        table = self._table(of, INT, square)
        return table or select(exists(square), add(self._coordinates(square)[axis], ONE), ZERO)

    def _near(self, distance: Term) -> Term:
        """Any longer distance is off the board as well."""
        return calc.clamp(distance, -self.longest, self.longest)

    def shift(self, square: Term, across: Term, up: Term) -> Term:
        across, up = self._near(across), self._near(up)
        if table := self._shared_table(self._moved, INT, square, across, up):
            return table
        column, row = self._known_coordinates.get(square) or self._coordinates(square)
        inside = all_of(
            exists(square),
            _stays_on(column, across, self.grid.columns),
            _stays_on(row, up, self.grid.rows),
        )
        offset = add(multiply(up, whole(self.grid.columns)), across)
        result = calc.only_if(inside, add(or_first(square), offset), self.size)
        self._known_coordinates.setdefault(result, (add(column, across), add(row, up)))
        return result

    def step(self, square: Term, direction: Term) -> Term:
        if table := self._shared_table(self._stepped, INT, square, direction):
            return table
        known = or_first(direction)
        across, up = (
            lookup(
                [known], [step[axis] for step in DIRECTION_STEPS[known.low : known.high + 1]], INT
            )
            for axis in (0, 1)
        )
        return select(exists(direction), self.shift(square, across, up), NOTHING)

    def _leapt(self, square: int, one_way: int, other_way: int) -> int:
        leaps = _leaps(one_way, other_way, operator.neg)
        landings = [self._moved(square, *leap) for leap in leaps]
        return bitsets.mask_of(landing for landing in landings if landing >= 0)

    def leap_table(self, square: Term, one_way: Term, other_way: Term) -> Term | None:
        return self._shared_table(self._leapt, self.sort, square, one_way, other_way)

    def leap(self, square: Term, one_way: Term, other_way: Term) -> list[Term]:
        leaps = _leaps(self._near(one_way), self._near(other_way), calc.negate)
        return [self.shift(square, *leap) for leap in leaps]

    def distance(self, measure: str, square: Term, other: Term, span: Span) -> Term:
        """`measure` is manhattan, chebyshev or euclidean."""

        def between(first: Term, second: Term) -> Term:
            pairs = zip(self._coordinates(first), self._coordinates(second), strict=True)
            across, up = (calc.absolute(subtract(*pair)) for pair in pairs)
            if measure == "euclidean":
                squared = add(multiply(across, across), multiply(up, up))
                return calc.square_root(calc.to_decimal(squared), span)
            return add(across, up) if measure == "manhattan" else calc.maximum(across, up)

        def known(first: int, second: int) -> float:
            (row, column), (to_row, to_column) = (
                divmod(at, self.grid.columns) for at in (first, second)
            )
            across, up = abs(column - to_column), abs(row - to_row)
            if measure == "euclidean":
                return math.sqrt(across * across + up * up)
            return across + up if measure == "manhattan" else max(across, up)

        sort = FLOAT if measure == "euclidean" else INT
        value = self._table(known, sort, or_first(square), or_first(other)) or between(
            square, other
        )
        return guard(all_of(exists(square), exists(other)), value, faults.distance_to_nothing(span))

    # Small grids. `wanted` tells whether a direction is among those asked for.

    def _by_square(self, function: Callable[[int], int], item: Term) -> Term:
        table = tabulate(function, self.sort, item)
        return table or lookup([item], [*map(function, range(item.low, item.high + 1))], self.sort)

    def _rays(self, square: Term, direction: int) -> Term:
        table = self._shared_table(self._ray, self.sort, square, whole(direction))
        return table or self._by_square(lambda at: self._ray(at, direction), square)

    def slide(self, square: Term, wanted: OfItem, blockers: Term) -> Term:
        rays = []
        for direction in range(len(DIRECTION_STEPS)):
            if (is_wanted := wanted(whole(direction))) is not FALSE:
                ray = self._rays(square, direction)
                stride = self.stride(direction)
                op = ops.RAY_UP if stride.offset > 0 else ops.RAY_DOWN
                ray = fold(op, self.sort, ray, blockers, square, within=(0, ray.high), data=stride)
                rays.append(bitsets.only_where(is_wanted, ray))
        return bitsets.union_of(rays, self.sort)

    def spread(self, square: Term, wanted: OfItem, through: Term) -> Term:
        reached = variable(self.sort, (0, through.high))
        steps = [
            bitsets.only_where(wanted(whole(direction)), self.stride(direction).step(reached))
            for direction in range(len(DIRECTION_STEPS))
        ]
        grown = union(reached, intersection(bitsets.union_of(steps, self.sort), through))
        return do.fixpoint(
            reached, intersection(bitsets.singleton(square, self.sort), through), grown
        )

    def squares_of(self, line: Term, lines: Lines) -> Term:
        return self._by_square(
            lambda at: bitsets.mask_of(lines.squares[at]) if at >= 0 else 0, line
        )

    # Large grids.

    def _each_direction(self, wanted: OfItem, statement: OfItem) -> Term:
        directions = [whole(direction) for direction in range(len(DIRECTION_STEPS))]
        chosen = [direction for direction in directions if wanted(direction) is not FALSE]
        return do.block(*[do.when(wanted(direction), statement(direction)) for direction in chosen])

    def large_slide(self, square: Term, wanted: OfItem, blockers: LargeSet) -> LargeSet:
        def along(direction: Term, statement: OfItem) -> Term:
            def following(at: Term) -> Term:
                return select(blockers.has(at), NOTHING, self.step(at, direction))

            stream = do.walk(self.step(square, direction), following, self.size, self.longest)
            return large_sets.visiting(large_sets.Run(stream), statement)

        def visit(statement: OfItem) -> Term:
            return self._each_direction(wanted, lambda direction: along(direction, statement))

        return large_sets.visited(self.grid.kind, 4 * self.longest, visit)

    def large_spread(self, square: Term, wanted: OfItem, through: LargeSet) -> LargeSet:
        def flood(reached: Term, queue: Term) -> Term:
            def reach(at: Term) -> Term:
                add_it = do.line("_reach({0}, {1}, {2})", reached, queue, or_first(at))
                return do.when(through.contains(at), add_it)

            def neighbours(at: Term) -> Term:
                return self._each_direction(wanted, lambda way: reach(self.step(at, way)))

            waiting = large_sets.Run(do.listed(queue, (0, self.size - 1), self.size))
            return do.block(
                do.line(f"clear_words({{0}}, {words_for(self.size)})", reached),
                do.line("{0}[0] = 0", queue),
                reach(square),
                large_sets.visiting(waiting, neighbours),
            )

        def fill(reached: Term) -> Term:
            return do.with_memory(self.size + 1, lambda queue: flood(reached, queue))

        return large_sets.stored(self.grid.kind, do.filled(words_for(self.size), fill))

    def large_squares_of(self, line: Term, lines: Lines) -> LargeSet:
        known = or_first(line)
        runs = [lines.squares[at] for at in range(known.low, min(known.high + 1, lines.kind.size))]
        if not runs:
            return large_sets.union(self.grid.kind, [])
        first = lookup([known], [run[0] for run in runs], INT)
        stride = lookup([known], [run[1] - run[0] for run in runs], INT)
        squares = [add(first, multiply(stride, whole(place))) for place in range(len(runs[0]))]
        return large_sets.union(
            self.grid.kind,
            [
                large_sets.single(self.grid.kind, calc.only_if(exists(line), at, self.size))
                for at in squares
            ],
        )
