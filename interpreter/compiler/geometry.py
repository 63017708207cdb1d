"""Terms for the grid's built-ins. A square may be `nothing` throughout."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property, lru_cache, partial, reduce

from solworld.dsl.model.board import Grid, Lines
from solworld.dsl.model.expressions import Op
from solworld.dsl.model.operations import OF_A_CELL
from solworld.dsl.source import Span
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import bitsets, faults, floods, large_sets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import add, exists, multiply, or_first, subtract
from solworld.interpreter.compiler.bitsets import intersection, union
from solworld.interpreter.compiler.large_sets import LargeSet, OfItem
from solworld.interpreter.compiler.logic import all_of, guard, select
from solworld.interpreter.compiler.strides import Stride, moved, shifts_of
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
    variable,
    whole,
)


def _stays_on(place: Term, distance: Term, places: range) -> Term:
    """Whether a place on a line is still on it that much further along."""
    there = add(place, distance)
    return all_of(
        TRUE if distance.low >= 0 else calc.at_most(whole(places.start), there),
        TRUE if distance.high <= 0 else calc.less(there, whole(places.stop)),
    )


def _entry(function: Callable[[int], int], item: Term, sort: Sort = INT) -> Term:
    """A table of any size."""
    table = tabulate(function, sort, item)
    return table or lookup([item], [*map(function, range(item.low, item.high + 1))], sort)


@lru_cache(maxsize=2)
class _Ways:
    """Where each square of a grid leads. Many tables, in every part of a world, ask the same."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.moved, self.stepped = cache(self._moved), cache(self._stepped)
        self.ray, self.stride, self.leapt = (
            cache(self._ray),
            cache(self._stride),
            cache(self._leapt),
        )

    def _moved(self, square: int, across: int, up: int) -> int:
        there = self._grid.shift(square, across, up) if square >= 0 else None
        return -1 if there is None else there

    def _stepped(self, square: int, direction: int) -> int:
        return self.moved(square, *self._grid.shape.steps[direction]) if direction >= 0 else -1

    def _ray(self, square: int, direction: int) -> int:
        following = self.stepped(square, direction)
        return 1 << following | self.ray(following, direction) if following >= 0 else 0

    def _stride(self, direction: int) -> Stride:
        return Stride([self.stepped(square, direction) for square in range(self._grid.kind.size)])

    def _leapt(self, square: int, one_way: int, other_way: int) -> int:
        return bitsets.mask_of(self._grid.leap(square, one_way, other_way) if square >= 0 else ())


class Geometry:
    def __init__(self, grid: Grid, is_small: bool) -> None:
        self.grid = grid
        self.outline = grid.outline
        self.steps = grid.shape.steps
        self.size = grid.kind.size
        self.is_small = is_small
        self.sort = bitset_sort(self.size if is_small else 0)
        self.longest = max(grid.columns, grid.rows)
        self._ways = _Ways(grid)
        self.stride = self._ways.stride
        self._tables: dict[Hashable, Term | None] = {}
        # Of squares reached by a shift, where they are not `nothing`. It spares dividing again.
        self._known_coordinates: dict[Term, tuple[Term, Term]] = {}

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
        column, row = (
            self._table(lambda at, axis=axis: self.outline.coordinates(at)[axis], INT, square)
            for axis in (0, 1)
        )
        if not self.outline.row_starts:
            return column or calc.remainder(square, columns), row or calc.quotient(square, columns)
        row = row or lookup([square], self._rows[square.low : square.high + 1], INT)
        return column or calc.clamp(subtract(square, self._origin(row)), 0, columns.data - 1), row

    @cached_property
    def _rows(self) -> list[int]:
        """That of each cell."""
        return [row for row in range(self.grid.rows) for _ in self.outline.columns_of(row)]

    def _origin(self, row: Term) -> Term:
        """Where rows differ in length: the number that column 0 of this one has, or would have."""
        outline, row = self.outline, calc.clamp(row, 0, self.grid.rows - 1)
        return _entry(lambda at: outline.row_starts[at] - outline.columns_of(at).start, row)

    def coordinate(self, square: Term, axis: int) -> Term:
        """The column (axis 0) or the row, from 1."""
        table = self._table(self._coordinate_of, INT, square, whole(axis))
        return table or select(exists(square), add(self._coordinates(square)[axis], ONE), ZERO)

    def _coordinate_of(self, square: int, axis: int) -> int:
        return self.outline.coordinates(square)[axis] + 1 if square >= 0 else 0

    def _near(self, distance: Term) -> Term:
        """Any longer distance is off the board as well."""
        return calc.clamp(distance, -self.longest, self.longest)

    def shift(self, square: Term, across: Term, up: Term) -> Term:
        across, up = self._near(across), self._near(up)
        if table := self._shared_table(self._ways.moved, INT, square, across, up):
            return table
        column, row = self._known_coordinates.get(square) or self._coordinates(square)
        inside = all_of(
            exists(square),
            _stays_on(column, across, range(self.grid.columns)),
            _stays_on(row, up, range(self.grid.rows)),
        )
        if self.outline.row_starts:
            on_diagonal = _stays_on(add(column, row), add(across, up), self.outline.diagonals)
            inside = all_of(inside, on_diagonal)
            there = add(self._origin(add(row, up)), add(column, across))
        else:
            there = add(or_first(square), add(multiply(up, whole(self.grid.columns)), across))
        result = calc.only_if(inside, there, self.size)
        self._known_coordinates.setdefault(result, (add(column, across), add(row, up)))
        return result

    def step(self, square: Term, direction: Term) -> Term:
        if table := self._shared_table(self._ways.stepped, INT, square, direction):
            return table
        known = or_first(direction)
        across, up = (
            lookup([known], [step[axis] for step in self.steps[known.low : known.high + 1]], INT)
            for axis in (0, 1)
        )
        return select(exists(direction), self.shift(square, across, up), NOTHING)

    def leap_table(self, square: Term, one_way: Term, other_way: Term) -> Term | None:
        return self._shared_table(self._ways.leapt, self.sort, square, one_way, other_way)

    def leap(self, square: Term, one_way: Term, other_way: Term) -> list[Term]:
        one_way, other_way = self._near(one_way), self._near(other_way)
        leaps = [
            (across, up)
            for first, second in ((one_way, other_way), (other_way, one_way))
            for across in (first, calc.negate(first))
            for up in (second, calc.negate(second))
        ]
        return [self.shift(square, *leap) for leap in dict.fromkeys(leaps)]

    def distance(self, measure: Op, square: Term, other: Term, span: Span) -> Term:
        def between(first: Term, second: Term) -> Term:
            pairs = zip(self._coordinates(first), self._coordinates(second), strict=True)
            gaps = [subtract(*pair) for pair in pairs]
            is_hexagonal = self.grid.shape.is_hexagonal
            lengths = [*map(calc.absolute, [*gaps, reduce(add, gaps)] if is_hexagonal else gaps)]
            if measure is Op.EUCLIDEAN:
                squared = reduce(add, [multiply(length, length) for length in lengths])
                squared = calc.quotient(squared, whole(2)) if is_hexagonal else squared
                return calc.square_root(calc.to_decimal(squared), span)
            is_a_sum = measure is Op.MANHATTAN and not is_hexagonal
            return reduce(add if is_a_sum else calc.maximum, lengths)

        known = partial(OF_A_CELL[measure], self.grid)
        sort = FLOAT if measure is Op.EUCLIDEAN else INT
        value = self._table(known, sort, or_first(square), or_first(other)) or between(
            square, other
        )
        return guard(all_of(exists(square), exists(other)), value, faults.distance_to_nothing(span))

    # Small grids. `wanted` tells whether a direction is among those asked for.

    def _rays(self, square: Term, direction: int) -> Term:
        table = self._shared_table(self._ways.ray, self.sort, square, whole(direction))
        return table or _entry(lambda at: self._ways.ray(at, direction), square, self.sort)

    def slide(self, square: Term, wanted: OfItem, blockers: Term) -> Term:
        rays = []
        for direction in range(len(self.steps)):
            if (is_wanted := wanted(whole(direction))) is not FALSE:
                ray = self._rays(square, direction)
                stride = self.stride(direction)
                op = ops.RAY_UP if stride.rises else ops.RAY_DOWN
                ray = fold(op, self.sort, ray, blockers, square, within=(0, ray.high), data=stride)
                rays.append(bitsets.only_where(is_wanted, ray))
        return bitsets.union_of(rays, self.sort)

    def _around(self, cells: Term, directions: Sequence[int]) -> Term:
        """Their neighbours those ways, and perhaps noise above the board. Ways share shifts."""
        if self.outline.row_starts:
            moves = (move for way in directions for move in enumerate(self.stride(way).targets))
            return moved(cells, shifts_of(moves))
        rows: dict[int, Term] = {}
        for across, up in (self.steps[way] for way in directions):
            along = self.stride(self.steps.index((across, 0))).step(cells) if across else cells
            rows[up] = union(rows.get(up, along), along)
        parts = [bitsets.shifted(along, up * self.grid.columns) for up, along in rows.items()]
        return bitsets.union_of(parts, self.sort)

    def spread(self, start: Term, wanted: OfItem, through: Term) -> Term:
        """`start` is a set."""
        wave = variable(self.sort, (0, through.high))
        asked = {way: wanted(whole(way)) for way in range(len(self.steps))}
        steps = [self._around(wave, [way for way in asked if asked[way] is TRUE])]
        steps += [
            bitsets.only_where(is_wanted, self.stride(way).step(wave))
            for way, is_wanted in asked.items()
            if is_wanted is not TRUE
        ]
        onward = intersection(bitsets.union_of(steps, self.sort), through)
        return floods.reached(intersection(start, through), wave, onward)

    def squares_of(self, line: Term, lines: Lines) -> Term:
        return _entry(
            lambda at: bitsets.mask_of(lines.squares[at]) if at >= 0 else 0, line, self.sort
        )

    # Large grids.

    def _each_direction(self, wanted: OfItem, statement: OfItem) -> Term:
        directions = [whole(direction) for direction in range(len(self.steps))]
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

    def large_spread(self, start: LargeSet, wanted: OfItem, through: LargeSet) -> LargeSet:
        def onward(at: Term, reach: OfItem) -> Term:
            def step(way: Term) -> Term:
                there = self.step(at, way)
                return do.when(through.contains(there), reach(or_first(there)))

            return self._each_direction(wanted, step)

        return floods.large_reached(large_sets.where(start, through.has), onward)

    def large_squares_of(self, line: Term, lines: Lines) -> LargeSet:
        known = or_first(line)
        runs = [lines.squares[at] for at in range(known.low, min(known.high + 1, lines.kind.size))]
        if not runs:
            return large_sets.union(self.grid.kind, [])
        if self.outline.row_starts:
            squares = [lookup([known], place, INT) for place in zip(*runs, strict=True)]
        else:
            first = lookup([known], [run[0] for run in runs], INT)
            stride = lookup([known], [run[1] - run[0] for run in runs], INT)
            squares = [add(first, multiply(stride, whole(at))) for at in range(len(runs[0]))]
        return large_sets.union(
            self.grid.kind,
            [
                large_sets.single(self.grid.kind, calc.only_if(exists(line), at, self.size))
                for at in squares
            ],
        )
