"""Can one side force a win within so many plies? A null-window search on the distance.

A *distance* that is within the limit is proved: the win takes at most that long. One beyond the
limit is a lower bound, and NEVER means that no limit would do. The table keeps both bounds, for
the same clocks and earlier worlds only, so each question builds on the answers before it.

Where repetitions count, two lines seldom share their earlier worlds, and such a table is of little
use. But a `draw` sentence can only hinder the attacker. So each question is first asked of the game
without them, whose table serves every line. A no is final; a yes is checked against the real rules.
"""

from solworld.interpreter.kernel.intrinsics import Words, bits_of_word, highest_bit
from solworld.interpreter.kernel.world import (
    DRAWN,
    EXACT_WORDS,
    KEY_WORDS,
    READS_REPETITIONS,
    UNFINISHED,
    actor,
    can_move,
    score,
    winners,
)
from solworld.interpreter.search.games.kernels.ordering import next_move, utility_rank
from solworld.interpreter.search.games.kernels.scale import value_of
from solworld.interpreter.search.games.kernels.table import (
    EXACT,
    Table,
    make_note,
    noted_tag,
    probe,
    store,
    tag_of,
)
from solworld.interpreter.search.games.kernels.walk import (
    COUNTS_POINTS,
    Walk,
    arrive,
    begin,
    ending_at,
    faulted,
    list_moves,
    must_halt,
    payoff_at,
    sign_at,
    state_at,
    table_key,
    trail_at,
    try_move,
)
from solworld.interpreter.search.hashing import hash_words

NEVER = 0x7FFF
TABLE_LIMIT = 3  # with fewer plies left, searching costs less than a look-up
TABLE_RANK = 1 << 62

# Values of `Proof.draws`.
OBEYED = 0
OBEYED_SECOND = 1
IGNORED = 2


class Proof(Walk):
    table: Table
    attacker: int  # the sign of the side whose win is to be proved
    draws: int  # how `draw` sentences are treated
    drawless_clocks: bool  # whether clocks matter to anything but those


def start(search: Proof, past: Words, count: int) -> None:
    begin(search, past, count)


def prove(search: Proof, limit: int) -> int:
    """The root's distance. Where the root's side gets its way, `path[0]` says how."""
    return _distance(search, 0, limit)


def _distance(search: Proof, ply: int, limit: int) -> int:
    """Of a world with no goal or draw."""
    tag = 0
    if READS_REPETITIONS and search.draws == OBEYED_SECOND and limit >= TABLE_LIMIT:
        search.draws = IGNORED
        distance = _distance(search, ply, limit)
        if probe(search.table, _key(search, ply)):
            tag = noted_tag(search.table.note)
        search.draws = OBEYED_SECOND
        if search.halted or distance > limit:
            return distance
    if limit < TABLE_LIMIT or ply == 0:
        return _distance_by_endings(search, ply, limit, tag)
    return _distance_by_table(search, ply, limit, tag)


def _ignores_draws(search: Proof) -> bool:
    return READS_REPETITIONS and search.draws == IGNORED


def _key(search: Proof, ply: int) -> int:
    salt = search.attacker & 3
    if not _ignores_draws(search):
        return table_key(search, ply, EXACT_WORDS, salt)
    if search.drawless_clocks:
        return table_key(search, ply, EXACT_WORDS, salt + 4)
    return table_key(search, ply, KEY_WORDS, salt + 4)


def _arrive(search: Proof, ply: int) -> int:
    if not _ignores_draws(search):
        return arrive(search, ply)
    search.nodes += 1
    outcome = ending_at(search, ply, 1)
    state = state_at(search, ply)
    if outcome == DRAWN and winners(search.w, state, 1) == 0:
        return DRAWN if COUNTS_POINTS and not can_move(search.w, state) else UNFINISHED
    return outcome


def _distance_by_endings(search: Proof, ply: int, limit: int, tag: int) -> int:
    """Moves that end the game at once are tried first."""
    attacking = sign_at(search, ply) == search.attacker
    top = search.tops[ply]
    end = list_moves(search, ply, False)
    if must_halt(search, ply):
        return 0
    kept = top
    settled = NEVER  # the distance if no move is kept
    for at in range(top, end):
        move = search.moves[at]
        if not try_move(search, ply, move):
            continue
        outcome = _arrive(search, ply + 1)
        if faulted(search, ply + 1):
            return 0
        if outcome == UNFINISHED:
            if limit == 1 and not attacking:
                return 2
            search.moves[kept] = move
            kept += 1
        elif payoff_at(search, ply + 1, outcome) * float(search.attacker) > 0.0:
            settled = 1
            if attacking:
                return 1
        elif not attacking:
            return NEVER
    if kept == top:
        return settled
    if limit == 1:
        return 2
    return _distance_by_moves(search, ply, limit, kept, tag)


def _distance_by_table(search: Proof, ply: int, limit: int, tag: int) -> int:
    table = search.table
    key = _key(search, ply)
    context = 0 if _ignores_draws(search) else trail_at(search, ply)
    least = 1
    most = NEVER
    if probe(table, key):
        tag = noted_tag(table.note) if tag == 0 else tag
        if table.context == context:
            least = table.value & NEVER
            most = table.value >> 16
    if most <= limit:
        return most
    if least > limit:
        return least

    nodes = search.nodes
    distance = _distance_by_endings(search, ply, limit, tag)
    if search.halted:
        return 0
    if distance <= limit:
        most = distance
    else:
        least = distance
    if (distance <= limit) == (sign_at(search, ply) == search.attacker):
        tag = tag_of(search.path[ply])
    note = make_note(EXACT, highest_bit(bits_of_word(search.nodes - nodes | 1, 1)), tag)
    store(table, key, most << 16 | least, note, context)
    return distance


def _distance_by_moves(search: Proof, ply: int, limit: int, end: int, tag: int) -> int:
    """Over legal moves after which play goes on."""
    attacking = sign_at(search, ply) == search.attacker
    _rank_moves(search, ply, limit, end, tag)
    result = NEVER if attacking else 0
    for at in range(search.tops[ply], end):
        try_move(search, ply, next_move(search, at, end))
        if _ignores_draws(search):
            search.keys[ply + 1] = hash_words(state_at(search, ply + 1), KEY_WORDS)
        elif READS_REPETITIONS:
            arrive(search, ply + 1)
        distance = min(_distance(search, ply + 1, limit - 1) + 1, NEVER)
        if search.halted:
            return 0
        if (distance <= limit) == attacking:
            return distance
        result = min(result, distance) if attacking else max(result, distance)
    return result


def _rank_moves(search: Proof, ply: int, limit: int, end: int, tag: int) -> None:
    """By the mover's score one move on, then by utility."""
    state = state_at(search, ply)
    top = search.tops[ply]
    for at in range(top, end):
        move = search.moves[at]
        rank = 0
        if tag_of(move) == tag:
            rank = TABLE_RANK
        elif end - top > 1 and limit > 2:
            rank = utility_rank(search, state, move) >> 30
            try_move(search, ply, move)
            points = score(search.w, state_at(search, ply + 1), actor(search.w, state))
            faulted(search, ply + 1)
            rank += value_of(points) >> 32 << 24
        search.ranks[at] = rank
