"""The board worlds against counts made with OpenSpiel, and against published figures."""

from math import factorial

import pytest

import solworld

# The world, its settings, how deep the quick test goes, and the move sequences of each length.
SEQUENCES = {
    "draughts": ({}, 6, [7, 49, 302, 1469, 7361, 36768, 179255, 838248, 3866526]),
    "morris": ({}, 5, [24, 552, 12144, 255024, 5100480, 96223680]),
    "go": ({"side": 5}, 4, [26, 651, 15650, 361041, 7984104]),
    "quoridor": ({"side": 5}, 4, [35, 1109, 31540, 794442, 17469556]),
    "hex": ({"side": 3}, 9, [9, 72, 504, 3024, 15120, 54720, 146880, 207360, 120960]),
}


@pytest.mark.parametrize("is_whole", [False, pytest.param(True, marks=pytest.mark.long)])
@pytest.mark.parametrize("world", SEQUENCES)
def test_move_sequences(world, is_whole):
    settings, depth, counts = SEQUENCES[world]
    counts = counts if is_whole else counts[:depth]
    assert list(solworld.count(solworld.load(world, set=settings), len(counts)).counts) == counts


def test_hex_has_5514_worlds_on_nine_cells_and_the_first_player_wins():
    start = solworld.load("hex", set={"side": 3})
    assert solworld.count(start, 9, distinct=True).total == 5514
    assert solworld.solve(start).result == "win"


def worlds_by_distance(start, depth):
    counts = solworld.count(start, depth, distinct=True, ignore_endings=True).counts
    return [count for count in counts if count]


def test_the_cube_has_the_known_worlds_within_five_twists():
    assert worlds_by_distance(solworld.load("cube"), 5) == [9, 54, 321, 1847, 9992]


@pytest.mark.long
def test_every_cube_is_within_eleven_twists():
    counts = worlds_by_distance(solworld.load("cube"), 12)
    assert (1 + sum(counts), len(counts)) == (3_674_160, 11)


def test_every_stack_of_eight_pancakes_is_within_nine_flips():
    counts = worlds_by_distance(solworld.load("pancakes", picture="1 2 3 4 5 6 7 8\n"), 10)
    assert (1 + sum(counts), len(counts)) == (factorial(8), 9)


@pytest.mark.parametrize("world", ["cube", "pancakes"])
def test_a_puzzles_plan_solves_it(world):
    start = solworld.load(world)
    assert start.play(*solworld.solve(start).moves).outcome == start.players
