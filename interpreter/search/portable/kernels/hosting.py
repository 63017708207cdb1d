"""What a host needs to keep a game and to explain a move, beside the world's own functions."""

from solworld.interpreter.kernel.intrinsics import Record, Words, word_to_float
from solworld.interpreter.kernel.measures import measure
from solworld.interpreter.kernel.world import (
    FIRST_WEIGHT,
    WORDS,
    random_outcome,
)
from solworld.interpreter.search.beliefs.kernels.replay import Belief
from solworld.interpreter.search.information import joined
from solworld.interpreter.search.sampling.kernels.playout import random_share
from solworld.interpreter.search.selfplay.kernels.turns import Game, advance, repetitions_at, settle


class Host(Record):
    game: Game
    w: Words
    moves: Words  # room for a list of candidates
    spare: Words  # for two states
    scratch: Words

    # Only with secrets.
    belief: Belief
    imagined: Words


def play(game: Game, w: Words, move: int) -> None:
    game.actions_left = game.room
    advance(game, w, move)


def go_back(game: Game, w: Words, ply: int) -> None:
    game.length, game.actions_left = ply, game.room
    settle(game, w)


def repetitions(game: Game) -> int:
    return repetitions_at(game, game.length)


def lucky_outcome(w: Words, game: Game, seed: int) -> int:
    """It turns on the seed and the play's length alone, so no undoing changes the luck."""
    game.luck[0] = joined(seed, game.length)
    return random_outcome(w, game.states[game.length * WORDS :], random_share(game.luck))


def points(w: Words, player: int, heuristic: int) -> float:
    """That heuristic's part in the last `score` or `utility`."""
    return word_to_float(w[FIRST_WEIGHT + heuristic]) * measure(w, player, heuristic)
