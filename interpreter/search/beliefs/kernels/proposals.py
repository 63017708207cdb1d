"""Changes to try in a play. Each is as likely to be proposed as its reverse, but for its draws."""

from solworld.interpreter.search.beliefs.kernels.replay import ANY, Belief, begin_trial
from solworld.interpreter.search.randomness import random_below

# Out of 16 proposals, how many swap two steps, draw two again, and draw all from one on again.
# The others draw one step again.
_SWAPS = 4
_PAIRS = 2
_REGROWTHS = 2


def random_site(belief: Belief, site_count: int) -> int:
    return belief.sites[random_below(belief.generator, site_count)]


def swap(belief: Belief, one: int, other: int) -> int:
    trial = belief.trial
    trial.numbers[one], trial.numbers[other] = trial.numbers[other], trial.numbers[one]
    trial.moves[one], trial.moves[other] = trial.moves[other], trial.moves[one]
    return min(one, other)


def propose(belief: Belief, site_count: int) -> int:
    """Starts a trial with a change among the first sites, and gives the first step changed."""
    begin_trial(belief)
    numbers, site = belief.trial.numbers, random_site(belief, site_count)
    sort = random_below(belief.generator, 16)
    if sort < _SWAPS:
        return swap(belief, site, random_site(belief, site_count))
    numbers[site] = ANY
    if sort < _SWAPS + _PAIRS:
        other = random_site(belief, site_count)
        numbers[other] = ANY
        return min(site, other)
    if sort < _SWAPS + _PAIRS + _REGROWTHS:
        for step in range(site, belief.steps):
            if belief.is_free[step] != 0:
                numbers[step] = ANY
    return site
