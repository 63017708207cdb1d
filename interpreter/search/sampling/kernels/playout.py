"""Plays moves at random to the end of the game."""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    copy_words,
    has_bit,
    inline,
    local_words,
    unsigned_shift_right,
)
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    DRAWN,
    FAULT,
    HAS_CHANCE,
    PICKS,
    PICKS_CAN_FAIL,
    PLAYERS,
    RANDOM_BITS,
    STUCK_IS_DRAWN,
    UNFINISHED,
    WORDS,
    candidates,
    ending,
    make,
    may_end,
    random_candidate,
    random_outcome,
    stuck_ending,
)
from solworld.interpreter.search.randomness import quick_random_word, random_below, random_word
from solworld.interpreter.search.trail import Trail, rewind, visit

# Some games need never end. A line this long counts as drawn.
LONGEST_LINE = 4000
LINE_ROOM = LONGEST_LINE + 2  # a look ahead may go further


class Sampler(Record):
    generator: Words
    moves: Words  # room for one list of candidates
    line: Words  # the moves from the root
    length: int  # of the line
    trail: Trail  # up to and including the line's last world
    stop: Words


def play_out(w: Words, sampler: Sampler, end: Words) -> int:
    """Extends the line from an unfinished world, and gives its ending.

    That is UNFINISHED after a fault or a stop. `end` holds the first world, and gets the last.
    """
    state, successor = local_words(WORDS), local_words(WORDS)
    copy_words(state, end, WORDS)
    generator = local_words(1)
    generator[0] = sampler.generator[0]
    line, length, stop = sampler.line, sampler.length, sampler.stop
    while (w[FAULT] | atomic_load(stop, 0)) == 0:
        move = make_any(w, state, successor, sampler.moves, generator)
        if move < 0:
            break
        line[length] = move
        length += 1
        if may_end(w, successor, state, visit(sampler.trail, successor)):
            copy_words(state, successor, WORDS)
            break
        copy_words(state, successor, WORDS)
        if length >= LONGEST_LINE:
            break
    sampler.length = length
    sampler.generator[0] = generator[0]
    copy_words(end, state, WORDS)
    if (w[FAULT] | atomic_load(stop, 0)) != 0:
        return UNFINISHED
    rewind(sampler.trail, sampler.trail.length - 1)
    result = arrive(w, sampler, state, length)
    if result == UNFINISHED:
        result = ending_with_no_move(w, sampler, state)
    return result if w[FAULT] == 0 else UNFINISHED


@inline
def arrive(w: Words, sampler: Sampler, state: Words, length: int) -> int:
    """Adds a world to the trail, and gives its ending."""
    result = ending(w, state, visit(sampler.trail, state))
    return DRAWN if result == UNFINISHED and length >= LONGEST_LINE else result


@inline
def ending_with_no_move(w: Words, sampler: Sampler, state: Words) -> int:
    """Of the trail's last world."""
    if STUCK_IS_DRAWN:
        return DRAWN
    rewind(sampler.trail, sampler.trail.length - 1)
    return stuck_ending(w, state, visit(sampler.trail, state))


@inline
def extend_line(sampler: Sampler, move: int) -> None:
    sampler.line[sampler.length] = move
    sampler.length += 1


@inline
def random_share(generator: Words) -> int:
    """As `random_candidate` and `random_outcome` take it."""
    return unsigned_shift_right(random_word(generator), 64 - RANDOM_BITS)


@inline
def _quick_share(generator: Words) -> int:
    return unsigned_shift_right(quick_random_word(generator), 64 - RANDOM_BITS)


@inline
def make_any(w: Words, state: Words, successor: Words, moves: Words, generator: Words) -> int:
    """Makes an outcome by its odds or else any legal move, and gives it; -1 if there is none."""
    if HAS_CHANCE:
        outcome = random_outcome(w, state, _quick_share(generator))
        if outcome >= 0:
            make(w, state, outcome, successor)
            return outcome
    if PICKS:
        move = random_candidate(w, state, _quick_share(generator))
        if move < 0 or (PICKS_CAN_FAIL and w[FAULT] != 0):
            return -1
        if make(w, state, move, successor) or ALWAYS_LEGAL or w[FAULT] != 0:
            return move
    count = candidates(w, state, moves)
    while count > 0 and w[FAULT] == 0:
        index = random_below(generator, count)
        move = moves[index]
        if make(w, state, move, successor) or ALWAYS_LEGAL or w[FAULT] != 0:
            return move
        count -= 1
        moves[index] = moves[count]
    return -1


def play_many(w: Words, sampler: Sampler, root: Words, games: int, totals: Words) -> None:
    """Adds to `totals` each player's wins, and after those the games, draws and moves."""
    root_length = sampler.trail.length
    state = local_words(WORDS)
    for _ in range(games):
        copy_words(state, root, WORDS)
        rewind(sampler.trail, root_length)
        sampler.length = 0
        result = play_out(w, sampler, state)
        if result == UNFINISHED:
            return
        for player in range(PLAYERS):
            totals[player] += int((result != DRAWN) & has_bit(result, player))
        totals[PLAYERS] += 1
        totals[PLAYERS + 1] += int(result == DRAWN)
        totals[PLAYERS + 2] += sampler.length
