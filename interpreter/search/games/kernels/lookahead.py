"""What the minimax searches share: scores, endings and best lines.

A value is on the scale of `scale`, and for the side that acts.
"""

from solworld.interpreter.kernel.intrinsics import Floats, Words
from solworld.interpreter.kernel.world import (
    HAS_PAYOFFS,
    PLAYERS,
    UNFINISHED,
    can_move,
    payoff,
    score,
)
from solworld.interpreter.search.games.kernels.scale import WIN, value_of
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.kernels.walk import (
    COUNTS_POINTS,
    MAX_PLY,
    Walk,
    arrive,
    faulted,
    payoff_at,
    sign_at,
    state_at,
)

URGENT_PLIES = 8


class Lookahead(Walk):
    table: Table
    features: int
    lines: Words  # MAX_PLY words a ply: the length of the best line from there, then its moves
    scores: Floats
    killers: Words  # two a ply
    merits: Words  # by side and move: the history heuristic
    horizons: int  # rises whenever a value rests on a guess
    value: int  # of the root's best line
    is_zero_sum: bool  # there are two players, whose payoffs cancelled at each ending met so far


def step_into(search: Lookahead, ply: int) -> int:
    """As `arrive`, and no line goes on from there yet."""
    search.lines[ply * MAX_PLY] = 0
    return arrive(search, ply)


def extend_line(search: Lookahead, ply: int, move: int) -> None:
    """The best line from `ply` becomes `move`, then the best line from the next ply."""
    line = search.lines[ply * MAX_PLY :]
    length = line[MAX_PLY]
    line[0] = length + 1
    line[1] = move
    for index in range(length):
        line[2 + index] = line[MAX_PLY + 1 + index]


def value_of_draw(ply: int) -> int:
    """In a puzzle it is a dead end, which is worse than any score."""
    return ply - WIN if PLAYERS == 1 else 0


def value_of_ending(search: Lookahead, ply: int, end: int) -> int:
    """For the side that has just moved to `ply`. A payoff is a score; a win outranks them all."""
    mine = payoff_at(search, ply, end)
    if HAS_PAYOFFS:
        value = value_of(mine)
        if PLAYERS == 2 and payoff(search.w, state_at(search, ply), end, 1 - search.me) != -mine:
            search.is_zero_sum = False
        faulted(search, ply)
    elif mine == 0.0:
        return value_of_draw(ply)
    else:
        value = WIN - ply if mine > 0.0 else ply - WIN
    return value * sign_at(search, ply - 1)


def is_stuck(walk: Walk, ply: int) -> bool:
    """Of a world that `arrive` left UNFINISHED."""
    if COUNTS_POINTS or can_move(walk.w, state_at(walk, ply)):
        return False
    faulted(walk, ply)
    return True


def worth_at(walk: Walk, ply: int) -> float:
    """The searching player's score, and in a payoff world its payoff as it stands."""
    worth = score(walk.w, state_at(walk, ply), walk.me)
    if HAS_PAYOFFS:
        worth = max(-1e308, min(worth + payoff_at(walk, ply, UNFINISHED), 1e308))
    faulted(walk, ply)
    return worth


def static_value(search: Lookahead, ply: int) -> int:
    search.scores[ply] = worth_at(search, ply)
    return value_of(search.scores[ply]) * sign_at(search, ply)
