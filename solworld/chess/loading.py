"""A starting position from `--fen`, or from a file of FENs, EPD or PGN."""

from itertools import islice

from solworld.chess import epd, pgn
from solworld.chess.boards import at_fen
from solworld.chess.men import chess_set
from solworld.dsl.decoding import tidied
from solworld.dsl.hints import fail
from solworld.dsl.source import Source, Span
from solworld.formats.text import choose
from solworld.node import Node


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
        return at_fen(start, choose(epd.read_suite(file), level, file, "position").fen)
    games = list(islice(pgn.read_games(file), (level or None) if level is not None else 1))
    if not games:
        fail("this file holds no game", Span(file, 0, 0), "a game in PGN looks like `1. e4 e5 *`")
    return pgn.replay(choose(games, level, file, "game"), start)
