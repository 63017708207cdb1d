"""What `learn` gives back."""

from attrs import field, frozen

from solworld.lab.matches import Match


@frozen
class LearntHeuristic:
    """`lead` is in Elo, or with payoffs or one player in payoff a game. A puzzle's has none."""

    source: str  # the `heuristic` sentence
    worth: str  # in words
    lead: float | None = None
    interval: tuple[float, float] | None = None  # 95%


@frozen
class Learning:
    """If nothing helped, `text` is empty and there are no heuristics.

    In `match`, `auto` with the heuristics meets `auto` without, on openings that were not studied.
    """

    text: str = field(repr=False)  # the heuristics file
    heuristics: tuple[LearntHeuristic, ...]
    verdict: str
    match: Match | None = field(default=None, repr=False)
    games: int = 0  # of self-play
    seconds: float = field(default=0.0, eq=False)
