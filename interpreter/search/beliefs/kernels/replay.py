"""Replays a play with some of its untold steps changed, for as long as it fits the clues.

A step keeps its move while that fits. One that has stopped fitting is drawn again from the moves
that do, so a change carries through to the steps that hang on it.
"""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    copy_words,
    inline,
    unsigned_shift_right,
)
from solworld.interpreter.kernel.steps import forgive, try_move
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    CHANCE,
    EVEN_ODDS,
    RANDOM_BITS,
    UNFINISHED,
    WORDS,
    actor,
    can_move,
    candidates,
    is_legal,
    move_number,
    odds,
    told,
)
from solworld.interpreter.search.beliefs.kernels.evidence import CLUE, ENDING, TOLD, misfit
from solworld.interpreter.search.randomness import random_word

# In a proposal, in place of a move's number.
ANY = -1  # draw it at its odds
FITTING = -2  # draw it from those that fit

# How badly a step fits whose move is not legal, before the count of those that are.
ILLEGAL = 1 << 30


class Play(Record):
    states: Words  # one more than there are steps
    moves: Words
    numbers: Words  # each move's `move_number`
    chances: Floats  # of each move: its odds, or one over how many legal moves there were
    reach: int  # how many steps fit
    misfit: int  # how badly the next one does
    loose: Words  # of a whole play, the steps that nothing told seems to hang on
    loose_count: int


class Belief(Record):
    player: int
    steps: int
    clues: Words
    held: Play
    trial: Play
    ratio: float  # the Metropolis-Hastings ratio of the trial to the held play
    sites: Words  # untold steps, to be picked from at random; some stand more than once
    site_count: int
    is_free: Words  # for each step: whether it is untold, and its own clue leaves a choice
    named: Words  # see `note_names`
    options: Words  # the legal moves of one world
    weights: Floats  # and their probabilities
    spare_moves: Words
    generator: Words
    stop: Words


@inline
def random_fraction(belief: Belief) -> float:
    word = unsigned_shift_right(random_word(belief.generator), 64 - RANDOM_BITS)
    return float(word) / float(1 << RANDOM_BITS)


def list_options(w: Words, belief: Belief, s: Words) -> int:
    options = belief.options
    count = candidates(w, s, options)
    if not ALWAYS_LEGAL:
        listed, count = count, 0
        for place in range(listed):
            options[count] = options[place]
            count += int(is_legal(w, s, options[place]))
    return 0 if forgive(w) else count


@inline
def _is_weighted(w: Words, s: Words) -> bool:
    return not EVEN_ODDS and actor(w, s) == CHANCE


def _weigh_options(w: Words, belief: Belief, s: Words, count: int) -> None:
    is_weighted, total = _is_weighted(w, s), 0.0
    for place in range(count):
        belief.weights[place] = odds(w, s, belief.options[place]) if is_weighted else 1.0
        total += belief.weights[place]
    for place in range(count):
        belief.weights[place] /= total


@inline
def _chance_of(w: Words, belief: Belief, s: Words, count: int, place: int) -> float:
    if not _is_weighted(w, s):
        return 1.0 / float(count)
    _weigh_options(w, belief, s, count)
    return belief.weights[place]


def _draw(belief: Belief, count: int, total: float) -> int:
    """A place among the options, by their weights."""
    left, drawn = total * random_fraction(belief), -1
    for place in range(count):
        if belief.weights[place] > 0.0 and left >= 0.0:
            drawn = place
            left -= belief.weights[place]
    return drawn


def _place_of(w: Words, belief: Belief, s: Words, count: int, move: int, number: int) -> int:
    """Of the option with this number, or -1. Most often it is the same `move` as it was."""
    options = belief.options
    for place in range(count):
        if options[place] == move:
            if move_number(w, s, move) == number:
                return place
            break
    for place in range(count):
        if move_number(w, s, options[place]) == number:
            return place
    return -1


def _take(w: Words, belief: Belief, play: Play, step: int, move: int) -> int:
    """Makes a legal move at a step, and gives how badly it fits."""
    s, t = play.states[step * WORDS :], play.states[(step + 1) * WORDS :]
    clue = belief.clues[step * CLUE :]
    is_told_alike = told(w, s, move, belief.player) == clue[TOLD]
    if forgive(w) or not is_told_alike or not try_move(w, s, move, t):
        return ILLEGAL
    apart = misfit(w, play.states, step, belief.player, clue, belief.spare_moves)
    if apart == 0 and step + 1 == belief.steps and clue[ENDING] == UNFINISHED:
        apart = int(not can_move(w, t))
    return ILLEGAL if forgive(w) else apart


def sift_options(w: Words, belief: Belief, play: Play, step: int, count: int) -> float:
    """Leaves weight only to the options that fit, and sums it. It spoils the play's next world."""
    _weigh_options(w, belief, play.states[step * WORDS :], count)
    total = 0.0
    play.misfit = ILLEGAL
    for place in range(count):
        apart = _take(w, belief, play, step, belief.options[place])
        play.misfit = min(play.misfit, apart)
        if apart != 0:
            belief.weights[place] = 0.0
        total += belief.weights[place]
    return total


def fitting_share(w: Words, belief: Belief, step: int, number: int) -> float:
    """The odds of the moves that fit a step of the held play; 0 if `number` is one of them."""
    held = belief.held
    s = held.states[step * WORDS :]
    count = list_options(w, belief, s)
    total = sift_options(w, belief, held, step, count)
    _take(w, belief, held, step, held.moves[step])
    place = _place_of(w, belief, s, count, -1, number)
    return 0.0 if place >= 0 and belief.weights[place] > 0.0 else total


def begin_trial(belief: Belief) -> None:
    copy_words(belief.trial.numbers, belief.held.numbers, belief.steps)
    copy_words(belief.trial.moves, belief.held.moves, belief.steps)


def replay(w: Words, belief: Belief, first: int) -> None:
    """Plays the trial from its first changed step. The ratio is kept if the held play is whole."""
    held, trial = belief.held, belief.trial
    copy_words(trial.states, held.states, (first + 1) * WORDS)
    for step in range(first):
        trial.chances[step] = held.chances[step]
    belief.ratio = 1.0
    trial.reach = first
    while trial.reach < belief.steps and _replay_step(w, belief, trial.reach):
        trial.reach += 1


def _replay_step(w: Words, belief: Belief, step: int) -> bool:
    held, trial = belief.held, belief.trial
    s, number = trial.states[step * WORDS :], trial.numbers[step]
    is_whole = held.reach == belief.steps
    count = list_options(w, belief, s)
    place = -1
    if number == ANY:
        _weigh_options(w, belief, s, count)
        place = _draw(belief, count, 1.0)
    elif number >= 0:
        place = _place_of(w, belief, s, count, trial.moves[step], number)
    trial.misfit = ILLEGAL + count
    if place >= 0:
        trial.misfit = _take(w, belief, trial, step, belief.options[place])
    if trial.misfit == 0:
        _keep(w, belief, step, count, place)
        if is_whole and number != ANY:
            belief.ratio *= trial.chances[step] / held.chances[step]
        return True
    # A change that was proposed outright has no second try, which its reverse would not have.
    if belief.clues[step * CLUE + TOLD] >= 0 or (is_whole and number != held.numbers[step]):
        return False
    return _redraw(w, belief, step, count)


def _redraw(w: Words, belief: Belief, step: int, count: int) -> bool:
    trial = belief.trial
    share = sift_options(w, belief, trial, step, count)
    if share == 0.0:
        return False
    place = _draw(belief, count, share)
    _take(w, belief, trial, step, belief.options[place])
    _keep(w, belief, step, count, place)
    if belief.held.reach < belief.steps:
        return True
    # The way back must be forced to draw again here too.
    former_share = fitting_share(w, belief, step, trial.numbers[step])
    if former_share == 0.0:
        return False
    belief.ratio *= share / former_share
    return True


@inline
def _keep(w: Words, belief: Belief, step: int, count: int, place: int) -> None:
    trial = belief.trial
    s = trial.states[step * WORDS :]
    trial.moves[step] = belief.options[place]
    trial.numbers[step] = move_number(w, s, belief.options[place])
    trial.chances[step] = _chance_of(w, belief, s, count, place)


@inline
def accept_trial(belief: Belief) -> None:
    belief.held, belief.trial = belief.trial, belief.held
