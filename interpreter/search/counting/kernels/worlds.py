"""Counts distinct worlds breadth first.

Where the rules read a clock, one world may go on in different ways at different readings. Then
each reading is followed, and a second set, of keys without clocks, does the counting.
"""

from solworld.interpreter.kernel.intrinsics import Record, Words, atomic_load, copy_words
from solworld.interpreter.kernel.world import (
    EXACT_WORDS,
    FAULT,
    KEY_WORDS,
    READS_REPETITIONS,
    WORDS,
    candidates,
    make,
)
from solworld.interpreter.search.counting.kernels.endings import (
    DONE,
    FAULTED,
    FULL,
    STOPPED,
    goes_on,
)
from solworld.interpreter.search.hashing import same_words
from solworld.interpreter.search.state_set import StateSet, add_state, has_room
from solworld.interpreter.search.trail import Trail, rewind, visit

READS_CLOCKS = EXACT_WORDS > KEY_WORDS
NO_PARENT = -1
NO_MOVE = -1

# An entry is a state, the number of the one before it, and the move between them.
PARENT = WORDS
MOVE = WORDS + 1
STRIDE = WORDS + 2


class Flood(Record):
    reached: StateSet
    keys: StateSet  # used only if READS_CLOCKS
    expanded: int  # how many entries have been
    moves: Words
    successor: Words
    trail: Trail
    heeds: int
    stop: Words
    moves_left: int
    failed_move: int
    room_needed: int  # when FULL


def reach(flood: Flood, state: Words, parent: int, move: int) -> None:
    number = flood.reached.size
    if add_state(flood.reached, state, EXACT_WORDS, STRIDE) == number:
        entry = flood.reached.entries[number * STRIDE :]
        copy_words(entry[EXACT_WORDS:], state[EXACT_WORDS:], WORDS - EXACT_WORDS)
        entry[PARENT] = parent
        entry[MOVE] = move
        if READS_CLOCKS:
            add_state(flood.keys, state, KEY_WORDS, KEY_WORDS)


def expand(w: Words, flood: Flood, end: int) -> int:
    """Expands the entries before `end`. After FULL and a growth, it goes on where it was."""
    while flood.expanded < end:
        if atomic_load(flood.stop, 0) != 0 or flood.moves_left < 0:
            return STOPPED
        state = flood.reached.entries[flood.expanded * STRIDE :]
        count = 0
        if goes_on(w, state, _repetitions(flood, state), flood.heeds):
            count = candidates(w, state, flood.moves)
        if w[FAULT] != 0:
            return FAULTED
        if not has_room(flood.reached, count) or (READS_CLOCKS and not has_room(flood.keys, count)):
            flood.room_needed = count
            return FULL
        for index in range(count):
            move = flood.moves[index]
            is_legal = make(w, state, move, flood.successor)
            if w[FAULT] != 0:
                flood.failed_move = move
                return FAULTED
            if is_legal:
                flood.moves_left -= 1
                reach(flood, flood.successor, flood.expanded, move)
        flood.expanded += 1
    return DONE


def _repetitions(flood: Flood, entry: Words) -> int:
    """In the history, and on the first line of moves that reached the entry."""
    repetitions = visit(flood.trail, entry)
    rewind(flood.trail, flood.trail.length - 1)
    earlier = entry
    while READS_REPETITIONS and earlier[PARENT] != NO_PARENT:
        earlier = flood.reached.entries[earlier[PARENT] * STRIDE :]
        repetitions += int(same_words(earlier, entry, KEY_WORDS))
    return repetitions
