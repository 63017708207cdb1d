"""The selective search's horizon: it follows only the urgent moves that may matter."""

from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    HAS_URGENT,
    UNFINISHED,
    threatened,
    winners,
)
from solworld.interpreter.search.games.kernels.features import (
    POOR_MOVES,
    SMALL_GAINS,
    TRUSTING,
)
from solworld.interpreter.search.games.kernels.lookahead import (
    extend_line,
    is_stuck,
    static_value,
    step_into,
    value_of_draw,
    value_of_ending,
)
from solworld.interpreter.search.games.kernels.margins import (
    NO_SLOT,
    Margins,
    gain_slot,
    hoped_for,
    learn_gain,
)
from solworld.interpreter.search.games.kernels.ordering import (
    next_move,
    rank_by_utility,
)
from solworld.interpreter.search.games.kernels.walk import (
    COUNTS_POINTS,
    ending_at,
    list_moves,
    must_halt,
    sign_at,
    state_at,
    try_move,
)

GAIN_MARGIN = 0.5  # in swings


def is_forced(search: Margins, ply: int) -> bool:
    """Whether the rules make the mover answer a threat, as a check does."""
    forced = threatened(search.w, state_at(search, ply))
    forgive(search.w)  # the pass that this imagines is no real move
    return forced


def is_won(search: Margins, ply: int) -> bool:
    """A move that reaches a goal, or a count of points, is never skipped for its poor score."""
    if COUNTS_POINTS:
        won = ending_at(search, ply, 1) != UNFINISHED
    else:
        won = winners(search.w, state_at(search, ply), 1) != 0
    forgive(search.w)  # the count of repetitions is a guess
    return won


def settled_value(search: Margins, ply: int, left: int, alpha: int, beta: int, slot: int) -> int:
    """Of an unfinished world, within `left` more moves. `slot` is the last move's."""
    if is_stuck(search, ply):
        return value_of_draw(ply)
    search.horizons += 1
    static = static_value(search, ply)
    if not HAS_URGENT:
        return static
    if slot != NO_SLOT and search.features & TRUSTING != 0:
        learn_gain(search, ply, slot)
    if left == 0 or static >= beta:
        return static
    return _best_urgent_move(search, ply, left, static, alpha, beta)


def _best_urgent_move(
    search: Margins, ply: int, left: int, static: int, alpha: int, beta: int
) -> int:
    end = list_moves(search, ply, True)
    rank_by_utility(search, ply, search.tops[ply])
    best = static
    for at in range(search.tops[ply], end):
        move = next_move(search, at, end)
        if search.ranks[at] < 0 and search.features & POOR_MOVES != 0:
            break
        if not try_move(search, ply, move):
            continue
        alpha = max(alpha, best)
        slot = gain_slot(search.ranks[at])
        if search.features & SMALL_GAINS != 0:
            hope = hoped_for(search, static, slot, GAIN_MARGIN)
            if hope <= alpha and not is_forced(search, ply + 1) and not is_won(search, ply + 1):
                best = max(best, hope)
                continue
        value = _value_of_move(search, ply, left, alpha, beta, slot)
        if search.halted:
            return 0
        if value > best:
            best = value
            extend_line(search, ply, move)
            if best >= beta:
                break
    return best


def _value_of_move(search: Margins, ply: int, left: int, alpha: int, beta: int, slot: int) -> int:
    outcome = step_into(search, ply + 1)
    if must_halt(search, ply + 1):
        return 0
    if outcome != UNFINISHED:
        return value_of_ending(search, ply + 1, outcome)
    sign = sign_at(search, ply) * sign_at(search, ply + 1)
    if sign < 0:
        alpha, beta = -beta, -alpha
    return sign * settled_value(search, ply + 1, left - 1, alpha, beta, slot)
