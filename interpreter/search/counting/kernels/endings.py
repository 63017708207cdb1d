"""Which endings a count heeds, and how a counting kernel stops."""

from solworld.interpreter.kernel.intrinsics import Words, inline
from solworld.interpreter.kernel.world import UNFINISHED, ending, winners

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
    return heeds == HEEDS_NONE or winners(w, state, repetitions) == 0
