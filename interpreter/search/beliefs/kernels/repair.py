"""Finds one play that fits all the clues, by local search.

The play is replayed up to the first step that does not fit, and earlier untold steps are changed
until it does. Blind rejection would have to get every hidden step right at once.
"""

from solworld.interpreter.kernel.intrinsics import Words, atomic_load, clear_words, local_words
from solworld.interpreter.kernel.world import WORDS, move_number
from solworld.interpreter.search.beliefs.kernels.evidence import (
    CLUE,
    NAMED_WORDS,
    TOLD,
    names_any,
    note_names,
)
from solworld.interpreter.search.beliefs.kernels.proposals import propose, random_site, swap
from solworld.interpreter.search.beliefs.kernels.replay import (
    FITTING,
    ILLEGAL,
    Belief,
    accept_trial,
    begin_trial,
    list_options,
    replay,
)
from solworld.interpreter.search.randomness import random_below

# A search that gets no further goes downhill and then in these manners, in ever longer spells.
_ROUGHLY_DOWNHILL = 1
_HEEDLESS = 2  # of how many moves are legal
_SHAKEN = 3  # starts with changes that are kept however bad
_MANNERS = 4
_FIRST_SPELL = 8  # tries for each site
_MOST_DOUBLINGS = 10


def find_play(w: Words, belief: Belief, most_steps: int) -> bool:
    """Whether a whole play was found within about that many steps replayed."""
    _clear_play(belief)
    begin_trial(belief)
    replay(w, belief, 0)
    accept_trial(belief)
    spell, tries, furthest = 0, 0, 0
    while belief.held.reach < belief.steps:
        site_count = _sites_through(belief, belief.held.reach)
        if site_count == 0 or most_steps < 0 or atomic_load(belief.stop, 0) != 0:
            return False
        first = _propose_repair(w, belief, site_count)
        replay(w, belief, first)
        most_steps -= belief.trial.reach - first + 1
        manner, rounds = spell % _MANNERS, min(spell // _MANNERS, _MOST_DOUBLINGS)
        if (manner == _SHAKEN and tries < 2 * rounds) or _is_no_worse(belief, manner):
            accept_trial(belief)
        tries += 1
        if belief.held.reach > furthest:
            spell, tries, furthest = 0, 0, belief.held.reach
        elif tries > _FIRST_SPELL * site_count << rounds:
            spell, tries = spell + 1, 0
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


def _is_no_worse(belief: Belief, manner: int) -> bool:
    """Where a move is illegal, downhill is towards fewer legal moves.

    A rule such as following suit lets a move go once nothing else is allowed. That is only a guess.
    """
    held, trial = belief.held, belief.trial
    if trial.reach != held.reach:
        return trial.reach > held.reach
    if manner == _HEEDLESS and held.misfit >= ILLEGAL:
        return True
    slack = 0
    while manner == _ROUGHLY_DOWNHILL and random_below(belief.generator, 3) == 0:
        slack += 1
    return trial.misfit <= held.misfit + slack


def _propose_repair(w: Words, belief: Belief, site_count: int) -> int:
    """Half the time, a move that would not be made is given what it names by an earlier step."""
    held = belief.held
    clue = belief.clues[held.reach * CLUE :]
    if clue[TOLD] < 0 or random_below(belief.generator, 2) == 0:
        return propose(belief, site_count)
    named = local_words(NAMED_WORDS)
    clear_words(named, NAMED_WORDS)
    note_names(clue, named)
    site = random_site(belief, site_count)
    s = held.states[site * WORDS :]
    chosen, found = -1, 0
    for place in range(list_options(w, belief, s)):
        if names_any(w, s, belief.options[place], named):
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
        if holder < site and names_any(w, before, held.moves[holder], named):
            begin_trial(belief)
            return swap(belief, holder, site)
    return propose(belief, site_count)
