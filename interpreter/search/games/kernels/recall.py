"""What the selective search may take from its table, and from the worlds earlier in a line.

An entry is found by the world alone, but its value also depends on its *context*: the clocks, and
the worlds before it. From another context it serves as a guess, and never as a proof.
"""

from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    DRAWN,
    HAS_PAYOFFS,
    PLAYERS,
    READS_REPETITIONS,
    UNFINISHED,
    ending,
)
from solworld.interpreter.search.games.kernels.features import (
    CLOCK_SHARING,
    EARLY_REPETITION,
    NARROWING,
)
from solworld.interpreter.search.games.kernels.lookahead import Lookahead
from solworld.interpreter.search.games.kernels.scale import (
    DECISIVE,
    UNBOUNDED,
    brought_nearer,
    is_decisive,
)
from solworld.interpreter.search.games.kernels.table import (
    COMPLETE,
    FULL_WIDTH,
    noted_depth,
    settles,
)
from solworld.interpreter.search.games.kernels.walk import (
    repetitions_at,
    state_at,
    visits_on_path,
)

NO_VALUE = -UNBOUNDED
REPETITIONS_AHEAD = 4  # a rule that draws within so many more visits makes a cycle a draw


def closes_drawn_cycle(search: Lookahead, ply: int) -> bool:
    """A line that has come back to a world can do so again, so where that draws, it is a draw."""
    if PLAYERS == 1 or HAS_PAYOFFS or not READS_REPETITIONS:
        return False
    if search.features & EARLY_REPETITION == 0 or visits_on_path(search, ply) == 0:
        return False
    visits = repetitions_at(search, ply)
    outcome = UNFINISHED
    for more in range(1, REPETITIONS_AHEAD + 1):
        if outcome == UNFINISHED:
            outcome = ending(search.w, state_at(search, ply), visits + more)
    forgive(search.w)  # those visits have not happened
    return outcome == DRAWN


def value_from_table(
    search: Lookahead, ply: int, depth: int, alpha: int, beta: int, context: int
) -> int:
    """What the entry just found settles, if anything."""
    note = search.table.note
    value = brought_nearer(search.table.value, -ply)
    if not settles(note, value, alpha, beta):
        return NO_VALUE
    is_final = value >= max(beta, DECISIVE) or value <= min(alpha, -DECISIVE)
    if search.table.context == context:
        if is_final or note & COMPLETE != 0:
            return value
    elif alpha + 1 < beta or search.features & CLOCK_SHARING == 0:
        return NO_VALUE
    elif is_decisive(value):
        if is_decisive(alpha) or is_decisive(beta):
            return NO_VALUE
        value = beta if value >= beta else alpha
    if not is_final:
        if noted_depth(note) < depth:
            return NO_VALUE
        if search.features & NARROWING == 0 and note & FULL_WIDTH == 0:
            return NO_VALUE
    search.horizons += 1
    return value
