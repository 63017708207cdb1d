"""Rows for games: counting and searches."""

import contextlib
import re
import sys
from functools import partial
from typing import Any

import peers
from harness import Options, Row, Sample, Side, run_program, shipped, timed
from solve_connect4 import solve_set

from solworld.interpreter.machine import Machine
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.counting.counters import SequenceCounter
from solworld.interpreter.search.games.searcher import make_searcher
from solworld.interpreter.search.games.solver import Solver
from solworld.interpreter.search.sampling.mcts import MonteCarlo
from solworld.interpreter.search.sampling.styles import FEATURES

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

# How many lines of four pass through each cell, bottom row first.
CELL_WEIGHTS = [
    *(3, 4, 5, 7, 5, 4, 3),
    *(4, 6, 8, 10, 8, 6, 4),
    *(5, 8, 11, 13, 11, 8, 5),
    *(5, 8, 11, 13, 11, 8, 5),
    *(4, 6, 8, 10, 8, 6, 4),
    *(3, 4, 5, 7, 5, 4, 3),
]
_WIN = 10_000


def _chess(fen: str) -> Machine:
    ranks = re.sub(r"\d", lambda gap: "." * int(gap[0]), fen.split()[0])
    return shipped("chess", ranks.split("/"))


def _our_perft(machine: Machine, depth: int, gives_answer: bool = False) -> Side:
    def count(depth: int) -> tuple[int, int | None]:
        counter = SequenceCounter(machine, machine.start, depth, Budget(), ignored="draws")
        leaves = counter.run().counts[-1]
        return leaves, leaves if gives_answer else None

    count(1)
    return timed(partial(count, depth))


def _python_chess_perft(options: Options) -> list[Side]:
    board = peers.module("chess").Board()

    def perft(depth: int) -> int:
        if depth == 1:
            return int(board.legal_moves.count())
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += perft(depth - 1)
            board.pop()
        return total

    return [_our_perft(_chess(START), 5), timed(lambda: (perft(4), None))]


def _fairy_stockfish_perft(fen: str, depth: int, options: Options) -> list[Side]:
    engine = peers.program("fairy-stockfish")

    def perft(depth: int) -> tuple[int, float]:
        output, seconds = run_program([engine], f"position fen {fen}\ngo perft {depth}\nquit\n")
        return int(re.findall(r"Nodes searched: (\d+)", output)[0]), seconds

    def peer() -> Sample:
        leaves, seconds = perft(depth)
        return Sample(leaves, seconds - perft(1)[1], leaves)  # less its start-up

    return [_our_perft(_chess(fen), depth, gives_answer=True), peer]


def _open_spiel_perft(options: Options) -> list[Side]:
    start = peers.module("pyspiel").load_game("connect_four").new_initial_state()

    def perft(state: Any, depth: int) -> int:
        actions = state.legal_actions()
        return (
            sum(perft(state.child(at), depth - 1) for at in actions) if depth > 1 else len(actions)
        )

    return [_our_perft(shipped("connect4"), 10), timed(lambda: (perft(start, 7), None))]


def _mcts(options: Options) -> list[Side]:
    machine, spiel, simulations = shipped("connect4"), peers.module("pyspiel"), 100_000
    searcher, game = MonteCarlo(machine, without=FEATURES), spiel.load_game("connect_four")
    evaluator = spiel.RandomRolloutEvaluator(1, 1)
    # Rewards from -1 to 1 make its 1.4 the same boldness as our 0.7. Both back up proofs.
    bot = spiel.MCTSBot(game, evaluator, 1.4, simulations, 1000, True, 1, False)

    def ours() -> tuple[int, None]:
        return searcher.search(machine.start, (), Budget(nodes=simulations)).nodes, None

    return [timed(ours), timed(lambda: (_simulations(bot, game), None))]


def _simulations(bot: Any, game: Any) -> int:
    return int(bot.mcts_search(game.new_initial_state()).explore_count)


def _cell_weights_search(depth: int) -> Side:
    """With a new table each time, and no heuristic but the weights."""
    names = (f"{column}{row}" for row in range(1, 7) for column in "ABCDEFG")
    weights = ", ".join(map("{}: {}".format, names, CELL_WEIGHTS))
    machine = shipped(
        "connect4",
        heuristics=f"fact Square weight is {weights}.\n"
        "heuristic Player win 1 maximize its discs weight sum - its opponent discs weight sum.",
    )

    def search(depth: int) -> tuple[int, object]:
        searcher = make_searcher(machine, "alphabeta")
        return 1, searcher.search(machine.start, (), Budget(depth=depth)).score

    search(1)
    return timed(partial(search, depth))


def _weighed(columns: list[int]) -> int:
    """For the first player, after these moves."""
    heights, total, sign = [0] * 7, 0, 1
    for column in columns:
        total += sign * CELL_WEIGHTS[7 * heights[column] + column]
        heights[column] += 1
        sign = -sign
    return total


def _open_spiel_alphabeta(options: Options) -> list[Side]:
    game = peers.module("pyspiel").load_game("connect_four")
    search = peers.module("open_spiel.python.algorithms.minimax").alpha_beta_search

    def value(state: Any) -> float:
        return _weighed(state.history()) / _WIN  # A win is worth 1 there.

    def peer() -> tuple[int, int]:
        return 1, round(search(game, None, value, 8, 0)[0] * _WIN)

    return [_cell_weights_search(8), timed(peer)]


def _easy_ai_negamax(options: Options) -> list[Side]:
    negamax = peers.module("easyAI").Negamax
    connect_four = peers.module("easyAI.games.ConnectFour").ConnectFour

    def value(game: Any) -> int:
        if game.lose():
            return -_WIN
        sign = {0: 0, game.current_player: 1, game.opponent_index: -1}
        cells = zip(game.board.flat, CELL_WEIGHTS, strict=True)
        return sum(sign[cell] * weight for cell, weight in cells)

    def peer() -> tuple[int, int]:
        searcher = negamax(5, value)
        searcher(connect_four([None, None]))
        return 1, round(searcher.alpha)

    return [_cell_weights_search(5), timed(peer)]


def _pons(name: str, options: Options) -> list[Side]:
    machine, path = shipped("connect4"), options.file(f"connect4/{name}")
    Solver(machine)  # compiles

    def solve_all() -> tuple[int, None]:
        with contextlib.redirect_stdout(sys.stderr):
            assert solve_set(machine, path, None), f"{name}: a score is wrong"
        return 1, None

    return [timed(solve_all)]


# On both sides of a perft row, the last moves are counted and not played.
_COUNTED = ", last moves counted"

ROWS = [
    Row("perft-chess-python", "leaves", "python-chess" + _COUNTED, 30, _python_chess_perft),
    *(
        Row(
            name,
            "leaves",
            "Fairy-Stockfish" + _COUNTED,
            5,
            partial(_fairy_stockfish_perft, fen, depth),
        )
        for name, fen, depth in [("perft-chess", START, 5), ("perft-kiwipete", KIWIPETE, 4)]
    ),
    Row("perft-connect4", "leaves", "OpenSpiel child()" + _COUNTED, 50, _open_spiel_perft),
    Row("mcts-connect4", "simulations", "OpenSpiel MCTSBot", 10, _mcts),
    Row("alphabeta-connect4", None, "OpenSpiel alpha_beta_search", 200, _open_spiel_alphabeta),
    Row("alphabeta-connect4-easyai", None, "easyAI Negamax", None, _easy_ai_negamax),
    Row("solve-pons-middle", None, None, None, partial(_pons, "Test_L2_R2"), most_repeats=1),
    Row("solve-pons-opening", None, None, None, partial(_pons, "Test_L1_R1"), most_repeats=1),
]
