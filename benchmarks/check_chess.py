"""Checks solworld's chess against public suites, python-chess and a clock.

    python benchmarks/check_chess.py DATA_FOLDER [perft] [mate2] [clock] [--games N]

The folder holds chess/perft.epd and chess/mate2.fen, which are not part of the project.
`clock` needs Stockfish, and plays N games at each time control.
"""

import argparse
import os
import random
import shutil
import sys
import time
from pathlib import Path

import chess
import chess.engine

import solworld

PERFT_DEPTH = 4
# Seconds at the start, seconds added for each move, and the moves after which the start's recur.
TIME_CONTROLS = [(2, 0.02, None), (0.5, 0.05, None), (3, 0, None), (1, 0, 20)]
STOCKFISH_NODES = 300  # few, so that games are long


def perft(data: Path) -> bool:
    path = data / "chess" / "perft.epd"
    lines = path.read_text("ascii").splitlines()
    right = 0
    for level, line in enumerate(lines, 1):
        expected = [int(field.split()[1]) for field in line.split(";")[1:]][:PERFT_DEPTH]
        position = solworld.load("chess", picture=path, level=level)
        right += list(solworld.count(position, len(expected), ignore_draws=True).counts) == expected
    print(f"perft to depth {PERFT_DEPTH}: {right} of {len(lines)}")
    return right == len(lines)


def mates(position: solworld.Position, board: chess.Board, moves: int) -> bool:
    """`best` plays against every defence, and python-chess is the referee."""
    found = solworld.best(position)
    words = found.move.lower().replace("knight", "n").split()
    castles = {"east": "O-O", "west": "O-O-O"}
    text = castles.get(words[1]) or words[1] + words[2] + "".join(word[0] for word in words[3:])
    board, position = after(board, board.parse_san(text)), position.play(found.move)
    if board.is_game_over() or moves == 1:
        return board.is_checkmate()
    return found.result == "win" and all(
        mates(position.play(reply.uci()), after(board, reply), moves - 1)
        for reply in board.legal_moves
    )


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    board = board.copy()
    board.push(move)
    return board


def mate2(data: Path) -> bool:
    fens = (data / "chess" / "mate2.fen").read_text("ascii").splitlines()
    wrong = [fen for fen in fens if not mates(solworld.load("chess", fen=fen), chess.Board(fen), 2)]
    print(f"mates in two, against every defence: {len(fens) - len(wrong)} of {len(fens)}")
    sys.stdout.writelines(f"  wrong: {fen}\n" for fen in wrong)
    return not wrong


def timed_game(
    ours: chess.engine.SimpleEngine,
    theirs: chess.engine.SimpleEngine,
    control: tuple[float, float, int | None],
    game: int,
) -> list[float]:
    """Our clock after each of our moves. Nobody claims a draw, and a game ends at flag fall."""
    base, increment, period = control
    board, chance, left = chess.Board(), random.Random(game), base
    readings: list[float] = []
    for _ in range(2 + game % 2):
        board.push(chance.choice(list(board.legal_moves)))
    while not board.is_game_over() and left > 0:
        to_go = period and period - len(readings) % period
        limit = chess.engine.Limit(
            white_clock=left,
            black_clock=left,
            white_inc=increment,
            black_inc=increment,
            remaining_moves=to_go,
        )
        started = time.perf_counter()
        move = ours.play(board, limit, game=(control, game)).move
        readings.append(left := left - (time.perf_counter() - started))
        assert move is not None and move in board.legal_moves, board.fen()
        board.push(move)
        if left > 0 and not board.is_game_over():
            left += increment + base * (to_go == 1)
            board.push(theirs.play(board, chess.engine.Limit(nodes=STOCKFISH_NODES)).move)
    return readings


def clock(games: int) -> bool:
    stockfish = shutil.which("stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if stockfish is None:
        sys.exit("`clock` needs Stockfish")
    start = chess.engine.SimpleEngine.popen_uci
    losses = 0
    with (
        start([sys.executable, "-m", "solworld", "uci"], timeout=60) as ours,
        start(stockfish) as theirs,
    ):
        for control in TIME_CONTROLS:
            played = [timed_game(ours, theirs, control, game) for game in range(games)]
            lost = sum(readings[-1] <= 0 for readings in played)
            base, increment, period = control
            print(
                f"{f'{period}/' if period else ''}{base}+{increment}: {lost} of {games} lost on "
                f"time; {sum(map(len, played))} moves, {max(map(len, played))} in the longest; "
                f"least time left {min(map(min, played)):.3f} s",
                flush=True,
            )
            losses += lost
    return losses == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("checks", nargs="*", default=["perft", "mate2", "clock"])
    parser.add_argument("--games", type=int, default=10)
    arguments = parser.parse_args()
    checks = {
        "perft": lambda: perft(arguments.data),
        "mate2": lambda: mate2(arguments.data),
        "clock": lambda: clock(arguments.games),
    }
    results = [checks[name]() for name in arguments.checks]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
