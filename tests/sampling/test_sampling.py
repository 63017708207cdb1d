"""Random playouts and Monte Carlo tree search."""

import random
import threading

import pytest
from attrs import evolve
from native_support import ENGINES, machine_for, states_along

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.sampling.kernels.playout import LONGEST_LINE
from solworld.interpreter.search.sampling.mcts import MonteCarlo
from solworld.interpreter.search.sampling.playouts import play_at_random

# Whoever takes the last counter wins, and taking three earns another turn.
NIM = """
    players {players}.
    state pile: 0 to 30 initially {pile}.
    state taker: Player.
    action Player take N in 1 to {most} if N <= pile
      then pile becomes pile - N, taker becomes it, turn becomes it when N = 3.
    goal Player win if pile = 0 and taker = it.
"""
SWITCH = "players A B. state lit: truth. action Player flip then lit becomes not lit.\n"


def search(machine, *moves, budget, seed=1):
    *history, state = states_along(machine, *moves)
    choice = MonteCarlo(machine).search(state, history, budget, seed=seed)
    return str(machine.describe(state, choice.move)), choice


def test_random_tictactoe_has_its_known_odds():
    machine = machine_for("tictactoe")
    games = play_at_random(machine, machine.start, 200_000, seed=1)
    shares = [count / games.games for count in (*games.wins, games.draws)]
    assert shares == pytest.approx([737 / 1260, 121 / 420, 8 / 63], abs=0.005)


def test_refused_candidates_do_not_bias_a_playout():
    machine = machine_for("""
        players A B.
        state pick: 0 to 9.
        action Player choose N in 1 to 9 if afterwards (pick in {1, 8, 9}) then pick becomes N.
        goal A win if pick = 8.
        goal B win if pick > 0 and pick != 8.
    """)
    games = play_at_random(machine, machine.start, 30_000, seed=1)
    assert games.wins[0] / games.games == pytest.approx(1 / 3, abs=0.01)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_playout_ends_in_a_win_when_the_opponent_is_stuck(engine):
    """Three counters go as 1 1 1 once in four games, and else in two moves."""
    text = """
        players A B. state pile: 0 to 3 initially 3.
        action Player take N in 1 to 2 if N <= pile then pile shrinks by N.
        goal Player win if its opponent stuck.
    """
    machine = machine_for(text, engine)
    games = play_at_random(machine, machine.start, 2000, seed=1)
    assert games.draws == 0
    assert games.wins[0] / games.games == pytest.approx(1 / 4, abs=0.04)


@pytest.mark.parametrize("engine", ENGINES)
def test_playouts_count_repetitions_from_the_history(engine):
    machine = machine_for(SWITCH + "draw if repetitions >= 3.", engine)
    *history, state = states_along(machine, "flip")
    assert play_at_random(machine, state, 5, history=history).moves == 5 * 3
    assert play_at_random(machine, state, 5).moves == 5 * 4


def test_an_endless_game_is_cut_short_as_a_draw():
    machine = machine_for(SWITCH)
    games = play_at_random(machine, machine.start, 3)
    assert (games.draws, games.moves) == (3, 3 * LONGEST_LINE)
    assert search(machine, budget=Budget(nodes=50))[0] == "flip"


def test_a_seed_gives_one_result_on_both_engines():
    def outcome(engine, seed):
        _, choice = search(machine_for("tictactoe", engine), budget=Budget(nodes=300), seed=seed)
        return evolve(choice, seconds=0)

    assert outcome("native", 5) == outcome("python", 5) != outcome("native", 6)


@pytest.mark.parametrize("pile", [9, 10, 11])
def test_it_proves_nim(pile):
    machine = machine_for(NIM.format(players="A B", pile=pile, most=2))
    move, choice = search(machine, budget=Budget(nodes=100_000))
    assert choice.result == ("win" if pile % 3 else "loss")
    assert choice.result == "loss" or move == f"take {pile % 3}"


def test_it_uses_an_extra_turn_among_three_players():
    machine = machine_for(NIM.format(players="A B C", pile=7, most=3))
    move, choice = search(machine, budget=Budget(nodes=5000))
    assert machine.spell_line(machine.start, choice.line) == ("take 3", "take 3", "take 1")


def test_it_wins_at_once_blocks_and_proves_the_draw():
    machine = machine_for("tictactoe")
    opening = ["place A1", "place A2", "place B1"]
    assert search(machine, *opening, budget=Budget(nodes=500))[0] == "place C1"
    move, choice = search(machine, *opening, "place B2", budget=Budget(nodes=1))
    assert (move, choice.result, choice.plies) == ("place C1", "win", 1)
    drawn = ["place B2", "place A1", "place C3", "place A3"]
    assert search(machine, *drawn, budget=Budget(nodes=10**5))[1].result == "draw"


def test_it_beats_a_random_player_at_connect_four():
    machine, rng = machine_for("connect4"), random.Random(1)
    searcher = MonteCarlo(machine)
    for game in range(10):
        state = machine.start
        while (outcome := machine.outcome(state)) is None:
            move = rng.choice(machine.moves(state))
            if machine.turn(state) == game % 2:
                move = searcher.search(state, (), Budget(nodes=2000), seed=game).move
            state = machine.play(state, move)
        assert outcome == (game % 2,)


def test_any_budget_gives_a_legal_move():
    machine, cancel = machine_for("chess"), threading.Event()
    cancel.set()
    checked = ["move E2 E4", "move F7 F6", "move D1 H5"]
    for budget in [
        *(Budget(nodes=nodes) for nodes in (0, 1, 2, 30)),
        Budget(seconds=0),
        Budget(cancel=cancel),
        Budget(depth=1, nodes=20),
        Budget(memory_mb=0, nodes=50),
    ]:
        assert search(machine, *checked, budget=budget)[0] == "move G7 G6"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("most", [0, 1, 9])
def test_an_error_comes_with_its_moves(engine, most):
    text = f"players A B. state n: 0 to {most}. action Player add then n becomes n + 1."
    with pytest.raises(PlayError) as caught:
        search(machine_for(text, engine), budget=Budget(nodes=100))
    assert caught.value.moves in (("add",) * most, ("add",) * (most + 1))
