"""The horizon: a world's score, and the urgent moves that are followed beyond it."""

from solworld.interpreter.kernel.world import HAS_URGENT, UNFINISHED, can_move, score
from solworld.interpreter.search.games.kernels.ordering import next_move, rank_by_utility
from solworld.interpreter.search.games.kernels.scale import value_of
from solworld.interpreter.search.games.kernels.walk import (
    Search,
    arrive,
    extend_line,
    faulted,
    list_moves,
    must_halt,
    side_at,
    state_at,
    try_move,
    value_of_draw,
    value_of_ending,
)

URGENT_PLIES = 8


def static_value(search: Search, ply: int) -> int:
    search.scores[ply] = score(search.w, state_at(search, ply), search.me)
    faulted(search, ply)
    if search.horizon_value != 0:
        return search.horizon_value * side_at(search, ply)
    return value_of(search.scores[ply]) * side_at(search, ply)


def horizon_value(search: Search, ply: int, left: int, alpha: int, beta: int, top: int) -> int:
    """Of a world with no goal or draw: the better of its score and `left` more urgent moves."""
    if not can_move(search.w, state_at(search, ply)):
        faulted(search, ply)
        return value_of_draw(ply)
    search.horizons += 1
    best = static_value(search, ply)
    if not HAS_URGENT or left == 0 or best >= beta:
        return best
    return follow_urgent_moves(search, ply, left, best, alpha, beta, top)


def follow_urgent_moves(
    search: Search, ply: int, left: int, best: int, alpha: int, beta: int, top: int
) -> int:
    """With cut-offs even for minimax: they change no value, and a melee is vast without."""
    end = list_moves(search, ply, top, True)
    rank_by_utility(search, ply, top, end)
    side = side_at(search, ply)
    for at in range(top, end):
        move = next_move(search, at, end)
        if not try_move(search, ply, move):
            continue
        alpha = max(alpha, best)
        outcome = arrive(search, ply + 1)
        if must_halt(search, ply + 1):
            return 0
        if outcome != UNFINISHED:
            value = value_of_ending(search, ply + 1, outcome) * side * side_at(search, ply + 1)
        elif side_at(search, ply + 1) == side:
            value = horizon_value(search, ply + 1, left - 1, alpha, beta, end)
        else:
            value = -horizon_value(search, ply + 1, left - 1, -beta, -alpha, end)
        if value > best:
            best = value
            extend_line(search, ply, move)
            if best >= beta:
                break
    return best
