"""A position in the terminal: coloured there, plain when piped."""

import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TextIO

from solworld.cli import output
from solworld.core.board_text import Line, Part, hexagon_lines
from solworld.core.drawing import (
    Drawn,
    Rows,
    board_of,
    boards_shown,
    player_named_by,
    plotted,
    spots_of,
    state_table,
)
from solworld.core.position import Position, inside
from solworld.dsl.model.board import Board, Grid
from solworld.dsl.model.names import column_name
from solworld.dsl.model.world import Symbol, World
from solworld.interpreter.reference.symbols import UNSEEN
from solworld.support.text import padded, printable, width_of

Square = tuple[int, int]  # the row from the top, and the column
Piece = tuple[str, str]  # a text and its style

_BACKGROUNDS = ("color(223)", "color(180)")
_MARKED_BACKGROUNDS = ("color(193)", "color(150)")
_PLAYER_INKS = ("color(19)", "color(124)", "color(22)", "color(90)", "color(94)", "color(23)")
_INK, _FAINT_INK = "color(16)", "color(137)"
_WIDEST_COMFORTABLE_BOARD = 26  # columns; beyond, squares are packed and only rows are numbered


def show_position(position: Position, stream: TextIO | None = None) -> None:
    show(inside(position), stream)


def show(drawn: Drawn, stream: TextIO | None = None) -> None:
    """The boards with their coordinates and the last move marked, then the states not on them."""
    stream = stream or sys.stdout
    boards = boards_shown(drawn.world)
    grids = [board for board in boards if isinstance(board, Grid)]
    for grid in grids:
        _show_grid(drawn, grid, stream)
    if (others := boards[len(grids) :]) and not _show_plot(drawn, others, stream):
        boards = [*grids]
    entries = list(state_table(drawn, boards))
    width = max((width_of(name) for name, _ in entries), default=0)
    for name, value in entries:
        output.say(f"  {padded(name, width)}  {value}", stream=stream)


def _show_grid(drawn: Drawn, grid: Grid, stream: TextIO) -> None:
    if grid.links and _show_plot(drawn, [grid], stream):
        return
    if grid.shape.is_hexagonal:
        _show_plot(drawn, [grid], stream, as_hexagons=True)
        return
    rows, world = board_of(drawn), drawn.world
    cells = _cell_texts(world, stream)
    if not output.is_terminal(stream):
        _print(_lines(world, rows, cells, (), gap=" ", edge=""), stream)
        return
    width = max(map(width_of, cells.values()))
    fits = (width + 2) * len(rows[0]) + 6 <= shutil.get_terminal_size().columns
    margin, marked = " " * fits, _changed(drawn, rows)
    _print(_lines(world, rows, cells, marked, margin, margin, _is_coloured(stream)), stream)


def _show_plot(
    drawn: Drawn, boards: Sequence[Board], stream: TextIO, as_hexagons: bool = False
) -> bool:
    """Hexagons, laid-out kinds and links. False if text cannot hold them."""
    spots, cells = spots_of(drawn, boards), _cell_texts(drawn.world, stream)
    texts = [_encodable(s.states, stream) if s.states else cells[s.symbol] for s in spots]
    is_coloured = _is_coloured(stream)
    is_marking = drawn.parent and output.is_terminal(stream)
    before = spots_of(drawn.parent, boards) if is_marking and drawn.parent else spots
    lines: list[Line] | None
    if as_hexagons and isinstance(grid := boards[0], Grid):
        width = max(map(width_of, texts))
        fits = (width + 3) * (grid.columns + grid.rows // 2) <= shutil.get_terminal_size().columns
        margin = " " * (is_coloured and fits)
        lines = hexagon_lines(grid, [margin + padded(t, width, True) + margin for t in texts], True)
    else:
        margin = " " * is_coloured
        lines = plotted(spots, boards, [margin + text + margin for text in texts], True)

    def style(part: int | Part) -> str:
        if isinstance(part, Part):
            return "" if part is Part.GAP else "dim"
        spot, is_marked = spots[part], spots[part] != before[part]
        ink = _INK if spot.states else _ink(drawn.world, spot.symbol)
        return _style(ink, is_marked, 0, is_coloured)

    if lines:
        _print(([("  ", ""), *[(t, style(part)) for t, part in line]] for line in lines), stream)
    return bool(lines)


def _is_coloured(stream: TextIO) -> bool:
    return output.is_terminal(stream) and not output.console(stream).no_color


def _style(ink: str, is_marked: bool, shade: int, is_coloured: bool) -> str:
    paper = (_MARKED_BACKGROUNDS if is_marked else _BACKGROUNDS)[shade]
    return f"{ink} on {paper}" if is_coloured else "reverse" * is_marked


def _print(lines: Iterable[list[Piece]], stream: TextIO) -> None:
    if not output.is_terminal(stream):
        output.say("\n".join("".join(t for t, _ in line).rstrip() for line in lines), None, stream)
        return
    from rich.text import Text

    console = output.console(stream)
    for line in lines:
        console.print(Text.assemble(*line), soft_wrap=True)


def _cell_texts(world: World, stream: TextIO) -> dict[Symbol | None, str]:
    """The `as` spellings, if the console can show them all."""
    fancy = all(output.can_show(symbol.display, stream) for symbol in world.symbols)
    cells: dict[Symbol | None, str] = {None: "."}
    for symbol in (*world.symbols, UNSEEN):
        cells[symbol] = _encodable(symbol.display if fancy else symbol.spelling, stream)
    return cells


def _encodable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


def _changed(drawn: Drawn, rows: Rows) -> set[Square]:
    if drawn.parent is None:
        return set()
    return {
        (row, column)
        for row, (now, before) in enumerate(zip(rows, board_of(drawn.parent), strict=True))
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
            shade = (len(rows) - row + column) % 2
            style = _style(inks[symbol], (row, column) in marked, shade, is_coloured)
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
