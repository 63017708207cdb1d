"""Playouts that know better than chance.

They favour moves that did well elsewhere (MAST) or that heuristics like, take a win in one move,
and avoid a loss in one. In a very long game they stop early, and ask the goal heuristics.
"""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    copy_words,
    has_bit,
    inline,
    local_words,
    never_inline,
    wrapping_shift_left,
)
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    CHANCE,
    DRAWN,
    FAULT,
    HAS_CHANCE,
    HAS_PAYOFFS,
    HAS_SECRETS,
    HAS_UTILITIES,
    PICKS,
    PLAYERS,
    UNFINISHED,
    WORDS,
    actor,
    candidates,
    ending,
    make,
    payoff,
    random_candidate,
    score,
    utility,
)
from solworld.interpreter.search.randomness import random_below
from solworld.interpreter.search.sampling.kernels.experience import (
    DECISIVE,
    MAST,
    SCORES,
    UTILITIES,
    Experience,
    advantage,
    note_ending,
    slot_of,
    uses_feature,
)
from solworld.interpreter.search.sampling.kernels.playout import (
    Sampler,
    arrive,
    ending_with_no_move,
    extend_line,
    make_any,
    play_out,
    random_share,
)

HORIZON = -2  # in place of an ending, where a playout stopped early

_CAN_BE_DECISIVE = not HAS_PAYOFFS and not HAS_SECRETS
_UNKNOWN = -2  # in place of a winning move

_RIVALS = 2  # a favoured move is the best of so many drawn at random

# Looking for wins goes on while a loss is averted for every so many moves that it tries.
_TRIES_FOR_A_RESCUE = 150
_TRIES_ON_TRUST = 4000

# Whether playouts are too long to finish is judged from the first few.
_PLAYOUTS_TO_JUDGE_BY = 8
_LONG_PLAYOUT = 200
_SHORT_PLAYOUT = 6


class Policy(Record):
    sampler: Sampler
    experience: Experience
    replies: Words  # room for a second list of candidates
    winning_move: int  # in the line's last world: -1 if there is none
    tries: int
    rescues: int
    # Of the first playouts.
    playouts: int
    plies: int
    total_score: float  # of the mover's lead, whether above 0 or below


@inline
def evaluate(w: Words, policy: Policy, state: Words) -> int:
    """Plays on from an unfinished world and sets the rewards. It is as `play_out` otherwise."""
    if policy.experience.features == 0:
        result = play_out(w, policy.sampler, state)
    else:
        result = _play_wisely(w, policy, state)
    if result == HORIZON:
        _note_scores(w, policy, state)
    elif result != UNFINISHED:
        note_ending(w, policy.experience, state, result)
    return result if w[FAULT] == 0 else UNFINISHED


@inline
def note_move(w: Words, policy: Policy, state: Words, move: int, mover: int) -> None:
    """Extends the line."""
    experience, step = policy.experience, policy.sampler.length
    experience.movers[step] = mover
    if experience.features != 0:
        experience.slots[step] = slot_of(w, state, move)
    extend_line(policy.sampler, move)


@never_inline
def _play_wisely(w: Words, policy: Policy, state: Words) -> int:
    sampler, experience = policy.sampler, policy.experience
    successor = local_words(WORDS)
    is_judging = uses_feature(experience, SCORES) and policy.playouts < _PLAYOUTS_TO_JUDGE_BY
    is_short = not is_judging and policy.plies > _LONG_PLAYOUT * _PLAYOUTS_TO_JUDGE_BY
    horizon = sampler.length + _SHORT_PLAYOUT
    policy.winning_move = _UNKNOWN
    result = UNFINISHED
    while result == UNFINISHED and (w[FAULT] | atomic_load(sampler.stop, 0)) == 0:
        mover = actor(w, state)
        is_chance = HAS_CHANCE and mover == CHANCE
        if is_short and not is_chance and sampler.length >= horizon:
            return HORIZON
        if is_judging and not is_chance:
            policy.plies += 1
            policy.total_score += abs(_lead(w, state, mover))
        move = make_wisely(w, policy, state, successor, mover)
        if move < 0:
            result = ending_with_no_move(w, sampler, state)
            break
        note_move(w, policy, state, move, mover)
        copy_words(state, successor, WORDS)
        result = arrive(w, sampler, state, sampler.length)
        if _CAN_BE_DECISIVE and not is_chance and _wins(result, mover):
            experience.finishers[experience.slots[sampler.length - 1]] |= wrapping_shift_left(
                1, mover
            )
    policy.playouts += int(is_judging)
    if policy.tries > _TRIES_ON_TRUST + _TRIES_FOR_A_RESCUE * policy.rescues:
        experience.features &= ~DECISIVE
    return result


@inline
def make_wisely(w: Words, policy: Policy, state: Words, successor: Words, mover: int) -> int:
    """Makes a playout's next move and gives it; -1 if there is none, or after a fault."""
    move = -1
    if HAS_CHANCE and mover == CHANCE:
        policy.winning_move = _UNKNOWN
    elif _CAN_BE_DECISIVE and uses_feature(policy.experience, DECISIVE):
        move = _make_safe(w, policy, state, successor, mover)
    elif uses_feature(policy.experience, MAST | UTILITIES):
        move = _make_favourite(w, policy, state, successor, mover)
    if move < 0 and w[FAULT] == 0:
        move = make_any(w, state, successor, policy.sampler.moves, policy.sampler.generator)
    return move


# Favoured moves.


def _make_favourite(w: Words, policy: Policy, state: Words, successor: Words, mover: int) -> int:
    """Gives -1 if it is not legal."""
    count = 0 if PICKS else candidates(w, state, policy.sampler.moves)
    move = _favourite(w, policy, state, mover, count) if PICKS or count > 0 else -1
    if move < 0 or w[FAULT] != 0:
        return -1
    return move if make(w, state, move, successor) or ALWAYS_LEGAL or w[FAULT] != 0 else -1


@inline
def _favourite(w: Words, policy: Policy, state: Words, mover: int, count: int) -> int:
    """The best of a few drawn from the `count` listed, or with a count of 0 from all."""
    sampler, experience = policy.sampler, policy.experience
    best, most_use, most_advantage = -1, 0.0, 0.0
    for _ in range(_RIVALS if uses_feature(experience, MAST | UTILITIES) else 1):
        if PICKS and count == 0:
            move = random_candidate(w, state, random_share(sampler.generator))
            if move < 0:
                break
        else:
            move = sampler.moves[random_below(sampler.generator, count)]
        use = 0.0
        if HAS_UTILITIES and uses_feature(experience, UTILITIES):
            use = utility(w, state, move)
        gain = advantage(experience, slot_of(w, state, move), mover)
        if best < 0 or use > most_use or (use == most_use and gain > most_advantage):
            best, most_use, most_advantage = move, use, gain
    return best


# Decisive moves.


@inline
def _wins(result: int, player: int) -> bool:
    return result != DRAWN and has_bit(result, player)


def _make_safe(w: Words, policy: Policy, state: Words, successor: Words, mover: int) -> int:
    """Makes a move that wins, or else one that does not lose in one. -1 if there is neither."""
    sampler = policy.sampler
    move = policy.winning_move
    if move == _UNKNOWN:
        move = _winning_move(w, policy, state)
    policy.winning_move = _UNKNOWN
    if move >= 0:
        make(w, state, move, successor)
        return move
    moves = sampler.moves
    count = candidates(w, state, moves) if w[FAULT] == 0 else 0
    move = _favourite(w, policy, state, mover, count) if count > 0 else -1
    was_in_danger = False
    while count > 0 and w[FAULT] == 0:
        threat = -1
        if make(w, state, move, successor) or ALWAYS_LEGAL or w[FAULT] != 0:
            result = ending(w, successor, 1) if w[FAULT] == 0 else DRAWN
            if result == UNFINISHED and actor(w, successor) not in (CHANCE, mover):
                extend_line(sampler, move)
                threat = _winning_move(w, policy, successor)
                if w[FAULT] != 0:
                    return -1
                sampler.length -= 1
                policy.winning_move = -1 if threat < 0 else _UNKNOWN
            if threat < 0 and (result in (UNFINISHED, DRAWN) or has_bit(result, mover)):
                policy.rescues += int(was_in_danger)
                return move
            was_in_danger = True
        count -= 1
        moves[_index_of(moves, count, move)] = moves[count]
        # To take the threat's own place is the likeliest defence.
        index = _index_of(moves, count, threat)
        move = moves[index if index < count else random_below(sampler.generator, count)]
    return -1


def _index_of(moves: Words, count: int, move: int) -> int:
    """`count` if it is not there."""
    index = 0
    while index < count and moves[index] != move:
        index += 1
    return index


def _winning_move(w: Words, policy: Policy, state: Words) -> int:
    """Of those that have won a playout before; else -1. A move that faults extends the line."""
    successor = local_words(WORDS)
    mover = actor(w, state)
    policy.tries += 1
    for index in range(candidates(w, state, policy.replies)):
        move = policy.replies[index]
        if w[FAULT] == 0 and has_bit(policy.experience.finishers[slot_of(w, state, move)], mover):
            policy.tries += 1
            is_legal = make(w, state, move, successor) or ALWAYS_LEGAL
            wins = is_legal and _wins(ending(w, successor, 1), mover)
            if w[FAULT] != 0:
                extend_line(policy.sampler, move)
            elif wins:
                return move
    return -1


# The horizon.


def _lead(w: Words, state: Words, player: int) -> float:
    """How far a player's score is above the mean of the others'."""
    lead = 0.0
    for other in range(PLAYERS):
        lead += score(w, state, other) * (1.0 if other == player else -1.0 / max(1, PLAYERS - 1))
    return lead


@never_inline
def _note_scores(w: Words, policy: Policy, state: Words) -> None:
    """Heuristics have no unit, so a lead is measured against those of the first playouts."""
    unit = policy.total_score / float(policy.plies) / 2.0
    for player in range(PLAYERS):
        if HAS_PAYOFFS:
            reward = payoff(w, state, UNFINISHED, player) + score(w, state, player)
        else:
            lead = _lead(w, state, player)
            reward = 0.5 + (0.5 * lead / (abs(lead) + unit) if lead != 0.0 else 0.0)
        policy.experience.rewards[player] = reward
