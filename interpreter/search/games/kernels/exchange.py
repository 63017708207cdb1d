"""What a move wins or loses once both sides have done hitting back, worked out from the rules.

A move *hits back* at the last if it is urgent and shares an argument with it, as a recapture shares
its square. Each side does so with its legal move of highest utility, or else stops. No world is
scored: a move gains what those of its utility have gained so far.
"""

from solworld.interpreter.kernel.intrinsics import Words, clear_words, local_words
from solworld.interpreter.kernel.steps import forgive
from solworld.interpreter.kernel.world import (
    MAX_ARGUMENTS,
    MAX_MOVES,
    describe,
    make,
    urgent_candidates,
)
from solworld.interpreter.search.games.kernels.margins import (
    NO_SLOT,
    Margins,
    gain_slot,
    has_margins,
)
from solworld.interpreter.search.games.kernels.ordering import next_move, utility_rank
from solworld.interpreter.search.games.kernels.walk import MAX_PLY, sign_at, state_at

ARGUMENT_WORDS = 2 * MAX_ARGUMENTS + 2
LONGEST_EXCHANGE = 8
TOLERANCE = 0.25  # in swings: gains are averages, so an even trade may seem to lose a little


def is_sound(search: Margins, ply: int, move: int, slot: int) -> bool:
    """Whether the urgent move just made from `ply` holds its own, though it was called poor.

    It overwrites the worlds after that move's.
    """
    if not has_margins(search):
        return False
    if search.gains[slot] == 0.0:
        return True  # so that it is searched, and its gain learnt
    arguments = local_words(ARGUMENT_WORDS)
    action = _describe(search, ply, move, arguments)
    balance = search.gains[slot] + TOLERANCE * search.swing
    sign, foot = sign_at(search, ply), search.tops[ply + 1]
    for later in range(ply + 1, min(ply + LONGEST_EXCHANGE, MAX_PLY - 1)):
        is_mine = sign_at(search, later) == sign
        if is_mine == (balance >= 0.0):
            break  # whoever is ahead stops there
        slot = _hit_back(search, later, foot, action, arguments)
        if slot == NO_SLOT:
            break
        balance += search.gains[slot] if is_mine else -search.gains[slot]
    forgive(search.w)  # these moves were only imagined
    return balance >= 0.0


def _describe(search: Margins, ply: int, move: int, arguments: Words) -> int:
    clear_words(arguments, ARGUMENT_WORDS)
    return describe(search.w, state_at(search, ply), move, arguments)


def _hit_back(search: Margins, ply: int, foot: int, action: int, arguments: Words) -> int:
    """Makes the move, and gives its slot. The stack is free from `foot`."""
    if foot + MAX_MOVES > search.room:
        return NO_SLOT
    state, theirs = state_at(search, ply), local_words(ARGUMENT_WORDS)
    end = foot
    for at in range(foot, foot + urgent_candidates(search.w, state, search.moves[foot:])):
        move = search.moves[at]
        if _describe(search, ply, move, theirs) == action and _share_one(arguments, theirs):
            search.moves[end] = move
            search.ranks[end] = utility_rank(search, state, move)
            end += 1
    for at in range(foot, end):
        if make(search.w, state, next_move(search, at, end), state_at(search, ply + 1)):
            return gain_slot(search.ranks[at])
    return NO_SLOT


def _share_one(ours: Words, theirs: Words) -> bool:
    for at in range(0, 2 * MAX_ARGUMENTS, 2):
        if ours[at] != 0 and theirs[at] != 0 and ours[at + 1] == theirs[at + 1]:
            return True
    return False
