"""A view holds what its player knows, and nothing else."""

import gc
import pickle
import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import solworld
from solworld.core.node import Node
from solworld.core.position import inside

few = settings(max_examples=12, deadline=None, phases=[Phase.generate])

PENNIES = """
players Left Right.
kind Side: Heads Tails.
state Player coin: Side seen by it.
action Player show S in Side seen by it then its coin becomes S.
end if Right coin != nothing.
goal Player gain maximize if (Left coin = Right coin) = (it = Left) then 1 else -1.
"""

MINES = """
players Layer Sweeper.
grid Square 3 by 3.
state Square mined: truth seen by (if its dug then Player else Layer).
state Square dug: truth.
symbol "*" is each mined.
symbol "o" is each dug.
action Layer lay S in Square where not each mined and not each dug seen by it
  then S mined becomes yes.
action Sweeper dig S in Square where not each dug then S dug becomes yes.
goal Layer win if some S in Square: S mined and S dug.
goal Sweeper win if time >= 8.
"""


def complaint(call, text):
    with pytest.raises(solworld.InputError) as caught:
        call(text)
    return [(found.message, found.hint) for found in caught.value.diagnostics]


def assert_alike(one, other, player, hidden):
    views = one.view(player), other.view(player)
    assert one != other
    assert views[0] == views[1]
    for reading in [
        *(hash, str, repr, pickle.dumps),
        lambda view: (view.history, view.moves, view._repr_svg_()),
        lambda view: view.sample(7).history,
        lambda view: complaint(view.ask, hidden),
        lambda view: complaint(inside(view).read_move, "lead AceSpades AceSpades"),
    ]:
        assert reading(views[0]) == reading(views[1])


@few
@given(st.randoms(use_true_random=True), st.integers(0, 12))
def test_whist_hands_that_differ_in_cards_never_shown(dice, plies):
    """South's cards of suits that it never plays, or is asked for, go back into the pack."""
    start = solworld.load("whist")
    pack = dice.sample(start.ask("Card"), 52)
    north, south, spare = pack[:13], pack[13:26], pack[26:]
    one = dealt = start.play(", ".join(f"deal {card}" for card in north + south))
    for _ in range(plies):
        one = one.play(dice.choice(one.moves))
    line = one.history[26:]
    kept = dice.choice(one.ask("South hand"))
    suit = dealt.ask(f"{kept} suit")
    twins = [card for card in spare if card.endswith(suit)]
    if not twins:
        return
    south[south.index(kept)] = twins[0]
    dice.shuffle(south)
    other = start.play(", ".join([*(f"deal {card}" for card in north + south), *line]))
    assert_alike(one, other, "North", "South hand size")
    assert one.view("South") != other.view("South")


@few
@given(st.permutations([column + row for column in "ABC" for row in "123"]), st.integers(1, 3))
def test_boards_that_differ_in_squares_never_shown(squares, rounds):
    def played(mines):
        turns = (f"lay {mines[at]}, dig {squares[at]}" for at in range(rounds))
        return solworld.load(text=MINES, engine="python").play(", ".join(turns))

    assert_alike(played(squares[3:6]), played(squares[6:]), "Sweeper", f"{squares[3]} mined")


def test_a_secret_move_is_known_to_its_maker_and_shown_at_the_end():
    start = solworld.load(text=PENNIES, engine="python")
    heads, tails = start.play("show Heads"), start.play("show Tails")
    assert_alike(heads, tails, "Right", "Left coin")
    assert (heads.view("Left").history, heads.view("Right").history) == (("show Heads",), ("?",))
    assert (heads.view("Left").moves, heads.view("Right").moves) == ((), start.moves)
    end = heads.play("show Tails")
    assert (end.view("Right").ask("Left coin"), end.payoffs) == ("Heads", (-1, 1))


def test_no_position_can_be_reached_from_a_view():
    view = solworld.load("kuhn").play("deal King, deal Jack, bet").view("Second")
    shared = {id(inside(view).rules), id(inside(view).machine), id(inside(view).world)}
    waiting, met = [view], shared
    while waiting:
        found = waiting.pop()
        assert not isinstance(found, Node)
        if id(found) not in met and not isinstance(found, type):
            met.add(id(found))
            waiting += gc.get_referents(found)


def test_a_view_survives_pickling_and_samples_what_it_thinks_possible():
    view = solworld.load("kuhn").play("deal King, deal Jack, bet").view("Second")
    again = pickle.loads(pickle.dumps(view))
    samples = [again.sample(seed) for seed in range(30)]
    assert again == view
    assert {sample.ask("First card") for sample in samples} == {"Queen", "King"}
    assert {sample.view("Second") for sample in samples} == {view}


def test_a_function_is_handed_a_view_only_where_there_are_secrets():
    handed = set()

    def agent(given):
        handed.add(type(given))
        return random.Random(0).choice(given.moves)

    assert solworld.play(solworld.load("kuhn"), agent, seed=1).payoffs is not None
    assert handed == {solworld.View}
    solworld.play(solworld.load("pig"), agent, seed=1, max_moves=3)
    assert handed == {solworld.View, solworld.Position}


def test_a_view_of_an_open_world_shows_it_whole():
    position = solworld.load("tictactoe").play("b2 a1")
    view = position.view("x")
    assert (view.picture, view.moves) == (position.picture, position.moves)
    assert (view.sample(1), view.ask("repetitions")) == (position, 1)
    assert solworld.agent("alphabeta:depth=1")(view) in position.moves
    assert "not to act" in complaint(solworld.agent("random"), position.view("O"))[0][0]


def test_chances_and_payoffs():
    rolling = solworld.load("pig", set={"target": 2}).play("roll")
    assert rolling.chances == {f"die {pips}": pytest.approx(1 / 6) for pips in range(1, 7)}
    assert (rolling.moves, rolling.payoffs) == (tuple(rolling.chances), None)
    assert "a chance is due" in complaint(solworld.agent("random"), rolling)[0][0]
    end = rolling.play("die 2, hold")
    assert (end.chances, end.payoffs) == ({}, (1, -1))
