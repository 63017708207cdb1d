"""chess.sol against python-chess, on legal moves and endings through whole random games."""

import os
import random
from collections import Counter

import chess
import pytest

from solworld.dsl.loading import find_world, load_world
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

GAMES = int(os.environ.get("SOLWORLD_CHESS_GAMES", 12))


def spelling(board, move):
    if board.is_castling(move):
        return "castle East" if board.is_kingside_castling(move) else "castle West"
    squares = (chess.square_name(square).upper() for square in (move.from_square, move.to_square))
    promotion = [chess.piece_name(move.promotion).title()] if move.promotion else []
    return " ".join(["move", *squares, *promotion])


def ending(board):
    """The winners and the reason, with draws claimed as soon as they stand on the board."""
    if board.is_checkmate():
        return (int(board.turn == chess.WHITE),), "checkmate"
    draws = {
        "stalemate": board.is_stalemate(),
        "material": board.is_insufficient_material(),
        "fifty moves": board.halfmove_clock >= 100,
        "repetition": board.is_repetition(3),
    }
    return next((((), reason) for reason, holds in draws.items() if holds), (None, None))


def choose(board, moves, rng):
    """At random, but leaning to the moves that plain chance would seldom reach."""
    rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
    if rare and rng.random() < 0.5:
        return rng.choice(rare)
    if len(board.move_stack) >= 2 and rng.random() < 0.1:
        earlier = board.move_stack[-2]
        if (back := chess.Move(earlier.to_square, earlier.from_square)) in moves:
            return back
    return rng.choice(moves)


def play_a_game(machine, rng):
    board, state, seen = chess.Board(), machine.start, Counter()
    while True:
        seen[machine.key(state)] += 1
        ours = {str(machine.describe(state, move)): move for move in machine.moves(state)}
        theirs = list(board.legal_moves)
        assert sorted(ours) == sorted(spelling(board, move) for move in theirs), board.fen()
        winners, reason = ending(board)
        assert machine.outcome(state, seen[machine.key(state)]) == winners, board.fen()
        if reason:
            return reason
        move = choose(board, theirs, rng)
        state = machine.play(state, ours[spelling(board, move)])
        board.push(move)


@pytest.mark.parametrize(("engine", "games"), [("native", GAMES), ("python", 1)])
def test_whole_games(engine, games):
    world = load_world(find_world("chess")).world
    machine = Machine(world, Reference(world).start(), engine)
    reasons = Counter(play_a_game(machine, random.Random(game)) for game in range(games))
    print(reasons)
    assert len(reasons) >= min(games, 3)
