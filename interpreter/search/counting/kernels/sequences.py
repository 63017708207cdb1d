"""Counts move sequences depth first (perft). The worlds that the last moves make are not stored."""

from solworld.interpreter.kernel.intrinsics import Record, Words, atomic_load
from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    COUNTS,
    FAULT,
    MAX_MOVES,
    WORDS,
    candidates,
    legal_count,
    make,
)
from solworld.interpreter.search.counting.kernels.endings import (
    DONE,
    FAULTED,
    FULL,
    STOPPED,
    goes_on,
)
from solworld.interpreter.search.trail import Trail, rewind, visit

ANY_MOVE = -1

# A ply's frame: its state, how many candidates it has and has tried, and their list.
COUNT = WORDS
TRIED = WORDS + 1
MOVES = WORDS + 2
FRAME = MOVES + MAX_MOVES


class Walk(Record):
    frames: Words  # the first holds the root
    frame_count: int
    counts: Words  # added to, by length less one
    trail: Trail
    heeds: int
    stop: Words
    moves_left: int  # before the budget is spent
    fault_length: int  # how many frames' last tried moves led to the fault


def count_sequences(w: Words, walk: Walk, depth: int, first_move: int) -> int:
    frame = walk.frames
    history_length = walk.trail.length
    ply = 0
    while True:
        if atomic_load(walk.stop, 0) != 0 or walk.moves_left < 0:
            return STOPPED
        if ply + 1 >= walk.frame_count:
            return FULL
        rewind(walk.trail, history_length + ply)
        count = 0
        if goes_on(w, frame, visit(walk.trail, frame), walk.heeds):
            is_last = ply + 1 == depth and (ply > 0 or first_move == ANY_MOVE)
            if not (COUNTS and is_last and _counted(w, walk, frame, ply)):
                count = candidates(w, frame, frame[MOVES:])
        if w[FAULT] != 0:
            walk.fault_length = ply
            return FAULTED
        if ply == 0 and first_move != ANY_MOVE and count > 0:
            frame[MOVES] = first_move
            count = 1
        frame[COUNT] = count
        frame[TRIED] = 0
        if ply + 1 == depth:
            made = _make_all(w, frame)
            walk.counts[ply] += made
            walk.moves_left -= made
        while w[FAULT] == 0 and not _make_next(w, frame):
            if w[FAULT] != 0:
                break
            if ply == 0:
                rewind(walk.trail, history_length)
                return DONE
            ply -= 1
            frame = walk.frames[ply * FRAME :]
        if w[FAULT] != 0:
            walk.fault_length = ply + 1
            return FAULTED
        walk.counts[ply] += 1
        walk.moves_left -= 1
        ply += 1
        frame = frame[FRAME:]


def _counted(w: Words, walk: Walk, frame: Words, ply: int) -> bool:
    """Not if that meets an error, which is then found move by move."""
    if w[FAULT] != 0:
        return False
    count = legal_count(w, frame)
    if forgive(w):
        return False
    walk.counts[ply] += count
    walk.moves_left -= count
    return True


def _make_all(w: Words, frame: Words) -> int:
    """Counts the legal candidates."""
    made = 0
    count = frame[COUNT]
    for index in range(count):
        made += int(make(w, frame, frame[MOVES + index], frame[FRAME:]))
        if w[FAULT] != 0:
            count = index + 1
            break
    frame[TRIED] = count
    return made


def _make_next(w: Words, frame: Words) -> bool:
    """Puts the next legal successor in the next frame, if there is one."""
    while frame[TRIED] < frame[COUNT] and w[FAULT] == 0:
        move = frame[MOVES + frame[TRIED]]
        frame[TRIED] += 1
        if make(w, frame, move, frame[FRAME:]):
            return True
    return False
