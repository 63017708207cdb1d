"""The lab with chance, payoffs, secrets and one player."""

import math
import random
import statistics
from collections import Counter

import pytest
from lab_support import recorded

import solworld
from solworld.core.position import inside
from solworld.lab.luck import Luck
from solworld.lab.payoffs import Moments

HERE = {"workers": 1, "seed": 1}
QUICK = ("--workers", 1, "--seed", 1)
# Each turn, take 3 or roll a loaded die that is worth 13/3.
ALONE = """
players Me.
state total: 0 to 99.
state rolled: 0 to 9.
action Player take then total grows by 3.
action Player roll then rolled grows by 1.
chance die N in 1 to 6 weighted by N after roll then total grows by N.
end if time = 3.
goal Player points maximize total.
"""
TIMID = "heuristic Player points -9 maximize rolled.\nheuristic Player points 1 maximize time.\n"


def first(position):
    return position.moves[0]


def last(position):
    return position.moves[-1]


def test_a_pair_gets_the_same_cards_and_agents_get_only_views():
    given = set()

    def watched(view):
        given.add(type(view))
        return last(view)

    kuhn = solworld.load("kuhn")
    played = solworld.match(kuhn, watched, first, games=40, **HERE)
    deals = [game.moves[:2] for game in played.games]
    assert deals[::2] == deals[1::2] and len(set(deals)) == 6 and given == {solworld.View}
    assert all(kuhn.play(*game.moves).payoffs == game.payoffs for game in played.games)
    # Always betting wins the other's one chip, whatever the cards and the seat.
    assert (played.payoffs, played.leads, played.seats) == ((1, -1), (0, 2), (20, 20))


def test_each_seat_gets_the_same_dice_after_play_has_parted():
    pig = solworld.load("pig", set={"target": 20})

    def dice_by_seat(game):
        position, dice = pig, {player: [] for player in pig.players}
        for move in game.moves:
            dice[position.turn] += [move] * bool(position.chances)
            position = position.play(move)
        return dice.values()

    games = solworld.match(pig, "random", "random", games=6, **HERE).games
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert one.moves != other.moves
        for ours, theirs in zip(dice_by_seat(one), dice_by_seat(other), strict=True):
            assert ours[: len(theirs)] == theirs[: len(ours)]


def test_luck_keeps_the_odds():
    rolling, luck = inside(solworld.load(ALONE).play("roll")), Luck("seed")
    counts = Counter(rolling.spell(luck.draw(rolling)) for _ in range(2100))
    chi_squared = sum((counts[f"die {n}"] - 100 * n) ** 2 / (100 * n) for n in range(1, 7))
    assert chi_squared < 20.5  # 99.9% at five degrees of freedom


def test_a_card_that_both_decks_hold_is_mostly_drawn_in_both():
    one, other = (inside(solworld.load("leduc").play(f"deal Card{n}")) for n in (1, 2))
    draws = [[n.spell(Luck(str(seed)).draw(n)) for n in (one, other)] for seed in range(300)]
    assert sum(ours == theirs for ours, theirs in draws) / 300 == pytest.approx(4 / 6, abs=0.08)


def test_a_lone_player_is_rated_by_the_mean_payoff(cli, write, tmp_path):
    world, plot = write("alone.sol", ALONE), tmp_path / "means.svg"
    agents = write("mine.py", "def take(p): return 'take'\ndef roll(p): return 'roll'")
    arguments = ("match", world, f"{agents}:roll", f"{agents}:take", "--games", 60, *QUICK)
    found = cli(*arguments, "--json", "--plot", plot).json
    low, high = found["payoff_intervals"][0]
    assert low < 13 < high and found["payoffs"][1] == 9 and found["games"] == 120
    assert found["lead_intervals"][1] == pytest.approx([low - 9, high - 9])
    assert found["elo"] is None and "payoff a game" in plot.read_text()
    assert "mine:roll is stronger" in cli(*arguments).out
    assert cli("match", world, "random", "--games", 3, "--json", *QUICK).json["games"] == 3
    assert (
        cli(*arguments, "--sprt", "--bounds", 0, 100, "--json").json["sprt"]["verdict"] == "better"
    )


def test_a_cut_off_game_counts_actions_and_keeps_its_payoffs():
    (game,) = solworld.match(solworld.load(ALONE), last, games=1, max_moves=2, **HERE).games
    assert game.winners is None and game.moves[::2] == ("roll", "roll")
    assert game.payoffs == (int(game.moves[1][-1]),)


def test_workers_and_a_resumed_record_give_the_same_match(tmp_path):
    def play(**conditions):
        kuhn = solworld.load("kuhn")
        return solworld.match(kuhn, "equilibrium", "random", seed=2, opening=1, **conditions)

    play(games=5, workers=1, record=tmp_path / "games")
    assert play(games=12, workers=2, record=tmp_path / "games") == play(games=12, workers=1)
    assert all(sum(game["payoffs"]) == 0 for game in recorded(tmp_path / "games"))


def test_ablation_and_tuning_go_by_payoffs(cli, write, tmp_path):
    world = write("alone.sol", ALONE + TIMID)
    flags = ("--depth", 1, "--games", 20, *QUICK)
    found = cli("match", world, "--ablate", "--json", *flags).json
    harmful, idle = found["heuristics"]
    assert harmful["lead_interval"][1] < 0 == idle["lead"] and found["agents"][0] == "expectimax"
    assert "lead in payoff" in cli("match", world, "--ablate", *flags, "--games", 2).out
    run = cli("tune", world, "--output", tmp_path / "t.sol", *flags, "--games", 120)
    assert "The new weights are better" in run.out


def test_an_agent_that_cannot_play_the_world_is_refused(cli):
    run = cli("match", "kuhn", "alphabeta", "random", *QUICK)
    assert run.code == 2 and "`alphabeta` is for worlds without" in run.err


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (11, 2.228), (121, 1.980)])
def test_the_interval_is_students(count, t):
    sample = [random.Random(n).gauss(3, 2) for n in range(count)]
    mean, margin = statistics.fmean(sample), t * statistics.stdev(sample) / math.sqrt(count)
    interval = Moments(sample).estimate().interval
    assert interval == pytest.approx((mean - margin, mean + margin), abs=margin / 1000)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "better"), (60, "not-better")])
def test_the_sequential_test_of_payoffs_keeps_its_error_rates(elo, wrong):
    dice, odds = random.Random(elo), 1 / (1 + 10 ** (-elo / 400))

    def verdict():
        leads = Moments()
        while not leads.count or (test := leads.sequential_test((0, 60))).verdict == "undecided":
            leads.add(sum(1 if dice.random() < odds else -1 for _ in range(2)))
        return test.verdict

    assert 5 <= [verdict() for _ in range(400)].count(wrong) <= 32
