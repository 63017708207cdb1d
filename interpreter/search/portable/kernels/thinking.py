"""What a host asks of a search, and what it is told."""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.world import FAULT
from solworld.interpreter.search.games.kernels.walk import Walk
from solworld.interpreter.search.selfplay.kernels.turns import Seat

# What is proved.
UNPROVED = 0
WIN = 1
LOSS = 2
EXACT = 3  # the value, which is a draw's unless there are payoffs or chances


class Thinker(Seat):
    """`depth` and `nodes` bound the search, and `spent` counts its nodes."""

    count: int  # of the legal moves
    line: Words
    length: int
    value: float
    reached: int  # the depth that was finished
    proof: int


def allow(thinker: Thinker, walk: Walk, nodes: int) -> None:
    """Depth 1 is always finished, so that there is a move worth making."""
    if thinker.reached > 0:
        walk.node_limit = min(walk.node_limit, walk.nodes + nodes)


def count_nodes(thinker: Thinker, walk: Walk) -> None:
    thinker.spent = walk.nodes
    if walk.fault_ply < 0:
        walk.w[FAULT] = 0  # one that a halted search met while unwinding
