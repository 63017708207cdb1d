"""Move ordering, in stages. A move's rank is its stage's, plus its utility and its merit."""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.world import (
    HAS_URGENT,
    HAS_UTILITIES,
    MOVE_BITS,
    is_urgent,
    utility,
)
from solworld.interpreter.search.games.kernels.features import HISTORY, KILLERS
from solworld.interpreter.search.games.kernels.lookahead import Lookahead
from solworld.interpreter.search.games.kernels.scale import value_of
from solworld.interpreter.search.games.kernels.table import tag_of
from solworld.interpreter.search.games.kernels.walk import Walk, faulted, sign_at, state_at
from solworld.interpreter.search.hashing import mix

# The stages, from the first tried to the last.
TABLE_MOVE = 5  # the best of an earlier search of this world
URGENT = 4
FIRST_KILLER = 3  # the quiet move that last refuted a world at this ply
SECOND_KILLER = 2
POOR_URGENT = 1  # with a utility below 0
QUIET = 0

MERIT_BITS = 14
MERIT_LIMIT = 16384

_STAGE_SHIFT = 56


def merit_index(sign: int, move: int) -> int:
    index = move if MOVE_BITS <= MERIT_BITS else mix(move) & ((1 << MERIT_BITS) - 1)
    return 2 * index + (1 if sign > 0 else 0)


def utility_rank(walk: Walk, state: Words, move: int) -> int:
    if not HAS_UTILITIES:
        return 0
    return value_of(utility(walk.w, state, move)) >> 32 << 20


def is_loud(walk: Walk, ply: int, move: int) -> bool:
    return HAS_URGENT and is_urgent(walk.w, state_at(walk, ply), move)


def rank_moves(search: Lookahead, ply: int, table_tag: int) -> None:
    state = state_at(search, ply)
    sign = sign_at(search, ply)
    for at in range(search.tops[ply], search.tops[ply + 1]):
        move = search.moves[at]
        tag = tag_of(move)
        rank = utility_rank(search, state, move)
        if tag == table_tag:
            rank = TABLE_MOVE << _STAGE_SHIFT
        elif is_loud(search, ply, move):
            rank += (URGENT if rank >= 0 else POOR_URGENT) << _STAGE_SHIFT
        elif tag == search.killers[2 * ply]:
            rank = FIRST_KILLER << _STAGE_SHIFT
        elif tag == search.killers[2 * ply + 1]:
            rank = SECOND_KILLER << _STAGE_SHIFT
        else:
            rank += search.merits[merit_index(sign, move)]
        search.ranks[at] = rank
    faulted(search, ply)


def rank_by_utility(walk: Walk, ply: int, first: int) -> None:
    for at in range(first, walk.tops[ply + 1]):
        walk.ranks[at] = utility_rank(walk, state_at(walk, ply), walk.moves[at])
    faulted(walk, ply)


def lead_with_table_move(walk: Walk, ply: int, table_tag: int) -> int:
    """Brings it to the front if it is listed, and gives where the other moves start."""
    first = walk.tops[ply]
    if table_tag != 0:
        for at in range(first, walk.tops[ply + 1]):
            move = walk.moves[at]
            if tag_of(move) == table_tag:
                walk.moves[at] = walk.moves[first]
                walk.moves[first] = move
                walk.ranks[first] = TABLE_MOVE << _STAGE_SHIFT
                return first + 1
    return first


def next_move(walk: Walk, at: int, end: int) -> int:
    """Swaps the best of the remaining moves to `at`. Most lists are cut off after one or two."""
    moves = walk.moves
    ranks = walk.ranks
    best = at
    best_rank = ranks[at]
    for other in range(at + 1, end):
        if ranks[other] > best_rank:
            best = other
            best_rank = ranks[other]
    move = moves[best]
    moves[best] = moves[at]
    ranks[best] = ranks[at]
    moves[at] = move
    ranks[at] = best_rank
    return move


def credit_moves(search: Lookahead, ply: int, at: int, bonus: int) -> None:
    """The move at `at` gains merit and those before it lose. Near its limit, old lessons fade."""
    merits, sign = search.merits, sign_at(search, ply)
    for tried in range(search.tops[ply], at + 1):
        index = merit_index(sign, search.moves[tried])
        merits[index] += (bonus if tried == at else -bonus) - merits[index] * bonus // MERIT_LIMIT


def learn_from_cutoff(search: Lookahead, ply: int, depth: int, at: int) -> None:
    """The move at `at` refuted this world, and those before it did not."""
    move = search.moves[at]
    if is_loud(search, ply, move):
        return
    if search.features & KILLERS != 0 and search.killers[2 * ply] != tag_of(move):
        search.killers[2 * ply + 1] = search.killers[2 * ply]
        search.killers[2 * ply] = tag_of(move)
    if search.features & HISTORY != 0:
        credit_moves(search, ply, at, min(32 * depth * (depth + 2), MERIT_LIMIT // 8))


def promote_root_move(walk: Walk, at: int) -> None:
    """Brings a new best move to the front, keeping the others' order."""
    move = walk.moves[at]
    for index in range(at, 0, -1):
        walk.moves[index] = walk.moves[index - 1]
    walk.moves[0] = move
