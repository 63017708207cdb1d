"""Makes a move, and in the same call finds out all that is usually asked next."""

from solworld.interpreter.kernel.intrinsics import Record, Words
from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    CHANCE,
    UNFINISHED,
    actor,
    candidates,
    ending,
    is_legal,
    make,
    move_number,
    stuck_ending,
    turn,
)
from solworld.interpreter.search.hashing import hash_words

# A survey's words. From PAIRS on, each legal move is followed by its number.
LENGTH = 0
ENDING = 1
TURN = 2
IS_CHANCE = 3
PAIRS = 4


class Desk(Record):
    w: Words
    before: Words
    after: Words
    asked: Words  # the move, and the repetitions of the world that it leads to
    found: Words
    moves: Words


def step(desk: Desk) -> int:
    """Gives a hash of the survey, or 0 if any part of it met a run-time error."""
    w, t, found, moves = desk.w, desk.after, desk.found, desk.moves
    make(w, desk.before, desk.asked[0], t)
    if forgive(w):
        return 0
    end = PAIRS
    found[ENDING] = ending(w, t, desk.asked[1])
    found[TURN] = turn(t)
    found[IS_CHANCE] = 0
    if found[ENDING] == UNFINISHED:
        found[IS_CHANCE] = int(actor(w, t) == CHANCE)
        for place in range(candidates(w, t, moves)):
            if ALWAYS_LEGAL or is_legal(w, t, moves[place]):
                found[end] = moves[place]
                found[end + 1] = move_number(w, t, moves[place])
                end += 2
        if end == PAIRS:
            found[ENDING] = stuck_ending(w, t, desk.asked[1])
    found[LENGTH] = end
    return 0 if forgive(w) else hash_words(found, end)
