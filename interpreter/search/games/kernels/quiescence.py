"""The selective search's horizon: it follows only the urgent moves that may matter."""

from solworld.interpreter.kernel.intrinsics import Words, float_to_word, word_to_float
from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    HAS_URGENT,
    KEY_WORDS,
    UNFINISHED,
    threatened,
    winners,
)
from solworld.interpreter.search.games.kernels.exchange import is_sound
from solworld.interpreter.search.games.kernels.features import (
    EXCHANGES,
    POOR_MOVES,
    SCORE_MEMORY,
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
from solworld.interpreter.search.games.kernels.ordering import next_move, rank_by_utility
from solworld.interpreter.search.games.kernels.scale import value_of
from solworld.interpreter.search.games.kernels.walk import (
    COUNTS_POINTS,
    ending_at,
    list_moves,
    must_halt,
    sign_at,
    state_at,
    table_key,
    try_move,
)

GAIN_MARGIN = 0.25  # in swings
KNOWN_SCORES = 1 << 15


class Horizon(Margins):
    known_scores: Words  # pairs of a key and a score


def is_forced(search: Horizon, ply: int) -> bool:
    """Whether the rules make the mover answer a threat, as a check does."""
    forced = threatened(search.w, state_at(search, ply))
    forgive(search.w)  # the pass that this imagines is no real move
    return forced


def is_won(search: Horizon, ply: int) -> bool:
    """A move that reaches a goal, or a count of points, is never skipped for its poor score."""
    if COUNTS_POINTS:
        won = ending_at(search, ply, 1) != UNFINISHED
    else:
        won = winners(search.w, state_at(search, ply), 1) != 0
    forgive(search.w)  # the count of repetitions is a guess
    return won


def remembered_value(search: Horizon, ply: int, key: int) -> int:
    """`static_value`, which is not worked out again while it is known."""
    known = search.known_scores[2 * (key & (KNOWN_SCORES - 1)) :]
    if known[0] == key and key != 0:
        search.scores[ply] = word_to_float(known[1])
        return value_of(search.scores[ply]) * sign_at(search, ply)
    static = static_value(search, ply)
    if search.features & SCORE_MEMORY != 0 and not search.halted:
        known[0], known[1] = key, float_to_word(search.scores[ply])
    return static


def settled_value(search: Horizon, ply: int, left: int, alpha: int, beta: int, slot: int) -> int:
    """Of an unfinished world, within `left` more moves. `slot` is the last move's."""
    if is_stuck(search, ply):
        return value_of_draw(ply)
    search.horizons += 1
    if not HAS_URGENT or left == 0:
        return static_value(search, ply)
    static = remembered_value(search, ply, table_key(search, ply, KEY_WORDS, 0))
    if slot != NO_SLOT and search.features & TRUSTING != 0:
        learn_gain(search, ply, slot)
    if static >= beta:
        return static
    return _best_urgent_move(search, ply, left, static, alpha, beta)


def _best_urgent_move(
    search: Horizon, ply: int, left: int, static: int, alpha: int, beta: int
) -> int:
    end = list_moves(search, ply, True)
    rank_by_utility(search, ply, search.tops[ply])
    best = static
    for at in range(search.tops[ply], end):
        move = next_move(search, at, end)
        is_poor = search.ranks[at] < 0 and search.features & POOR_MOVES != 0
        if is_poor and search.features & EXCHANGES == 0:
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
        if is_poor and not is_sound(search, ply, move, slot):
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


def _value_of_move(search: Horizon, ply: int, left: int, alpha: int, beta: int, slot: int) -> int:
    outcome = step_into(search, ply + 1)
    if must_halt(search, ply + 1):
        return 0
    if outcome != UNFINISHED:
        return value_of_ending(search, ply + 1, outcome)
    sign = sign_at(search, ply) * sign_at(search, ply + 1)
    if sign < 0:
        alpha, beta = -beta, -alpha
    return sign * settled_value(search, ply + 1, left - 1, alpha, beta, slot)
