"""The fixed-depth searches' horizon: a world's score, and the urgent moves beyond it."""

from solworld.interpreter.kernel.world import HAS_URGENT, UNFINISHED
from solworld.interpreter.search.games.kernels.lookahead import (
    Lookahead,
    extend_line,
    is_stuck,
    static_value,
    step_into,
    value_of_draw,
    value_of_ending,
)
from solworld.interpreter.search.games.kernels.ordering import next_move, rank_by_utility
from solworld.interpreter.search.games.kernels.walk import list_moves, must_halt, sign_at, try_move


class Exact(Lookahead):
    assumed_score: int  # unless 0, a value that stands for every score


def horizon_value(search: Exact, ply: int, left: int, alpha: int, beta: int) -> int:
    """Of an unfinished world: the better of its score and `left` more urgent moves."""
    if is_stuck(search, ply):
        return value_of_draw(ply)
    best = static_value(search, ply)
    if search.assumed_score != 0:
        best = search.assumed_score * sign_at(search, ply)
    if not HAS_URGENT or left == 0 or best >= beta:
        return best
    return _follow_urgent_moves(search, ply, left, best, alpha, beta)


def _follow_urgent_moves(
    search: Exact, ply: int, left: int, best: int, alpha: int, beta: int
) -> int:
    """With cut-offs even for minimax: they change no value, and a melee is vast without."""
    end = list_moves(search, ply, True)
    rank_by_utility(search, ply, search.tops[ply])
    sign = sign_at(search, ply)
    for at in range(search.tops[ply], end):
        move = next_move(search, at, end)
        if not try_move(search, ply, move):
            continue
        alpha = max(alpha, best)
        outcome = step_into(search, ply + 1)
        if must_halt(search, ply + 1):
            return 0
        if outcome != UNFINISHED:
            value = value_of_ending(search, ply + 1, outcome)
        elif sign_at(search, ply + 1) == sign:
            value = horizon_value(search, ply + 1, left - 1, alpha, beta)
        else:
            value = -horizon_value(search, ply + 1, left - 1, -beta, -alpha)
        if value > best:
            best = value
            extend_line(search, ply, move)
            if best >= beta:
                break
    return best
