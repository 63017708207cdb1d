"""A seat that plays by expectimax."""

from solworld.interpreter.kernel.intrinsics import atomic_load
from solworld.interpreter.kernel.world import HAS_PAYOFFS
from solworld.interpreter.search.chance.kernels.expectimax import Expectimax, search_root, start
from solworld.interpreter.search.selfplay.kernels.turns import Seat, begin_turn, end_turn


def take_turns(seat: Seat, search: Expectimax) -> None:
    while atomic_load(search.stop, 0) == 0:
        count = begin_turn(seat, search, search.table)
        if count == 0:
            return
        start(search, seat.game.states, seat.game.length)
        for depth in range(1, seat.depth + 1):
            search.horizons = 0
            search_root(search, count, depth)
            search.node_limit = seat.nodes
            is_certain = not HAS_PAYOFFS and abs(search.value) == 1.0
            if search.halted or search.horizons == 0 or is_certain:
                break
        end_turn(seat, search, search.moves[0], search.value)
