"""Random games a CPU-second in the board worlds, beside OpenSpiel's own C++ rollouts.

python benchmarks/board_playouts.py [--seconds 1] [WORLD ...]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel
from openspiel_adapter import Adapter
from openspiel_boards import ADAPTERS

from solworld.core.position import inside
from solworld.interpreter.search.sampling.playouts import play_at_random


def rate(play: Callable[[int], object], seconds: float) -> float:
    """Plays ever more games, until one batch lasts long enough."""
    play(1)
    games = 16
    while True:
        started = time.process_time()
        play(games)
        if (spent := time.process_time() - started) >= seconds / 2:
            return games / spent
        games *= 2 if spent > seconds / 20 else 8


def _roll_out(game: Any, games: int) -> None:
    """Python reaches the C++ rollouts only through a bot, whose one simulation runs them all."""
    rollouts = pyspiel.RandomRolloutEvaluator(games, 1)
    bot = pyspiel.MCTSBot(game, rollouts, 1.4, 1, 1000, False, 1, False)
    bot.mcts_search(game.new_initial_state())


def compare(name: str, adapter: Adapter, seconds: float) -> None:
    node, game = inside(adapter.start()), pyspiel.load_game(adapter.game)
    ours = rate(lambda games: play_at_random(node.machine, node.packed, games, seed=1), seconds)
    theirs = rate(partial(_roll_out, game), seconds)
    length = play_at_random(node.machine, node.packed, 200, seed=1).moves / 200
    print(
        f"{name:9} {ours:9,.0f} games/s  {1e9 / ours / length:5.0f} ns a move  "
        f"OpenSpiel {theirs:7,.0f}  {ours / theirs:5.1f} times",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", help=", ".join(ADAPTERS))
    parser.add_argument("--seconds", type=float, default=1, help="for each side of each world")
    arguments = parser.parse_args()
    for name in arguments.worlds or ADAPTERS:
        compare(name, ADAPTERS[name], arguments.seconds)


if __name__ == "__main__":
    main()
