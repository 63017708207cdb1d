"""Expectimax, a depth at a time."""

from solworld.interpreter.kernel.intrinsics import copy_words
from solworld.interpreter.kernel.world import HAS_PAYOFFS
from solworld.interpreter.search.chance.kernels.expectimax import (
    Expectimax,
    search_root,
    start,
    trace_line,
)
from solworld.interpreter.search.portable.kernels.thinking import (
    EXACT,
    LOSS,
    WIN,
    Thinker,
    allow,
    count_nodes,
)
from solworld.interpreter.search.selfplay.kernels.turns import begin_turn


def begin(thinker: Thinker, search: Expectimax) -> None:
    thinker.count = begin_turn(thinker, search, search.table)
    start(search, thinker.game.states, thinker.game.length)


def go_on(thinker: Thinker, search: Expectimax, nodes: int) -> bool:
    search.node_limit = thinker.nodes
    allow(thinker, search, nodes)
    search.horizons = 0
    depth = thinker.reached + 1
    search_root(search, thinker.count, depth)
    if not search.halted:
        thinker.reached, thinker.value = depth, search.value
        if not HAS_PAYOFFS and abs(search.value) == 1.0:
            thinker.proof = WIN if search.value > 0.0 else LOSS
        else:
            thinker.proof = EXACT * int(search.horizons == 0)
        thinker.length = trace_line(search, search.moves[0], depth, 0)
        copy_words(thinker.line, search.path, thinker.length)
    count_nodes(thinker, search)
    return not search.halted and thinker.proof == 0 and depth < thinker.depth
