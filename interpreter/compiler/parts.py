"""A world is compiled in parts, so that an edit compiles only the parts that can see it."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from attrs import evolve

from solworld.dsl.model.world import World
from solworld.interpreter.compiler.layout import Layout


class Part(IntEnum):
    """In the order in which they lie in the workspace. The others may call on the first."""

    MOVES = 0
    ENDINGS = 1
    UTILITIES = 2
    SCORES = 3
    PLAYOUTS = 4  # what only random games and counts call; it sees the endings
    READOUTS = 5  # only for an exported page


# What each part sees besides the layout, the board and the actions.
_OWN_FIELDS: Mapping[Part, Mapping[str, Any]] = {
    Part.ENDINGS: {"goals": (), "draws": (), "ends": (), "rankings": (), "payoff": None},
    Part.SCORES: {"heuristics": (), "measures": (), "tracking": None},
}
_NEVER_COMPILED: Mapping[str, Any] = {
    **dict.fromkeys(["symbols", "initially", "starts", "start_requirements"], ()),
    "picture": None,
    "options": {},
    "expectations": (),
    "warnings": (),
    "digest": "",
}

# A function that answers a question about moves: its name, the range of its result, whether that
# is constant, and whether it can fail.
Answer = tuple[str, Any, Any, bool, bool]


class Code(NamedTuple):
    """A compiled part. It holds only what `marshal` can keep."""

    source: str
    constants: dict[str, int | bool]
    workspace_end: int
    tables: dict[bytes, int]  # contents, and where each goes in the workspace
    preparations: list[str]  # the functions that `prepare` is to call
    answers: dict[tuple[str, str | None, int], Answer]  # by question, action and seat
    extents: dict[tuple[int, int], list[tuple[int, int, int]]]  # by step and seat


class Ground(NamedTuple):
    """What a part builds on."""

    workspace_start: int
    constants: dict[str, int | bool]
    moves: Code | None


def ground_for(part: Part, layout: Layout, earlier: Sequence[Code]) -> Ground:
    if part is Part.MOVES:
        return Ground(layout.fixed_end, {}, None)
    moves, start = earlier[Part.MOVES], earlier[-1].workspace_end
    constants = dict(moves.constants)
    if part >= Part.UTILITIES:
        # The weights and measures follow the rules' memory, which a new heuristic must not move.
        first, count = earlier[Part.ENDINGS].workspace_end, len(layout.world.heuristics)
        constants |= {"HEURISTICS": count, "FIRST_WEIGHT": first, "FIRST_MEASURE": first + count}
        start = max(start, first + (1 + layout.world.players.size) * count)
    return Ground(start, constants, moves)


def as_seen_by(part: Part, layout: Layout) -> Layout:
    """With all else in its world left blank, so that no part can read what its key leaves out."""
    if part is Part.READOUTS:
        return layout
    world, blanks = layout.world, dict(_NEVER_COMPILED)
    for other, fields in _OWN_FIELDS.items():
        blanks |= {} if other is _alike(part) else fields
    if part is not Part.UTILITIES:
        blanks["actions"] = tuple(evolve(action, utilities=()) for action in world.actions)
    seen = copy.copy(layout)
    seen.world = evolve(world, **blanks)
    return seen


def fingerprints(layout: Layout) -> Iterator[tuple[Part, str]]:
    """Of all that each part of a world sees."""
    from solworld.dsl.model.fingerprints import Fingerprinter

    first, seen = Fingerprinter(), vars(as_seen_by(Part.MOVES, layout))
    common = first(seen.pop("world")) + first(seen)
    yield Part.MOVES, common
    for part in list(Part)[Part.ENDINGS : Part.READOUTS]:
        yield part, common + Fingerprinter(first)(_own(_alike(part), layout.world))


def _alike(part: Part) -> Part:
    return Part.ENDINGS if part is Part.PLAYOUTS else part


def _own(part: Part, world: World) -> list[object]:
    if part is Part.UTILITIES:
        return [action.utilities for action in world.actions]
    return [getattr(world, name) for name in _OWN_FIELDS[part]]
