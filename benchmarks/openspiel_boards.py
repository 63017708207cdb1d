"""Adapters for hex, go, quoridor, draughts and morris."""

from typing import Any

from openspiel_adapter import Adapter, require

from solworld import Position
from solworld.dsl.model.names import column_name


def _cell(number: int, side: int) -> str:
    return f"{column_name(number % side)}{number // side + 1}"


class Hex(Adapter):
    world = "hex"

    def __init__(self, side: int = 11) -> None:
        self.game, self.settings = f"hex(board_size={side})", {"side": side}

    def spell(self, state: Any, action: int) -> str:
        return f"place {_cell(action, self.settings['side'])}"


class Go(Adapter):
    world = "go"

    def __init__(self, side: int = 9) -> None:
        self.game, self.settings = f"go(board_size={side})", {"side": side}

    def spell(self, state: Any, action: int) -> str:
        side = self.settings["side"]
        return "pass" if action == side * side else f"place {_cell(action, side)}"


class Quoridor(Adapter):
    """OpenSpiel numbers the rows from the top, and calls a game drawn at its 324th move."""

    game, world = "quoridor", "quoridor"

    def spell(self, state: Any, action: int) -> str:
        column, row, *way = state.action_to_string(action).upper()
        if not way:
            return f"move {column}{10 - int(row)}"
        return f"{'lay' if way == ['H'] else 'stand'} {column}{9 - int(row)}"

    def compare_end(self, position: Position, state: Any) -> None:
        if any(state.returns()):
            super().compare_end(position, state)
        else:
            require("the length", len(position.history), state.get_game().max_game_length())


class Draughts(Adapter):
    game, world = "checkers", "draughts"

    def spell(self, state: Any, action: int) -> str:
        text = state.action_to_string(action).upper()
        name = "jump" if abs(int(text[1]) - int(text[3])) == 2 else "move"
        return f"{name} {text[:2]} {text[2:]}"


class Morris(Adapter):
    """OpenSpiel 2.0 never slides a man to its first point, A7, though the rules allow it."""

    game, world = "nine_mens_morris", "morris"
    _POINTS = "A7 D7 G7 B6 D6 F6 C5 D5 E5 A4 B4 C4 E4 F4 G4 C3 D3 E3 B2 D2 F2 A1 D1 G1".split()  # noqa: SIM905

    def spell(self, state: Any, action: int) -> str:
        start, end = divmod(action, len(self._POINTS))
        if start:
            return f"move {self._POINTS[start - 1]} {self._POINTS[end]}"
        return f"{'take' if 'Capture' in str(state) else 'place'} {self._POINTS[end]}"

    def compare_moves(self, position: Position, state: Any) -> None:
        theirs = {self.spell(state, action) for action in state.legal_actions()}
        require("moves", set(position.moves) - (_SLIDES_TO_A7 - theirs), theirs)

    def compare_end(self, position: Position, state: Any) -> None:
        if not (position.moves and set(position.moves) <= _SLIDES_TO_A7):
            super().compare_end(position, state)


_SLIDES_TO_A7 = {"move D7 A7", "move A4 A7"}

ADAPTERS: dict[str, Adapter] = {
    "hex": Hex(),
    "go": Go(),
    "quoridor": Quoridor(),
    "draughts": Draughts(),
    "morris": Morris(),
}
