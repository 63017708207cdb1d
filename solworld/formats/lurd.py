"""Sokoban's moves as letters: left, up, right and down, in capitals for a push."""

import re
from collections.abc import Sequence

from solworld.dsl.hints import fail, quoted
from solworld.dsl.model.types import DIRECTION, ObjectOf
from solworld.dsl.model.world import World
from solworld.formats.run_lengths import RunLengthError, expanded

_LURD = re.compile(r"[lurdLURD0-9()\[\]{}*]+")
_MOST_MOVES = 1_000_000
DIRECTIONS = {"l": "West", "u": "North", "r": "East", "d": "South"}
_MOVES = {letter: f"walk {direction}" for letter, direction in DIRECTIONS.items()} | {
    letter.upper(): f"push {direction}" for letter, direction in DIRECTIONS.items()
}


def to_lurd(moves: Sequence[str]) -> str | None:
    """The moves as one letter each, a capital for a push; None if they are not Sokoban's."""
    letters = {move: letter for letter, move in _MOVES.items()}
    if not moves or not all(move in letters for move in moves):
        return None
    return "".join(letters[move] for move in moves)


def split_lurd(text: str) -> list[str] | None:
    """The letters of a text in LURD, if it is one."""
    text = "".join(text.split())
    if not (_LURD.fullmatch(text) and re.search("[lurdLURD]", text)):
        return None
    if mark := re.search(r"[\[\]{}*]", text):
        hint = "jumps, changes of keeper and the mark of a current position are not played"
        fail(f"this line of LURD has {quoted(mark[0])}", None, hint)
    try:
        return list(expanded(text, _MOST_MOVES))
    except RunLengthError as error:
        fail(f"this line of LURD {error}", None, "`3r2(dL)` is `rrrdLdL`")


def is_sokoban(world: World) -> bool:
    shapes = {(a.name, *(p.variable.type for p in a.parameters)) for a in world.actions}
    return shapes == {(name, ObjectOf(DIRECTION)) for name in ("walk", "push")}


def from_lurd(text: str, world: World) -> str:
    """The direction for one letter, whose case many programs get wrong; any other text as it is."""
    direction = DIRECTIONS.get(text.strip().lower())
    return direction if direction and is_sokoban(world) else text
