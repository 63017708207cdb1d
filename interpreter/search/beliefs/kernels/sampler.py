"""Wanders among the plays that fit all the clues, by a Metropolis-Hastings chain.

A play's odds are those of its outcomes, with each player choosing uniformly.

Late in a hand of cards most dealt cards have been played, and changing one is in vain. So half
the proposals touch only *loose* steps, whose move names nothing that a told move names.
"""

from solworld.interpreter.kernel.intrinsics import Words, atomic_load, copy_words
from solworld.interpreter.kernel.world import WORDS
from solworld.interpreter.search.beliefs.kernels.evidence import CLUE, names_any, note_names
from solworld.interpreter.search.beliefs.kernels.proposals import propose, swap
from solworld.interpreter.search.beliefs.kernels.repair import find_play
from solworld.interpreter.search.beliefs.kernels.replay import (
    ANY,
    Belief,
    Play,
    accept_trial,
    begin_trial,
    fitting_share,
    random_fraction,
    replay,
)
from solworld.interpreter.search.randomness import random_below

# A step with a choice is picked this many times as often as one that its own clue settles.
FREE_SHARE = 16
_SETTLING = 64
_SETTLING_FOR_A_CHOICE = 12


def begin(w: Words, belief: Belief, most_steps: int) -> bool:
    """Whether a first play was found within about that many steps replayed."""
    if not find_play(w, belief, most_steps):
        return False
    _weigh_sites(w, belief)
    for step in range(belief.steps):
        note_names(belief.clues[step * CLUE :], belief.named)
    _list_loose(w, belief, belief.held)
    return True


def _weigh_sites(w: Words, belief: Belief) -> None:
    """Any fixed weights would give the right odds. These waste few proposals."""
    for place in range(belief.site_count):
        step = belief.sites[place]
        is_free = fitting_share(w, belief, step, -1) > 1.001 * belief.held.chances[step]
        belief.is_free[step] = int(is_free)
        for _ in range(FREE_SHARE - 1 if is_free else 0):
            belief.sites[belief.site_count] = step
            belief.site_count += 1


def _is_loose(w: Words, belief: Belief, play: Play, step: int) -> bool:
    if belief.is_free[step] == 0:
        return False
    return not names_any(w, play.states[step * WORDS :], play.moves[step], belief.named)


def _list_loose(w: Words, belief: Belief, play: Play) -> None:
    play.loose_count = 0
    for step in range(belief.steps):
        play.loose[play.loose_count] = step
        play.loose_count += int(_is_loose(w, belief, play, step))


def _try_any_change(w: Words, belief: Belief) -> None:
    replay(w, belief, propose(belief, belief.site_count))
    if belief.trial.reach == belief.steps and random_fraction(belief) < belief.ratio:
        _list_loose(w, belief, belief.trial)
        accept_trial(belief)


def _try_loose_change(w: Words, belief: Belief) -> None:
    """Swaps two loose steps, or draws one again. The way back must pick the same ones."""
    held, trial = belief.held, belief.trial
    one = held.loose[random_below(belief.generator, held.loose_count)]
    other = held.loose[random_below(belief.generator, held.loose_count)]
    is_swap = random_below(belief.generator, 2) == 0
    begin_trial(belief)
    if is_swap:
        replay(w, belief, swap(belief, one, other))
    else:
        trial.numbers[one], other = ANY, one
        replay(w, belief, one)
    if trial.reach < belief.steps:
        return
    if _is_loose(w, belief, trial, one) and _is_loose(w, belief, trial, other):
        _list_loose(w, belief, trial)
        picking = float(held.loose_count) / float(trial.loose_count)
        if random_fraction(belief) < belief.ratio * picking * (picking if is_swap else 1.0):
            accept_trial(belief)


def settling(belief: Belief) -> int:
    """How many proposals make a play all but independent of the last."""
    proposals = _SETTLING
    for step in range(belief.steps):
        proposals += _SETTLING_FOR_A_CHOICE * belief.is_free[step]
    return proposals


def wander(w: Words, belief: Belief, proposals: int) -> None:
    for _ in range(proposals if belief.site_count > 0 else 0):
        if atomic_load(belief.stop, 0) != 0:
            return
        if random_below(belief.generator, 2) == 0:
            _try_any_change(w, belief)
        elif belief.held.loose_count > 0:
            _try_loose_change(w, belief)


def gather_worlds(w: Words, belief: Belief, proposals: int, count: int, worlds: Words) -> int:
    """Writes the last world of `count` plays, so many proposals apart. A stop may leave fewer."""
    for place in range(count):
        wander(w, belief, proposals)
        copy_words(worlds[place * WORDS :], belief.held.states[belief.steps * WORDS :], WORDS)
        if atomic_load(belief.stop, 0) != 0:
            return place + 1
    return count
