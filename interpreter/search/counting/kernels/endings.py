"""Which endings a count heeds, and how a counting kernel stops."""

from solworld.interpreter.kernel.intrinsics import Words, inline
from solworld.interpreter.kernel.world import STUCK_IS_DRAWN, UNFINISHED, ending, winners

HEEDS_ALL = 0
HEEDS_GOALS = 1
HEEDS_NONE = 2

DONE = 0
STOPPED = 1
FULL = 2
FAULTED = 3


@inline
def goes_on(w: Words, state: Words, repetitions: int, heeds: int) -> bool:
    if heeds == HEEDS_ALL:
        return ending(w, state, repetitions) == UNFINISHED
    if heeds == HEEDS_NONE:
        return True
    is_won_on_points = not STUCK_IS_DRAWN and ending(w, state, repetitions) > 0
    return not is_won_on_points and winners(w, state, repetitions) == 0
