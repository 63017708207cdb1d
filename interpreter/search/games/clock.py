"""Time management: how much of a game clock one move may take."""

_MOVES_AHEAD = 30  # assumed, when the clock must last the whole game
_OVERHEAD = 0.03  # seconds that pass outside the search
_LEAST = 0.001


def allot(
    remaining: float, increment: float = 0.0, moves_to_go: int | None = None
) -> tuple[float, float]:
    """The soft limit, after which no new depth is begun, and the hard one, in seconds."""
    usable = max(remaining - _OVERHEAD, remaining / 4, _LEAST)
    share = usable / min(moves_to_go or _MOVES_AHEAD, _MOVES_AHEAD) + 0.75 * increment
    hard = min(3 * share, 0.7 * usable)
    return min(0.6 * share, hard), hard


def stretched(soft_seconds: float, steady_depths: int) -> float:
    """A best move that has just changed earns more time, and one that long stood less."""
    return soft_seconds * max(0.7, 1.5 - 0.15 * steady_depths)
