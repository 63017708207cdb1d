"""What every search promises."""

import threading

import pytest
from attrs import evolve
from game_support import chess, game, value_of

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import STRATEGIES, make_searcher
from solworld.interpreter.search.games.solver import Solver

every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)

# The first move picks the number of plies in the game.
FUSE = """
    players Ann Bob.
    state fuse: 0 to 9.
    action Ann light N in {LENGTHS} if fuse = 0 then fuse becomes N.
    action Player wait N in 1 to 2 if fuse > 0.
    goal WINNER win if fuse > 0 and time = fuse.
    heuristic Player win 1000000 maximize fuse.
"""
FAULTY = """
    players Ann Bob.
    state pile: 0 to 9.
    action Player add N in 1 to 2 then pile becomes pile + N.
    goal Player win if pile = 9.
    heuristic Player win 1 maximize 1 / (pile - 6).
"""


@every_strategy
@pytest.mark.parametrize(
    ("winner", "lengths", "expected"),
    [("Ann", "1, 3", ("light 1", "win", 1)), ("Bob", "2, 6", ("light 6", "loss", 6))],
)
def test_quickest_win_and_slowest_loss(strategy, winner, lengths, expected):
    world = game(FUSE.replace("LENGTHS", lengths).replace("WINNER", winner), "python")
    start = world.machine.start
    for seed in range(4):
        choice = make_searcher(world.machine, strategy).search(start, (), Budget(7), seed=seed)
        assert (world.spell(start, choice.move), choice.result, choice.plies) == expected


@every_strategy
@pytest.mark.parametrize("depth", [1, 3])
def test_mates_and_does_not_stalemate(strategy, depth):
    world = chess("7k/8/6K1/8/8/8/8/5Q2")
    start = world.machine.start
    choice = make_searcher(world.machine, strategy).search(start, (), Budget(depth=depth))
    assert (world.spell(start, choice.move), choice.plies) == ("move F1 F8", 1)


@every_strategy
def test_declines_a_capture_that_stalemates(strategy):
    world = chess("7k/5n2/8/8/8/8/8/K4Q2")
    start = world.machine.start
    choice = make_searcher(world.machine, strategy).search(start, (), Budget(depth=1))
    assert world.spell(start, choice.move) != "move F1 F7"
    assert choice.score > 0


@every_strategy
def test_any_node_count_gives_a_legal_move_and_no_false_result(strategy):
    world = game("tictactoe")
    solver = Solver(world.machine)
    searcher = make_searcher(world.machine, strategy)
    for state, history in world.random_positions(6, 5, 2):
        truth = solver.solve(state, history)
        for nodes in [*range(30), *range(30, 1500, 70)]:
            choice = searcher.search(state, history, Budget(nodes=nodes))
            assert choice.move in world.machine.moves(state)
            assert choice.nodes <= nodes
            assert choice.result in (None, truth.result)
            if choice.result == "win":
                successor = world.machine.play(state, choice.move)
                assert solver.solve(successor).result == "loss"


@pytest.mark.parametrize("strategy", ["selective", "alphabeta"])
def test_the_losing_side_repeats_a_position_of_the_game(strategy):
    world = chess("q5k1/8/8/8/8/8/7P/6K1")
    state, history = world.after("h2h3, g8f8, g1f1, f8g8, f1g1, g8f8, g1f1, f8g8")
    searcher = make_searcher(world.machine, strategy)
    assert searcher.search(state, (), Budget(depth=3)).score < -5000
    choice = searcher.search(state, history, Budget(depth=3))
    assert (world.spell(state, choice.move), value_of(choice)) == ("move F1 G1", 0)


@every_strategy
@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_run_time_error_names_the_moves_that_led_there(strategy, engine):
    machine = game(FAULTY, engine).machine
    searcher = make_searcher(machine, strategy)
    with pytest.raises(PlayError, match="zero") as caught:
        searcher.search(machine.start, (), Budget(depth=4))
    assert sum(int(move.split()[1]) for move in caught.value.moves) == 6
    assert searcher.search(machine.start, (), Budget(depth=2)).depth == 2


@every_strategy
def test_both_engines_search_alike(strategy):
    choices = []
    for engine in ("python", "native"):
        machine = game("connect4", engine).machine
        choice = make_searcher(machine, strategy).search(machine.start, (), Budget(nodes=12000))
        choices.append(evolve(choice, seconds=0))
    assert choices[0] == choices[1]


@every_strategy
def test_a_seed_breaks_ties_the_same_way_each_time(strategy):
    world = game("tictactoe")
    state, history = world.after("b2")

    def move(seed):
        choice = make_searcher(world.machine, strategy).search(state, history, Budget(8), seed=seed)
        return world.spell(state, choice.move)

    moves = [move(seed) for seed in range(12)]
    assert moves == [move(seed) for seed in range(12)]
    assert len(set(moves)) > 1
    assert set(moves) <= {"place A1", "place A3", "place C1", "place C3"}


@every_strategy
def test_cancelling_gives_the_move_so_far(strategy):
    machine = game("connect4").machine
    cancel = threading.Event()
    budget = Budget(seconds=600, cancel=cancel)
    choice = make_searcher(machine, strategy).search(
        machine.start, (), budget, progress=lambda choice: choice.depth == 3 and cancel.set()
    )
    assert 3 <= choice.depth < 42
    assert choice.move in machine.moves(machine.start)
