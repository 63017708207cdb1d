"""A seat that plays by the selective search."""

from solworld.interpreter.kernel.intrinsics import atomic_load
from solworld.interpreter.search.games.kernels.deepening import (
    FINISHED,
    Deepening,
    aim,
    start,
    step,
)
from solworld.interpreter.search.selfplay.kernels.turns import Seat, begin_turn, end_turn, score_for


def take_turns(seat: Seat, search: Deepening) -> None:
    while atomic_load(search.stop, 0) == 0:
        count = begin_turn(seat, search, search.table)
        if count == 0:
            return
        start(search, seat.game.states, seat.game.length)
        aim(search, count, seat.depth)
        while search.stage != FINISHED:
            step(search)
            search.node_limit = min(search.node_limit, seat.nodes)
        end_turn(seat, search, search.chosen[1], score_for(search.chosen_value))
