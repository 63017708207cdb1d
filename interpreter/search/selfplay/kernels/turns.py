"""A game that seats take turns at. Each has its own search, and may have its own heuristics.

Worlds that differ only in heuristics lay out their states alike, so the seats share one game.
"""

from solworld.interpreter.kernel.intrinsics import Floats, Record, Words, copy_words
from solworld.interpreter.kernel.steps import final_ending
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    CHANCE,
    FAULT,
    HAS_URGENT,
    HAS_UTILITIES,
    KEY_WORDS,
    NOBODY,
    PLAYERS,
    READS_REPETITIONS,
    UNFINISHED,
    WORDS,
    actor,
    candidates,
    is_legal,
    is_urgent,
    make,
    move_number,
    payoff,
    random_outcome,
    utility,
)
from solworld.interpreter.search.games.kernels.scale import is_decisive, score_of
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.kernels.walk import Walk
from solworld.interpreter.search.hashing import same_words
from solworld.interpreter.search.randomness import random_below
from solworld.interpreter.search.sampling.kernels.playout import random_share
from solworld.interpreter.search.selfplay.kernels.twister import seed_twister, twisted_below

PROVED = 1e300  # the score of a forced win
ENDLESS = 2**62
MILLION = 1_000_000


class Game(Record):
    """Arrays are by ply, from the play's first state."""

    states: Words
    moves: Words
    numbers: Words  # each move's `move_number`
    actors: Words
    scores: Floats  # what the actor's search made of the state
    whims: Words  # 1 where a random move was made in place of the search's
    louds: Words  # 1 where the search's move is urgent
    payoffs: Floats  # by ply and then player, as they stand
    length: int  # the last state's ply
    room: int
    actions_left: int
    ending: int
    due: int  # who acts next; NOBODY once the game has ended, is cut off or has no room

    # Practice draws its own luck, always finishes depth 1, and notes payoffs at every ply.
    is_practice: bool
    luck: Words  # a generator for outcomes and the opening
    fancy: Words  # one for ties and later whims
    opening: int  # the random moves still to be made
    whimsy: int  # the later ones in a million


class Seat(Record):
    game: Game
    player: int
    depth: int
    nodes: int
    seeds: Words  # one for each move, outside practice
    keeps_order: bool  # ties go by move order, as with no seed
    turns: int
    twister: Words
    utilities: Floats
    spent: int  # nodes, in all


def repetitions_at(game: Game, ply: int) -> int:
    repetitions = 1
    if READS_REPETITIONS:
        state = game.states[ply * WORDS :]
        for earlier in range(ply):
            repetitions += int(same_words(game.states[earlier * WORDS :], state, KEY_WORDS))
    return repetitions


def settle(game: Game, w: Words) -> None:
    """Finds how things stand at the last state."""
    ply = game.length
    state = game.states[ply * WORDS :]
    game.ending = final_ending(w, state, repetitions_at(game, ply))
    goes_on = game.ending == UNFINISHED and game.actions_left > 0 and ply + 1 < game.room
    game.due = actor(w, state) if goes_on else NOBODY
    game.actors[ply] = game.due
    if game.is_practice:
        for player in range(PLAYERS):
            game.payoffs[ply * PLAYERS + player] = payoff(w, state, game.ending, player)


def advance(game: Game, w: Words, move: int) -> None:
    ply = game.length
    state = game.states[ply * WORDS :]
    game.moves[ply] = move
    if not game.is_practice:
        game.numbers[ply] = move_number(w, state, move)
    game.actions_left -= int(game.due != CHANCE)
    make(w, state, move, state[WORDS:])
    game.length = ply + 1
    settle(game, w)


def begin_turn(seat: Seat, walk: Walk, table: Table) -> int:
    """Lists the legal moves at the foot of the stack, and counts them; 0 if the seat is not due."""
    game, w = seat.game, walk.w
    while game.is_practice and game.due == CHANCE and w[FAULT] == 0:
        state = game.states[game.length * WORDS :]
        advance(game, w, random_outcome(w, state, random_share(game.luck)))
    if game.due != seat.player or w[FAULT] != 0:
        return 0
    copy_words(walk.states, game.states[game.length * WORDS :], WORDS)
    count = 0
    for at in range(candidates(w, walk.states, walk.moves)):
        if ALWAYS_LEGAL or is_legal(w, walk.states, walk.moves[at]):
            walk.moves[count] = walk.moves[at]
            count += 1
    if not seat.keeps_order:
        _shuffle(seat, walk.moves, count)
    if HAS_UTILITIES:
        _sort_by_utility(seat, walk, count)
    walk.me = seat.player
    walk.tops[1] = count
    walk.node_limit = ENDLESS if game.is_practice else seat.nodes
    table.age = (table.age + 1) & 255
    return count if w[FAULT] == 0 else 0


def end_turn(seat: Seat, walk: Walk, move: int, score: float) -> None:
    game = seat.game
    seat.spent += walk.nodes
    if walk.fault_ply >= 0:
        return
    walk.w[FAULT] = 0  # one that a halted search met while unwinding
    if HAS_URGENT and game.is_practice:
        game.louds[game.length] = int(is_urgent(walk.w, walk.states, move))
    is_whim = game.is_practice and (
        game.opening > 0 or random_below(game.fancy, MILLION) < game.whimsy
    )
    if is_whim:
        move = _whim(game, walk)
    game.scores[game.length] = score
    game.whims[game.length] = int(is_whim)
    advance(game, walk.w, move)


def score_for(value: int) -> float:
    if is_decisive(value):
        return PROVED if value > 0 else -PROVED
    return score_of(value)


def _whim(game: Game, walk: Walk) -> int:
    """From the moves in their own order, so that a pair of games has one opening."""
    generator = game.luck if game.opening > 0 else game.fancy
    game.opening = max(0, game.opening - 1)
    count = candidates(walk.w, walk.states, walk.moves)
    while True:
        move = walk.moves[random_below(generator, count)]
        if ALWAYS_LEGAL or is_legal(walk.w, walk.states, move):
            return move


def _shuffle(seat: Seat, moves: Words, count: int) -> None:
    game = seat.game
    if not game.is_practice:
        seed_twister(seat.twister, seat.seeds[seat.turns])
        seat.turns += 1
    for at in range(count - 1, 0, -1):
        if game.is_practice:
            other = random_below(game.fancy, at + 1)
        else:
            other = twisted_below(seat.twister, at + 1)
        moves[at], moves[other] = moves[other], moves[at]


def _sort_by_utility(seat: Seat, walk: Walk, count: int) -> None:
    """Equals keep their order."""
    moves, utilities = walk.moves, seat.utilities
    for at in range(count):
        move = moves[at]
        worth = utility(walk.w, walk.states, move)
        place = at
        while place > 0 and utilities[place - 1] < worth:
            moves[place], utilities[place] = moves[place - 1], utilities[place - 1]
            place -= 1
        moves[place], utilities[place] = move, worth
