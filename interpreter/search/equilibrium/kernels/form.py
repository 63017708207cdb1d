"""Kernel code: a game in sequence form, which is all that solving it needs.

A *sequence* is one move at one information state. Players forget nothing, so it stands for all
of its player's moves up to there. Sequences 0 and 1 are the two players' empty ones. A play is
then each player's last sequence, and a payoff; the tree between need not be kept.
"""

from solworld.interpreter.kernel.intrinsics import Floats, Record, Words
from solworld.interpreter.search.state_set import StateSet

EMPTY_SEQUENCES = 2
SEQUENCE_BITS = 31

# An information state's words. It comes after the one that its PARENT sequence belongs to.
KNOWN = 0  # the key: a hash of all that its player knows
PLAYER = 1
PARENT = 2
FIRST = 3  # its sequences are FIRST up to END
END = 4
EXAMPLE = 5  # the last step of a play that leads to it
STRIDE = 6


class Form(Record):
    states: StateSet
    numbers: Words  # each sequence's `move_number`
    sequences: int
    ends: Words  # for each play, the second player's sequence above the first's
    payoffs: Floats  # for each play, the first player's, times the odds of its chances
    plays: int
