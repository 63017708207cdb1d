"""Exchanges are worked out from the rules, here those of chess."""

import pytest
from game_support import chess

from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.kernels import deepening, exchange, margins, ordering, walk
from solworld.interpreter.search.games.kernels.scale import value_of
from solworld.interpreter.search.games.selective import new_search

WORTHS = (1, 3, 5, 9)


def search_that_knows_the_worths(machine):
    kernel = machine.load(deepening)
    search = new_search(machine, kernel, memory.new_table(kernel, 0, allocate_words(1)), 0)
    search.swing, search.shifts = 2.0, margins.FEWEST_SHIFTS
    for victim in WORTHS:
        for taker in (0, *WORTHS):
            search.gains[margins.gain_slot(value_of(10.0 * victim - taker) >> 32 << 20)] = victim
    return kernel, search


@pytest.mark.parametrize(
    ("placement", "capture", "is_sound"),
    [
        ("7k/8/8/3p4/8/2N5/8/K7", "C3 D5", True),  # for free
        ("7k/8/4p3/3p4/8/2N5/8/K7", "C3 D5", False),  # a knight for a pawn
        ("7k/8/5n2/3p4/8/2N5/6B1/K7", "C3 D5", True),  # two attackers, one defender
        ("7k/8/4p3/3p4/8/2N5/6B1/K7", "C3 D5", False),  # a knight for two pawns
        ("3r3k/8/8/3p4/8/8/3R4/K2R4", "D2 D5", True),  # the second rook stands behind the first
        ("3r3k/3r4/8/3p4/8/8/3R4/K2R4", "D2 D5", False),  # and so does Black's
        ("4k3/8/4p3/3p4/8/2N5/8/K3R3", "C3 D5", True),  # the defender is pinned
        ("7k/8/8/3p4/8/2N5/7r/K6Q", "C3 D5", True),  # a capture elsewhere is no part of it
    ],
)
def test_a_capture_is_judged_as_a_player_would(placement, capture, is_sound):
    world = chess(placement, engine="python")
    machine, start = world.machine, world.machine.start
    kernel, search = search_that_knows_the_worths(machine)
    memory.set_position(machine, kernel, search, start, ())
    (move,) = (m for m in machine.moves(start) if world.spell(start, m) == f"move {capture}")
    slot = margins.gain_slot(machine.load(ordering).utility_rank(search, search.states, move))
    assert machine.load(walk).try_move(search, 0, move)
    assert machine.load(exchange).is_sound(search, 0, move, slot) == is_sound
