"""Move ordering: the table's move, urgent moves, killers, then by utility and past merit."""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.world import (
    HAS_URGENT,
    HAS_UTILITIES,
    MOVE_BITS,
    is_urgent,
    utility,
)
from solworld.interpreter.search.games.kernels.features import HISTORY, KILLERS
from solworld.interpreter.search.games.kernels.scale import value_of
from solworld.interpreter.search.games.kernels.table import tag_of
from solworld.interpreter.search.games.kernels.walk import Search, faulted, side_at, state_at
from solworld.interpreter.search.hashing import mix

MERIT_BITS = 14
MERIT_LIMIT = 16384

# A rank is a tier, plus the leading bits of the utility, plus the merit.
TIER = 1 << 56
KILLER_RANK = 1 * TIER
POOR_URGENT_RANK = KILLER_RANK + TIER // 4  # their utilities are below 0
URGENT_RANK = 3 * TIER
TABLE_RANK = 5 * TIER


def merit_index(side: int, move: int) -> int:
    index = move if MOVE_BITS <= MERIT_BITS else mix(move) & ((1 << MERIT_BITS) - 1)
    return 2 * index + (1 if side > 0 else 0)


def merit_of(search: Search, ply: int, move: int) -> int:
    """How often a quiet move has refuted a world, against how often it has failed to."""
    return search.merits[merit_index(side_at(search, ply), move)]


def utility_rank(search: Search, state: Words, move: int) -> int:
    if not HAS_UTILITIES:
        return 0
    return value_of(utility(search.w, state, move)) >> 32 << 20


def is_loud(search: Search, ply: int, move: int) -> bool:
    return HAS_URGENT and is_urgent(search.w, state_at(search, ply), move)


def rank_moves(search: Search, ply: int, first: int, end: int, table_tag: int) -> None:
    state = state_at(search, ply)
    for at in range(first, end):
        move = search.moves[at]
        tag = tag_of(move)
        rank = utility_rank(search, state, move)
        if tag == table_tag:
            rank = TABLE_RANK
        elif is_loud(search, ply, move):
            rank += URGENT_RANK if rank >= 0 else POOR_URGENT_RANK
        elif tag == search.killers[2 * ply]:
            rank = KILLER_RANK + TIER // 2 + 1
        elif tag == search.killers[2 * ply + 1]:
            rank = KILLER_RANK + TIER // 2
        else:
            rank += merit_of(search, ply, move)
        search.ranks[at] = rank
    faulted(search, ply)


def rank_by_utility(search: Search, ply: int, first: int, end: int) -> None:
    for at in range(first, end):
        search.ranks[at] = utility_rank(search, state_at(search, ply), search.moves[at])
    faulted(search, ply)


def bring_to_front(search: Search, first: int, end: int, table_tag: int) -> bool:
    """Says whether the table's move is among the candidates."""
    if table_tag == 0:
        return False
    for at in range(first, end):
        move = search.moves[at]
        if tag_of(move) == table_tag:
            search.moves[at] = search.moves[first]
            search.moves[first] = move
            search.ranks[first] = TABLE_RANK
            return True
    return False


def next_move(search: Search, at: int, end: int) -> int:
    """Swaps the best of the remaining moves to `at`. Most lists are cut off after one or two."""
    moves = search.moves
    ranks = search.ranks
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


def _add_merit(merits: Words, index: int, bonus: int) -> None:
    """Merit tends to its limit, so old lessons fade."""
    merits[index] += bonus - merits[index] * abs(bonus) // MERIT_LIMIT


def learn_from_cutoff(search: Search, ply: int, depth: int, first: int, at: int) -> None:
    """The move at `at` refuted this world, and those from `first` up to it did not."""
    move = search.moves[at]
    if is_loud(search, ply, move):
        return
    if search.features & KILLERS != 0 and search.killers[2 * ply] != tag_of(move):
        search.killers[2 * ply + 1] = search.killers[2 * ply]
        search.killers[2 * ply] = tag_of(move)
    if search.features & HISTORY != 0:
        side = side_at(search, ply)
        bonus = min(32 * depth * (depth + 2), MERIT_LIMIT // 8)
        for tried in range(first, at + 1):
            index = merit_index(side, search.moves[tried])
            _add_merit(search.merits, index, bonus if tried == at else -bonus)


def promote_root_move(search: Search, at: int) -> None:
    """Brings a new best move to the front, keeping the others' order."""
    move = search.moves[at]
    for index in range(at, 0, -1):
        search.moves[index] = search.moves[index - 1]
    search.moves[0] = move
