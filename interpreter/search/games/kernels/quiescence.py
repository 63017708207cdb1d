"""The selective search's horizon: it follows only the urgent moves that may matter."""

from solworld.interpreter.kernel.world import (
    FAULT,
    HAS_URGENT,
    UNFINISHED,
    can_move,
    threatened,
    winners,
)
from solworld.interpreter.search.games.kernels.features import (
    POOR_MOVES,
    SMALL_GAINS,
    TRUSTING,
)
from solworld.interpreter.search.games.kernels.horizon import static_value
from solworld.interpreter.search.games.kernels.margins import (
    NO_SLOT,
    gain_slot,
    hoped_for,
    learn_gain,
)
from solworld.interpreter.search.games.kernels.ordering import (
    next_move,
    rank_by_utility,
)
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

GAIN_MARGIN = 0.5  # in swings


def is_forced(search: Search, ply: int) -> bool:
    """Whether the rules make the mover answer a threat, as a check does."""
    forced = threatened(search.w, state_at(search, ply))
    search.w[FAULT] = 0  # the pass that this imagines is no real move
    return forced


def is_won(search: Search, ply: int) -> bool:
    """A move that reaches a goal is never skipped for its poor score."""
    won = winners(search.w, state_at(search, ply), 1) != 0
    search.w[FAULT] = 0  # the count of repetitions is a guess
    return won


def settled_value(
    search: Search, ply: int, left: int, alpha: int, beta: int, top: int, slot: int
) -> int:
    """Of a world with no goal or draw, within `left` more moves. `slot` is the last move's."""
    if not can_move(search.w, state_at(search, ply)):
        faulted(search, ply)
        return value_of_draw(ply)
    search.horizons += 1
    static = static_value(search, ply)
    if not HAS_URGENT:
        return static
    if slot != NO_SLOT and search.features & TRUSTING != 0:
        learn_gain(search, ply, slot)
    if left == 0 or static >= beta:
        return static
    return _best_urgent_move(search, ply, left, static, alpha, beta, top)


def _best_urgent_move(
    search: Search, ply: int, left: int, static: int, alpha: int, beta: int, top: int
) -> int:
    end = list_moves(search, ply, top, True)
    rank_by_utility(search, ply, top, end)
    best = static
    for at in range(top, end):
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
        value = _value_of_move(search, ply, left, alpha, beta, end, slot)
        if search.halted:
            return 0
        if value > best:
            best = value
            extend_line(search, ply, move)
            if best >= beta:
                break
    return best


def _value_of_move(
    search: Search, ply: int, left: int, alpha: int, beta: int, top: int, slot: int
) -> int:
    outcome = arrive(search, ply + 1)
    if must_halt(search, ply + 1):
        return 0
    sign = side_at(search, ply) * side_at(search, ply + 1)
    if outcome != UNFINISHED:
        return sign * value_of_ending(search, ply + 1, outcome)
    if sign < 0:
        alpha, beta = -beta, -alpha
    return sign * settled_value(search, ply + 1, left - 1, alpha, beta, top, slot)
