import pytest
from game_support import WON, chess, game, value_of

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.solver import Solver

NIM = """
    players Ann Bob.
    state pile: 0 to 2000 initially PILE.
    action Player take N in 1 to 3 if N <= pile then pile becomes pile - N.
    goal Player win if pile = 0 and turn != it.
"""
# On a ring the fox is never caught. On a path the hound corners it at the far end.
HUNT = """
    players Hound Fox.
    state Player spot: 0 to 11 initially 4 * its number - 4.
    action Player step N in {-1, 0, 1} if ALLOWED then its spot becomes (its spot + N) mod 12.
    goal Hound win if Hound spot = Fox spot.
"""
RING = HUNT.replace("ALLOWED", "yes")
PATH = HUNT.replace("ALLOWED", "its spot + N in 0 to 11")


def solve(text, moves="", engine="python", **budget):
    world = game(text, engine)
    solution = Solver(world.machine).solve(*world.after(moves), Budget(**budget))
    return solution.result, solution.plies


@pytest.mark.parametrize(
    ("name", "depth"),
    [("extra-turns", 13), ("three-players", 12), ("repeater-loses", 12), ("passes", 30)],
)
def test_result_distance_and_move_agree_with_the_reference(name, depth):
    world = game(name, "python")
    solver = Solver(world.machine)
    for state, history in world.random_positions(8, 6, 3):
        solution = solver.solve(state, history)
        assert value_of(solution) == world.minimax(state, history, depth)
        successor = world.machine.play(state, solution.move)
        if world.world.players.size == 2:
            after = solver.solve(successor, [*history, state])
            same_player = world.machine.turn(successor) == world.machine.turn(state)
            value = value_of(after) * (1 if same_player else -1)
            assert value - (value > 0) + (value < 0) == value_of(solution)


def test_wins_agree_with_the_reference_under_clocks_and_repetitions():
    world = game("ring", "python")
    solver = Solver(world.machine)
    results = set()
    for state, history in world.random_positions(25, 8):
        solution = solver.solve(state, history, Budget(depth=5))
        expected = world.minimax(state, history, 5)
        results.add(solution.result)
        if abs(expected) > WON / 2:
            assert value_of(solution) == expected
        else:
            assert solution.result in (None, "draw")
    assert {"win", "loss", "draw"} <= results


def test_tictactoe():
    assert solve("tictactoe") == ("draw", None)
    assert solve("tictactoe", "b2, b1") == ("win", 5)
    assert solve("tictactoe", "a1, a2, b1, b2, c1") == ("loss", 0)


def test_games_longer_than_any_depth_first_search():
    nim = NIM.replace("PILE", "1001")
    assert solve(nim, engine="native") == ("win", 501)
    assert solve(nim, "take 1", engine="native") == ("loss", 500)


@pytest.mark.parametrize(
    "rule", ["", "draw if repetitions >= 3.", "draw if repetitions >= 2 or time >= 50."]
)
def test_endless_play_is_a_draw(rule):
    assert solve(RING + rule) == ("draw", None)


@pytest.mark.parametrize("rule", ["", "draw if repetitions >= 3.", "draw if time >= 21."])
def test_a_win_among_cycles(rule):
    assert solve(PATH + rule) == ("win", 21)


def test_a_clock_that_runs_out_one_ply_too_soon():
    assert solve(PATH + "draw if time >= 20.") == ("draw", None)


def test_the_only_way_to_a_win_is_closed_by_the_history():
    rules = PATH + "draw if repetitions >= 2."
    assert solve(rules, "step 1, step 0") == ("win", 19)
    # The hound has stepped back, and the fox can meet its next step with a repetition.
    assert solve(rules, "step 1, step 0, step -1, step 1") != solve(PATH, "step 0, step 1")


def test_an_error_beyond_a_draw_is_not_raised():
    rules = NIM.replace("PILE", "9").replace(" if N <= pile", "")
    assert solve(rules + "draw if pile <= 3 or repetitions >= 3.") == ("draw", None)


def test_the_fifty_move_rule_comes_before_a_mate_in_two():
    picture = ".......k\n........\n.....K..\n" + "........\n" * 4 + "R......."
    for quiet, expected in [(97, ("win", 3)), (98, ("draw", None))]:
        world = game("chess", picture=picture, start=f"quiet becomes {quiet}")
        solution = Solver(world.machine).solve(world.machine.start)
        assert (solution.result, solution.plies) == expected


def test_budgets_end_in_limit():
    machine = game("connect4").machine
    for budget in (Budget(nodes=5000), Budget(depth=6), Budget(seconds=0.01, memory_mb=1)):
        solution = Solver(machine).solve(machine.start, (), budget)
        assert (solution.status, solution.result, solution.move) == ("limit", None, None)


def test_chess_mate_in_two():
    world = chess("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1")
    solution = Solver(world.machine).solve(world.machine.start)
    assert (world.spell(world.machine.start, solution.move), solution.plies) == ("move D5 D8", 3)


@pytest.mark.parametrize(("pile", "engine"), [(9, "python"), (1500, "native")])
def test_a_run_time_error_names_the_moves_that_led_there(pile, engine):
    with pytest.raises(PlayError) as caught:
        solve(NIM.replace("PILE", str(pile)) + "draw if 1 / (pile - 1) > 2.", engine=engine)
    assert sum(int(move.split()[1]) for move in caught.value.moves) == pile - 1
