"""The selective search: alpha-beta that spends its depth where it matters.

It may misjudge a score, but a win or a loss is always a proof. Such a value is only ever backed up
from a real ending, never through a null move, and from the table only with the same clocks and the
same earlier worlds.
"""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.world import (
    DRAWN,
    FAULT,
    HAS_URGENT,
    KEY_WORDS,
    READS_REPETITIONS,
    UNFINISHED,
    can_move,
    ending,
    make_null,
    threatened,
)
from solworld.interpreter.search.games.kernels.features import (
    CLOCK_SHARING,
    EARLY_REPETITION,
    EXTENSIONS,
    FUTILITY,
    NARROWING,
    NULL_MOVE,
    PRINCIPAL_VARIATION,
    REDUCTIONS,
)
from solworld.interpreter.search.games.kernels.horizon import (
    URGENT_PLIES,
    horizon_value,
    static_value,
)
from solworld.interpreter.search.games.kernels.ordering import (
    KILLER_RANK,
    learn_from_cutoff,
    merit_index,
    next_move,
    promote_root_move,
    rank_moves,
)
from solworld.interpreter.search.games.kernels.scale import (
    DECISIVE,
    UNBOUNDED,
    WIN,
    brought_nearer,
    is_decisive,
    score_of,
    value_of,
)
from solworld.interpreter.search.games.kernels.table import (
    COMPLETE,
    FULL_WIDTH,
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
    MAX_DEPTH,
    Search,
    arrive,
    begin,
    context_at,
    extend_line,
    faulted,
    list_moves,
    log2_floor,
    must_halt,
    repetitions_at,
    side_at,
    state_at,
    table_key,
    try_move,
    value_of_ending,
    visits_on_path,
)

NULL = -1  # in `path`
NO_VALUE = -UNBOUNDED

REPETITIONS_AHEAD = 4  # a rule that draws within so many more visits makes a cycle a draw
NULL_MOVE_DEPTH = 2
NULL_MOVE_REDUCTION = 3
REDUCTION_DEPTH = 3
UNREDUCED_MOVES = 3
FUTILITY_DEPTH = 4
MARGIN_PER_PLY = 0.5  # in swings: the scale of a world's scores is not known beforehand
LATE_MOVES = 6  # plus the depth squared


def start(search: Search, past: Words, count: int) -> None:
    begin(search, past, count)


def search_root(search: Search, count: int, depth: int, alpha: int, beta: int) -> int:
    """Of the `count` legal moves at the foot of the stack. The best comes to the front."""
    search.lines[0] = 0
    search.nodes += 1
    best = NO_VALUE
    for at in range(count):
        move = search.moves[at]
        try_move(search, 0, move)
        value = _scout_move(search, 0, depth, 0, at == 0, alpha, beta, count)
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


def _scout_move(
    search: Search,
    ply: int,
    depth: int,
    reduction: int,
    is_first: bool,
    alpha: int,
    beta: int,
    top: int,
) -> int:
    """Principal-variation search: a later move gets a full search only if it beats alpha."""
    if reduction > 0:
        value = _value_of_move(search, ply, depth - reduction, alpha, alpha + 1, top)
        if value <= alpha:
            return value
    if not is_first and alpha + 1 < beta and search.features & PRINCIPAL_VARIATION != 0:
        value = _value_of_move(search, ply, depth, alpha, alpha + 1, top)
        if value <= alpha or value >= beta:
            return value
    return _value_of_move(search, ply, depth, alpha, beta, top)


def _value_of_move(search: Search, ply: int, depth: int, alpha: int, beta: int, top: int) -> int:
    """For the side that has just moved from `ply`, with `depth` plies left before that move."""
    outcome = arrive(search, ply + 1)
    if must_halt(search, ply + 1):
        return 0
    sign = side_at(search, ply) * side_at(search, ply + 1)
    if outcome != UNFINISHED:
        return sign * value_of_ending(search, ply + 1, outcome)
    if _closes_drawn_cycle(search, ply + 1):
        search.horizons += 1
        return 0
    if sign < 0:
        alpha, beta = -beta, -alpha
    return sign * _search_world(search, ply + 1, depth - 1, alpha, beta, top)


def _closes_drawn_cycle(search: Search, ply: int) -> bool:
    """A line that has come back to a world can do so again, so where that draws, it is a draw."""
    if not READS_REPETITIONS or search.features & EARLY_REPETITION == 0:
        return False
    if visits_on_path(search, ply) == 0:
        return False
    visits = repetitions_at(search, ply)
    outcome = UNFINISHED
    for more in range(1, REPETITIONS_AHEAD + 1):
        if outcome == UNFINISHED:
            outcome = ending(search.w, state_at(search, ply), visits + more)
    search.w[FAULT] = 0  # those visits have not happened
    return outcome == DRAWN


def _search_world(search: Search, ply: int, depth: int, alpha: int, beta: int, top: int) -> int:
    quickest = WIN - ply - 1
    if alpha >= quickest:
        return quickest
    if beta <= -quickest:
        return -quickest
    forced = _is_forced(search, ply)
    if forced and search.features & EXTENSIONS != 0 and ply + depth < search.extension_limit:
        depth += 1
    if depth <= 0 or ply >= MAX_DEPTH:
        return horizon_value(search, ply, URGENT_PLIES, alpha, beta, top)

    key = table_key(search, ply, KEY_WORDS, 0)
    context = context_at(search, ply)
    tag = 0
    if probe(search.table, key):
        tag = noted_tag(search.table.note)
        value = _value_from_table(search, ply, depth, alpha, beta, context)
        if value != NO_VALUE:
            return value

    ceiling = UNBOUNDED
    if not forced and alpha + 1 == beta and search.features & (NULL_MOVE | FUTILITY) != 0:
        static = static_value(search, ply)
        value = _value_without_moving(search, ply, depth, static, beta, top)
        if value != NO_VALUE:
            return value
        ceiling = _with_margin(search, static, depth)

    horizons = search.horizons
    value = _best_of_moves(search, ply, depth, alpha, beta, top, tag, forced, ceiling)
    if not search.halted:
        if value > alpha:
            tag = tag_of(search.path[ply])
        note = make_note(bound_for(value, alpha, beta), depth, tag)
        note |= COMPLETE if search.horizons == horizons else 0
        note |= FULL_WIDTH if search.features & NARROWING == 0 else 0
        store(search.table, key, brought_nearer(value, ply), note, context)
    return value


def _is_forced(search: Search, ply: int) -> bool:
    """Whether the rules make the mover answer a threat, as a check does."""
    forced = threatened(search.w, state_at(search, ply))
    search.w[FAULT] = 0  # the pass that this imagines is no real move
    return forced


def _value_from_table(
    search: Search, ply: int, depth: int, alpha: int, beta: int, context: int
) -> int:
    """What the entry just found settles, if anything."""
    note = search.table.note
    value = brought_nearer(search.table.value, -ply)
    if not settles(note, value, alpha, beta):
        return NO_VALUE
    if search.table.context == context:
        if note & COMPLETE != 0:
            return value
    elif is_decisive(value) or search.features & CLOCK_SHARING == 0:
        return NO_VALUE
    is_proof = value >= max(beta, DECISIVE) or value <= min(alpha, -DECISIVE)
    if not is_proof:
        if noted_depth(note) < depth or (alpha + 1 < beta and search.table.context != context):
            return NO_VALUE
        if search.features & NARROWING == 0 and note & FULL_WIDTH == 0:
            return NO_VALUE
    search.horizons += 1
    return value


def _with_margin(search: Search, static: int, plies: int) -> int:
    """The most that so many quiet plies are likely to make of a score."""
    if not HAS_URGENT or search.features & FUTILITY == 0:
        return UNBOUNDED
    if plies > FUTILITY_DEPTH or search.swing == 0.0:
        return UNBOUNDED
    return value_of(score_of(static) + MARGIN_PER_PLY * search.swing * float(plies))


def _value_without_moving(
    search: Search, ply: int, depth: int, static: int, beta: int, top: int
) -> int:
    """Cuts off a world so good that it beats beta by a wide margin, or even after a pass."""
    if static < beta or is_decisive(beta) or search.halted:
        return NO_VALUE
    if -_with_margin(search, -static, depth) >= beta:
        search.horizons += 1
        return static if can_move(search.w, state_at(search, ply)) else 0
    if search.features & NULL_MOVE == 0 or depth < NULL_MOVE_DEPTH:
        return NO_VALUE
    if search.path[ply - 1] == NULL or not can_move(search.w, state_at(search, ply)):
        return NO_VALUE
    if faulted(search, ply):
        return NO_VALUE
    search.path[ply] = NULL
    make_null(search.w, state_at(search, ply), state_at(search, ply + 1))
    reduced = depth - NULL_MOVE_REDUCTION - depth // 5
    value = _value_of_move(search, ply, max(reduced, 1), beta - 1, beta, top)
    search.horizons += 1
    if search.w[FAULT] != 0:
        # No real play leads to this error.
        search.w[FAULT] = 0
        search.halted = False
        search.fault_ply = -1
        return NO_VALUE
    if value < beta:
        return NO_VALUE
    return beta if is_decisive(value) else value


def _best_of_moves(
    search: Search,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
    top: int,
    table_tag: int,
    forced: bool,
    ceiling: int,
) -> int:
    """Leaves the best move in `path`. Quiet moves are not expected to pass `ceiling`."""
    end = list_moves(search, ply, top, False)
    rank_moves(search, ply, top, end, table_tag)
    best = NO_VALUE
    best_move = 0
    tried = 0
    for at in range(top, end):
        move = next_move(search, at, end)
        if not try_move(search, ply, move):
            continue
        tried += 1
        reduction = 0
        quiet = search.ranks[at] < KILLER_RANK and not forced and tried > 1
        if quiet and search.features & NARROWING != 0 and not _is_forced(search, ply + 1):
            late = ceiling != UNBOUNDED and tried > LATE_MOVES + depth * depth
            if (late or ceiling <= alpha) and best > -DECISIVE:
                search.horizons += 1
                best = max(best, min(min(ceiling, alpha), DECISIVE - 2))
                continue
            reduction = _reduction_for(search, ply, depth, tried, move, alpha + 1 < beta)
        value = _scout_move(search, ply, depth, reduction, tried == 1, alpha, beta, end)
        if search.halted:
            return 0
        if value > best:
            best = value
            best_move = move
            if value >= beta:
                learn_from_cutoff(search, ply, depth, top, at)
                faulted(search, ply)
                break
            if value > alpha:
                alpha = value
                extend_line(search, ply, move)
    if search.halted or tried == 0:
        return 0
    search.path[ply] = best_move
    return best


def _reduction_for(
    search: Search, ply: int, depth: int, tried: int, move: int, is_principal: bool
) -> int:
    """Late-move reductions: more for later moves in deeper searches, and for poor past merit."""
    if search.features & REDUCTIONS == 0 or depth < REDUCTION_DEPTH or tried <= UNREDUCED_MOVES:
        return 0
    reduction = 1 + log2_floor(depth) * log2_floor(tried) // 5
    if search.merits[merit_index(side_at(search, ply), move)] > 0:
        reduction -= 1
    if is_principal:
        reduction -= 1
    return max(0, min(reduction, depth - 2))
