"""Steps many plays at once, drawing chance and starting again those that finish."""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    clear_words,
    copy_words,
    inline,
    local_words,
    unsigned_shift_right,
)
from solworld.interpreter.kernel.steps import final_ending, forgive
from solworld.interpreter.kernel.world import (
    ACTION_NUMBERS,
    ALWAYS_LEGAL,
    CHANCE,
    FAULT,
    HAS_CHANCE,
    KEY_WORDS,
    PLAYERS,
    RANDOM_BITS,
    READS_REPETITIONS,
    UNFINISHED,
    WORDS,
    actor,
    candidates,
    ending,
    is_legal,
    make,
    move_number,
    payoff,
    random_outcome,
    stuck_ending,
    turn,
)
from solworld.interpreter.search.hashing import hash_words
from solworld.interpreter.search.randomness import random_word
from solworld.interpreter.search.stepping.kernels.observing import ENTRIES, observe, put_float

MOST_STARTS = 1000  # in a row, that end before anyone acts

# What a call gives, if not the play whose action is illegal.
STEPPED = -1
FAULTED = -2
NEVER_STARTS = -3

# A play's words.
MOVES_MADE = 0
STEPS = 1  # how many worlds its `history` holds
REPETITIONS = 2
CHOSEN = 3
STATE = 4
# With few actions, a play keeps one more than each legal one's move, and is not listed twice.
KEEPS_MOVES = ACTION_NUMBERS <= 16
KEPT = STATE + WORDS
PLAY = KEPT + (ACTION_NUMBERS if KEEPS_MOVES else 0)


class Batch(Record):
    w: Words
    table: Words
    moves: Words
    start: Words
    size: int
    most_moves: int
    pays_as_it_goes: bool
    plays: Words
    generators: Words
    paid: Floats
    # Only where the rules count repetitions: hashes of the worlds before the start, and since.
    past: Words
    past_count: int
    history: Words
    room: int  # in each play's history


def note_past(batch: Batch, states: Words) -> None:
    for at in range(batch.past_count):
        batch.past[at] = hash_words(states[at * WORDS :], KEY_WORDS)


def reset(batch: Batch, observations: Words, masks: Words, players: Words) -> int:
    for index in range(batch.size):
        if not _start(batch, index, masks):
            return FAULTED if batch.w[FAULT] != 0 else NEVER_STARTS
        _present(batch, index, observations, players)
    return FAULTED if batch.w[FAULT] != 0 else STEPPED


def step(
    batch: Batch,
    actions: Words,
    observations: Words,
    masks: Words,
    players: Words,
    rewards: Words,
    done: Words,
    truncated: Words,
    finals: Words,
) -> int:
    """An illegal action leaves every play as it was. `finals` takes the finished worlds in a row.

    `masks`, `done` and `truncated` have a byte an entry. They and `rewards` are 0 to begin with.
    """
    w, finished = batch.w, 0
    for index in range(batch.size):
        if not _choose(w, batch.plays[index * PLAY :], actions[index], batch.moves):
            return index
    for index in range(batch.size):
        play = batch.plays[index * PLAY :]
        s = play[STATE:]
        _advance(batch, index, play[CHOSEN])
        play[MOVES_MADE] += 1
        result = _past_chance(batch, index)
        is_cut = play[MOVES_MADE] >= batch.most_moves
        if READS_REPETITIONS and play[STEPS] >= batch.room:
            is_cut = True
        if is_cut:
            result = final_ending(w, s, play[REPETITIONS])
        elif result == UNFINISHED and not _mark_moves(w, play, batch.moves, masks, index):
            result = stuck_ending(w, s, play[REPETITIONS])
        if w[FAULT] != 0:
            return FAULTED
        if result != UNFINISHED or batch.pays_as_it_goes:
            _pay(batch, index, result, rewards)
        if result != UNFINISHED or is_cut:
            _flag(done, index)
            if result == UNFINISHED:
                _flag(truncated, index)
            copy_words(finals[finished * WORDS :], s, WORDS)
            finished += 1
            if not _start(batch, index, masks):
                return FAULTED if w[FAULT] != 0 else NEVER_STARTS
        _present(batch, index, observations, players)
        if w[FAULT] != 0:
            return FAULTED
    return STEPPED


def observe_finals(
    w: Words, table: Words, finals: Words, places: Words, is_cut: Words, count: int, out: Words
) -> None:
    """Each player's last observation of each finished world, in the row of its play."""
    for at in range(count):
        for player in range(PLAYERS):
            first = (places[at] * PLAYERS + player) * table[ENTRIES]
            observe(w, finals[at * WORDS :], table, out, first, player, is_cut[at] == 0)


@inline
def _flag(flags: Words, place: int) -> None:
    flags[place >> 3] |= 1 << ((place & 7) << 3)


@inline
def _choose(w: Words, play: Words, action: int, moves: Words) -> bool:
    if KEEPS_MOVES:
        play[CHOSEN] = play[KEPT + action] - 1 if 0 <= action < ACTION_NUMBERS else -1
        return play[CHOSEN] >= 0
    s = play[STATE:]
    for place in range(candidates(w, s, moves)):
        move = moves[place]
        if move_number(w, s, move) == action and (ALWAYS_LEGAL or is_legal(w, s, move)):
            play[CHOSEN] = move
            return True
    return False


@inline
def _mark_moves(w: Words, play: Words, moves: Words, masks: Words, index: int) -> bool:
    """Says whether there are any."""
    s, has_move = play[STATE:], False
    if KEEPS_MOVES:
        clear_words(play[KEPT:], ACTION_NUMBERS)
    for place in range(candidates(w, s, moves)):
        if ALWAYS_LEGAL or is_legal(w, s, moves[place]):
            number = move_number(w, s, moves[place])
            _flag(masks, index * ACTION_NUMBERS + number)
            if KEEPS_MOVES:
                play[KEPT + number] = moves[place] + 1
            has_move = True
    return has_move


@inline
def _advance(batch: Batch, index: int, move: int) -> None:
    s, t = batch.plays[index * PLAY + STATE :], local_words(WORDS)
    make(batch.w, s, move, t)
    copy_words(s, t, WORDS)
    if READS_REPETITIONS:
        _count_repetitions(batch, index)


def _count_repetitions(batch: Batch, index: int) -> None:
    play, history = batch.plays[index * PLAY :], batch.history[index * batch.room :]
    key, count = hash_words(play[STATE:], KEY_WORDS), 1
    for at in range(batch.past_count):
        count += int(batch.past[at] == key)
    for at in range(play[STEPS]):
        count += int(history[at] == key)
    play[REPETITIONS] = count
    if play[STEPS] < batch.room:
        history[play[STEPS]] = key
        play[STEPS] += 1


@inline
def _past_chance(batch: Batch, index: int) -> int:
    """Draws outcomes while any is due, and gives the `ending`."""
    w, play = batch.w, batch.plays[index * PLAY :]
    result = ending(w, play[STATE:], play[REPETITIONS])
    if HAS_CHANCE:
        while result == UNFINISHED and actor(w, play[STATE:]) == CHANCE and w[FAULT] == 0:
            luck = unsigned_shift_right(random_word(batch.generators[index:]), 64 - RANDOM_BITS)
            outcome = random_outcome(w, play[STATE:], luck)
            if w[FAULT] == 0:
                _advance(batch, index, outcome)
                result = ending(w, play[STATE:], play[REPETITIONS])
    return result


def _start(batch: Batch, index: int, masks: Words) -> bool:
    w, play = batch.w, batch.plays[index * PLAY :]
    batch.paid[index] = 0.0
    for _ in range(MOST_STARTS):
        copy_words(play[STATE:], batch.start, WORDS)
        play[MOVES_MADE] = 0
        play[STEPS] = 0
        play[REPETITIONS] = 1
        if READS_REPETITIONS:
            _count_repetitions(batch, index)
        result = _past_chance(batch, index)
        if w[FAULT] != 0:
            return False
        if result == UNFINISHED and _mark_moves(w, play, batch.moves, masks, index):
            return True
    return False


def _pay(batch: Batch, index: int, result: int, rewards: Words) -> None:
    for player in range(PLAYERS):
        value = payoff(batch.w, batch.plays[index * PLAY + STATE :], result, player)
        if result == UNFINISHED and forgive(batch.w):  # the rules need a payoff only at the end
            return
        put_float(rewards, index * PLAYERS + player, value - batch.paid[index])
        if batch.pays_as_it_goes:
            batch.paid[index] = value


@inline
def _present(batch: Batch, index: int, observations: Words, players: Words) -> None:
    """Rows are written in order, so a word that two share was cleared with the first."""
    s, first = batch.plays[index * PLAY + STATE :], index * batch.table[ENTRIES]
    word = first + 1 >> 1
    clear_words(observations[word:], (first + batch.table[ENTRIES] + 1 >> 1) - word)
    players[index] = turn(s)
    observe(batch.w, s, batch.table, observations, first, players[index], False)
