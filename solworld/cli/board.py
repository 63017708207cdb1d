"""A position in the terminal: coloured there, plain when piped."""

import shutil
import sys
from collections.abc import Collection, Iterator
from typing import TextIO

from solworld.cli import output
from solworld.core.drawing import Rows, board_of, has_board, player_named_by, state_table
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.model.names import column_name
from solworld.dsl.model.world import Symbol, World
from solworld.support.text import padded, printable, width_of

Square = tuple[int, int]  # the row from the top, and the column
Piece = tuple[str, str]  # a text and its style

_BACKGROUNDS = ("color(223)", "color(180)")
_MARKED_BACKGROUNDS = ("color(193)", "color(150)")
_PLAYER_INKS = ("color(19)", "color(124)", "color(22)", "color(90)", "color(94)", "color(23)")
_INK, _FAINT_INK = "color(16)", "color(137)"
_WIDEST_COMFORTABLE_BOARD = 26  # columns; beyond, squares are packed and only rows are numbered


def show_position(position: Position, stream: TextIO | None = None) -> None:
    """The board with its coordinates and the last move marked, then the states not on it."""
    node, stream = inside(position), stream or sys.stdout
    if has_board(node):
        _show_board(node, stream)
    entries = list(state_table(node, off_board=has_board(node)))
    width = max((width_of(name) for name, _ in entries), default=0)
    for name, value in entries:
        output.say(f"  {padded(name, width)}  {value}", stream=stream)


def _show_board(node: Node, stream: TextIO) -> None:
    rows = board_of(node)
    cells = _cell_texts(node.world, stream)
    if not output.is_terminal(stream):
        lines = _lines(node.world, rows, cells, (), gap=" ", edge="")
        output.say("\n".join("".join(t for t, _ in line).rstrip() for line in lines), None, stream)
        return
    from rich.text import Text

    width = max(map(width_of, cells.values()))
    fits = (width + 2) * len(rows[0]) + 6 <= shutil.get_terminal_size().columns
    margin = " " if fits else ""
    console = output.console(stream)
    marked = _changed(node, rows)
    for line in _lines(node.world, rows, cells, marked, margin, margin, not console.no_color):
        console.print(Text.assemble(*line), soft_wrap=True)


def _cell_texts(world: World, stream: TextIO) -> dict[Symbol | None, str]:
    """The `as` spellings, if the console can show them all."""
    fancy = all(output.can_show(symbol.display, stream) for symbol in world.symbols)
    encoding = stream.encoding or "utf-8"
    cells: dict[Symbol | None, str] = {None: "."}
    for symbol in world.symbols:
        text = printable(symbol.display if fancy else symbol.spelling)
        cells[symbol] = text.encode(encoding, "backslashreplace").decode(encoding)
    return cells


def _changed(node: Node, rows: Rows) -> set[Square]:
    if node.parent is None:
        return set()
    return {
        (row, column)
        for row, (now, before) in enumerate(zip(rows, board_of(node.parent), strict=True))
        for column in range(len(now))
        if now[column] is not before[column]
    }


def _lines(
    world: World,
    rows: Rows,
    cells: dict[Symbol | None, str],
    marked: Collection[Square],
    gap: str,
    edge: str,
    is_coloured: bool = False,
) -> Iterator[list[Piece]]:
    """A square is `gap`, its text, then `edge`."""
    columns, label_width = len(rows[0]), len(str(len(rows)))
    width = max(width_of(cells[symbol]) for row in rows for symbol in set(row))
    if columns > _WIDEST_COMFORTABLE_BOARD and width == 1:
        gap = edge = ""
    texts = {symbol: padded(text, width, True) for symbol, text in cells.items()}
    inks = {symbol: _ink(world, symbol) if is_coloured else "" for symbol in cells}
    lead = "" if gap and not edge else " "
    for row, symbols in enumerate(rows):
        line = [(f"  {len(rows) - row:>{label_width}}{lead}", "dim")]
        for column, symbol in enumerate(symbols):
            is_marked = (row, column) in marked
            shade = (len(rows) - row + column) % 2
            paper = (_MARKED_BACKGROUNDS if is_marked else _BACKGROUNDS)[shade]
            style = f"{inks[symbol]} on {paper}" if is_coloured else "reverse" * is_marked
            line.append((gap + texts[symbol] + edge, style))
        yield line
    if columns <= _WIDEST_COMFORTABLE_BOARD:
        names = "".join(gap + column_name(at).rjust(width) + edge for at in range(columns))
        yield [(f"  {'':{label_width}}{lead}{names}", "dim")]


def _ink(world: World, symbol: Symbol | None) -> str:
    """A symbol whose condition names just one player takes that player's colour."""
    if symbol is None:
        return _FAINT_INK
    if (player := player_named_by(symbol, world)) is None:
        return _INK
    return f"bold {_PLAYER_INKS[player % len(_PLAYER_INKS)]}"
