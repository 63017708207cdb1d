"""Expectimax: the searching player maximizes, the others minimize, and chance averages.

A value is the searching player's expected payoff. Depth counts actions, so the horizon lies where a
player acts. Pruning and the table change no value.
"""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Words,
    float_to_word,
    unsigned_shift_right,
    word_to_float,
)
from solworld.interpreter.kernel.world import (
    CHANCE,
    HAS_CHANCE,
    HAS_PAYOFFS,
    HAS_URGENT,
    HAS_UTILITIES,
    KEY_WORDS,
    PLAYERS,
    RANDOM_BITS,
    UNFINISHED,
    WORDS,
    actor,
    odds,
    random_outcome,
)
from solworld.interpreter.search.games.kernels.lookahead import URGENT_PLIES, is_stuck, worth_at
from solworld.interpreter.search.games.kernels.ordering import (
    lead_with_table_move,
    next_move,
    promote_root_move,
    rank_by_utility,
)
from solworld.interpreter.search.games.kernels.scale import squashed
from solworld.interpreter.search.games.kernels.table import (
    COMPLETE,
    EXACT,
    LOWER,
    UPPER,
    Table,
    make_note,
    noted_depth,
    noted_tag,
    probe,
    store,
    tag_of,
)
from solworld.interpreter.search.games.kernels.walk import (
    MAX_DEPTH,
    Walk,
    arrive,
    begin,
    faulted,
    list_moves,
    must_halt,
    payoff_at,
    state_at,
    table_key,
    trail_at,
    try_move,
)
from solworld.interpreter.search.hashing import mix, same_words

# Every value lies between these. Payoffs have no known bounds, so there chance cuts nothing off.
HIGHEST = 1.7e308 if HAS_PAYOFFS else 1.0
LOWEST = 0.0 if PLAYERS == 1 and not HAS_PAYOFFS else -HIGHEST
NO_MOVE = -1
TRACING_NODES = 2000  # for one line
NEGLIGIBLE = 1e-9  # the odds of a run of outcomes, below which it is not followed round again


class Expectimax(Walk):
    table: Table
    prunes: bool
    weights: Floats  # beside `moves`: each outcome's odds
    likelihoods: Floats  # of the outcomes since the last action
    horizons: int  # rises whenever a value rests on a guess
    value: float  # of the root's best move


def start(search: Expectimax, past: Words, count: int) -> None:
    begin(search, past, count)


def search_root(search: Expectimax, count: int, depth: int) -> int:
    """Brings the best of the `count` moves to the front. Gives how many were searched in full."""
    search.likelihoods[1] = 1.0
    search.nodes += 1
    best = LOWEST
    for at in range(count):
        try_move(search, 0, search.moves[at])
        value = _value(search, 1, depth - 1, best if search.prunes else LOWEST, HIGHEST)
        if search.halted:
            return at
        if at == 0 or value > best:
            best = value
            search.value = value
            promote_root_move(search, at)
            if search.prunes and best >= HIGHEST:
                break
    return count


def _value(search: Expectimax, ply: int, depth: int, alpha: float, beta: float) -> float:
    """Of the world just made: exact between alpha and beta, and else a bound."""
    end = arrive(search, ply)
    if must_halt(search, ply):
        return 0.0
    if end != UNFINISHED:
        value = payoff_at(search, ply, end)
        faulted(search, ply)
        return value
    is_chance = _is_chance(search, ply)
    if ply >= MAX_DEPTH or (is_chance and _has_dwindled(search, ply)):
        return _guess(search, ply)
    if not is_chance and depth <= 0:
        return _horizon_value(search, ply, depth, alpha, beta)
    if depth < 0:
        return _average(search, ply, depth, alpha, beta)
    return _value_by_table(search, ply, depth, alpha, beta, is_chance)


def _is_chance(search: Expectimax, ply: int) -> bool:
    return HAS_CHANCE and actor(search.w, state_at(search, ply)) == CHANCE


def _has_dwindled(search: Expectimax, ply: int) -> bool:
    """A chance such as "roll again on a double" has no last outcome."""
    if search.likelihoods[ply] < NEGLIGIBLE:
        for earlier in range(1, ply):
            if same_words(state_at(search, earlier), state_at(search, ply), KEY_WORDS):
                return True
    return False


def _guess(search: Expectimax, ply: int) -> float:
    search.horizons += 1
    worth = worth_at(search, ply)
    return worth if HAS_PAYOFFS else squashed(worth, PLAYERS)


def _horizon_value(search: Expectimax, ply: int, depth: int, alpha: float, beta: float) -> float:
    if is_stuck(search, ply):
        return 0.0
    if HAS_URGENT and depth > -URGENT_PLIES:
        return _best_of_moves(search, ply, depth, alpha, beta, 0)
    return _guess(search, ply)


def _value_by_table(
    search: Expectimax, ply: int, depth: int, alpha: float, beta: float, is_chance: bool
) -> float:
    """An entry serves its own depth, and any greater one if it met no horizon."""
    table = search.table
    key = table_key(search, ply, WORDS, 0)
    tag = 0
    if probe(table, key):
        note = table.note
        tag = noted_tag(note)
        value = word_to_float(table.value)
        is_complete = note & COMPLETE != 0
        is_deep = noted_depth(note) == depth or (is_complete and noted_depth(note) < depth)
        is_tight = (note & LOWER != 0 or value <= alpha) and (note & UPPER != 0 or value >= beta)
        if is_deep and is_tight and table.context == trail_at(search, ply):
            search.horizons += int(not is_complete)
            return value

    horizons = search.horizons
    if is_chance:
        value = _average(search, ply, depth, alpha, beta)
    else:
        value = _best_of_moves(search, ply, depth, alpha, beta, tag)
        tag = tag_of(search.path[ply])
    if not search.halted:
        note = make_note(_bound_for(value, alpha, beta), depth, tag)
        note |= COMPLETE if search.horizons == horizons else 0
        store(table, key, float_to_word(value), note, trail_at(search, ply))
    return value


def _bound_for(value: float, alpha: float, beta: float) -> int:
    if beta <= value < HIGHEST:
        return LOWER
    return UPPER if LOWEST < value <= alpha else EXACT


def _best_of_moves(
    search: Expectimax, ply: int, depth: int, alpha: float, beta: float, table_tag: int
) -> float:
    """Leaves the best move in `path`. Past the horizon, the mover may decline the urgent moves."""
    sign = 1.0 if actor(search.w, state_at(search, ply)) == search.me else -1.0
    has_value = depth <= 0
    best = _guess(search, ply) if has_value else 0.0  # a world with no move is a draw
    best_move = 0
    end = list_moves(search, ply, has_value)
    others = lead_with_table_move(search, ply, table_tag)
    rank_by_utility(search, ply, others)
    search.likelihoods[ply + 1] = 1.0
    for at in range(search.tops[ply], end):
        if has_value and search.prunes:
            if sign > 0.0:
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if alpha >= beta:
                break
        move = next_move(search, at, end) if HAS_UTILITIES and at >= others else search.moves[at]
        if not try_move(search, ply, move):
            continue
        value = _value(search, ply + 1, depth - 1, alpha, beta)
        if search.halted:
            return 0.0
        if not has_value or value * sign > best * sign:
            has_value, best, best_move = True, value, move
    if not search.halted:
        search.path[ply] = best_move
    return best


def _average(search: Expectimax, ply: int, depth: int, alpha: float, beta: float) -> float:
    """Star1: it stops once the outcomes left could not bring the average between the bounds."""
    end = list_moves(search, ply, False)
    total = _weigh_outcomes(search, ply)
    left = total
    gathered = 0.0
    for at in range(search.tops[ply], end):
        weight = search.weights[at]
        left = max(0.0, left - weight)
        if not try_move(search, ply, search.moves[at]):
            return 0.0
        search.likelihoods[ply + 1] = search.likelihoods[ply] * weight / total
        if HAS_PAYOFFS or not search.prunes:
            gathered += weight * _value(search, ply + 1, depth, LOWEST, HIGHEST)
            continue
        low = (alpha * total - gathered - left * HIGHEST) / weight
        high = (beta * total - gathered - left * LOWEST) / weight
        value = _value(search, ply + 1, depth, max(low, LOWEST), min(high, HIGHEST))
        gathered += weight * value
        if value <= low:
            return max(LOWEST, min(alpha, (gathered + left * HIGHEST) / total))
        if value >= high:
            return min(HIGHEST, max(beta, (gathered + left * LOWEST) / total))
    return 0.0 if search.halted else max(LOWEST, min(gathered / total, HIGHEST))


def _weigh_outcomes(search: Expectimax, ply: int) -> float:
    """Weights are divided by their total only at the end, so that a certain win is exactly 1."""
    total = 0.0
    for at in range(search.tops[ply], search.tops[ply + 1]):
        search.weights[at] = odds(search.w, state_at(search, ply), search.moves[at])
        total += search.weights[at]
    faulted(search, ply)
    return total


def trace_line(search: Expectimax, move: int, depth: int, luck: int) -> int:
    """Makes `move` and then the table's best moves, and gives the length of that `path`.

    Outcomes are drawn from the seed `luck`, or are the likeliest if it is 0.
    """
    nodes, limit, halted = search.nodes, search.node_limit, search.halted
    search.node_limit, search.halted = nodes + TRACING_NODES, False
    ply = 0
    while move != NO_MOVE and try_move(search, ply, move):
        depth -= int(not _is_chance(search, ply))
        ply += 1
        move = NO_MOVE
        if ply < MAX_DEPTH and arrive(search, ply) == UNFINISHED:
            if _is_chance(search, ply) and luck != 0:
                random = unsigned_shift_right(mix(mix(luck) ^ ply), 64 - RANDOM_BITS)
                move = random_outcome(search.w, state_at(search, ply), random)
            elif _is_chance(search, ply):
                move = _likeliest_outcome(search, ply)
            elif depth > 0:
                move = _table_move(search, ply)
                if move == NO_MOVE and luck != 0:
                    move = _searched_move(search, ply, depth)
    search.nodes, search.node_limit, search.halted = nodes, limit, halted
    return ply


def _likeliest_outcome(search: Expectimax, ply: int) -> int:
    end = list_moves(search, ply, False)
    _weigh_outcomes(search, ply)
    likeliest = search.tops[ply]
    for at in range(likeliest, end):
        if search.weights[at] > search.weights[likeliest]:
            likeliest = at
    return search.moves[likeliest]


def _searched_move(search: Expectimax, ply: int, depth: int) -> int:
    """For a world that the table has lost."""
    if is_stuck(search, ply):
        return NO_MOVE
    _best_of_moves(search, ply, depth, LOWEST, HIGHEST, 0)
    return NO_MOVE if search.halted else search.path[ply]


def _table_move(search: Expectimax, ply: int) -> int:
    if not probe(search.table, table_key(search, ply, WORDS, 0)):
        return NO_MOVE
    list_moves(search, ply, False)
    first = search.tops[ply]
    is_listed = lead_with_table_move(search, ply, noted_tag(search.table.note)) > first
    return search.moves[first] if is_listed else NO_MOVE
