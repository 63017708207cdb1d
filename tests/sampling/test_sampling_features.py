"""What Monte Carlo search gains from each feature, and how it weighs chance and payoffs."""

import pytest
from attrs import evolve
from native_support import ENGINES, machine_for, states_along

from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.sampling.mcts import MonteCarlo
from solworld.interpreter.search.sampling.styles import FEATURES

# Whoever holds more of the four prizes among forty cells wins, whenever they take them.
PRIZES = """
    players A B.
    kind Cell 40.
    state Cell owner: Player.
    action Player take C in Cell where each owner = nothing then C owner becomes it.
    end if time = 24.
    goal Player win by most (Cell where each owner = it and each number mod 10 = 3) size.
"""
# A sure 3, or 10 at odds of ODDS in 10. Only the scale differs from world to world.
GAMBLE = """
    players Punter.
    state won: 0 to 10.
    action Punter settle then won becomes 3.
    action Punter bet.
    chance wheel N in {{0, 10}} weighted by (if N = 10 then {odds} else 10 - {odds}) after bet
      then won becomes N.
    end if time = 1.
    goal Punter profit maximize {scale} * won + {shift}.
"""
# No playout finds the way, which is `go 4` nearly every time.
CORRIDOR = """
    players A B.
    state Player steps: 0 to 300.
    action Player go N in 1 to 6 then its steps grows by (if N = 4 then 1 else 0).
    draw if time = 300.
    goal Player win if its steps = 140.
"""


def only(*features):
    return FEATURES.keys() - set(features)


def picks(machine, without, nodes, *moves, seeds=20):
    *history, state = states_along(machine, *moves)
    searches = (MonteCarlo(machine, without=without) for _ in range(seeds))
    budget = Budget(nodes=nodes)
    chosen = [each.search(state, history, budget, seed=at).move for at, each in enumerate(searches)]
    return [str(machine.describe(state, move)) for move in chosen]


def test_plain_uct_answers_as_the_last_release_did():
    """Over 100 seeds it always took the middle, with a mean score of 0.601, give or take 0.008."""
    machine, budget = machine_for("connect4"), Budget(nodes=20_000)
    searches = (MonteCarlo(machine, without=FEATURES) for _ in range(10))
    choices = [each.search(machine.start, (), budget, seed=at) for at, each in enumerate(searches)]
    assert {choice.move for choice in choices} == {3}
    assert sum(choice.score for choice in choices) / 10 == pytest.approx(0.601, abs=0.01)


def test_rave_finds_a_good_place_with_a_few_visits_to_each():
    def prizes(without):
        return sum(move.endswith("3") for move in picks(machine_for(PRIZES), without, 60))

    assert prizes(only("rave")) >= 16 > 12 >= prizes(only())


def test_decisive_playouts_see_a_double_threat_coming():
    def defences(without):
        line = "drop 3", "drop 3", "drop 4"
        moves = picks(machine_for("connect4"), without, 100, *line, seeds=100)
        return sum(move in ("drop 2", "drop 5") for move in moves)

    assert defences(only("decisive")) >= 80 > 75 >= defences(only())


@pytest.mark.parametrize(
    "heuristic",
    [
        "heuristic Player win 1 maximize its steps.",
        "heuristic Player go 1 minimize (N - 4) abs.",
    ],
)
def test_heuristics_guide_it_where_playouts_say_nothing(heuristic):
    machine = machine_for(CORRIDOR + heuristic)
    assert picks(machine, (), 200, seeds=5) == ["go 4"] * 5
    assert picks(machine, ["heuristics"], 200, seeds=5).count("go 4") < 3


def test_the_tree_is_kept_along_the_play_and_only_there():
    machine = machine_for("connect4")
    states = states_along(machine, "drop 4", "drop 4")

    def visits(without, history):
        search = MonteCarlo(machine, without=without)
        search.search(machine.start, (), Budget(nodes=5000), seed=1)
        assert search.search(states[-1], history, Budget(nodes=100), seed=1).nodes == 100
        return sum(choice.nodes for choice in search.ranking())

    assert visits((), states[:-1]) > 200
    assert visits(["reuse"], states[:-1]) == visits((), ()) == 100


@pytest.mark.parametrize("memory_mb", [0, 1])
def test_a_game_is_played_out_with_kept_trees_in_little_memory(memory_mb):
    machine = machine_for("connect4")
    search, states = MonteCarlo(machine, threads=2), [machine.start]
    while machine.outcome(states[-1]) is None:
        budget = Budget(nodes=3000, memory_mb=memory_mb)
        move = search.search(states[-1], states[:-1], budget, seed=len(states)).move
        assert move in machine.moves(states[-1])
        states.append(machine.play(states[-1], move))


def test_threads_share_the_simulations_and_repeat():
    machine = machine_for("connect4")

    def answer(threads):
        search = MonteCarlo(machine, threads)
        choice = search.search(machine.start, (), Budget(nodes=1001), seed=3)
        assert choice.nodes == sum(each.nodes for each in search.ranking()) == 1001
        return evolve(choice, seconds=0)

    assert answer(3) == answer(3) != answer(1)


@pytest.mark.parametrize(("odds", "best", "worth"), [(2, "settle", 3), (4, "bet", 4)])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (0.0001, 0), (1000000, -50000000)])
def test_a_gamble_is_taken_at_its_odds_on_any_scale(odds, best, worth, scale, shift):
    machine = machine_for(GAMBLE.format(odds=odds, scale=scale, shift=shift), "python")
    choice = MonteCarlo(machine).search(machine.start, (), Budget(nodes=1000), seed=1)
    assert str(machine.describe(machine.start, choice.move)) == best
    assert (choice.value - shift) / scale == pytest.approx(worth, abs=0.1)
    assert choice.result is None


def test_each_of_three_players_seeks_their_own_payoff():
    # C would take 1, which pays B nothing, so B ends the game with 2, which pays A most.
    machine = machine_for("""
        players A B C.
        state pick: 0 to 2.
        action Player pass if it != C.
        action Player take N in 1 to 2 then pick becomes N.
        end if pick > 0.
        goal A gain maximize if time = 1 then 5 else 4 * pick.
        goal B gain maximize pick - 1.
        goal C gain maximize 0 - pick.
    """)
    choice = MonteCarlo(machine).search(machine.start, (), Budget(nodes=20_000), seed=1)
    assert machine.spell_line(machine.start, choice.line) == ("pass", "take 2")
    assert choice.value == pytest.approx(8, abs=0.3)


@pytest.mark.parametrize(("needed", "result", "value"), [(1, "win", 1), (3, None, 1 / 3)])
def test_only_what_every_outcome_gives_is_proved(needed, result, value):
    machine = machine_for(
        f"""
        players A B.
        state face: 0 to 6.
        action A roll.
        chance die N in 1 to 6 after roll then face becomes N.
        goal A win if face >= {needed}.
        goal B win if face in 1 to 6 and face < {needed}.
    """,
        "python",
    )
    choice = MonteCarlo(machine).search(machine.start, (), Budget(nodes=600), seed=1)
    assert (choice.result, choice.value) == (result, pytest.approx(value, abs=0.02))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_game_with_no_move_left_is_settled_by_points(engine):
    machine = machine_for(
        """
        players A B.
        state Player points: 0 to 3.
        action Player score N in 1 to 3 if its points = 0 and (it = A or N < 3)
          then its points becomes N.
        goal Player win by most its points.
    """,
        engine,
    )
    choice = MonteCarlo(machine).search(machine.start, (), Budget(nodes=500), seed=1)
    assert (str(machine.describe(machine.start, choice.move)), choice.result) == ("score 3", "win")
