"""Reads the text of a FEN."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from attrs import frozen

from solworld.dsl.hints import counted, fail, listing, quoted
from solworld.dsl.source import Span
from solworld.formats.chess.men import BLACK, WHITE, ChessSet
from solworld.formats.text import part_of

STANDARD_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

_EXAMPLE = f'a FEN looks like "{STANDARD_START}"'
_FIELD = re.compile(r"[^\s\"'“”‘’]+")
_NONE = ("-", "–", "—", "−")  # word processors turn a lone hyphen into a dash


@frozen
class Fen:
    men: Mapping[int, tuple[int, int]]  # by square: the owner and the man
    turn: int
    castles: Mapping[int, Span]  # by rook's square: its letter
    skipped: int | None
    quiet: int
    move_number: int


def read_fen(span: Span, chess: ChessSet) -> Fen:
    """Fields may be left off the end: then White moves, and nobody may castle."""
    fields = [part_of(span, match) for match in _FIELD.finditer(span.text)]
    if not fields:
        fail("this FEN is empty", span, _EXAMPLE)
    optional: list[Span | None] = [*fields[1:], *[None] * 6]
    turn, castles, skipped, quiet, number, extra = optional[:6]
    fen = Fen(
        _men(fields[0], chess),
        _turn(turn),
        _castles(castles, chess),
        _skipped(skipped, chess),
        _number(quiet, "the count of quiet moves"),
        _number(number, "the move number"),
    )
    if extra:
        hint = "a FEN has six fields; give moves with --moves, and a variant's states with --start"
        fail(f"{quoted(extra.text)} follows the end of the FEN", extra, hint)
    return fen


def _men(board: Span, chess: ChessSet) -> dict[int, tuple[int, int]]:
    rows = [part_of(board, match) for match in re.finditer("[^/]+", board.text)]
    if len(rows) != chess.rows:
        message = f"this FEN has {counted(len(rows), 'row')}, but the board has {chess.rows}"
        fail(message, board, _EXAMPLE)
    known = {letter: (WHITE, man) for man, letter in enumerate(chess.letters)}
    known |= {letter.lower(): (BLACK, man) for man, letter in enumerate(chess.letters)}
    # On a narrow board `11` can only be two empty squares, as some programs write them.
    pieces = re.compile("[0-9]{1,2}|." if chess.columns >= 10 else ".")
    men = {}
    for number, row in enumerate(reversed(rows)):
        column = 0
        for piece in pieces.finditer(row.text):
            if piece[0] in known:
                men[number * chess.columns + column] = known[piece[0]]
                column += 1
            elif piece[0][0] in "123456789":
                column += int(piece[0])
            else:
                hint = f"White's are {listing(chess.letters)}, and Black's are in lower case"
                fail(f"no man has the letter {quoted(piece[0])}", part_of(row, piece), hint)
        if column != chess.columns:
            message = f"row {number + 1} has {counted(column, 'square')}, not {chess.columns}"
            fail(message, row, "a letter is one square, and a number is so many empty ones")
    return men


def _turn(field: Span | None) -> int:
    if field and field.text.lower() not in ("w", "b"):
        fail(f"{quoted(field.text)} is not a side to move", field, "write `w` or `b`")
    return BLACK if field and field.text.lower() == "b" else WHITE


def _castles(field: Span | None, chess: ChessSet) -> dict[int, Span]:
    if field is None:
        return {}
    columns = {letter: at for at, letter in enumerate(ascii_lowercase[: chess.columns])}
    columns |= {"k": chess.columns - 1, "q": 0}
    castles = {}
    for match in re.finditer(".", field.text):
        letter, place = match[0], part_of(field, match)
        if letter.isascii() and letter.lower() in columns:
            home = chess.home_row(WHITE if letter.isupper() else BLACK)
            castles[home[columns[letter.lower()]]] = place
        elif letter not in _NONE:
            hint = "write some of `KQkq`, or `-` for none"
            fail(f"{quoted(letter)} is not a right to castle", place, hint)
    return castles


def _skipped(field: Span | None, chess: ChessSet) -> int | None:
    if field is None or field.text in _NONE:
        return None
    if field.text.lower() not in chess.square_named:
        hint = "write the square that a pawn has just passed over, such as `e3`, or `-`"
        fail(f"{quoted(field.text)} is not a square for en passant", field, hint)
    return chess.square_named[field.text.lower()]


def _number(field: Span | None, what: str) -> int:
    if field is None or field.text in _NONE:
        return 0
    if not re.fullmatch("[0-9]{1,9}", field.text):
        fail(f"{quoted(field.text)} cannot be {what}", field, "write a number of up to 9 digits")
    return int(field.text)
