"""What a search learns from all its simulations, wherever in the tree they went.

A *reward* is the payoff in a world with payoffs. In any other it is 1 for a win and 0 for a loss.
"""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    choose,
    has_bit,
    inline,
    unsigned_shift_right,
    wrapping_multiply,
)
from solworld.interpreter.kernel.world import (
    DRAWN,
    HAS_PAYOFFS,
    MOVE_NUMBERS,
    PLAYERS,
    move_number,
    payoff,
)
from solworld.interpreter.search.hashing import GOLDEN

# Features, a bit for each.
RAVE = 1
MAST = 2
DECISIVE = 4
UTILITIES = 8  # the heuristics of moves
SCORES = 16  # the heuristics of goals

# With one player a draw is a dead end.
DRAW_REWARD = 1 / PLAYERS if PLAYERS > 1 else 0.0

# Each move has a slot. Where there are too many moves some share one, which only blurs advice.
_SLOT_BITS = 14
SLOTS = 1 << _SLOT_BITS
_IS_ROOMY = 0 < MOVE_NUMBERS <= SLOTS

_LONGEST_MEMORY = 500.0  # simulations: a running mean lets older ones fade
_SHARE_AT_STAKE = 0.6


class Experience(Record):
    features: int
    rewards: Floats  # of the latest simulation, by player
    usual: Floats  # each player's mean reward
    simulations: int
    lowest: Floats  # each player's, in this search
    highest: Floats
    # For each move of the line.
    movers: Words
    slots: Words
    # For each slot.
    marks: Words  # who made the move first in the latest line that had it
    finishers: Words  # a bit for each player who has won with the move
    # For each slot and player.
    advantages: Floats  # how far the reward lay above the usual, where the player made the move
    uses: Floats


@inline
def uses_feature(experience: Experience, feature: int) -> bool:
    return experience.features & feature != 0


@inline
def slot_of(w: Words, state: Words, move: int) -> int:
    number = move_number(w, state, move)
    if _IS_ROOMY:
        return number
    return unsigned_shift_right(wrapping_multiply(number, GOLDEN), 64 - _SLOT_BITS)


@inline
def advantage(experience: Experience, slot: int, player: int) -> float:
    return experience.advantages[slot * PLAYERS + player]


@inline
def mark_of(experience: Experience, player: int) -> int:
    """What this simulation leaves in `marks`."""
    return (experience.simulations + 1) * PLAYERS + player


@inline
def reward_of(ending: int, player: int) -> float:
    """In a world without payoffs."""
    return choose(ending == DRAWN, DRAW_REWARD, float(has_bit(ending, player)))


@inline
def note_ending(w: Words, experience: Experience, state: Words, ending: int) -> None:
    for player in range(PLAYERS):
        if HAS_PAYOFFS:
            experience.rewards[player] = payoff(w, state, ending, player)
        else:
            experience.rewards[player] = reward_of(ending, player)


@inline
def spread(experience: Experience, player: int) -> float:
    """How far a good reward lies from a bad one. The extreme payoffs are seldom at stake."""
    if not HAS_PAYOFFS:
        return 1.0
    return max(0.0, _SHARE_AT_STAKE * (experience.highest[player] - experience.lowest[player]))


def learn(experience: Experience, length: int) -> None:
    """From the rewards of a line of that length."""
    if uses_feature(experience, MAST) and experience.simulations > 0:
        _credit_moves(experience, length)
    experience.simulations += 1
    share = 1.0 / min(float(experience.simulations), _LONGEST_MEMORY)
    for player in range(PLAYERS):
        reward = experience.rewards[player]
        experience.usual[player] += share * (reward - experience.usual[player])
        if HAS_PAYOFFS:
            experience.lowest[player] = min(experience.lowest[player], reward)
            experience.highest[player] = max(experience.highest[player], reward)


def _credit_moves(experience: Experience, length: int) -> None:
    for step in range(length):
        mover = experience.movers[step]
        if mover >= 0:
            at = experience.slots[step] * PLAYERS + mover
            uses = min(experience.uses[at] + 1.0, 10.0 * _LONGEST_MEMORY)
            experience.uses[at] = uses
            gain = experience.rewards[mover] - experience.usual[mover]
            experience.advantages[at] += (gain - experience.advantages[at]) / (uses + 1.0)
