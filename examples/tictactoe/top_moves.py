"""X takes every move that an evaluation ranks top, against every reply. How do the games end?"""

from collections import Counter
from collections.abc import Callable
from functools import cache

import solworld

Evaluation = Callable[[solworld.Position], dict[str, float]]  # a number for each of X's moves

successors = cache(solworld.Position.successors)


def by_utility(position: solworld.Position) -> dict[str, float]:
    """The world's four move heuristics: win 1000, block 100, build 10, open line 1."""
    return dict(solworld.best(position, "greedy").utilities)


@cache
def ending_value(position: solworld.Position, plies: int) -> int:
    """+1 if X wins within so many plies, -1 if O does, else 0."""
    if position.outcome is not None or plies == 0:
        return {("X",): 1, ("O",): -1}.get(position.outcome, 0)
    values = [ending_value(after, plies - 1) for after in successors(position).values()]
    return max(values) if position.turn == "X" else min(values)


def by_endings(plies: int) -> Evaluation:
    return lambda position: {
        move: ending_value(after, plies - 1) for move, after in successors(position).items()
    }


@cache
def games(position: solworld.Position, evaluate: Evaluation) -> Counter[tuple[str, ...]]:
    """How many games from here have each set of winners."""
    if position.outcome is not None:
        return Counter([position.outcome])
    tried = successors(position)
    if position.turn == "X":
        values = evaluate(position)
        tried = {m: p for m, p in tried.items() if values[m] == max(values.values())}
    return sum((games(after, evaluate) for after in tried.values()), Counter())


start = solworld.load("tictactoe")
print(f"{'evaluation':26}{'wins':>7}{'losses':>8}{'draws':>7}")
for name, evaluate in [
    ("utility 1000/100/10/1", by_utility),
    ("endings only, 1 ply", by_endings(1)),
    ("endings only, 2 plies", by_endings(2)),
    ("endings only, 9 plies", by_endings(9)),
]:
    ends = games(start, evaluate)
    print(f"{name:26}{ends['X',]:7}{ends['O',]:8}{ends[()]:7}")
