"""A seat that plays by minimax or alpha-beta, to a fixed depth."""

from solworld.interpreter.kernel.intrinsics import atomic_load
from solworld.interpreter.search.games.kernels.exact import search_root, start
from solworld.interpreter.search.games.kernels.horizon import Exact
from solworld.interpreter.search.games.kernels.scale import UNBOUNDED
from solworld.interpreter.search.selfplay.kernels.turns import Seat, begin_turn, end_turn, score_for


def take_turns(seat: Seat, search: Exact) -> None:
    while atomic_load(search.stop, 0) == 0:
        count = begin_turn(seat, search, search.table)
        if count == 0:
            return
        start(search, seat.game.states, seat.game.length)
        value = search_root(search, count, seat.depth, -UNBOUNDED, UNBOUNDED)
        end_turn(seat, search, search.moves[0], score_for(value))
