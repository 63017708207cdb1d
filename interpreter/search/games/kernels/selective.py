"""The selective search: alpha-beta that spends its depth where it matters.

It may misjudge a score, but a win or a loss is always a proof. Such a value is only ever backed up
from a real ending, never through a null move, and from the table only with the same clocks and the
same earlier worlds. No move is skipped until another is known not to lose.
"""

from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import KEY_WORDS, UNFINISHED, make_null
from solworld.interpreter.search.games.kernels.features import (
    EXTENSIONS,
    FUTILITY,
    NARROWING,
    NULL_MOVE,
    PRINCIPAL_VARIATION,
    SHALLOW_FIRST,
    TRUSTING,
)
from solworld.interpreter.search.games.kernels.lookahead import (
    URGENT_PLIES,
    extend_line,
    is_stuck,
    static_value,
    step_into,
    value_of_draw,
    value_of_ending,
)
from solworld.interpreter.search.games.kernels.margins import NO_SLOT, PLY, raised
from solworld.interpreter.search.games.kernels.ordering import (
    is_loud,
    lead_with_table_move,
    next_move,
    promote_root_move,
)
from solworld.interpreter.search.games.kernels.picking import (
    bring_urgent_forward,
    credit_refutation,
    rank_the_rest,
)
from solworld.interpreter.search.games.kernels.prospects import (
    Selective,
    enough_moves,
    is_improving,
    lean_of,
    quiet_ceiling,
    reduction_for,
)
from solworld.interpreter.search.games.kernels.quiescence import (
    is_forced,
    is_won,
    remembered_value,
    settled_value,
)
from solworld.interpreter.search.games.kernels.recall import (
    NO_VALUE,
    closes_drawn_cycle,
    value_from_table,
)
from solworld.interpreter.search.games.kernels.scale import (
    DECISIVE,
    WIN,
    brought_nearer,
    is_decisive,
)
from solworld.interpreter.search.games.kernels.table import (
    COMPLETE,
    FULL_WIDTH,
    bound_for,
    make_note,
    noted_tag,
    probe,
    store,
    tag_of,
)
from solworld.interpreter.search.games.kernels.walk import (
    MAX_DEPTH,
    context_at,
    faulted,
    list_moves,
    must_halt,
    sign_at,
    state_at,
    table_key,
    try_move,
)

NULL = -1  # in `path`

NULL_MOVE_DEPTH = 2
NULL_MOVE_REDUCTION = 3
THREAT_DEPTH = 4  # from which the answer to a pass may be a quiet move
FEW_MOVES = 14  # with no more, any move may be worse than a pass
SHALLOW_FIRST_DEPTH = 4
WIDE_LEAD_DEPTH = 3  # any deeper, and it would hide sacrifices for too long

# In swings.
LEAD_PER_PLY = 0.22
LEAD_FOR_A_PLY = 0.6  # with which a pass is searched a ply less deeply


def search_root(search: Selective, count: int, depth: int, alpha: int, beta: int) -> int:
    """Of the `count` legal moves at the foot of the stack. The best comes to the front."""
    search.lines[0] = 0
    search.nodes += 1
    if search.features & TRUSTING != 0:
        static_value(search, 0)
    best = NO_VALUE
    for at in range(count):
        move = search.moves[at]
        loud = is_loud(search, 0, move)
        if not try_move(search, 0, move):
            break
        forcing = _note_threat(search, 1)
        if at == 0:
            value = _value_of_move(search, 0, depth, alpha, beta)
        else:
            reduction = 0 if loud or forcing else reduction_for(search, 0, depth, at, -PLY)
            value = _scout_move(search, 0, depth, reduction, alpha, beta)
        if search.halted:
            break
        best = max(best, value)
        if value > alpha:
            alpha = value
            search.value = value
            extend_line(search, 0, move)
            promote_root_move(search, at)
            if value >= beta:
                break
    return best


def _note_threat(search: Selective, ply: int) -> bool:
    forced = is_forced(search, ply)
    search.forced[ply] = int(forced)
    return forced


def _scout_move(
    search: Selective, ply: int, depth: int, reduction: int, alpha: int, beta: int
) -> int:
    """Principal-variation search: a later move gets a full search only if it beats alpha."""
    if reduction > 0:
        value = _value_of_move(search, ply, depth - reduction, alpha, alpha + 1)
        if value <= alpha:
            return value
    if alpha + 1 < beta and search.features & PRINCIPAL_VARIATION != 0:
        value = _value_of_move(search, ply, depth, alpha, alpha + 1)
        if value <= alpha or value >= beta:
            return value
    return _value_of_move(search, ply, depth, alpha, beta)


def _value_of_move(search: Selective, ply: int, depth: int, alpha: int, beta: int) -> int:
    """For the side that has just moved from `ply`, with `depth` plies left before that move."""
    outcome = step_into(search, ply + 1)
    if must_halt(search, ply + 1):
        return 0
    if outcome != UNFINISHED:
        return value_of_ending(search, ply + 1, outcome)
    if closes_drawn_cycle(search, ply + 1):
        search.horizons += 1
        return 0
    sign = sign_at(search, ply) * sign_at(search, ply + 1)
    if sign < 0:
        alpha, beta = -beta, -alpha
    extends = search.forced[ply + 1] != 0 and search.features & EXTENSIONS != 0
    if not (extends and ply + depth < search.extension_limit):
        depth -= 1
    if depth <= 0 or ply + 1 >= MAX_DEPTH:
        value = settled_value(search, ply + 1, URGENT_PLIES, alpha, beta, NO_SLOT)
        return sign * value
    return sign * _search_world(search, ply + 1, depth, alpha, beta)


def _search_world(search: Selective, ply: int, depth: int, alpha: int, beta: int) -> int:
    quickest = WIN - ply - 1
    if alpha >= quickest:
        return quickest
    if beta <= -quickest:
        return -quickest

    key = table_key(search, ply, KEY_WORDS, 0)
    context = context_at(search, ply)
    tag = 0
    if probe(search.table, key):
        tag = noted_tag(search.table.note)
        value = value_from_table(search, ply, depth, alpha, beta, context)
        if value != NO_VALUE:
            return value

    search.table_tags[ply] = tag
    search.statics[ply] = NO_VALUE
    search.scores[ply] = search.scores[ply - 1]
    if search.forced[ply] == 0 and search.features & TRUSTING != 0:
        static = remembered_value(search, ply, key)
        search.statics[ply] = static
        if alpha + 1 == beta and static >= beta and not is_decisive(beta):
            value = _value_without_moving(search, ply, depth, static, beta)
            if value != NO_VALUE:
                return value
    if tag == 0 and depth >= SHALLOW_FIRST_DEPTH and search.features & SHALLOW_FIRST != 0:
        depth -= 1  # With no move to try first, a full search would be dear.

    horizons = search.horizons
    value = _best_of_moves(search, ply, depth, alpha, beta)
    if not search.halted:
        if value > alpha:
            tag = tag_of(search.path[ply])
        note = make_note(bound_for(value, alpha, beta), depth, tag)
        note |= COMPLETE if search.horizons == horizons else 0
        note |= FULL_WIDTH if search.features & NARROWING == 0 else 0
        store(search.table, key, brought_nearer(value, ply), note, context)
    return value


def _value_without_moving(search: Selective, ply: int, depth: int, static: int, beta: int) -> int:
    """Cuts off a world so good that it beats beta by a wide margin, or even after a pass."""
    if is_stuck(search, ply) or faulted(search, ply):
        return NO_VALUE
    if search.features & FUTILITY != 0 and depth <= WIDE_LEAD_DEPTH:
        plies = float(depth) - (0.5 if is_improving(search, ply) else 0.0)
        if static >= raised(search, beta, LEAD_PER_PLY * plies):
            search.horizons += 1
            return static
    if search.features & NULL_MOVE == 0 or depth < NULL_MOVE_DEPTH or search.path[ply - 1] == NULL:
        return NO_VALUE
    search.path[ply] = NULL
    search.tops[ply + 1] = search.tops[ply]
    search.forced[ply + 1] = 0
    make_null(search.w, state_at(search, ply), state_at(search, ply + 1))
    reduced = depth - NULL_MOVE_REDUCTION - depth // 4
    reduced -= int(static >= raised(search, beta, LEAD_FOR_A_PLY))
    reduced = max(2 if depth >= THREAT_DEPTH else 1, reduced)
    value = _value_of_move(search, ply, reduced, beta - 1, beta)
    search.horizons += 1
    if forgive(search.w):  # No real play leads to this error.
        search.halted = False
        search.fault_ply = -1
        return NO_VALUE
    if value < beta:
        return NO_VALUE
    if depth > THREAT_DEPTH and list_moves(search, ply, False) - search.tops[ply] <= FEW_MOVES:
        value = _best_of_moves(search, ply, reduced, beta - 1, beta)
        return value if value >= beta else NO_VALUE
    return beta if is_decisive(value) else value


def _best_of_moves(search: Selective, ply: int, depth: int, alpha: int, beta: int) -> int:
    """Leaves the best move in `path`."""
    ceiling = quiet_ceiling(search, depth, search.statics[ply])
    enough = enough_moves(search, ply, depth)
    end = list_moves(search, ply, False)
    others = lead_with_table_move(search, ply, search.table_tags[ply])
    lean = lean_of(search, ply, others, alpha + 1 < beta)
    rest = end  # where the quiet and the poor moves start
    best, best_move, tried = NO_VALUE, 0, 0
    for at in range(search.tops[ply], end):
        if at == others:
            rest = bring_urgent_forward(search, ply, at)
        is_late = at >= rest and search.forced[ply] == 0
        is_hopeless = is_late and best > -DECISIVE and (ceiling <= alpha or tried >= enough)
        # Hopeless moves are only looked through for threats and wins, in any order.
        is_ranked = at >= others and not is_hopeless
        if is_ranked and at == rest:
            rank_the_rest(search, ply, at)
        move = next_move(search, at, rest if at < rest else end) if is_ranked else search.moves[at]
        if not try_move(search, ply, move):
            continue
        forcing = _note_threat(search, ply + 1)
        if is_hopeless and not (forcing or is_loud(search, ply, move) or is_won(search, ply + 1)):
            search.horizons += 1
            best = max(best, ceiling) if ceiling <= alpha else best
            continue
        tried += 1
        if tried == 1:
            value = _value_of_move(search, ply, depth, alpha, beta)
        else:
            reduction = reduction_for(search, ply, depth, tried, lean) if is_late else 0
            value = _scout_move(search, ply, depth, reduction, alpha, beta)
        if search.halted:
            return 0
        if value > best:
            best, best_move = value, move
            if value >= beta:
                credit_refutation(search, ply, depth, at)
                faulted(search, ply)
                break
            if value > alpha:
                alpha = value
                extend_line(search, ply, move)
    if search.halted or tried == 0:
        return value_of_draw(ply)
    search.path[ply] = best_move
    return best
