"""`solve` and `audit` where there is chance or a payoff."""

import pytest
from dice_games import backward_induction, dice_game, value_by_every_strategy
from game_support import game

import solworld

# Waiting is always allowed. A toss either wins at once, or loses after a long way round.
STALLING = """
    players Ann Bob. state spot: 0 to 9.
    action Ann wait if spot = 0 then turn becomes Ann.
    action Ann toss if spot = 0.
    chance coin N in {1, 2, 2, 9} after toss then spot becomes N.
    action Player trudge if spot in 1 to 7 then spot grows by 1.
    goal Ann win if spot = 9. goal Bob win if spot = 8.
"""


@pytest.mark.parametrize(
    ("target", "wins"),
    [(10, 0.709424), (20, 0.615559), pytest.param(100, 0.530593, marks=pytest.mark.long)],
)
def test_pig(cli, target, wins):
    found = cli("solve", "pig", "--set", f"target={target}", "--json").json
    assert (found["status"], found["move"], round(found["wins"][0], 6)) == ("solved", "roll", wins)
    assert found["value"] == pytest.approx([2 * wins - 1, 1 - 2 * wins], abs=2e-6)


@pytest.mark.parametrize("seed", range(16))
def test_agrees_with_backward_induction(seed):
    text = dice_game(seed)
    reference = game(text, "python").reference
    expected = backward_induction(reference, reference.start())
    found = solworld.solve(solworld.load(text, engine="python"), memory=16)
    assert found.value == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    "seed",
    [*range(15), 29, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(30, 300))],
)
def test_agrees_with_every_strategy_where_play_comes_round(seed):
    text = dice_game(seed, players=1 + (seed % 4 > 0), spots=5)
    reference = game(text, "python").reference
    found = solworld.solve(solworld.load(text, engine="python"), memory=16)
    expected = value_by_every_strategy(reference, reference.start())
    assert found.value[0] == pytest.approx(expected, abs=1e-7)


def test_endless_play_is_worth_nothing_and_keeps_no_false_hope_alive():
    found = solworld.solve(solworld.load(STALLING, engine="python"))
    assert (found.value, found.move, found.wins) == ((0, 0), "wait", None)


def test_the_move_makes_progress_where_waiting_has_the_same_value():
    found = solworld.solve(solworld.load(STALLING.replace("2, 2,", "9, 9,"), engine="python"))
    assert (found.value, found.move) == ((0.5, -0.5), "toss")


def test_three_players_race_to_the_first_six():
    text = """players Ann Bob Cy. state winner: Player. action Player pass. action Player roll.
        chance die N in 1 to 6 after roll then winner becomes it when N = 6.
        goal Player win if winner = it."""
    found = solworld.solve(solworld.load(text, engine="python"))
    assert found.wins == pytest.approx((36 / 91, 30 / 91, 25 / 91))
    assert (found.move, found.equilibrium) == ("roll", True)


@pytest.mark.parametrize(
    ("flag", "amount", "limit"),
    [
        ("--memory", 2, "memory"),
        ("--nodes", 500, "nodes"),
        ("--depth", 2, "depth"),
        ("--time", 0, "time"),
    ],
)
def test_a_world_that_is_too_large_claims_nothing(cli, flag, amount, limit):
    run = cli("solve", "pig", flag, amount, "--json")
    assert (run.code, run.json["status"], run.json["limit"]) == (3, "limit", limit)
    assert run.json["value"] is run.json["move"] is run.json["safe_plies"] is None


def test_chance_with_repetitions_is_refused():
    start = solworld.load(STALLING + "draw if repetitions >= 3.", engine="python")
    with pytest.raises(solworld.InputError, match="repetitions"):
        solworld.solve(start)


def test_audit_finds_the_payoff_that_a_timid_player_gives_up():
    start = solworld.load("pig", set={"target": 4})

    def timid(position):
        return "hold" if position.ask("pot") > 0 or "roll" not in position.moves else "roll"

    first, *_ = solworld.audit(start, agent=timid).blunders
    assert (first.moves, first.move, first.better) == (("roll", "die 2"), "hold", "roll")
    assert first.before == solworld.solve(first.position).value[0] > first.after
    perfect = solworld.audit(start, agent=lambda position: solworld.solve(position).move)
    assert (perfect.blunders, perfect.exhaustive) == ((), True)
