"""Positions answer alike whether or not their moves go through the one-call kernel."""

import heapq
import itertools
import pickle
import random

import pytest

import solworld
from solworld.core.position import inside
from solworld.interpreter.search.beliefs.clues import clues_of
from solworld.interpreter.search.stepping import surveys

FAULTY = """
players A B.
state n: 0 to 3.
action Player add then n grows by 1.
action Player wait if 6 div (2 - n) != 7 or time > 9 then n becomes n.
"""


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(surveys, "STEPS_BEFORE_COMPILING", 0)


def answers(position):
    names = ("moves", "turn", "outcome", "payoffs", "chances", "costs", "history")
    return [getattr(position, name) for name in names]


@pytest.mark.parametrize("world", ["connect4", "pig", "kuhn", "roads", "chess"])
def test_the_engines_agree_along_random_plays(world, quick):
    first = solworld.load(world), solworld.load(world, engine="python")
    generator, (ours, plain) = random.Random(1), first
    for _ in range(60):
        move = generator.choice(plain.moves)
        ours, plain = ours.play(move), plain.play(move)
        assert answers(ours) == answers(plain)
        assert ours.__reduce__()[1][1:] == plain.__reduce__()[1][1:]
        last = ours
        ours, plain = (ours, plain) if plain.moves else first
    assert inside(last)._survey
    assert pickle.loads(pickle.dumps(last)).history == last.history


@pytest.mark.parametrize("opening", ["", "a3 a6 b3 b6 c3 c6 d3 d6 h3 h6"])
def test_the_third_repetition_is_a_draw(opening, quick):
    twice = solworld.load("chess").play(opening, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    assert (twice.outcome, twice.play("Ng8").outcome) == (None, ())


def test_an_error_waits_for_the_question_that_meets_it(quick):
    position = solworld.load(text=FAULTY).play("wait").play("add").play("add")
    with pytest.raises(solworld.PlayError) as caught:
        position.moves  # noqa: B018
    assert caught.value.moves == ("wait", "add", "add")


@pytest.mark.parametrize(
    ("world", "settings"), [("whist", {"cards": 2}), ("leduc", {}), ("pig", {"target": 5})]
)
def test_a_view_holds_what_the_reference_observes(world, settings):
    node, generator = inside(solworld.load(world, set=settings)), random.Random(2)
    while node.moves:
        before, node = node, node.child(generator.choice(node.moves))
        for player in range(2):
            step = before.state, before.describe(node.move)
            view = node.view(player)
            assert view.observations[-1] == node.rules.reference.observe(player, node.state, *step)
            line = [each.move for each in node.lineage()[1:]]
            assert view.clues == clues_of(node.machine, view.first, line, player)


def test_costs_and_estimates_make_a_star_find_the_cheapest_plan():
    start, order = solworld.load("roads"), itertools.count()
    frontier = [(start.estimate, next(order), 0.0, start)]
    while not frontier[0][3].outcome:
        _, _, paid, position = heapq.heappop(frontier)
        for move, cost in position.costs.items():
            after = position.play(move)
            heapq.heappush(
                frontier, (paid + cost + after.estimate, next(order), paid + cost, after)
            )
    assert frontier[0][2] == solworld.solve(start).cost


def test_an_estimate_is_a_cost_in_a_puzzle_and_the_movers_score_in_a_game():
    text = "players {}.\nstate n: 0 to 9.\naction Player add if n < 9 then n grows by 1.\n"
    text += "goal Player win if n = 9.\nheuristic Player win 2 minimize 9 - n.\n"
    assert solworld.load(text=text.format("A")).play("add").estimate == 16
    assert solworld.load(text=text.format("A B")).play("add").estimate == -16
    assert set(solworld.load("kuhn").costs.values()) == {0}
    assert set(solworld.load("tictactoe").costs.values()) == {1}
