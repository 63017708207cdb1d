"""A starting position from `--fen`, or from a file of FENs, EPD or PGN."""

from solworld.core.node import Node
from solworld.dsl.decoding import tidied
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import fail
from solworld.dsl.source import Source, Span
from solworld.formats.chess import epd, pgn
from solworld.formats.chess.boards import at_fen
from solworld.formats.chess.men import chess_set
from solworld.formats.text import choose

_PGN_HINT = "a game in PGN looks like `1. e4 e5 *`"


def holds_chess(picture: Source) -> bool:
    picture = tidied(picture)
    return pgn.recognises(picture) or epd.recognises(picture)


def set_up(
    start: Node, *, fen: str | None = None, file: Source | None = None, level: int | None = None
) -> Node:
    """A PGN's moves are made. `level` counts the file's games or positions from 1."""
    if file is None:
        if level is not None:
            fail("a level needs a file to be taken from", None, "add `--picture FILE`")
        return start if fen is None else at_fen(start, fen)
    if fen is not None:
        fail(f"a FEN and {file.name} both give the position", None, "keep one of them")
    chess_set(start.rules, file.name)
    file = tidied(file)
    if epd.recognises(file) and not pgn.recognises(file):
        return choose(epd.read_suite(file), level, file, "position").node_in(start)
    return pgn.replay(chosen_game(file, level), start)


def chosen_game(file: Source, level: int | None) -> pgn.Game:
    """Only one game of a large file is held at a time."""
    count = 0
    for count, game in enumerate(pgn.read_games(file), 1):
        if count == (1 if level is None else level):
            return game
    if count:
        choose(range(count), level, file, "game")  # which says how many there are
    raise InputError(Diagnostic("this file holds no game", Span(file, 0, 0), _PGN_HINT))
