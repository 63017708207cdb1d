"""Gives a world the notation of its field."""

from solworld.core.node import Node
from solworld.core.notation import Notation
from solworld.core.rules import Rules
from solworld.dsl.loading import Checked
from solworld.dsl.source import Span
from solworld.formats.chess.men import is_chess
from solworld.formats.lurd import from_lurd, is_sokoban, split_lurd
from solworld.formats.pushes import moves_are_pushes, pushes_in
from solworld.interpreter.machine import Engine


def rules_for(checked: Checked, engine: Engine = "native") -> Rules:
    world = checked.world
    if moves_are_pushes(world):
        return Rules(checked, engine, Pushes())
    notation = Algebraic() if is_chess(world) else Lurd() if is_sokoban(world) else Notation[Node]()
    return Rules(checked, engine, notation)


class Lurd(Notation[Node]):
    def split(self, at: Node, text: str) -> list[str] | None:
        return split_lurd(text)

    def respell(self, at: Node, text: str) -> str:
        return from_lurd(text, at.world)


class Pushes(Notation[Node]):
    def split(self, at: Node, text: str) -> list[str] | None:
        letters = split_lurd(text)
        return None if letters is None else pushes_in(at, letters)


class Algebraic(Notation[Node]):
    """SAN, and UCI's coordinates. The readers are imported when a move is first read."""

    draws_are_claimed = True

    def split(self, at: Node, text: str) -> list[str] | None:
        from solworld.formats.chess.notation import split_chess

        return split_chess(text, at.world)

    def read(self, at: Node, text: str, span: Span | None) -> int | None:
        from solworld.formats.chess.notation import chess_move

        return chess_move(at, text, span)

    def spell(self, at: Node, move: int) -> str:
        from solworld.formats.chess.notation import san_of

        return san_of(at, move)
