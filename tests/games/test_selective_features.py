"""The selective search's own features."""

import signal

import pytest
from game_support import GAMES, chess, game, value_of

from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.clock import allot
from solworld.interpreter.search.games.searcher import make_searcher
from solworld.interpreter.search.games.selective import FEATURES
from solworld.interpreter.search.games.solver import Solver


@pytest.mark.parametrize("name", GAMES)
def test_selective_claims_only_true_results_with_a_table_full_of_other_games(name):
    world = game(name, "python")
    searcher = make_searcher(world.machine, "selective")
    solver = Solver(world.machine)
    claims = 0
    for state, history in world.random_positions(30, 7):
        choice = searcher.search(state, history, Budget(nodes=600))
        if choice.result is not None:
            claims += 1
            truth = solver.solve(state, history)
            assert choice.result == truth.result
            assert (choice.plies or 0) >= (truth.plies or 0)
    assert claims > 3


def test_selective_finds_the_exact_distance_however_it_narrows():
    world = game("connect4")
    solver = Solver(world.machine)
    searchers = [make_searcher(world.machine, without=[name]) for name in FEATURES]
    searchers.append(make_searcher(world.machine, threads=3, table_buckets=4096))
    for state, history in world.random_positions(12, 30, 24):
        truth = value_of(solver.solve(state, history))
        for searcher in searchers:
            assert value_of(searcher.search(state, history, Budget(depth=60))) == truth


def test_null_moves_save_nodes_and_still_find_a_mate():
    world = chess(
        "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1",
        'include "chess.sol". option null-move yes.',
    )
    start = world.machine.start
    choice = make_searcher(world.machine).search(start, (), Budget(depth=6))
    assert (world.spell(start, choice.move), choice.plies) == ("move D5 D8", 3)
    state, history = world.after("d5d3, e7d6")
    nodes = [
        make_searcher(world.machine, without=names).search(state, history, Budget(depth=7)).nodes
        for names in ((), ("null-move", "futility"))
    ]
    assert nodes[0] < nodes[1]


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
