"""Finds one play that fits all the clues, then wanders among those that do, at their odds.

The first is found by local search: the play is replayed up to the first step that does not fit,
and earlier untold steps are changed until it does. From there a Metropolis-Hastings chain takes
over. A play's odds are those of its outcomes, with each player choosing uniformly.
"""

from solworld.interpreter.kernel.intrinsics import Words, atomic_load, copy_words
from solworld.interpreter.kernel.world import WORDS, move_number
from solworld.interpreter.search.beliefs.kernels.evidence import CLUE, TOLD, shares_an_argument
from solworld.interpreter.search.beliefs.kernels.proposals import propose, random_site, swap
from solworld.interpreter.search.beliefs.kernels.replay import (
    FITTING,
    ILLEGAL,
    Belief,
    accept_trial,
    begin_trial,
    fitting_share,
    list_options,
    random_fraction,
    replay,
)
from solworld.interpreter.search.randomness import random_below

# A step with a choice is picked this many times as often as one that its own clue settles.
FREE_SHARE = 16

# Tries for each site before the search changes its manner, and before it first steps back.
_TRIES_IN_A_SPELL = 4
_SPELLS_BEFORE_RETREAT = 8


def find_play(w: Words, belief: Belief, most_steps: int) -> bool:
    """Whether a whole play was found within about that many steps replayed."""
    _clear_play(belief)
    begin_trial(belief)
    replay(w, belief, 0)
    accept_trial(belief)
    stalled, furthest, patience = 0, 0, _SPELLS_BEFORE_RETREAT
    while belief.held.reach < belief.steps:
        reach = belief.held.reach
        site_count = _sites_through(belief, reach)
        if site_count == 0 or most_steps < 0 or atomic_load(belief.stop, 0) != 0:
            return False
        spell = stalled // (_TRIES_IN_A_SPELL * site_count)
        first = _propose_repair(w, belief, site_count)
        replay(w, belief, first)
        most_steps -= belief.trial.reach - first + 1
        stalled += 1
        if spell >= patience or _is_no_worse(belief, spell):
            accept_trial(belief)
        if spell >= patience and belief.held.reach < reach:
            stalled = 0
            patience += 1
        elif belief.held.reach > reach:
            stalled = 0
        if belief.held.reach > furthest:
            furthest, patience = belief.held.reach, _SPELLS_BEFORE_RETREAT
    _weigh_sites(w, belief)
    return True


def _clear_play(belief: Belief) -> None:
    belief.site_count = 0
    belief.held.reach = 0
    for step in range(belief.steps):
        told = belief.clues[step * CLUE + TOLD]
        belief.held.numbers[step] = told if told >= 0 else FITTING
        belief.is_free[step] = int(told < 0)
        if told < 0:
            belief.sites[belief.site_count] = step
            belief.site_count += 1


def _sites_through(belief: Belief, step: int) -> int:
    count = 0
    while count < belief.site_count and belief.sites[count] <= step:
        count += 1
    return count


def _is_no_worse(belief: Belief, spell: int) -> bool:
    """Some spells go downhill, some allow a little uphill, and some take no notice of the slope.

    Where a move is illegal, downhill is towards fewer legal moves: a rule such as following suit
    lets it go once nothing else is allowed. That is only a guess, so it is not always heeded.
    """
    held, trial = belief.held, belief.trial
    if trial.reach != held.reach:
        return trial.reach > held.reach
    if spell % 4 == 3 or (spell % 2 == 1 and held.misfit >= ILLEGAL):
        return True
    slack = 0
    while spell % 4 != 0 and random_below(belief.generator, 3) == 0:
        slack += 1
    return trial.misfit <= held.misfit + slack


def _propose_repair(w: Words, belief: Belief, site_count: int) -> int:
    """Half the time, a move that would not be made is given what it names by an earlier step."""
    held = belief.held
    clue = belief.clues[held.reach * CLUE :]
    if clue[TOLD] < 0 or random_below(belief.generator, 2) == 0:
        return propose(belief, site_count)
    site = random_site(belief, site_count)
    s = held.states[site * WORDS :]
    chosen, found = -1, 0
    for place in range(list_options(w, belief, s)):
        if shares_an_argument(w, s, belief.options[place], clue):
            found += 1
            if random_below(belief.generator, found) == 0:
                chosen = belief.options[place]
    if chosen >= 0 and chosen != held.moves[site]:
        begin_trial(belief)
        belief.trial.moves[site] = chosen
        belief.trial.numbers[site] = move_number(w, s, chosen)
        return site
    for place in range(site_count):
        holder = belief.sites[place]
        before = held.states[holder * WORDS :]
        if holder < site and shares_an_argument(w, before, held.moves[holder], clue):
            begin_trial(belief)
            return swap(belief, holder, site)
    return propose(belief, site_count)


def _weigh_sites(w: Words, belief: Belief) -> None:
    """Any fixed weights would give the right odds. These waste few proposals."""
    for place in range(belief.site_count):
        step = belief.sites[place]
        is_free = fitting_share(w, belief, step, -1) > 1.001 * belief.held.chances[step]
        belief.is_free[step] = int(is_free)
        for _ in range(FREE_SHARE - 1 if is_free else 0):
            belief.sites[belief.site_count] = step
            belief.site_count += 1


def wander(w: Words, belief: Belief, proposals: int) -> None:
    """Goes from one whole play to another."""
    for _ in range(proposals if belief.site_count > 0 else 0):
        if atomic_load(belief.stop, 0) != 0:
            return
        replay(w, belief, propose(belief, belief.site_count))
        if belief.trial.reach == belief.steps and random_fraction(belief) < belief.ratio:
            accept_trial(belief)


def gather_worlds(w: Words, belief: Belief, proposals: int, count: int, worlds: Words) -> int:
    """Writes the last world of `count` plays, so many proposals apart. A stop may leave fewer."""
    for place in range(count):
        wander(w, belief, proposals)
        copy_words(worlds[place * WORDS :], belief.held.states[belief.steps * WORDS :], WORDS)
        if atomic_load(belief.stop, 0) != 0:
            return place + 1
    return count
