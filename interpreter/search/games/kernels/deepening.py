"""The selective search's iterative deepening, with aspiration windows, a step at a time."""

from solworld.interpreter.kernel.intrinsics import Floats, Words, copy_words
from solworld.interpreter.search.games.kernels.features import ASPIRATION, NARROWING
from solworld.interpreter.search.games.kernels.prospects import Selective
from solworld.interpreter.search.games.kernels.scale import (
    DECISIVE,
    UNBOUNDED,
    WIN,
    is_decisive,
    score_of,
    value_of,
)
from solworld.interpreter.search.games.kernels.selective import search_root
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH, begin

# When a depth was asked for, those that come this cheaply are searched in full.
FULL_WIDTH_NODES = 10_000
QUICKEST_NODES = 5_000_000
ASPIRATION_DEPTH = 5
RECENT_SCORES = 3
WIDENINGS = 3
LARGEST_SCORE = 1.7976931348623157e308

# What the next step does.
DEEPER = 0
QUICKEST = 1
FINISHED = 2


class Deepening(Selective):
    allowed: int  # the features that are not switched off
    count: int  # of the legal moves at the foot of the stack
    last_depth: int
    depth: int  # the latest to be begun
    stage: int
    recent: Floats  # the last depths' scores, the latest first
    scored_depths: int  # in a row

    # The best answer so far.
    chosen: Words  # the length of its line, which is 0 until a move has a value; then the moves
    chosen_value: int
    chosen_depth: int
    is_exhaustive: bool  # its value rests on endings alone


def start(search: Deepening, past: Words, count: int) -> None:
    begin(search, past, count)
    search.chosen[0] = 0
    search.chosen_value = 0
    search.chosen_depth = 0
    search.is_exhaustive = False


def aim(search: Deepening, count: int, last_depth: int) -> None:
    """The steps start again from depth 1."""
    search.count = count
    search.last_depth = last_depth
    search.depth = 0
    search.stage = DEEPER
    search.scored_depths = 0
    if search.chosen[0] == 0:
        search.chosen[1] = search.moves[0]


def step(search: Deepening) -> bool:
    """Says whether it has an answer to report. One that it cut short may still be `chosen`."""
    if search.stage == QUICKEST:
        search.stage = FINISHED
        return _find_quickest(search)
    search.depth += 1
    search.features = search.allowed
    if search.last_depth < MAX_DEPTH and search.nodes < FULL_WIDTH_NODES:
        search.features &= ~NARROWING
    _search_in_windows(search)
    if search.halted:
        search.stage = FINISHED
        return False
    if search.chosen_value < DECISIVE or search.value > search.chosen_value:
        _choose(search)
    search.chosen_depth = search.depth
    search.is_exhaustive = search.horizons == 0
    if search.is_exhaustive:
        search.stage = FINISHED
    elif WIN - abs(search.chosen_value) <= search.depth:
        search.stage = QUICKEST
    elif search.depth == search.last_depth:
        search.stage = FINISHED
    _note_score(search)
    return True


def fill_table(search: Deepening, count: int, depth: int) -> None:
    """For the threads that only help."""
    search.features = search.allowed
    search.extension_limit = _extension_limit(depth)
    search_root(search, count, depth, -UNBOUNDED, UNBOUNDED)


def _extension_limit(depth: int) -> int:
    return min(2 * depth, MAX_DEPTH)


def _choose(search: Deepening) -> None:
    copy_words(search.chosen, search.lines, search.lines[0] + 1)
    search.chosen_value = search.value


def _note_score(search: Deepening) -> None:
    if is_decisive(search.chosen_value):
        search.scored_depths = 0
        return
    for at in range(RECENT_SCORES - 1, 0, -1):
        search.recent[at] = search.recent[at - 1]
    search.recent[0] = score_of(search.chosen_value)
    search.scored_depths += 1


def _search_in_windows(search: Deepening) -> None:
    search.extension_limit = _extension_limit(search.depth)
    low = _bound_beyond(search, -1, -UNBOUNDED)
    high = _bound_beyond(search, 1, -UNBOUNDED)
    while True:
        search.horizons = 0
        value = search_root(search, search.count, search.depth, low, high)
        # A move that fails high has no line yet, so it is kept only if it is a new one.
        is_news = search.lines[1] != search.chosen[1] if value >= high else search.halted
        if search.lines[0] > 0 and is_news:
            _keep_unfinished(search)
        if search.halted or low < value < high:
            return
        if value <= low:
            low = _bound_beyond(search, -1, -value)
        else:
            high = _bound_beyond(search, 1, value)


def _bound_beyond(search: Deepening, side: int, reached: int) -> int:
    """Ever wider bounds round the last score, in steps of how much it has been moving.

    It gives the nearest on that side whose product with `side` is above `reached`.
    """
    aspires = search.allowed & ASPIRATION != 0 and search.depth >= ASPIRATION_DEPTH
    if aspires and search.scored_depths >= RECENT_SCORES:
        last, second, third = search.recent[0], search.recent[1], search.recent[2]
        margin = max(last, max(second, third)) - min(last, min(second, third))
        for _ in range(WIDENINGS):
            if abs(last - margin) + abs(last + margin) <= LARGEST_SCORE:
                bound = value_of(last + float(side) * margin) + side
                if bound * side > reached:
                    return bound
            margin *= 4.0
    return side * UNBOUNDED


def _keep_unfinished(search: Deepening) -> None:
    """The former best move is searched first, so a later one that beat it is worth having.

    A loss is not proved until every move has been tried, and a proof outranks a score.
    """
    wins_sooner = search.value >= DECISIVE and search.value > search.chosen_value
    if wins_sooner or not (is_decisive(search.value) or is_decisive(search.chosen_value)):
        _choose(search)


def _find_quickest(search: Deepening) -> bool:
    """A narrowed search may have passed over a quicker end, so look again at full width.

    That may cost vastly more than the proof did, so it gets only so many nodes.
    """
    known = abs(search.chosen_value)
    plies = WIN - known
    if plies <= 1 or search.features & NARROWING == 0:
        return False
    search.features &= ~NARROWING
    search.node_limit = min(search.node_limit, 8 * search.nodes + QUICKEST_NODES)
    if search.chosen_value > 0:
        is_found = search_root(search, search.count, plies - 1, known, UNBOUNDED) > known
    else:
        is_found = search_root(search, search.count, plies, -UNBOUNDED, 1 - known) <= -known
    if is_found and not search.halted:
        _choose(search)
    return is_found and not search.halted
