"""The forms that make random games quick are reached, and agree with the reference."""

import random

import pytest
from agreement import Comparison

from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

BOARD = """
players {players}. grid Square {size}.
state Square man: Player initially Player at(its number * its number mod 23 mod {gaps}).
define Player men is Square where each man = it.
define empty is Square - Player men.
goal Player win if time > 30.
"""
STEP = "then From man becomes nothing, To man becomes it."
FORWARD = "action Player go From in its men, To in From step({North, NorthEast}) - its men"


def board(action, size="5 by 5", players="A B", gaps=5):
    return BOARD.format(players=players, size=size, gaps=gaps) + action


def agreeing_source(text, engine="python", positions=12):
    world = load_world(Source("t.sol", text)).world
    reference = Reference(world)
    machine = Machine(world, reference.start(), engine)
    tally = Comparison(reference, machine, random.Random(1)).play(reference.start(), positions)
    assert tally["moves"] == positions
    return machine.program.source


def function(source, name):
    return source.partition(f"def {name}(")[2].partition("\n\n")[0]


@pytest.mark.parametrize(
    ("text", "has_loop"),
    [
        (board(f"{FORWARD} {STEP}"), False),
        (board(f"{FORWARD} {STEP}", size="9 by 9", gaps=16), False),
        (board(f"{FORWARD} {STEP}", players="A B C D"), True),
        (board(f"{FORWARD}, N in 1 to 3 when To row = 5 {STEP}"), False),
        (board(f"action Player go From in its men, To in From leap(1, 2) & empty {STEP}"), True),
        (board(f"{FORWARD} if afterwards its men size > 2 {STEP} action A rest."), False),
        (board(f"action Player go From in its men, To in C3 - its men {STEP}"), True),
    ],
    ids=["steps", "two words", "four players", "promotions", "leaps", "looking ahead", "one end"],
)
def test_pairs_of_squares_are_picked_a_set_at_a_time(text, has_loop):
    picking = function(agreeing_source(text), "random_candidate")
    assert "_offer_moves" in picking
    assert has_loop or "while" not in picking


def test_columns_are_picked_from_one_set():
    text = board(
        "define free(C: 1 to 5) is empty where each column = C.\n"
        "action Player drop C in 1 to 5 if free(C) != {} then free(C) first man becomes it."
    )
    picking = function(agreeing_source(text, positions=20), "random_candidate")
    assert "nth_bit" in picking and "bits_down" in picking


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize("through", ["its men", "Square - its opponent men"])
def test_a_flood_is_resumed_only_while_what_it_reached_still_stands(through, engine):
    text = f"""
    players A B. grid Square 3 by 4. state Square man: Player
      initially if its row = 2 then A else if its row = 3 then B else nothing.
    define Player men is Square where each man = it.
    define Player chain is (Square where each row = 1) spread(Straight, {through}).
    action Player take S in Square - its men then S man becomes it.
    goal Player win if its chain meets (Square where each row = 4).
    heuristic Player win 1 maximize its chain size.
    """
    source = agreeing_source(text, engine, positions=40)
    assert "store_bits(w" in function(source, "may_end")
    assert "p2, " in function(source, "may_end")  # what is unchanged is not flooded at all


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize(
    ("grid", "length"), [("Square 8 by 8", 5), ("Square 5 by 4", 3), ("rhombus Square 5 by 5", 4)]
)
def test_all_the_directions_of_a_line_are_tried_at_once(grid, length, engine):
    text = f"""
    players A B. grid {grid}. lines Line of {length} in Square. state Square man: Player.
    action Player fill L in Line if L number mod 3 = time mod 3
      then (L squares - L squares at(time mod 7 + 1)) man becomes it.
    goal Player win if some L in Line: L squares within (Square where each man = it).
    """
    assert "has_run(" in function(agreeing_source(text, engine, positions=25), "ending")


@pytest.mark.parametrize("way", ["East", "West", "North"])
def test_values_move_a_set_at_a_time_and_the_last_write_stands(way):
    text = f"""
    players A B. grid Square 5 by 4.
    state Square rank: 0 to 7 initially its number * 5 mod 11 mod 8.
    define unlike is Square where each rank != each step(South) rank.
    action Player shove N in 1 to 3
      then for S in unlike: (S step({way}) rank becomes S rank, S rank becomes N when S row > 1).
    goal Player win if time > 3.
    """
    successor = function(agreeing_source(text), "_moves_successor1")
    assert "store_bits" in successor and "while" not in successor


@pytest.mark.parametrize("engine", ["python", "native"])
def test_fields_in_two_words_are_read_and_written_alike(engine):
    text = """
    players A B. kind Pit 12. state Pit seeds: 0 to 200 initially its number.
    action Player pour From in Pit where each seeds > 0, Far in {1, 5}
      then From seeds becomes 0
      then Pit at((From number + Far) mod 12 + 1) seeds grows by From number.
    goal Player win if time > 12.
    """
    assert "_put_either(v" in agreeing_source(text, engine)
