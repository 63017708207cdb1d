"""The selective search, a depth at a time."""

from solworld.interpreter.kernel.intrinsics import copy_words
from solworld.interpreter.search.games.kernels.deepening import (
    FINISHED,
    Deepening,
    aim,
    start,
    step,
)
from solworld.interpreter.search.games.kernels.scale import is_decisive, score_of
from solworld.interpreter.search.portable.kernels.thinking import (
    EXACT,
    LOSS,
    WIN,
    Thinker,
    allow,
    count_nodes,
)
from solworld.interpreter.search.selfplay.kernels.turns import begin_turn


def begin(thinker: Thinker, search: Deepening) -> None:
    thinker.count = begin_turn(thinker, search, search.table)
    start(search, thinker.game.states, thinker.game.length)
    aim(search, thinker.count, thinker.depth)


def go_on(thinker: Thinker, search: Deepening, nodes: int) -> bool:
    search.node_limit = thinker.nodes
    allow(thinker, search, nodes)
    step(search)
    count_nodes(thinker, search)
    thinker.length = max(1, search.chosen[0])
    copy_words(thinker.line, search.chosen[1:], thinker.length)
    thinker.reached = search.chosen_depth
    if is_decisive(search.chosen_value):
        thinker.proof = WIN if search.chosen_value > 0 else LOSS
    else:
        thinker.value = score_of(search.chosen_value)
        thinker.proof = EXACT * int(search.is_exhaustive)
    return search.stage != FINISHED
