"""The selective search's own features."""

import signal

import pytest
from game_support import GAMES, chess, game, value_of

from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.clock import allot
from solworld.interpreter.search.games.kernels import features
from solworld.interpreter.search.games.searcher import make_searcher
from solworld.interpreter.search.games.selective import FEATURES
from solworld.interpreter.search.games.solver import Solver

TRUSTING = [name for name, bit in FEATURES.items() if bit & features.TRUSTING]
MIDDLE_GAME = "e2e4, e7e5, g1f3, b8c6, f1c4, f8c5, c2c3, g8f6, d2d4, e5d4"

# Whoever must move loses ground, so the promise in the option is false.
ZUGZWANG = """
    players Ann Bob.
    state Player fuel: 0 to 20 initially 9.
    state purse: 0 to 40.
    action Player burn N in 1 to 3 if N <= its fuel
      then its fuel becomes its fuel - N, purse becomes purse + N mod 2.
    goal Player win if turn != it and its opponent fuel = 0 and purse mod 3 != 0.
    heuristic Player win 1 maximize its fuel - its opponent fuel.
    heuristic Player burn 1 maximize 2 - N.
    urgent Player burn if N >= 2.
    option null-move yes.
"""


def search(world, moves="", without=(), **budget):
    return make_searcher(world.machine, without=without).search(
        *world.after(moves), Budget(**budget)
    )


@pytest.mark.parametrize(
    "text",
    [*GAMES, ZUGZWANG, *(f"{GAMES[name]} option null-move yes." for name in GAMES)],
    ids=[*GAMES, "zugzwang", *(f"trusting-{name}" for name in GAMES)],
)
def test_claims_only_true_results_with_a_table_full_of_other_games(text):
    world = game(text, "python")
    searcher = make_searcher(world.machine)
    solver = Solver(world.machine)
    claims = 0
    for state, history in world.random_positions(20, 7):
        choice = searcher.search(state, history, Budget(nodes=500))
        if choice.result is not None:
            claims += 1
            truth = solver.solve(state, history)
            assert choice.result == truth.result
            assert (choice.plies or 0) >= (truth.plies or 0)
    assert claims > 1


def test_finds_the_exact_distance_however_it_narrows():
    world = game("connect4")
    solver = Solver(world.machine)
    searchers = [make_searcher(world.machine, without=[name]) for name in FEATURES]
    searchers.append(make_searcher(world.machine, threads=3, table_buckets=4096))
    for state, history in world.random_positions(6, 30, 26):
        truth = value_of(solver.solve(state, history))
        for searcher in searchers:
            assert value_of(searcher.search(state, history, Budget(nodes=10**8))) == truth


def test_stops_once_a_draw_is_proved():
    choice = search(game("tictactoe"), nodes=10**7)
    assert (choice.result, choice.score) == ("draw", None)
    assert choice.depth < 20


@pytest.mark.parametrize("strategy", ["selective", "alphabeta"])
def test_a_puzzle_prefers_any_score_to_a_dead_end(strategy):
    world = game(
        """players Walker. state spot: 0 to 99.
        action Player go N in {1, 50} if spot < 50 then spot becomes spot + N.
        goal Player win if spot = 99. heuristic Player win 1 minimize 99 - spot.""",
        "python",
    )
    choice = make_searcher(world.machine, strategy).search(world.machine.start, (), Budget(depth=2))
    assert (world.spell(world.machine.start, choice.move), choice.score) == ("go 1", -97)


def test_scores_are_trusted_only_where_the_world_promises_it():
    def nodes(name):
        return [search(game(name), MIDDLE_GAME, off, depth=5).nodes for off in ((), TRUSTING)]

    with_them, without = nodes("chess")
    assert with_them == without
    with_them, without = nodes("chess-strong")
    assert with_them < without


def test_margins_follow_the_scale_of_the_scores():
    world = game("chess-strong")
    state, history = world.after(MIDDLE_GAME)
    weights = [
        heuristic.weight if heuristic.scores_moves else heuristic.weight / 1024
        for heuristic in world.world.heuristics
    ]
    usual, small = (
        make_searcher(machine).search(state, history, Budget(depth=8))
        for machine in (world.machine, world.machine.with_weights(weights))
    )
    assert (small.line, small.nodes, small.score * 1024) == (usual.line, usual.nodes, usual.score)


@pytest.mark.parametrize(
    ("name", "moves", "depth", "signature"),
    [("chess-strong", MIDDLE_GAME, 10, 58_330), ("connect4", "", 11, 47_094)],
)
def test_signature(name, moves, depth, signature):
    """A mere speed-up leaves these counts alone. Any other change should first win a match."""
    assert search(game(name), moves, depth=depth).nodes == signature


def test_a_search_whose_time_has_passed_still_sees_a_mate():
    world = chess("7k/8/6K1/8/8/8/8/5Q2")
    choice = search(world, seconds=0)
    assert (world.spell(world.machine.start, choice.move), choice.plies) == ("move F1 F8", 1)


def test_ctrl_c_stops_every_thread_and_leaves_the_searcher_usable():
    machine = game("connect4").machine
    searcher = make_searcher(machine, threads=2, table_buckets=4096)

    def interrupt(choice):
        if choice.depth == 8:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        searcher.search(machine.start, (), Budget(seconds=600), progress=interrupt)
    assert searcher.search(machine.start, (), Budget(depth=3)).depth == 3


@pytest.mark.parametrize("remaining", [0.01, 0.2, 5, 3600])
@pytest.mark.parametrize(("increment", "moves_to_go"), [(0, None), (10, None), (0, 1)])
def test_a_move_never_takes_the_whole_clock(remaining, increment, moves_to_go):
    soft, hard = allot(remaining, increment, moves_to_go)
    assert 0 < soft <= hard < remaining
