"""Checks the `grid` and `lines` sentences, and names a grid's directions."""

from collections.abc import Callable, Sequence

from solworld.dsl import limits
from solworld.dsl.hints import fail, listing, suggest
from solworld.dsl.model.board import Grid, Lines
from solworld.dsl.model.board_shapes import Outline, Shape
from solworld.dsl.model.expressions import AllOf, Constant, Expr
from solworld.dsl.model.names import NumberedNames, SquareNames
from solworld.dsl.model.types import DIRECTION, Kind, ObjectOf, SetOf
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes

_HALVES = {"Straight": frozenset({0, 2, 4, 6}), "Diagonal": frozenset({1, 3, 5, 7})}
BUILT_IN_NAMES = (DIRECTION.name, *_HALVES, *DIRECTION.objects)

_WRITTEN_SHAPES = {shape.value: shape for shape in Shape if shape.is_hexagonal}
_EXAMPLES = {
    Shape.SQUARES: "grid Square 8 by 8.",
    Shape.RHOMBUS: "grid rhombus Cell 11 by 11.",
    Shape.TRIANGLE: "grid triangle Cell 9.",
    Shape.HEXAGON: "grid hexagon Cell 5.",
}


def shape_of(sentence: nodes.Grid | None) -> Shape:
    """A world with no grid has the directions of squares."""
    if sentence is None or (word := sentence.shape) is None:
        return Shape.SQUARES
    if word.text not in _WRITTEN_SHAPES:
        otherwise = (
            f"hexagonal cells make a {listing(_WRITTEN_SHAPES, 'or')}; "
            f"for squares name no shape: `{_EXAMPLES[Shape.SQUARES]}`"
        )
        hint = suggest(word.text, _WRITTEN_SHAPES, otherwise)
        fail(f"unknown shape of grid `{word.text}`", word.span, hint)
    return _WRITTEN_SHAPES[word.text]


def outline_of(
    sentence: nodes.Grid,
    sizes: Sequence[int],
    picture_size: Callable[[Span], tuple[int, int]],
) -> Outline:
    """`sizes` are those that the sentence gives."""
    shape = shape_of(sentence)
    has_one_side = shape in (Shape.TRIANGLE, Shape.HEXAGON)
    if not sizes:
        columns, rows = picture_size(sentence.span)
        rows += shape is Shape.HEXAGON and rows % 2 == 0  # the picture is then told what it lacks
    elif len(sizes) != (1 if has_one_side else 2):
        wanted = "one number, the cells along a side" if has_one_side else "its columns and rows"
        name = shape.value if shape.is_hexagonal else "grid"
        fail(f"a {name}'s size is {wanted}", sentence.span, f"write `{_EXAMPLES[shape]}`")
    else:
        columns, rows = sizes[0], 2 * sizes[0] - 1 if shape is Shape.HEXAGON else sizes[-1]
    columns = rows if has_one_side else columns
    require_few(shape.count(columns, rows), sentence)
    return Outline(shape, columns, rows)


def require_few(count: int, node: nodes.Node) -> None:
    if count > limits.MAX_OBJECTS:
        message = f"{count:,} objects are more than the limit of {limits.MAX_OBJECTS:,} in a kind"
        fail(message, node.span, "use fewer; a large count fits in a state, as a range `0 to N`")


def grid_of(kind: Kind) -> Grid:
    assert isinstance(kind.objects, SquareNames)
    return Grid(kind, kind.objects.outline)


def lines_in(grid: Grid, sentence: nodes.Lines, length: int) -> Lines:
    if sentence.grid.text != grid.kind.name:
        message = f"`{sentence.grid.text}` is not the grid"
        fail(message, sentence.grid.span, f"lines lie in `{grid.kind.name}`")
    count = grid.count_lines(length)
    if count * length > limits.MAX_LINE_SQUARES:
        message = f"these lines hold more than the limit of {limits.MAX_LINE_SQUARES:,} squares"
        fail(message, sentence.span, "on so large a grid, look for a run with `slide`")
    name = sentence.name.text
    return Lines(Kind(name, NumberedNames(name, count)), grid.list_lines(length))


def direction_names(shape: Shape) -> tuple[str, ...]:
    """The built-in names that such a grid has."""
    return (DIRECTION.name, *shape.directions.objects) if shape.is_hexagonal else BUILT_IN_NAMES


def find_direction(shape: Shape, name: str, span: Span) -> Expr | None:
    kind = shape.directions
    if name not in direction_names(shape):
        return None
    if name == kind.name:
        return AllOf(SetOf(kind), span, kind)
    if name in _HALVES:
        return Constant(SetOf(kind), span, _HALVES[name])
    return Constant(ObjectOf(kind), span, kind.objects.index(name))


def refuse_on_hexagons(shape: Shape, name: str, span: Span) -> None:
    """Says why a name that squares have means nothing here."""
    if not shape.is_hexagonal:
        return
    if name in ("North", "South"):
        message = f"a hexagonal cell has no neighbour due `{name}`: each row lies half a cell along"
        fail(message, span, f"write `{name}East` or `{name}West`")
    if name in _HALVES:
        message = f"hexagonal cells have no `{name}`: all six neighbours share a side"
        fail(message, span, "write `Direction`, or list some, as in `{East, West}`")
    if name == "leap":
        message = "hexagonal cells have no `leap`: their columns and rows are not at right angles"
        fail(message, span, "write each landing with `shift(Columns, Rows)` or with `step`s")
    if name == "chebyshev":
        message = "hexagonal cells have no `chebyshev`: there are no diagonal steps to count"
        fail(message, span, "`manhattan` counts steps")


def extent_hint(grid: Grid) -> str:
    """For a cell's name that is off the board."""
    names = grid.kind.objects
    if not grid.outline.row_starts:
        return f"the grid runs from A1 to {names[-1]}"
    top, bottom = (
        " to ".join(dict.fromkeys((names[cells[0]], names[cells[-1]])))
        for cells in map(grid.outline.cells_of, (grid.rows - 1, 0))
    )
    return f"the {grid.shape.value}'s bottom row is {bottom}, and its top row {top}"
