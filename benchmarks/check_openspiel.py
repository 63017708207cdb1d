"""Follows OpenSpiel move for move through seeded random games of the shipped worlds.

python benchmarks/check_openspiel.py [--games 200] [--seed 0] [WORLD ...]

It compares who acts, the legal moves, the outcomes and their odds, the payoffs and, where there are
secrets, which positions a player cannot tell apart.
"""

import argparse
import random
from typing import Any

import openspiel_boards
import openspiel_games
import pyspiel
from openspiel_adapter import Adapter, Mismatch, require

from solworld import Position, View

ADAPTERS: dict[str, Adapter] = {**openspiel_games.ADAPTERS, **openspiel_boards.ADAPTERS}


class Knowledge:
    """Holds that two of our views are equal just if OpenSpiel's information states are."""

    def __init__(self) -> None:
        self._theirs: dict[View, tuple[int, str]] = {}
        self._ours: dict[tuple[int, str], View] = {}

    def compare(self, position: Position, state: Any) -> None:
        for player, name in enumerate(position.players):
            view, known = position.view(name), (player, state.information_state_string(player))
            require("what a view holds", self._theirs.setdefault(view, known), known)
            require("the view", view, self._ours.setdefault(known, view))


def follow(adapter: Adapter, seeds: range) -> int:
    """Plays a game for each seed, and gives the number of positions compared."""
    game, start, knowledge = pyspiel.load_game(adapter.game), adapter.start(), Knowledge()
    has_secrets = game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    compared = 0
    for seed in seeds:
        rng, state, position = random.Random(seed), game.new_initial_state(), start
        try:
            while True:
                adapter.compare(position, state)
                compared += 1
                if state.is_terminal():
                    break
                if has_secrets and not state.is_chance_node():
                    knowledge.compare(position, state)
                action = _random_action(state, rng)
                position = position.play(*adapter.moves(position, state, action))
                state.apply_action(action)
        except Mismatch as error:
            error.add_note(f'seed {seed}, after "{", ".join(position.history)}"')
            raise
    return compared


def _random_action(state: Any, rng: random.Random) -> int:
    actions: list[int] = state.legal_actions()
    if not state.is_chance_node():
        return rng.choice(actions)
    return rng.choices(actions, [probability for _, probability in state.chance_outcomes()])[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", help=", ".join(ADAPTERS))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    arguments = parser.parse_args()
    seeds, failures = range(arguments.seed, arguments.seed + arguments.games), 0
    for name in arguments.worlds or ADAPTERS:
        try:
            positions = follow(ADAPTERS[name], seeds)
            print(f"{name}: {len(seeds)} games agree, in {positions:,} positions", flush=True)
        except Mismatch as error:
            print(f"{name}: {error}", *error.__notes__, sep="\n  ", flush=True)
            failures += 1
    return min(failures, 1)


if __name__ == "__main__":
    raise SystemExit(main())
