"""What the selective search expects of a world and its moves, and so how much depth they get."""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.search.games.kernels.features import (
    FUTILITY,
    LATE_MOVES,
    REDUCTIONS,
    TRUSTING,
)
from solworld.interpreter.search.games.kernels.margins import PLY, late_move_reduction, raised
from solworld.interpreter.search.games.kernels.ordering import is_loud
from solworld.interpreter.search.games.kernels.picking import merit_of
from solworld.interpreter.search.games.kernels.quiescence import Horizon
from solworld.interpreter.search.games.kernels.recall import NO_VALUE
from solworld.interpreter.search.games.kernels.scale import UNBOUNDED
from solworld.interpreter.search.games.kernels.walk import sign_at

REDUCTION_DEPTH = 3
UNREDUCED_MOVES = 2
FUTILITY_DEPTH = 6
EARLY_MOVES = 6

# In swings.
HOPE = 0.3
HOPE_PER_PLY = 0.3


class Selective(Horizon):
    forced: Words  # 1 where the mover must answer a threat
    statics: Words  # the world's own value, or NO_VALUE where that is not trusted
    table_tags: Words  # the table's move, or 0
    extension_limit: int  # no extension takes a line past this ply


def is_improving(search: Selective, ply: int) -> bool:
    if ply < 2 or search.features & TRUSTING == 0:
        return True
    return (search.scores[ply] - search.scores[ply - 2]) * float(sign_at(search, ply)) > 0.0


def quiet_ceiling(search: Selective, depth: int, static: int) -> int:
    """The most that a quiet move is likely to make of a score."""
    if static == NO_VALUE or depth > FUTILITY_DEPTH or search.features & FUTILITY == 0:
        return UNBOUNDED
    return raised(search, static, HOPE + HOPE_PER_PLY * float(depth))


def enough_moves(search: Selective, ply: int, depth: int) -> int:
    """After so many have failed, another quiet move is unlikely to do better."""
    if search.features & LATE_MOVES == 0:
        return UNBOUNDED
    return (EARLY_MOVES + depth * depth) * (2 if is_improving(search, ply) else 1)


def lean_of(search: Selective, ply: int, others: int, is_principal: bool) -> int:
    """How much more than usual this world's late moves are reduced."""
    lean = (0 if is_improving(search, ply) else PLY // 2) - (PLY if is_principal else 0)
    if others > search.tops[ply] and is_loud(search, ply, search.moves[others - 1]):
        lean += PLY
    return lean


def reduction_for(search: Selective, ply: int, depth: int, tried: int, lean: int) -> int:
    """For the move just made from `ply`."""
    if search.features & REDUCTIONS == 0 or depth < REDUCTION_DEPTH or tried <= UNREDUCED_MOVES:
        return 0
    return late_move_reduction(depth, tried, merit_of(search, ply, search.path[ply]), lean)
