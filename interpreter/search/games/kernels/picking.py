"""The order in which the selective search tries moves, and what it learns about that order.

The table's move comes first, then the urgent moves that are not poor, then the rest. Most worlds
are cut off early, so a stage is ranked only once it is reached.
"""

from solworld.interpreter.kernel.steps import try_move
from solworld.interpreter.kernel.world import HAS_URGENT
from solworld.interpreter.search.games.kernels.exchange import is_sound
from solworld.interpreter.search.games.kernels.features import EXCHANGES, HISTORY
from solworld.interpreter.search.games.kernels.margins import Margins, gain_slot
from solworld.interpreter.search.games.kernels.ordering import (
    MERIT_LIMIT,
    credit_moves,
    is_loud,
    merit_index,
    utility_rank,
)
from solworld.interpreter.search.games.kernels.walk import faulted, sign_at, state_at


def bring_urgent_forward(search: Margins, ply: int, first: int) -> int:
    """Ranks those from `first` on that are not poor, and gives where the other moves start."""
    if not HAS_URGENT:
        return first
    state, moves, end = state_at(search, ply), search.moves, first
    for at in range(first, search.tops[ply + 1]):
        move = moves[at]
        if is_loud(search, ply, move):
            rank = utility_rank(search, state, move)
            if rank >= 0 or _is_better_than_it_looks(search, ply, move, rank):
                moves[at] = moves[end]
                moves[end] = move
                search.ranks[end] = rank
                end += 1
    faulted(search, ply)
    return end


def _is_better_than_it_looks(search: Margins, ply: int, move: int, rank: int) -> bool:
    if search.features & EXCHANGES == 0 or faulted(search, ply):
        return False
    is_legal = try_move(search.w, state_at(search, ply), move, state_at(search, ply + 1))
    return is_legal and is_sound(search, ply, move, gain_slot(rank))


def rank_the_rest(search: Margins, ply: int, first: int) -> None:
    state = state_at(search, ply)
    for at in range(first, search.tops[ply + 1]):
        move = search.moves[at]
        rank = utility_rank(search, state, move)
        # A poor urgent move comes after the quiet moves that have a good record.
        is_poor = rank < 0 and is_loud(search, ply, move)
        search.ranks[at] = 0 if is_poor else rank + merit_of(search, ply, move)
    faulted(search, ply)


def merit_of(search: Margins, ply: int, move: int) -> int:
    """How often a quiet move has refuted a world, against how often it has failed to."""
    return search.merits[merit_index(sign_at(search, ply), move)]


def credit_refutation(search: Margins, ply: int, depth: int, at: int) -> None:
    """The move at `at` refuted this world, and those before it did not."""
    if search.features & HISTORY != 0 and not is_loud(search, ply, search.moves[at]):
        credit_moves(search, ply, at, min(128 * depth * (depth + 2), MERIT_LIMIT // 2))
