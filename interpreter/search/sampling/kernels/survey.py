"""A glance at a position, to tell what sort of game it is."""

from solworld.interpreter.kernel.intrinsics import Words, copy_words, local_words
from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    FAULT,
    PLAYERS,
    UNFINISHED,
    WORDS,
    actor,
    candidates,
    ending,
    turn,
)
from solworld.interpreter.search.sampling.kernels.experience import slot_of
from solworld.interpreter.search.sampling.kernels.playout import make_any

_TRIALS = 6
_LONGEST_ROUND = 40  # moves
_FEWEST_PLACES = 10
_SPOILT_SHARE = 0.05


def is_placing(w: Words, root: Words, moves: Words, marks: Words, mark: int) -> bool:
    """Whether there are many moves, and a round of play takes few away but those that were made.

    Then a move is worth much the same later as now, as a stone is in Hex or Go.
    """
    count = candidates(w, root, moves)
    for place in range(count):
        marks[slot_of(w, root, moves[place])] = mark
    generator, state = local_words(1), local_words(WORDS)
    generator[0] = 0
    lost = 0
    for _ in range(_TRIALS if count >= _FEWEST_PLACES else 0):
        lost += count
        if _play_a_round(w, root, state, moves, generator):
            for place in range(candidates(w, state, moves)):
                lost -= int(marks[slot_of(w, state, moves[place])] == mark)
    is_steady = float(lost) <= _TRIALS * (PLAYERS + _SPOILT_SHARE * float(count))
    return not forgive(w) and count >= _FEWEST_PLACES and is_steady


def _play_a_round(w: Words, root: Words, state: Words, moves: Words, generator: Words) -> bool:
    """Says whether the root's player came to act again."""
    successor = local_words(WORDS)
    copy_words(state, root, WORDS)
    for _ in range(_LONGEST_ROUND):
        if make_any(w, state, successor, moves, generator) < 0 or w[FAULT] != 0:
            return False
        copy_words(state, successor, WORDS)
        if ending(w, state, 1) != UNFINISHED:
            return False
        if actor(w, state) == turn(root):
            return True
    return False
