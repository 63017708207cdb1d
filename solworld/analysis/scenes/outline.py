"""The board as the page lays it out: its cells' places, its links and its labels."""

from collections.abc import Iterator
from typing import Any

from solworld.analysis.scenes.gestures import numbers_columns
from solworld.analysis.scenes.painting import Painter
from solworld.core.node import Node
from solworld.dsl.model.board import Grid
from solworld.dsl.model.names import column_name
from solworld.dsl.model.types import ObjectOf
from solworld.dsl.model.world import Action


def outline(painter: Painter, start: Node) -> dict[str, Any]:
    """A lone grid of squares lists no places, as it may have a million."""
    boards, grid = painter.boards, painter.world.grid
    links = [[painter.cell(b.kind, end) for end in link] for b in boards for link in b.links]
    told = {"ground": painter.ground(start.state), "links": links, "labels": [], "chequered": False}
    if grid and len(boards) == 1 and not grid.shape.is_hexagonal:
        return told | {
            "shape": "square",
            "columns": grid.columns,
            "rows": grid.rows,
            "chequered": _is_chequered(painter, grid),
            "numbersColumns": numbers_columns(start, painter),
        }
    return told | {
        "shape": "hex" if grid and len(boards) == 1 else "free",
        "names": [name for board in boards for name in board.kind.objects],
        "places": [board.position(cell) for board in boards for cell in range(board.kind.size)],
        "tiles": grid and {"count": grid.kind.size, "areHexagons": grid.shape.is_hexagonal},
        "labels": list(_labels(grid)) if grid else [],
    }


def _is_chequered(painter: Painter, grid: Grid) -> bool:
    def carries(action: Action) -> bool:
        types = [parameter.variable.type for parameter in action.parameters]
        return len(types) > 1 and types[0] == ObjectOf(grid.kind)

    world = painter.world
    return world.traits.players > 1 and not grid.links and any(map(carries, world.actions))


def _labels(grid: Grid) -> Iterator[dict[str, Any]]:
    """Each in the place of the cell before its row's or its column's first."""
    lowest: dict[int, int] = {}
    for row in range(grid.rows):
        columns = grid.outline.columns_of(row)
        lowest = dict.fromkeys(columns, row) | lowest
        yield {"text": str(row + 1), "place": _toward(grid, (columns.start, row), (-1, 0), 0.25)}
    for column, row in lowest.items():
        yield {"text": column_name(column), "place": _toward(grid, (column, row), (0, -1), 0.2)}


def _toward(grid: Grid, cell: tuple[int, int], step: tuple[int, int], short: float) -> list[float]:
    """A step from a cell, but `short` of a whole one."""
    here, there = grid.position_at(*cell), grid.position_at(cell[0] + step[0], cell[1] + step[1])
    return [end + (start - end) * short for start, end in zip(here, there, strict=True)]
