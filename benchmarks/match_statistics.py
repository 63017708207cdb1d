"""Checks a match's statistics on simulated games, whose true Elo is known.

    python benchmarks/match_statistics.py [--matches 4000] [--tests 1000]

An opening favours one seat, so the two games of a pair are not independent.
"""

import argparse
import random
from collections.abc import Callable

from solworld.lab.matches import SPRT_BOUNDS
from solworld.lab.statistics import Tally, expected_score, sequential_test

# The chance of a draw, and the most that an opening moves the expected score.
SORTS = {"no draws": (0.0, 0.0), "60% draws": (0.6, 0.0), "lopsided openings": (0.1, 0.4)}


def pair_player(elo: float, sort: str, dice: random.Random) -> Callable[[Tally], None]:
    drawn, tilt = SORTS[sort]

    def play(tally: Tally) -> None:
        favour = dice.uniform(0, tilt)
        for score in (expected_score(elo) + favour, expected_score(elo) - favour):
            roll = dice.random()
            tally.add("pair", 0.5 if roll < drawn else float(roll < score + drawn / 2))

    return play


def coverage(play: Callable[[Tally], None], games: int, matches: int) -> float:
    covered = 0
    for _ in range(matches):
        tally = Tally()
        for _ in range(games // 2):
            play(tally)
        low, high = tally.score().elo_interval
        covered += low <= 0 <= high
    return covered / matches


def errors(play: Callable[[Tally], None], wrong: str, tests: int) -> str:
    count = games = 0
    for _ in range(tests):
        tally, verdict = Tally(), "undecided"
        while verdict == "undecided":
            play(tally)
            games += 2
            verdict = sequential_test(tally.sample, SPRT_BOUNDS).verdict
        count += verdict == wrong
    return f"{count / tests:.1%} in {games / tests:.0f} games"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=4000)
    parser.add_argument("--tests", type=int, default=1000)
    args = parser.parse_args()
    dice = random.Random(1)
    for sort in SORTS:
        equal, better = (pair_player(elo, sort, dice) for elo in SPRT_BOUNDS)
        shares = (f"{coverage(equal, n, args.matches):.1%} of {n}" for n in (20, 100, 400))
        print(f"{sort}: the interval covers 0 in {', '.join(shares)} games")
        print(f"  SPRT passes equals {errors(equal, 'better', args.tests)}")
        print(f"  SPRT fails a gain {errors(better, 'not-better', args.tests)}", flush=True)


if __name__ == "__main__":
    main()
