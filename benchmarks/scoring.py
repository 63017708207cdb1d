"""A match's result in one line."""

from solworld.lab.statistics import Tally, expected_score


def describe_score(tally: Tally) -> str:
    """The interval is the 95% one, and takes the two games on an opening as one observation."""
    score = tally.score()
    mean, low, high = (100 * expected_score(elo) for elo in (score.elo, *score.elo_interval))
    return f"{mean:.1f}% ({low:.0f}-{high:.0f}), +{score.wins} ={score.draws} -{score.losses}"
