"""Rows for the Python API: a caller's own loop over positions, beside the same over pyspiel."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import peers
from harness import Options, Row, Side, timed

import solworld

_SPIEL_NAMES = {"connect4": "connect_four", "chess": "chess"}


def _sides(ours: Callable[[], tuple[int, object]], peer: Callable[[], Any]) -> list[Side]:
    ours()
    return [timed(ours), timed(peer)]


def _random_games(world: str, moves: int, options: Options) -> list[Side]:
    """Every position is asked for its moves, and one of them is made."""
    start = solworld.load(world)
    first = peers.module("pyspiel").load_game(_SPIEL_NAMES[world]).new_initial_state()

    def ours() -> tuple[int, None]:
        position, draw = start, random.Random(1).random
        for _ in range(moves):
            if not (legal := position.moves):
                position, legal = start, start.moves
            position = position.play(legal[int(draw() * len(legal))])
        return moves, None

    def peer() -> tuple[int, None]:
        state, draw = first, random.Random(1).random
        for _ in range(moves):
            if not (legal := state.legal_actions()):
                state, legal = first, first.legal_actions()
            state = state.child(legal[int(draw() * len(legal))])
        return moves, None

    return _sides(ours, peer)


def _whole_tree(world: str, depth: int, options: Options) -> list[Side]:
    """Every move is made, to a depth."""
    start = solworld.load(world)
    first = peers.module("pyspiel").load_game(_SPIEL_NAMES[world]).new_initial_state()

    def positions(position: solworld.Position, left: int) -> int:
        total = 1
        for move in position.moves if left else ():
            total += positions(position.play(move), left - 1)
        return total

    def states(state: Any, left: int) -> int:
        total = 1
        for action in state.legal_actions() if left else ():
            total += states(state.child(action), left - 1)
        return total

    return _sides(lambda: (positions(start, depth),) * 2, lambda: (states(first, depth),) * 2)


def _views(options: Options) -> list[Side]:
    """The mover's view at every move of whist."""
    start = solworld.load("whist")

    def ours() -> tuple[int, None]:
        views, generator = 0, random.Random(1)
        for _ in range(20):
            position = start
            while position.moves:
                views += not position.chances and bool(position.view(position.turn).moves)
                position = position.play(generator.choice(position.moves))
        return views, None

    ours()
    return [timed(ours)]


_PEER = "pyspiel legal_actions, child"
ROWS = [
    Row("api-games-connect4", "moves", _PEER, 0.333, partial(_random_games, "connect4", 100_000)),
    Row("api-games-chess", "moves", _PEER, 0.333, partial(_random_games, "chess", 20_000)),
    Row("api-tree-connect4", "moves", _PEER, 0.333, partial(_whole_tree, "connect4", 6)),
    Row("api-tree-chess", "moves", _PEER, 0.333, partial(_whole_tree, "chess", 4)),
    Row("api-views-whist", "views", None, None, _views),
]
