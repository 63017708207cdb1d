"""A clue is what one step told a player. This notes clues, and measures steps against them."""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    bits_of_word,
    clear_words,
    copy_words,
    count_bits,
    local_words,
    wrapping_shift_left,
)
from solworld.interpreter.kernel.steps import final_ending
from solworld.interpreter.kernel.world import (
    KEY_WORDS,
    MAX_ARGUMENTS,
    READS_REPETITIONS,
    SIGHT_WORDS,
    UNFINISHED,
    WORDS,
    describe,
    ending,
    sight,
    told,
)
from solworld.interpreter.search.hashing import same_words
from solworld.interpreter.search.information import choices_shown

ARGUMENT_WORDS = 2 * MAX_ARGUMENTS + 1
NAMED_WORDS = 8

# A clue's words. From ENDING on they are of the world that the step led to.
TOLD = 0
ARGUMENTS = 1  # as `describe` gives them, if the move was told
ENDING = ARGUMENTS + ARGUMENT_WORDS
CHOICES = ENDING + 1
SIGHT = CHOICES + 1
CLUE = SIGHT + SIGHT_WORDS


def note_clue(
    w: Words, states: Words, step: int, move: int, player: int, clue: Words, moves: Words
) -> None:
    """`states` holds the play's worlds, through the one that this step led to."""
    s, t = states[step * WORDS :], states[(step + 1) * WORDS :]
    clear_words(clue, CLUE)
    clue[TOLD] = told(w, s, move, player)
    if clue[TOLD] >= 0:
        describe(w, s, move, clue[ARGUMENTS:])
    clue[ENDING] = final_ending(w, t, _repetitions(states, step + 1))
    if clue[ENDING] == UNFINISHED:
        clue[CHOICES] = choices_shown(w, t, player, moves)
        sight(w, t, player, clue[SIGHT:])
    else:
        copy_words(clue[SIGHT:], t, WORDS)


def misfit(w: Words, states: Words, step: int, player: int, clue: Words, moves: Words) -> int:
    """0 if the world after this step shows what the clue says; else about how many bits differ.

    Short of the last step, a world with no move left is found out at the next.
    """
    t = states[(step + 1) * WORDS :]
    if clue[ENDING] != UNFINISHED:
        differing = _bits_apart(t, clue[SIGHT:], WORDS)
        if differing == 0:
            return int(final_ending(w, t, _repetitions(states, step + 1)) != clue[ENDING])
        return differing
    seen = local_words(SIGHT_WORDS)
    sight(w, t, player, seen)
    differing = _bits_apart(seen, clue[SIGHT:], SIGHT_WORDS)
    if differing != 0:
        return differing + 1
    if ending(w, t, _repetitions(states, step + 1)) != UNFINISHED:
        return 1
    return int(choices_shown(w, t, player, moves) != clue[CHOICES])


def _bits_apart(left: Words, right: Words, count: int) -> int:
    total = 0
    for index in range(count):
        total += count_bits(bits_of_word(left[index] ^ right[index], 1))
    return total


def _repetitions(states: Words, place: int) -> int:
    count = 1
    if READS_REPETITIONS:
        for earlier in range(place):
            count += int(same_words(states[earlier * WORDS :], states[place * WORDS :], KEY_WORDS))
    return count


def note_names(clue: Words, named: Words) -> None:
    """Adds the arguments of a clue's move to a set, which may confuse them: it only guides."""
    for at in range(ARGUMENTS, ARGUMENTS + 2 * MAX_ARGUMENTS, 2):
        if clue[at] != 0:
            named[(clue[at + 1] >> 6) % NAMED_WORDS] |= wrapping_shift_left(1, clue[at + 1] & 63)


def names_any(w: Words, s: Words, move: int, named: Words) -> bool:
    """Whether a move has an argument in the set, as does dealing a card that is later played."""
    words = local_words(ARGUMENT_WORDS)
    clear_words(words, ARGUMENT_WORDS)
    describe(w, s, move, words)
    for at in range(0, 2 * MAX_ARGUMENTS, 2):
        value = words[at + 1]
        if words[at] != 0 and named[(value >> 6) % NAMED_WORDS] >> (value & 63) & 1 != 0:
            return True
    return False
