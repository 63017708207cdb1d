"""Kernel code: goes through every play of a world, and writes down its sequence form."""

from solworld.interpreter.kernel.intrinsics import Floats, Record, Words, atomic_load
from solworld.interpreter.kernel.steps import final_ending, outcomes
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    CHANCE,
    FAULT,
    MAX_MOVES,
    PLAYERS,
    UNFINISHED,
    WORDS,
    actor,
    candidates,
    is_legal,
    make,
    move_number,
    payoff,
)
from solworld.interpreter.search.equilibrium.kernels.form import (
    END,
    EXAMPLE,
    FIRST,
    PARENT,
    PLAYER,
    SEQUENCE_BITS,
    STRIDE,
    Form,
)
from solworld.interpreter.search.information import joined, learned, shown
from solworld.interpreter.search.randomness import random_below
from solworld.interpreter.search.state_set import add_state, has_room
from solworld.interpreter.search.trail import Trail, rewind, visit

LONGEST_PLAY = 1000

# Why a walk returns.
DONE = 0
CROWDED = 1  # the information states need more slots, and then it can go on
FULL = 2
SPENT = 3  # its nodes or its time
TOO_DEEP = 4  # for the budget
TOO_LONG = 5
UNEVEN = 6  # this play's payoffs have another total than the first one's
FAILED = 7

NO_STEP = -1
_UNNOTED = -2
_ROUNDING = 1e-9

# A frame's words, for one position of the play in hand.
_LISTED = 0  # where its moves start in `Walk.moves`
_COUNT = 1
_NEXT = 2
_ACTOR = 3
_STATE = 4  # its information state
_STEP = 5  # the example step that leads to it
_ACTIONS = 6  # before it
_KNOWN = 7  # two words, as is the next
_SEQUENCE = 9
FRAME = 11


class Walk(Record):
    form: Form
    depth: int
    frames: Words
    worlds: Words
    line: Words
    reach: Floats  # the odds of the chances up to each depth
    moves: Words
    odds: Floats
    scratch: Words
    trail: Trail
    steps: Words  # a tree of example plays: for each step, the one before it and its move
    step_count: int
    total: float  # of the two players' payoffs
    nodes: int
    most_nodes: int
    most_actions: int
    most_plays: int
    most_sequences: int
    most_steps: int
    most_moves: int
    stop: Words


def first_knowledge(w: Words, s: Words, player: int, scratch: Words) -> int:
    return joined(player, shown(w, s, player, scratch))


def next_knowledge(
    w: Words, known: int, s: Words, move: int, t: Words, player: int, scratch: Words
) -> int:
    return joined(known, learned(w, s, move, t, player, scratch))


def probe(w: Words, walk: Walk, generator: Words) -> float:
    """Knuth's unbiased guess at the number of plays, from one at random. 0 if it is too long."""
    plays = 1.0
    walk.depth = 0
    while _open(w, walk) == UNFINISHED and w[FAULT] == 0:
        frame = walk.frames[walk.depth * FRAME :]
        if walk.depth == LONGEST_PLAY:
            return 0.0
        plays = min(plays * float(frame[_COUNT]), 1e300)
        _descend(w, walk, random_below(generator, frame[_COUNT]))
        walk.frames[walk.depth * FRAME + _LISTED] = 0  # a probe never comes back
    return plays


def begin(w: Words, walk: Walk) -> int:
    walk.depth = 0
    walk.reach[0] = 1.0
    walk.frames[_STEP] = NO_STEP
    walk.frames[_SEQUENCE + 1] = 1
    return _arrive(w, walk)


def go_on(w: Words, walk: Walk) -> int:
    while walk.depth >= 0:
        frame = walk.frames[walk.depth * FRAME :]
        place = frame[_NEXT]
        if place == frame[_COUNT]:
            walk.depth -= 1
            continue
        if walk.depth == LONGEST_PLAY:
            return TOO_LONG
        if not has_room(walk.form.states, 1):
            return CROWDED
        frame[_NEXT] = place + 1
        _descend(w, walk, place)
        _inherit(w, walk, place)
        status = _arrive(w, walk)
        if status != DONE:
            return status
    return DONE


def _open(w: Words, walk: Walk) -> int:
    """Lists the moves of the position in hand, and gives its ending."""
    frame = walk.frames[walk.depth * FRAME :]
    s = walk.worlds[walk.depth * WORDS :]
    moves = walk.moves[frame[_LISTED] :]
    rewind(walk.trail, walk.depth)
    ending = final_ending(w, s, visit(walk.trail, s))
    count = 0
    if ending == UNFINISHED:
        frame[_ACTOR] = actor(w, s)
        if frame[_ACTOR] == CHANCE:
            count = outcomes(w, s, moves, walk.odds[frame[_LISTED] :])
        else:
            for place in range(candidates(w, s, moves)):
                if ALWAYS_LEGAL or is_legal(w, s, moves[place]):
                    moves[count] = moves[place]
                    count += 1
    frame[_COUNT] = count
    frame[_NEXT] = 0
    return ending


def _descend(w: Words, walk: Walk, place: int) -> None:
    frame = walk.frames[walk.depth * FRAME :]
    s = walk.worlds[walk.depth * WORDS :]
    walk.line[walk.depth] = walk.moves[frame[_LISTED] + place]
    make(w, s, walk.line[walk.depth], s[WORDS:])
    frame[FRAME + _LISTED] = frame[_LISTED] + frame[_COUNT]
    walk.depth += 1


def _inherit(w: Words, walk: Walk, place: int) -> None:
    """Carries the odds and the players' sequences over the move that has just been made."""
    above = walk.depth - 1
    before = walk.frames[above * FRAME :]
    frame = before[FRAME:]
    frame[_STEP] = _UNNOTED
    frame[_ACTIONS] = before[_ACTIONS]
    frame[_SEQUENCE] = before[_SEQUENCE]
    frame[_SEQUENCE + 1] = before[_SEQUENCE + 1]
    walk.reach[walk.depth] = walk.reach[above]
    if before[_ACTOR] == CHANCE:
        walk.reach[walk.depth] *= walk.odds[before[_LISTED] + place]
        return
    frame[_ACTIONS] += 1
    state = walk.form.states.entries[before[_STATE] * STRIDE :]
    number = move_number(w, walk.worlds[above * WORDS :], walk.line[above])
    sequence = state[FIRST] + place
    # Positions that a player cannot tell apart have the same moves, but may list them otherwise.
    if sequence >= state[END] or walk.form.numbers[sequence] != number:
        sequence = state[FIRST]
        while sequence + 1 < state[END] and walk.form.numbers[sequence] != number:
            sequence += 1
    frame[_SEQUENCE + before[_ACTOR]] = sequence


def _arrive(w: Words, walk: Walk) -> int:
    frame = walk.frames[walk.depth * FRAME :]
    if w[FAULT] != 0:
        return FAILED
    if walk.nodes >= walk.most_nodes or atomic_load(walk.stop, 0) != 0:
        return SPENT
    if frame[_ACTIONS] > walk.most_actions:
        return TOO_DEEP
    if frame[_LISTED] + MAX_MOVES > walk.most_moves:
        return FULL
    walk.nodes += 1
    ending = _open(w, walk)
    status = DONE
    if ending != UNFINISHED:
        status = _note_play(w, walk, ending)
    elif w[FAULT] == 0:
        _note_knowledge(w, walk)
        if frame[_ACTOR] != CHANCE:
            status = _note_choice(w, walk)
    return status if w[FAULT] == 0 else FAILED


def _note_play(w: Words, walk: Walk, ending: int) -> int:
    form = walk.form
    frame = walk.frames[walk.depth * FRAME :]
    s = walk.worlds[walk.depth * WORDS :]
    first = payoff(w, s, ending, 0)
    if PLAYERS > 1:
        total = first + payoff(w, s, ending, 1)
        if form.plays == 0:
            walk.total = total
        elif abs(total - walk.total) > _ROUNDING * (abs(first) + abs(walk.total) + 1.0):
            return UNEVEN
    if form.plays >= walk.most_plays:
        return FULL
    form.ends[form.plays] = frame[_SEQUENCE + 1] << SEQUENCE_BITS | frame[_SEQUENCE]
    form.payoffs[form.plays] = first * walk.reach[walk.depth]
    form.plays += 1
    return DONE


def _note_knowledge(w: Words, walk: Walk) -> None:
    frame = walk.frames[walk.depth * FRAME :]
    t = walk.worlds[walk.depth * WORDS :]
    for player in range(PLAYERS):
        if walk.depth == 0:
            frame[_KNOWN + player] = first_knowledge(w, t, player, walk.scratch)
        else:
            above = walk.depth - 1
            known = walk.frames[above * FRAME + _KNOWN + player]
            s = walk.worlds[above * WORDS :]
            move = walk.line[above]
            frame[_KNOWN + player] = next_knowledge(w, known, s, move, t, player, walk.scratch)


def _note_choice(w: Words, walk: Walk) -> int:
    form = walk.form
    frame = walk.frames[walk.depth * FRAME :]
    player = frame[_ACTOR]
    size = form.states.size
    frame[_STATE] = add_state(form.states, frame[_KNOWN + player :], 1, STRIDE)
    if frame[_STATE] < size:
        return DONE
    end = form.sequences + frame[_COUNT]
    if end > walk.most_sequences or walk.step_count + walk.depth > walk.most_steps:
        return FULL
    state = form.states.entries[size * STRIDE :]
    state[PLAYER] = player
    state[PARENT] = frame[_SEQUENCE + player]
    state[FIRST] = form.sequences
    state[END] = end
    state[EXAMPLE] = _note_example(walk)
    s = walk.worlds[walk.depth * WORDS :]
    for place in range(frame[_COUNT]):
        form.numbers[form.sequences + place] = move_number(w, s, walk.moves[frame[_LISTED] + place])
    form.sequences = end
    return DONE


def _note_example(walk: Walk) -> int:
    """Adds the steps of the play in hand that no earlier example has, and gives the last."""
    noted = walk.depth
    while walk.frames[noted * FRAME + _STEP] == _UNNOTED:
        noted -= 1
    for depth in range(noted, walk.depth):
        walk.steps[2 * walk.step_count] = walk.frames[depth * FRAME + _STEP]
        walk.steps[2 * walk.step_count + 1] = walk.line[depth]
        walk.frames[(depth + 1) * FRAME + _STEP] = walk.step_count
        walk.step_count += 1
    return walk.frames[walk.depth * FRAME + _STEP]
