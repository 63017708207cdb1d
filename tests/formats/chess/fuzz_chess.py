"""Fuzzes the chess readers: whatever the bytes, the only error is an `InputError` with a hint.

pip install atheris
python tests/chess_formats/fuzz_chess.py NEW_FOLDER tests/chess_formats/files -max_total_time=600
"""

import sys
from contextlib import contextmanager

import atheris

with atheris.instrument_imports(include=["solworld.formats.chess"]):
    from solworld.analysis import suites
    from solworld.formats.chess import boards, epd, loading, pgn
    from solworld.uci import go

import solworld
from solworld.core.position import Position, inside
from solworld.dsl.decoding import decode
from solworld.dsl.diagnostics import InputError

START = inside(solworld.load("chess"))


@contextmanager
def refusing_clearly():
    try:
        yield
    except InputError as error:
        assert str(error) and all(diagnostic.hint for diagnostic in error.diagnostics)


def read(data):
    with refusing_clearly():
        source = decode("fuzzed", data)
        level = 1 + len(data) % 3
        go.read_go(source.text.split()).seconds(0, 0.02)
        with refusing_clearly():
            Position(START).play(source.text[-40:])
        with refusing_clearly():
            suites.problem_of(1, epd.read_suite(source)[-1], START)
        node = loading.set_up(START, file=source, level=level)
        assert boards.at_fen(START, boards.fen_of(node)).key == node.key
        written = decode("written", pgn.pgn_text(node, {"White": source.text[:20]}).encode())
        assert loading.set_up(START, file=written).key == node.key


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
