"""The shapes of a grid: which cells it has, how they are numbered, and its directions."""

from bisect import bisect_right
from enum import Enum
from itertools import accumulate

from attrs import field, frozen

from solworld.dsl.model.types import DIRECTION, DIRECTION_STEPS, Kind

HEX_DIRECTION = Kind(
    "Direction", ("NorthEast", "East", "SouthEast", "SouthWest", "West", "NorthWest")
)
_HEX_STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))
DIRECTION_KINDS = (DIRECTION, HEX_DIRECTION)


class Shape(Enum):
    SQUARES = "squares"
    RHOMBUS = "rhombus"
    TRIANGLE = "triangle"
    HEXAGON = "hexagon"

    @property
    def is_hexagonal(self) -> bool:
        """Whether its cells are hexagons."""
        return self is not Shape.SQUARES

    @property
    def directions(self) -> Kind:
        """Clockwise, so that each one's opposite lies half way round."""
        return DIRECTION if self is Shape.SQUARES else HEX_DIRECTION

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        """The columns and rows that one step moves, for each direction."""
        return DIRECTION_STEPS if self is Shape.SQUARES else _HEX_STEPS

    def count(self, columns: int, rows: int) -> int:
        """The cells that it keeps of so many columns and rows."""
        if self is Shape.TRIANGLE:
            return rows * (rows + 1) // 2
        return columns * rows - (rows * rows // 4 if self is Shape.HEXAGON else 0)


@frozen(eq=False)
class Outline:
    """Cells are numbered along each row, from the bottom one. Columns and rows count from 0."""

    shape: Shape
    columns: int
    rows: int
    # Where rows differ in length, the first cell of each; else empty.
    row_starts: tuple[int, ...] = field(init=False, repr=False)
    # The shape's own, kept at hand for the millions of steps that a large board can take.
    steps: tuple[tuple[int, int], ...] = field(init=False, repr=False)

    @steps.default
    def _find_steps(self) -> tuple[tuple[int, int], ...]:
        return self.shape.steps

    @row_starts.default
    def _find_row_starts(self) -> tuple[int, ...]:
        if self.shape in (Shape.SQUARES, Shape.RHOMBUS):
            return ()
        return (0, *accumulate(len(self.columns_of(row)) for row in range(self.rows - 1)))

    @property
    def size(self) -> int:
        return self.shape.count(self.columns, self.rows)

    @property
    def diagonals(self) -> range:
        """The values that a cell's column + row can take."""
        if self.shape is Shape.HEXAGON:
            return range(self.rows // 2, self.rows // 2 + self.rows)
        return range(self.rows if self.shape is Shape.TRIANGLE else self.columns + self.rows - 1)

    def columns_of(self, row: int) -> range:
        diagonals = self.diagonals
        return range(max(0, diagonals.start - row), min(self.columns, diagonals.stop - row))

    def cells_of(self, row: int) -> range:
        first = self.row_starts[row] if self.row_starts else row * self.columns
        return range(first, first + len(self.columns_of(row)))

    def coordinates(self, cell: int) -> tuple[int, int]:
        """Its column and its row."""
        if not self.row_starts:
            return cell % self.columns, cell // self.columns
        row = bisect_right(self.row_starts, cell) - 1
        return cell - self.row_starts[row] + self.columns_of(row).start, row

    def cell_at(self, column: int, row: int) -> int | None:
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return None
        if not self.row_starts:
            return row * self.columns + column
        columns = self.columns_of(row)
        return self.row_starts[row] + column - columns.start if column in columns else None
