"""Rows for random games: each shipped world that OpenSpiel has, beside its C++ rollouts."""

from collections.abc import Callable
from functools import partial
from typing import Any

import openspiel_boards
import openspiel_games
import peers
from harness import Options, Row, Side, timed
from openspiel_adapter import Adapter

from solworld.core.position import inside
from solworld.interpreter.search.sampling.playouts import play_at_random

_SECONDS = 0.3  # that a run of one side takes, roughly
_TARGET, _HIGHER_TARGETS = 3, {"connect4": 60, "draughts": 60, "othello": 40, "chess": 4}
MEAN_TARGET = 20


class _Chess(Adapter):
    game = world = "chess"


_ADAPTERS = {**openspiel_games.ADAPTERS, "chess": _Chess(), **openspiel_boards.ADAPTERS}


def _batches(play: Callable[[int], int]) -> Side:
    """`play` takes a number of games, and gives how many it played."""
    play(1)
    games = 4
    while (seconds := timed(lambda: (play(games), None))().seconds) < _SECONDS / 10:  # noqa: B023
        games *= 4
    return timed(lambda: (play(round(games * _SECONDS / seconds) + 1), None))


def _roll_out(spiel: Any, state: Any, games: int) -> int:
    """Python reaches the C++ rollouts only through a bot, whose one simulation runs them all."""
    rollouts = spiel.RandomRolloutEvaluator(games, 1)
    bot = spiel.MCTSBot(state.get_game(), rollouts, 1.4, 1, 1000, False, 1, False)
    return games * int(bot.mcts_search(state).explore_count)


def _play_random_bots(spiel: Any, state: Any, games: int) -> int:
    """That bot refuses a game that pays as it goes, as 2048 does. Each game here is all C++ too."""
    bots = [spiel.make_uniform_random_bot(player, 1) for player in range(state.num_players())]
    for seed in range(games):
        spiel.evaluate_bots(state.clone(), bots, seed)
    return games


def _playouts(adapter: Adapter, _: Options) -> list[Side]:
    """The bot cannot start at a chance, so both sides start after the same deal."""
    spiel = peers.module("pyspiel")
    game, position = spiel.load_game(adapter.game), adapter.start()
    state = game.new_initial_state()
    while state.is_chance_node():
        outcome = state.legal_actions()[0]
        position = position.play(adapter.spell(state, outcome))
        state.apply_action(outcome)
    node = inside(position)
    pays_at_the_end = game.get_type().reward_model == spiel.GameType.RewardModel.TERMINAL
    return [
        _batches(lambda games: play_at_random(node.machine, node.packed, games).games),
        _batches(partial(_roll_out if pays_at_the_end else _play_random_bots, spiel, state)),
    ]


ROWS = [
    Row(
        f"playouts-{name}",
        "games",
        "OpenSpiel rollouts",
        _HIGHER_TARGETS.get(name, _TARGET),
        partial(_playouts, adapter),
    )
    for name, adapter in _ADAPTERS.items()
]
