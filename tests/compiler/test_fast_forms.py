"""The shipped worlds, and common ways of writing a rule, run a set at a time and answer rightly."""

import random

import pytest
from agreement import Comparison

from solworld.dsl.loading import find_world, load_world, shipped_worlds
from solworld.dsl.source import Source
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

# The start of each expression that has to go through its members one at a time.
LOOPS = {
    "backgammon": ["its starts(its points, Die) where", "sum P in its points"],
    "chase": ["holes manhattan(its position)", "holes manhattan(Mouse position)"],
    "chess-strong": [
        *("sum S in its men(M)", "sum S in its men(Knight)", "sum S in its men(Rook)"),
        *("sum Next in its passers", "some P in its passers"),
    ],
    "pancakes": ["for P in Place"],
    "sokoban": ["sum B in boxes"],
}
SQUARES, RHOMBUS = "Square 8 by 8", "rhombus Square 9 by 8"
TRIANGLE, HEXAGON = "triangle Square 19", "hexagon Square 8"


def marking(expression, grid=SQUARES, more=""):
    """A game whose heuristic is the expression, begun with about half the board marked."""
    return Source(
        "t.sol",
        f"""
        players X O. grid {grid}. lines Line of 4 in Square. state Square mark: Player
          initially Player at((its number * its number + its row) mod 11 mod 4).
        define Player marks is Square where each mark = it.
        define taken is Square where each mark != nothing.
        define bottom is Square where each row = 1.
        action Player place S in Square if S mark = nothing then S mark becomes it.
        goal Player win if time > 60.
        heuristic Player win 1 maximize {expression}. {more}
        """,
    )


def compiled(source, heuristics=None, without=()):
    world = load_world(source, heuristics=heuristics).world
    return Machine(world, Reference(world).start(), "python", without=without)


def assert_fast_and_right(machine):
    assert [spot.span.text for spot in machine.slow_spots] == []
    reference, rng = Reference(machine.world), random.Random(1)
    packed, scores = machine.start, set()
    for _ in range(6):
        for player in range(machine.world.players.size):
            scores.add(score := reference.score(machine.unpack(packed), player))
            assert machine.score(packed, player) == score
        packed = machine.play(packed, rng.choice(machine.moves(packed)))
    assert scores != {0}


@pytest.mark.parametrize("name", shipped_worlds())
def test_a_shipped_world_loops_only_where_it_must(name):
    found = [spot.span.text for spot in compiled(shipped_worlds()[name]).slow_spots]
    expected = LOOPS.get(name, [])
    assert len(found) == len(expected), found
    assert all(map(str.startswith, found, expected)), found


ON_SQUARES = [
    "its mobility",
    "not its stuck",
    "its marks at(3) row",
    "(Square where each slide(Diagonal, taken) meets its marks) size",
    # A Sokoban keeper's walk, and a way through walls that lie between squares.
    "its marks first follow(each step(Straight) - its opponent marks) size",
    "A1 distance(if each in its marks then each step(North) else each step(East) - taken, H8)",
    # A direction that is known only in play.
    "(its marks step(Direction at(time mod 8 + 1)) - taken) size",
    "(its marks where each step(Direction at(time mod 8 + 1)) mark = it) size",
]
ON_ANY_GRID = [
    "not some L in Line: every S in L squares: S mark = it",
    "(Line where (each squares where each mark = it) size = 2) size",
    "sum S in its marks: (S row * S column)",
    "(its marks where each step(Direction) meets its opponent marks) size",
    "(its marks where each step(NorthEast) mark = its opponent) size",
    "its marks slide(Direction, taken) size",
    "bottom spread(Direction, Square - its marks) size",
    "(its marks where each step(East) meets bottom spread(Direction, taken)) size",
    "bottom distance(each step(Direction) - its marks, Square last)",
]


@pytest.mark.parametrize(
    ("grid", "expression"),
    [
        *[(SQUARES, expression) for expression in ON_SQUARES + ON_ANY_GRID],
        *[
            (grid, " + ".join(map("({})".format, ON_ANY_GRID)))
            for grid in (RHOMBUS, TRIANGLE, HEXAGON)
        ],
    ],
    ids=lambda text: text[:40],
)
def test_a_common_expression_is_fast_and_right(grid, expression):
    assert_fast_and_right(compiled(marking(expression, grid)))


def test_the_same_expressions_are_slow_without_lanes():
    """So the test above would notice if they lost their fast forms."""
    source = marking(" + ".join(map("({})".format, ON_ANY_GRID)))
    assert len(compiled(source, without=[Optimisation.LANES]).slow_spots) >= len(ON_ANY_GRID)


@pytest.mark.parametrize(
    "distance",
    [
        "sum S in Square where each tile != 0: S manhattan(home(S tile))",
        "Square astray sum",
        "sum S in Square: (S tile != 0 and S tile != S target)",
    ],
)
def test_a_sum_over_tiles_is_fast_and_right(distance):
    text = (
        "define Square astray is its manhattan(home(its tile)) when its tile != 0.\n"
        f"heuristic Solver order 1 minimize {distance}."
    )
    assert_fast_and_right(compiled(find_world("fifteen"), heuristics=Source("h.sol", text)))


def test_a_hand_of_cards_is_fast_and_right():
    text = """
    players One Two. kind Suit 4. kind Rank 13. kind Card of Rank by Suit.
    state Player hand: set of Card initially Card where each number * its number mod 3 = 1.
    action Player play C in its hand where each suit = its hand last suit
      then its hand shrinks by C.
    goal Player win if its hand = {}.
    heuristic Player win 1 maximize its hand rank size + (sum C in its hand: C rank number)
      + (max S in Suit: (its hand where each suit = S) size).
    """
    machine = compiled(Source("t.sol", text))
    assert_fast_and_right(machine)
    reference = Reference(machine.world)
    assert Comparison(reference, machine, random.Random(1)).play(reference.start(), 5)["moves"] == 5


@pytest.mark.parametrize(
    ("slow", "grid", "hint"),
    [
        ("sum S in its marks: S spread(Straight, taken) size", SQUARES, "`SET spread(D, Through)`"),
        ("sum S in its marks: S distance(each step(Straight), taken - S)", SQUARES, "of its own"),
        ("sum N in 1 to time + 50: N * N mod 7", SQUARES, "numbers are taken one at a time"),
        ("sum S in its marks: S row", "Square 30 by 30", "more than 512 objects"),
        (
            "sum S in its marks: S manhattan(its opponent marks last)",
            SQUARES,
            "checked for an error",
        ),
        ("sum S in its marks: S row / 3", SQUARES, "use whole numbers"),
        ("sum S in its marks: S seeds", SQUARES, "a state with many values"),
        ("sum S in its marks: S number * (time mod 64) mod 5", SQUARES, "for each member"),
    ],
)
def test_a_loop_is_reported_at_its_expression_with_a_hint_that_fits(slow, grid, hint):
    more = "state Square seeds: 0 to 99. rule Player place then S seeds becomes 1."
    spots = compiled(marking(slow, grid, more)).slow_spots
    assert [hint in spot.hint for spot in spots if spot.span.text == slow] == [True], spots


def test_moves_tested_one_at_a_time_are_reported_at_their_action():
    rule = "rule Player place requires S spread(Straight, Square - taken) size > 2."
    (spot,) = compiled(marking("1", more=rule)).slow_spots
    assert spot.span.text.startswith("action Player place")
    assert "`spread`" in spot.hint
