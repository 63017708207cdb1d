"""Minimax to a fixed depth, with or without alpha-beta cut-offs. Both give the same value.

So a table entry serves only its own depth, searching player, clocks and, where repetitions count,
the same earlier worlds. Any other entry only suggests a move.
"""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.world import UNFINISHED, WORDS
from solworld.interpreter.search.games.kernels.features import PRUNING
from solworld.interpreter.search.games.kernels.horizon import Exact, horizon_value
from solworld.interpreter.search.games.kernels.lookahead import (
    URGENT_PLIES,
    extend_line,
    step_into,
    value_of_draw,
    value_of_ending,
)
from solworld.interpreter.search.games.kernels.ordering import (
    learn_from_cutoff,
    next_move,
    promote_root_move,
    rank_moves,
)
from solworld.interpreter.search.games.kernels.scale import UNBOUNDED, WIN, brought_nearer
from solworld.interpreter.search.games.kernels.table import (
    bound_for,
    make_note,
    noted_depth,
    noted_tag,
    probe,
    settles,
    store,
    tag_of,
)
from solworld.interpreter.search.games.kernels.walk import (
    begin,
    faulted,
    list_moves,
    must_halt,
    sign_at,
    table_key,
    trail_at,
    try_move,
)

TABLE_DEPTH = 2  # nearer the horizon, searching costs less than a look-up


def start(search: Exact, past: Words, count: int) -> None:
    begin(search, past, count)


def search_root(search: Exact, count: int, depth: int, alpha: int, beta: int) -> int:
    """Of the first `count` legal moves at the foot of the stack. The best comes to the front."""
    search.lines[0] = 0
    search.nodes += 1
    best = -UNBOUNDED
    for at in range(count):
        move = search.moves[at]
        try_move(search, 0, move)
        floor = max(alpha, best) if search.features & PRUNING != 0 else alpha
        value = _value_of_move(search, 0, depth, floor, beta)
        if search.halted:
            break
        if value > best:
            best = value
            search.value = value
            extend_line(search, 0, move)
            promote_root_move(search, at)
            if best >= beta:
                break
    return best


def _value_of_move(search: Exact, ply: int, depth: int, alpha: int, beta: int) -> int:
    """For the side that has just moved from `ply`, with `depth` plies left before that move."""
    outcome = step_into(search, ply + 1)
    if must_halt(search, ply + 1):
        return 0
    if outcome != UNFINISHED:
        return value_of_ending(search, ply + 1, outcome)
    sign = sign_at(search, ply) * sign_at(search, ply + 1)
    if sign < 0:
        alpha, beta = -beta, -alpha
    if depth <= 1:
        return sign * horizon_value(search, ply + 1, URGENT_PLIES, alpha, beta)
    if search.features & PRUNING == 0:
        return sign * _minimax(search, ply + 1, depth - 1)
    return sign * _alphabeta(search, ply + 1, depth - 1, alpha, beta)


def _minimax(search: Exact, ply: int, depth: int) -> int:
    end = list_moves(search, ply, False)
    faulted(search, ply)
    best = -UNBOUNDED
    for at in range(search.tops[ply], end):
        if try_move(search, ply, search.moves[at]):
            value = _value_of_move(search, ply, depth, -UNBOUNDED, UNBOUNDED)
            if value > best:
                best = value
                extend_line(search, ply, search.moves[at])
    return value_of_draw(ply) if best == -UNBOUNDED else best


def _alphabeta(search: Exact, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The minimax value if it lies between alpha and beta, else a bound on it."""
    quickest = WIN - ply - 1
    if alpha >= quickest:
        return quickest
    if beta <= -quickest:
        return -quickest
    if depth < TABLE_DEPTH:
        return _best_of_moves(search, ply, depth, alpha, beta, 0)

    table = search.table
    key = table_key(search, ply, WORDS, search.assumed_score & 3)
    context = trail_at(search, ply)
    tag = 0
    if probe(table, key):
        tag = noted_tag(table.note)
        value = brought_nearer(table.value, -ply)
        comparable = noted_depth(table.note) == depth and table.context == context
        if comparable and settles(table.note, value, alpha, beta):
            return value

    value = _best_of_moves(search, ply, depth, alpha, beta, tag)
    if not search.halted:
        if value > alpha:
            tag = tag_of(search.path[ply])
        note = make_note(bound_for(value, alpha, beta), depth, tag)
        store(table, key, brought_nearer(value, ply), note, context)
    return value


def _best_of_moves(
    search: Exact, ply: int, depth: int, alpha: int, beta: int, table_tag: int
) -> int:
    """Leaves the best move in `path`."""
    end = list_moves(search, ply, False)
    rank_moves(search, ply, table_tag)
    best = -UNBOUNDED
    best_move = 0
    for at in range(search.tops[ply], end):
        move = next_move(search, at, end)
        if not try_move(search, ply, move):
            continue
        value = _value_of_move(search, ply, depth, alpha, beta)
        if search.halted:
            return 0
        if value > best:
            best = value
            best_move = move
            if value >= beta:
                learn_from_cutoff(search, ply, depth, at)
                faulted(search, ply)
                break
            if value > alpha:
                alpha = value
                extend_line(search, ply, move)
    if search.halted or best == -UNBOUNDED:
        return value_of_draw(ply)
    search.path[ply] = best_move
    return best
