import pytest
from game_support import GAMES, WON, game, value_of

import solworld
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import make_searcher

ROWS = [[3, 4, 5, 7, 5, 4, 3], [4, 6, 8, 10, 8, 6, 4], [5, 8, 11, 13, 11, 8, 5]]
WEIGHTS = ", ".join(
    f"{'ABCDEFG'[column]}{row + 1}: {weight}"
    for row, weights in enumerate(ROWS + ROWS[::-1])
    for column, weight in enumerate(weights)
)
CELL_WEIGHTS = f"""
    players Red Yellow.
    grid Square 7 by 6.
    lines Line of 4 in Square.
    state Square disc: Player.
    fact Square weight is {WEIGHTS}.
    define Player discs is Square where each disc = it.
    define landing(C: 1 to 7) is (Square where each column = C and each disc = nothing) first.
    action Player drop C in 1 to 7 if landing(C) != nothing then landing(C) disc becomes it.
    goal Player win if some L in Line: L squares within its discs.
    heuristic Player win 1 maximize its discs weight sum - its opponent discs weight sum.
"""


@pytest.mark.parametrize("name", GAMES)
def test_minimax_and_alphabeta_give_the_reference_value_with_any_table(name):
    world = game(name, "python")
    minimax = make_searcher(world.machine, "minimax")
    no_table = make_searcher(world.machine, "alphabeta", table_buckets=0)
    two_entries = make_searcher(world.machine, "alphabeta", table_buckets=1)
    warm = make_searcher(world.machine, "alphabeta", table_buckets=1024)
    for state, history in world.random_positions(6, 5):
        for depth in (5, 1, 4, 3):
            cold = make_searcher(world.machine, "alphabeta", table_buckets=64)
            choices = [
                searcher.search(state, history, Budget(depth=depth))
                for searcher in (minimax, no_table, two_entries, cold, warm, warm)
            ]
            assert value_of(choices[0]) == world.minimax(state, history, depth)
            assert len({(c.move, c.score, c.result, c.plies) for c in choices}) == 1


@pytest.mark.parametrize(("name", "depth", "moves"), [("connect4", 6, 30), ("chess", 2, 12)])
def test_alphabeta_equals_minimax_in_shipped_games(name, depth, moves):
    world = game(name)
    minimax = make_searcher(world.machine, "minimax")
    searchers = [make_searcher(world.machine, "alphabeta", table_buckets=n) for n in (0, 1, None)]
    for state, history in world.random_positions(5, moves):
        expected = minimax.search(state, history, Budget(depth=depth))
        for searcher in searchers:
            choice = searcher.search(state, history, Budget(depth=depth))
            assert (choice.move, value_of(choice)) == (expected.move, value_of(expected))
            assert choice.nodes <= expected.nodes


def test_connect_four_cell_weights():
    machine = game(CELL_WEIGHTS).machine
    searcher = make_searcher(machine, "alphabeta")
    scores = [searcher.search(machine.start, (), Budget(depth=d)).score for d in range(1, 9)]
    assert scores == [7, -3, 10, -3, 7, 0, 11, -1]


def test_minimax_visits_the_whole_tictactoe_tree_and_proves_the_draw():
    machine = game("tictactoe").machine
    choice = make_searcher(machine, "minimax").search(machine.start, (), Budget(depth=9))
    assert (choice.nodes, choice.result, choice.score, choice.plies) == (549946, "draw", None, None)


def test_a_level_score_is_no_proof_of_a_draw():
    machine = game("tictactoe").machine
    choice = make_searcher(machine, "alphabeta").search(machine.start, (), Budget(depth=2))
    assert (choice.result, choice.score) == (None, 0)


@pytest.mark.parametrize("name", ["extra-turns", "three-players", "ring"])
def test_the_line_ends_in_the_world_that_gave_the_value(name):
    world = game(name, "python")
    searcher = make_searcher(world.machine, "alphabeta")
    for state, history in world.random_positions(8, 4) * 2:
        choice = searcher.search(state, history, Budget(depth=4))
        states = [*history, state]
        for move in choice.line:
            states.append(world.machine.play(states[-1], move))
        if world.outcome(states) is None:
            assert world.machine.score(states[-1], world.machine.turn(state)) == choice.score
        elif world.outcome(states):
            assert abs(value_of(choice)) == WON - len(choice.line)
        else:
            assert value_of(choice) == 0


def test_asking_whether_a_score_of_0_is_a_draw_leaves_the_roots_moves_whole():
    position = solworld.load("othello").play("f5 d6 c7 d7 c4 b8 c5")
    found = solworld.best(position, "alphabeta", nodes=2000)
    assert found.score == solworld.best(position, "minimax", depth=found.depth).score
    assert solworld.best(position, "alphabeta", nodes=500).move in position.moves
