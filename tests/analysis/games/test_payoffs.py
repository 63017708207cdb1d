"""The searches without chance, in worlds that end with points."""

import pytest
from dice_games import backward_induction
from game_support import game, value_of

import solworld
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import STRATEGIES, make_searcher
from solworld.interpreter.search.games.solver import Solver

# Take a coin from either end of a row. Taking a 7 earns another turn.
COINS = """
    players {players}.
    define length is {length}.
    state left: 0 to length + 1 initially 1.
    state right: 0 to length initially length.
    state Player purse: 0 to 999.
    define coin(N: number) is (N * N * 5 + 2) mod 11.
    action Player take N in {{left, right}} if left <= right
      then its purse grows by coin(N), turn becomes it when coin(N) = 7,
        left grows by 1 when N = left, right shrinks by 1 when N != left.
    {goal}
    heuristic Player win 0.25 maximize (left * its number) mod 3.
"""
MARGIN = "goal Player win maximize its purse - its opponent purse."
OWN = "goal Player win maximize its purse."
MOST = "goal Player win by most its purse."
CUT_SHORT = "end if its_lead >= 9. define its_lead is (Ann purse - Bob purse) abs."

# Ann can share 3 each if Bob is willing, and be sure of 1 otherwise.
TRUST = """
    players Ann Bob. state Player purse: 0 to 9. state over: truth.
    action Ann keep then Ann purse becomes 1, over becomes yes.
    action Ann trust.
    action Bob share then Player purse becomes 3, over becomes yes.
    action Bob spite then Bob purse becomes 2, over becomes yes.
    end if over. goal Player gain maximize its purse.
"""


def coins(goal, players="Ann Bob", length=6):
    return COINS.format(goal=goal.replace("its_lead", "lead"), players=players, length=length)


def paranoid(reference, state, me, depth):
    if (payoffs := reference.payoffs(state)) is not None:
        return payoffs[me]
    if depth == 0:
        return reference.standing(state, me) + reference.score(state, me)
    after = [reference.play(state, move) for move in reference.moves(state)]
    values = [paranoid(reference, each, me, depth - 1) for each in after]
    return max(values) if reference.actor(state) == me else min(values)


PAYING = [
    coins(MARGIN),
    coins(OWN),
    coins(OWN, "Ann Bob Cy"),
    coins(OWN, "Ann"),
    coins(MARGIN + CUT_SHORT),
]


@pytest.mark.parametrize("text", PAYING, ids=["margin", "own", "three", "one", "cut-short"])
def test_every_search_has_the_plain_value_and_says_when_it_is_final(text):
    world = game(text, "python")
    reference, start = world.reference, world.machine.start
    final = paranoid(reference, reference.start(), 0, 99)
    for depth in (1, 2, 3, 7):
        expected = paranoid(reference, reference.start(), 0, depth)
        for strategy in STRATEGIES:
            choice = make_searcher(world.machine, strategy).search(start, (), Budget(depth=depth))
            assert (choice.score, choice.value, choice.result) == (expected, expected, None)
            assert choice.proved or depth < 7
            assert expected == final or not choice.proved
        assert solworld.tree(solworld.load(text, engine="python"), depth).root.score == expected
    solved = solworld.solve(solworld.load(text, engine="python"))
    assert solved.value == tuple(backward_induction(reference, reference.start()))


@pytest.mark.parametrize(
    "text",
    [
        coins(MOST),
        coins(MOST, "Ann Bob Cy"),
        coins(MOST + CUT_SHORT),
        coins(MOST.replace("most", "least")),
    ],
    ids=["most", "three", "cut-short", "least"],
)
def test_a_count_at_the_end_is_a_win_like_any_other(text):
    world = game(text, "python")
    for state, history in world.random_positions(8, 4):
        expected = world.minimax(state, history, 7)
        assert value_of(Solver(world.machine).solve(state, history)) == expected
        for strategy in STRATEGIES:
            choice = make_searcher(world.machine, strategy).search(state, history, Budget(depth=7))
            assert value_of(choice) == expected


def test_a_search_says_what_is_sure_and_solve_what_self_interest_gives(cli, write):
    path = write("trust.sol", TRUST)
    run = cli("best", path, "--agent", "alphabeta", "--depth", 2, "--engine", "python")
    assert "Ann: keep, payoff 1" in run.out and "can be sure of" in run.out
    found = cli("solve", path, "--engine", "python", "--json").json
    assert (found["move"], found["value"], found["equilibrium"]) == ("trust", [3, 3], True)


def test_a_zero_sum_game_too_large_to_list_is_solved_by_search():
    start = solworld.load(coins(MARGIN, length=24))
    listed, searched = solworld.solve(start), solworld.solve(start, memory=1)
    assert searched.value == listed.value == (listed.value[0], -listed.value[0])
    assert solworld.solve(start.play(searched.move)).value == listed.value
    selfish = solworld.load(coins(OWN, length=24), engine="python")
    assert solworld.solve(selfish, memory=1).limit == "memory"


def test_the_payoff_is_one_of_the_reasons():
    found = solworld.best(solworld.load(coins(MARGIN), engine="python"), "alphabeta", depth=3)
    assert found.heuristics[0].source == MARGIN
    assert sum(share.points for share in found.heuristics) == found.score


def test_greedy_takes_the_larger_coin_and_audit_shows_what_that_costs():
    start = solworld.load(coins(MARGIN), engine="python")
    assert solworld.best(start, "greedy").move == "take 1"  # 7, against 6
    start = solworld.load(coins(MARGIN).replace("N * N * 5 + 2", "N * N * 3"), engine="python")
    assert not solworld.audit(start, agent="alphabeta", depth=7).blunders
    blunder, *_ = solworld.audit(start, agent="greedy").blunders
    mover = start.players.index(blunder.position.turn)
    assert solworld.solve(blunder.position.play(blunder.move)).value[mover] == blunder.after


def test_a_result_gives_every_value_only_between_two_players(cli):
    assert cli("solve", "tictactoe", "--moves", "b2 b1", "--json").json["value"] == [1, -1]
    three = solworld.load(coins(MOST, "Ann Bob Cy"), engine="python")
    assert solworld.solve(three).value is None
