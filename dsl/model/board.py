"""A world's boards: their cells, each cell's neighbours, their lines, and where to draw them.

The checker, the reference interpreter, the compiler and every drawing take geometry from here. A
grid works out each answer when asked, since it can have millions of cells.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence

from attrs import field, frozen

from solworld.dsl.model.board_shapes import Outline, Shape
from solworld.dsl.model.types import Kind

Point = tuple[float, float]
Cells = frozenset[int]

HEX_ROW_HEIGHT = math.sqrt(3) / 2


@frozen(eq=False)
class Board(ABC):
    """A kind whose objects, its *cells*, each have a place in a drawing."""

    kind: Kind
    # The pairs of cells that a line is drawn between, each once, the lower first.
    links: tuple[tuple[int, int], ...] = field(default=(), kw_only=True, repr=False)

    @abstractmethod
    def position(self, cell: int) -> Point:
        """Its centre in cell widths, y upward. All the boards of a world lie in one plane."""


@frozen(eq=False)
class LaidOut(Board):
    positions: tuple[Point, ...] = field(repr=False)

    def position(self, cell: int) -> Point:
        return self.positions[cell]


@frozen(eq=False)
class Grid(Board):
    """Squares or hexagons in rows. A1 is drawn at (1, 1), or would be if the shape had it."""

    outline: Outline

    @property
    def shape(self) -> Shape:
        return self.outline.shape

    @property
    def columns(self) -> int:
        return self.outline.columns

    @property
    def rows(self) -> int:
        return self.outline.rows

    def position(self, cell: int) -> Point:
        return self.position_at(*self.outline.coordinates(cell))

    def position_at(self, column: int, row: int) -> Point:
        """Also of a place off the board, such as a label's."""
        if self.shape.is_hexagonal:
            return 1 + column + row / 2, 1 + row * HEX_ROW_HEIGHT
        return 1 + column, 1 + row

    def rows_from_top(self) -> list[range]:
        """Each row's cells, as a picture lists them."""
        return [self.outline.cells_of(row) for row in reversed(range(self.rows))]

    def column(self, cell: int) -> int:
        """From 1, as the language counts; so is `row`."""
        return self.outline.coordinates(cell)[0] + 1

    def row(self, cell: int) -> int:
        return self.outline.coordinates(cell)[1] + 1

    def shift(self, cell: int, across: int, up: int) -> int | None:
        outline = self.outline
        column, row = outline.coordinates(cell)
        return outline.cell_at(column + across, row + up)

    def step(self, cell: int, direction: int | None) -> int | None:
        return None if direction is None else self.shift(cell, *self.outline.steps[direction])

    def ray(self, cell: int, direction: int) -> Iterator[int]:
        """The cells beyond it that way, nearest first."""
        here = self.step(cell, direction)
        while here is not None:
            yield here
            here = self.step(here, direction)

    def neighbours(self, cell: int, directions: Collection[int]) -> list[int]:
        outline, found = self.outline, []
        column, row = outline.coordinates(cell)
        for direction in directions:
            across, up = outline.steps[direction]
            if (there := outline.cell_at(column + across, row + up)) is not None:
                found.append(there)
        return found

    def slide(self, cell: int, directions: Cells, blockers: Cells) -> Cells:
        reached = set()
        for direction in directions:
            for there in self.ray(cell, direction):
                reached.add(there)
                if there in blockers:
                    break
        return frozenset(reached)

    def leap(self, cell: int, one_way: int, other_way: int) -> Cells:
        landings = (
            self.shift(cell, across, up)
            for first in (one_way, -one_way)
            for second in (other_way, -other_way)
            for across, up in ((first, second), (second, first))
        )
        return frozenset(landing for landing in landings if landing is not None)

    def _gaps(self, cell: int, other: int) -> tuple[int, int]:
        column, row = self.outline.coordinates(cell)
        to_column, to_row = self.outline.coordinates(other)
        return to_column - column, to_row - row

    def manhattan(self, cell: int, other: int) -> int:
        across, up = self._gaps(cell, other)
        if self.shape.is_hexagonal:
            return max(abs(across), abs(up), abs(across + up))
        return abs(across) + abs(up)

    def euclidean(self, cell: int, other: int) -> float:
        across, up = self._gaps(cell, other)
        return math.sqrt(across * across + up * up + across * up * self.shape.is_hexagonal)

    def chebyshev(self, cell: int, other: int) -> int:
        return max(map(abs, self._gaps(cell, other)))

    def _line_steps(self) -> Sequence[tuple[int, int]]:
        """Half the directions, so that each line is listed from one end only."""
        return self.shape.steps[: len(self.shape.steps) // 2]

    def count_lines(self, length: int) -> int:
        outline, count = self.outline, 0
        for across, up in self._line_steps():
            across, up = across * (length - 1), up * (length - 1)
            if not outline.row_starts:
                count += max(0, self.columns - abs(across)) * max(0, self.rows - abs(up))
                continue
            for row in range(max(0, -up), min(self.rows, self.rows - up)):
                starts, ends = outline.columns_of(row), outline.columns_of(row + up)
                low = max(starts.start, ends.start - across)
                count += len(range(low, min(starts.stop, ends.stop - across)))
        return count

    def list_lines(self, length: int) -> tuple[tuple[int, ...], ...]:
        if not self.count_lines(length):
            return ()
        lines = []
        for first in range(self.kind.size):
            for across, up in self._line_steps():
                if self.shift(first, across * (length - 1), up * (length - 1)) is not None:
                    cells = (self.shift(first, across * at, up * at) for at in range(length))
                    lines.append(tuple(cell for cell in cells if cell is not None))
        return tuple(lines)


@frozen(eq=False)
class Lines:
    """For each object of `kind`, its squares, from its first square along its direction."""

    kind: Kind
    squares: Sequence[tuple[int, ...]] = field(repr=False)
