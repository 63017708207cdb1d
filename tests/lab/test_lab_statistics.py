import math
import random
from collections import Counter

import pytest

from solworld.lab.statistics import Tally, elo_interval, elo_of, expected_score, sequential_test

SCORES = (0, 0.25, 0.5, 0.75, 1)


def tally_of(*pairs):
    tally = Tally()
    for number, pair in enumerate(pairs):
        for points in pair:
            tally.add(number, points)
    return tally


def test_elo_follows_the_logistic_table():
    assert [round(elo_of(score)) for score in (0.5, 0.64, 0.75, 10 / 11)] == [0, 100, 191, 400]
    assert expected_score(-400) == pytest.approx(1 / 11)


def test_a_long_match_has_the_normal_interval_over_pairs():
    sample = {0: 500, 0.25: 2000, 0.5: 4000, 0.75: 2500, 1: 1000}
    mean = sum(score * count for score, count in sample.items()) / 10_000
    variance = sum((score - mean) ** 2 * count for score, count in sample.items()) / 10_000
    margin = 1.96 * math.sqrt(variance / 10_000)
    expected = elo_of(mean - margin), elo_of(mean + margin)
    assert elo_interval(sample) == pytest.approx(expected, abs=0.02)


def test_openings_that_decide_the_game_add_no_noise():
    split = tally_of(*[(1, 0)] * 100).score()
    swept = tally_of(*[(1, 1), (0, 0)] * 50).score()
    assert (split.wins, split.losses) == (swept.wins, swept.losses)
    assert 0 < 5 * split.elo_interval[1] < swept.elo_interval[1]


def test_all_wins_or_all_losses_give_a_bound_that_grows():
    few, many = (tally_of(*[(1, 1)] * pairs).score() for pairs in (5, 50))
    assert many.elo == many.elo_interval[1] == math.inf
    # No more than the exact binomial bound for 100 games that are independent.
    assert 0 < few.elo_interval[0] < many.elo_interval[0] < elo_of(0.05 ** (1 / 100))
    lost = tally_of(*[(0, 0)] * 50).score()
    assert lost.elo_interval == pytest.approx((-math.inf, -many.elo_interval[0]))


def test_one_game_proves_nothing_and_an_odd_game_counts():
    assert tally_of((1,)).score().elo_interval[0] < 0
    assert tally_of((1, 0), (1,)).score().elo == pytest.approx(elo_of(2 / 3))


@pytest.mark.parametrize("chances", [(1, 0, 2, 0, 1), (1, 4, 10, 4, 1)])
def test_the_interval_of_equal_agents_covers_zero_95_times_in_100(chances):
    dice = random.Random(1)
    samples = (Counter(dice.choices(SCORES, chances, k=50)) for _ in range(600))
    covered = sum(low < 0 < high for low, high in map(elo_interval, samples))
    assert 0.925 < covered / 600 < 0.975


@pytest.mark.parametrize(("elo", "wrong"), [(0, "better"), (100, "not-better")])
def test_the_sequential_test_errs_5_times_in_100(elo, wrong):
    dice, chance = random.Random(2), expected_score(elo)

    def verdict():
        sample = Counter()
        while True:
            sample[sum(dice.random() < chance for _ in "ab") / 2] += 1
            if (found := sequential_test(sample, (0, 100)).verdict) != "undecided":
                return found

    assert 0.015 < sum(verdict() == wrong for _ in range(500)) / 500 < 0.07
