"""How far a score is likely to move, and how little depth a late move deserves.

A world's scores may have any scale, so margins are counted in *swings*: the average amount by which
an urgent move shifts the score, which the search measures as it goes.
"""

from solworld.interpreter.kernel.intrinsics import Floats, float_to_word
from solworld.interpreter.kernel.world import HAS_URGENT
from solworld.interpreter.search.games.kernels.lookahead import Lookahead
from solworld.interpreter.search.games.kernels.scale import UNBOUNDED, score_of, value_of
from solworld.interpreter.search.games.kernels.walk import sign_at
from solworld.interpreter.search.hashing import mix

GAIN_SLOTS = 1024
NO_SLOT = -1

FEWEST_SHIFTS = 32  # no margin is trusted before so many have been seen
SWING_MEMORY = 4096
GAIN_MEMORY = 16.0
LARGEST_SHIFT = 1e300

# Reductions are added up in fractions of a ply.
PLY = 1024
LEAST_REDUCTION = 1280
MERIT_PER_PLY = 8192


class Margins(Lookahead):
    swing: float  # how far an urgent move shifts the score, on average
    shifts: int  # how many of them that average holds
    gains: Floats  # by an urgent move's utility: how far it raises the score, on average


def gain_slot(utility_rank: int) -> int:
    """Urgent moves of one utility tend to gain alike."""
    return mix(utility_rank) & (GAIN_SLOTS - 1)


def learn_gain(search: Margins, ply: int, slot: int) -> None:
    """From the scores before and after the urgent move that led to `ply`."""
    shift = (search.scores[ply] - search.scores[ply - 1]) * float(sign_at(search, ply - 1))
    shift = max(-LARGEST_SHIFT, min(shift, LARGEST_SHIFT))
    search.shifts = min(search.shifts + 1, SWING_MEMORY)
    search.swing += (abs(shift) - search.swing) / float(search.shifts)
    known = search.gains[slot]
    search.gains[slot] = shift if known == 0.0 else known + (shift - known) / GAIN_MEMORY


def has_margins(search: Margins) -> bool:
    return HAS_URGENT and search.shifts >= FEWEST_SHIFTS and search.swing > 0.0


def raised(search: Margins, value: int, swings: float) -> int:
    """A value that is not decisive, plus a margin. With no margins yet, there is no bound."""
    if not has_margins(search):
        return UNBOUNDED
    return value_of(score_of(value) + swings * search.swing)


def hoped_for(search: Margins, static: int, slot: int, swings: float) -> int:
    """The most that an urgent move is likely to make of a score."""
    if search.gains[slot] == 0.0:
        return UNBOUNDED
    return raised(search, value_of(score_of(static) + search.gains[slot]), swings)


def late_move_reduction(depth: int, tried: int, merit: int, lean: int) -> int:
    """In plies: more for later moves in deeper searches, and less for past merit."""
    parts = LEAST_REDUCTION + lean + _log2_sixteenths(depth) * _log2_sixteenths(tried) * 7 // 8
    parts -= merit * PLY // MERIT_PER_PLY
    return max(0, min(parts // PLY, depth - 2))


def _log2_sixteenths(number: int) -> int:
    """A double's exponent and first four bits make a good enough logarithm."""
    return (float_to_word(float(number)) >> 48) - 16 * 1023
