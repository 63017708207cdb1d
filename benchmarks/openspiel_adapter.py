"""What it takes to follow one of OpenSpiel's games in a shipped world."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import solworld
from solworld import Position


class Mismatch(AssertionError):
    pass


def require(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Mismatch(f"{what}: solworld has {ours}, OpenSpiel {theirs}")


class Adapter:
    """A `state` is OpenSpiel's, and stands where the `position` beside it does."""

    game: str  # as `pyspiel.load_game` takes it
    world: str
    settings: Mapping[str, Any] = {}

    def start(self) -> Position:
        return solworld.load(self.world, set=self.settings)

    def spell(self, state: Any, action: int) -> str:
        """The full spelling of the one move, or outcome, that is this action."""
        raise NotImplementedError

    def moves(self, position: Position, state: Any, action: int) -> list[str]:
        """The moves that together make this action."""
        return [self.spell(state, action)]

    def compare(self, position: Position, state: Any) -> None:
        """Raises `Mismatch` unless the two agree on who acts, what can happen, and the result."""
        if state.is_terminal():
            self.compare_end(position, state)
        elif state.is_chance_node():
            odds: Counter[str] = Counter()
            for action, probability in state.chance_outcomes():
                odds[self.spell(state, action)] += probability
            require("odds", _rounded(position.chances), _rounded(odds))
        else:
            require("odds", position.chances, {})
            require("the player", position.players.index(position.turn), state.current_player())
            self.compare_moves(position, state)

    def compare_moves(self, position: Position, state: Any) -> None:
        theirs = [self.spell(state, action) for action in state.legal_actions()]
        require("moves", sorted(position.moves), sorted(theirs))

    def compare_end(self, position: Position, state: Any) -> None:
        require("payoffs", position.payoffs, tuple(state.returns()))


def _rounded(odds: Mapping[str, float]) -> dict[str, float]:
    return {outcome: round(probability, 9) for outcome, probability in odds.items()}
