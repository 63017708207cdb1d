"""Puts moves' utilities on the board."""

from collections.abc import Sequence

from solworld.core.drawing import board_of, has_board
from solworld.core.node import Node
from solworld.dsl.model.types import ObjectOf


def utility_by_square(
    node: Node, utilities: Sequence[tuple[str, float]]
) -> dict[int, float] | None:
    """The highest for each square. None unless there is a board, and each move has a square."""
    grid = node.world.grid
    if grid is None or not has_board(node):
        return None
    moves = {node.spell(move): move for move in node.moves}
    highest: dict[int, float] = {}
    for spelling, points in utilities:
        square = _square_of(node, moves[spelling])
        if square is None:
            return None
        highest[square] = max(points, highest.get(square, points))
    return highest


def _square_of(node: Node, move: int) -> int | None:
    """The last square that a move names, or else the only one whose look it changes."""
    grid, described = node.world.grid, node.describe(move)
    assert grid is not None
    named = [
        argument
        for parameter, argument in zip(
            described.action.parameters, described.arguments, strict=True
        )
        if parameter.variable.type == ObjectOf(grid.kind) and argument is not None
    ]
    if named:
        return named[-1]
    before, after = (
        [symbol for row in reversed(board_of(world)) for symbol in row]
        for world in (node, node.child(move))
    )
    changed = [square for square, symbol in enumerate(before) if symbol is not after[square]]
    return changed[0] if len(changed) == 1 else None
