"""Adapters for the dice and card games, kalah, and the small games on squares."""

import re
from collections.abc import Iterator
from typing import Any

from openspiel_adapter import Adapter, Mismatch, require

from solworld import Position
from solworld.core.node import Node
from solworld.core.position import inside


class TicTacToe(Adapter):
    game, world = "tic_tac_toe", "tictactoe"

    def spell(self, state: Any, action: int) -> str:
        return f"place {'ABC'[action % 3]}{action // 3 + 1}"


class ConnectFour(Adapter):
    game, world = "connect_four", "connect4"

    def spell(self, state: Any, action: int) -> str:
        return f"drop {action + 1}"


class Othello(Adapter):
    game, world = "othello", "othello"

    def spell(self, state: Any, action: int) -> str:
        square = state.action_to_string(action)
        return square if square == "pass" else f"place {square.upper()}"


class Pig(Adapter):
    game, world = "pig(horizon=100000)", "pig"

    def spell(self, state: Any, action: int) -> str:
        return f"die {action + 1}" if state.is_chance_node() else ("roll", "hold")[action]


class Game2048(Adapter):
    """OpenSpiel omits some legal slides, so its moves need only be among ours."""

    game, world = "2048", "2048"

    def spell(self, state: Any, action: int) -> str:
        if not state.is_chance_node():
            return f"slide {('North', 'East', 'South', 'West')[action]}"
        return f"spawn {'ABCD'[action // 2 % 4]}{4 - action // 8} {action % 2 + 1}"

    def compare(self, position: Position, state: Any) -> None:
        ours = _states(inside(position))
        rows = [ours["rank"][start : start + 4] for start in (12, 8, 4, 0)]
        tiles = [rank and 2**rank for row in rows for rank in row]
        require("tiles", tiles, list(map(int, str(state).split())))
        require("points", ours["points"], state.returns()[0])
        super().compare(position, state)

    def compare_moves(self, position: Position, state: Any) -> None:
        theirs = {self.spell(state, action) for action in state.legal_actions()}
        require("moves that only OpenSpiel has", set(), theirs - set(position.moves))


class Kalah(Adapter):
    game, world = "mancala", "kalah"

    def spell(self, state: Any, action: int) -> str:
        return f"sow Pit{action}"


class Kuhn(Adapter):
    game, world = "kuhn_poker", "kuhn"

    def spell(self, state: Any, action: int) -> str:
        if state.is_chance_node():
            return f"deal {('Jack', 'Queen', 'King')[action]}"
        return ("pass", "bet")[action]


class Leduc(Adapter):
    game, world = "leduc_poker", "leduc"

    def spell(self, state: Any, action: int) -> str:
        if state.is_chance_node():
            return f"{'deal' if len(state.history()) < 2 else 'flop'} Card{action + 1}"
        return ("fold", "call", "raise")[action]


# For each player, the men on each point from the farthest to the nearest, then those on the bar.
Men = tuple[tuple[int, ...], ...]


class Backgammon(Adapter):
    """An action of OpenSpiel's plays two dice, so what a whole turn can reach is compared."""

    game, world = "backgammon(max_player_turns=100000)", "backgammon"

    def spell(self, state: Any, action: int) -> str:
        text = state.action_to_string(action)
        dice = " ".join(sorted(text[-3:-1], reverse=True))
        if "starts" not in text:
            return f"roll {dice}"
        return f"open {'White' if 'X starts' in text else 'Black'} {dice}"

    def moves(self, position: Position, state: Any, action: int) -> list[str]:
        if state.is_chance_node():
            return super().moves(position, state, action)
        after, start = state.child(action), inside(position)
        men = _their_men(after)
        ends = _turn_ends(start) if _ends_turn(after) else _two_moves_on(start)
        end = next((node for node in ends if _our_men(node) == men), None)
        if end is None:
            raise Mismatch(f"no moves make {state.action_to_string(action)}")
        return list(Position(end).history[len(position.history) :])

    def after_turn(self, state: Any, end: Position) -> Any:
        """Their state once the turn that led to `end` has been played."""
        men = _our_men(inside(end))
        return next(after for after in _their_turn_ends(state) if _their_men(after) == men)

    def compare_moves(self, position: Position, state: Any) -> None:
        ours = set(map(_our_men, _turn_ends(inside(position))))
        theirs = set(map(_their_men, _their_turn_ends(state)))
        require("the positions that only one can reach", ours - theirs, theirs - ours)


def _states(node: Node) -> dict[str, Any]:
    return {state.name: value for state, value in zip(node.world.states, node.state, strict=True)}


def _our_men(node: Node) -> Men:
    states = _states(node)
    men, owners = states["men"], states["owner"]
    places = [*range(24, 0, -1), 25], [*range(1, 25), 0]
    return tuple(tuple(men[at] * (owners[at] == who) for at in places[who]) for who in (0, 1))


def _their_men(state: Any) -> Men:
    bar = re.findall("Bar:(.*)", str(state))[0]
    white = (*(state.board(0, at) for at in range(24)), bar.count("x"))
    return white, (*(state.board(1, at) for at in reversed(range(24))), bar.count("o"))


def _two_moves_on(node: Node) -> Iterator[Node]:
    for child in map(node.child, node.moves):
        yield from map(child.child, child.moves)


def _turn_ends(start: Node) -> Iterator[Node]:
    level = [start]
    while level:
        children = {child.packed: child for node in level for child in map(node.child, node.moves)}
        level = [child for child in children.values() if child.actor == start.actor]
        yield from (child for child in children.values() if child.actor != start.actor)


def _ends_turn(state: Any) -> bool:
    return bool(state.is_chance_node() or state.is_terminal())


def _their_turn_ends(start: Any) -> Iterator[Any]:
    level = [start]
    while level:
        children = {str(c): c for state in level for c in map(state.child, state.legal_actions())}
        level = [child for child in children.values() if not _ends_turn(child)]
        yield from filter(_ends_turn, children.values())


ADAPTERS = {
    sort.world: sort()
    for sort in (TicTacToe, ConnectFour, Othello, Pig, Game2048, Kalah, Kuhn, Leduc, Backgammon)
}
