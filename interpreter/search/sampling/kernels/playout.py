"""Plays moves at random to the end of the game."""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    copy_words,
    has_bit,
    local_words,
    unsigned_shift_right,
)
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    DRAWN,
    FAULT,
    PICKS,
    PLAYERS,
    UNFINISHED,
    WORDS,
    candidates,
    ending,
    make,
    random_candidate,
)
from solworld.interpreter.search.randomness import random_below, random_word
from solworld.interpreter.search.trail import Trail, rewind, visit

# Some games need never end. A line this long counts as drawn.
LONGEST_LINE = 4000


class Sampler(Record):
    generator: Words
    moves: Words  # room for one list of candidates
    line: Words  # the moves from the root
    length: int  # of the line
    trail: Trail  # up to and including the line's last world
    stop: Words


def play_out(w: Words, sampler: Sampler, start: Words) -> int:
    """Extends the line from an unfinished world, and gives its ending.

    That is UNFINISHED after a fault or a stop.
    """
    state, successor = local_words(WORDS), local_words(WORDS)
    copy_words(state, start, WORDS)
    generator = local_words(1)
    generator[0] = sampler.generator[0]
    length = sampler.length
    result = UNFINISHED
    while result == UNFINISHED and (w[FAULT] | atomic_load(sampler.stop, 0)) == 0:
        move = _make_any(w, state, successor, sampler.moves, generator)
        if move < 0:
            result = DRAWN
            break
        sampler.line[length] = move
        length += 1
        copy_words(state, successor, WORDS)
        result = ending(w, state, visit(sampler.trail, state))
        if result == UNFINISHED and length >= LONGEST_LINE:
            result = DRAWN
    sampler.length = length
    sampler.generator[0] = generator[0]
    return result if w[FAULT] == 0 else UNFINISHED


def _make_any(w: Words, state: Words, successor: Words, moves: Words, generator: Words) -> int:
    """Makes one of the legal moves, each as likely, and gives it; or -1 if there is none."""
    if PICKS:
        move = random_candidate(w, state, unsigned_shift_right(random_word(generator), 25))
        if move < 0 or w[FAULT] != 0:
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
    for _ in range(games):
        rewind(sampler.trail, root_length)
        sampler.length = 0
        result = play_out(w, sampler, root)
        if result == UNFINISHED:
            return
        for player in range(PLAYERS):
            totals[player] += int((result != DRAWN) & has_bit(result, player))
        totals[PLAYERS] += 1
        totals[PLAYERS + 1] += int(result == DRAWN)
        totals[PLAYERS + 2] += sampler.length
