"""The space that tuning searches, in which a step of one matters about as much for any weight."""

import math
import random
from collections.abc import Iterator, Sequence
from statistics import median
from typing import TypeAlias

from solworld.core.node import Node
from solworld.interpreter.machine import Machine
from solworld.lab.luck import random_line
from solworld.storage.games import Weights

Point: TypeAlias = tuple[float, ...]

_USUAL = math.asinh(2)  # where a weight of middling influence lies
_TRIAL_GAMES = 16
_TRIAL_MOVES = 80
_LEAST_SHARE = 0.15
_FURTHEST = 10.0
_DIGITS = 3
_WEIGHT_RANGE = (1e-12, 1e15)


class WeightSpace:
    """A weight is `unit · sinh(x)`: steps multiply a large weight, and take a small one past 0.

    Its unit comes from how much its heuristic varies in play, so a weight that was written a
    thousand times too small, or as 0, is as easy to mend as any other.
    """

    def __init__(self, start: Node, tuned: Sequence[int]) -> None:
        self._written, self._tuned = start.machine.weights, tuned
        traits = start.world.traits
        # There a score is weighed against payoffs or wins, and not only against other scores.
        self._size_matters = traits.chance or traits.payoffs or traits.secrets
        self._spreads = spreads = _spreads(start, tuned)
        sways = [abs(weight) * spreads[at] for at, weight in enumerate(self._written)]
        sways = [sway for sway in sways if sway] or [1.0]
        usual = max(median(sways), _LEAST_SHARE * max(sways)) / math.sinh(_USUAL)
        self._units = [
            usual / spreads[at] if spreads[at] else abs(self._written[at]) or 1.0 for at in tuned
        ]
        self.origin: Point = tuple(
            math.asinh(self._written[at] / unit)
            for at, unit in zip(tuned, self._units, strict=True)
        )

    def guesses(self, count: int, dice: random.Random) -> list[Point]:
        """All the heuristics counting alike, then signs turned round, then points at random."""
        largest = sorted(range(len(self.origin)), key=lambda at: -abs(self.origin[at]))
        turned = [largest, *([at] for at in largest[: count // 3])]
        points = [(_USUAL,) * len(self.origin)]
        points += [
            tuple(-x if at in places else x for at, x in enumerate(self.origin))
            for places in turned
        ]
        points += [tuple(dice.gauss(0, _USUAL) for _ in self.origin) for _ in range(count)]
        distinct = {self.weights_at(point): point for point in points}
        distinct.pop(self.weights_at(self.origin), None)
        return list(distinct.values())[:count]

    def weights_at(self, point: Point) -> Weights:
        """Rounded as they would be written, so that what is played is what the user gets."""
        found = {
            at: unit * math.sinh(max(-_FURTHEST, min(x, _FURTHEST)))
            for at, unit, x in zip(self._tuned, self._units, point, strict=True)
        }
        # Only ratios matter when no weight is held, so scores keep the size that they had.
        is_held = any(spread and at not in found for at, spread in enumerate(self._spreads))
        before = sum(abs(self._written[at]) * self._spreads[at] for at in found)
        after = sum(abs(found[at]) * self._spreads[at] for at in found)
        scale = before / after if before and after and not (is_held or self._size_matters) else 1.0
        return tuple(
            rounded(found[at] * scale) if at in found else float(written)
            for at, written in enumerate(self._written)
        )


def rounded(weight: float) -> float:
    least, most = _WEIGHT_RANGE
    return 0.0 if abs(weight) < least else float(f"{max(-most, min(weight, most)):.{_DIGITS}g}")


def _spreads(start: Node, tuned: Sequence[int]) -> list[float]:
    """How far each heuristic's value differs between the choices that a player has.

    It is 0 for those of the other sort, goal or move, than the ones being tuned.
    """
    heuristics = start.world.heuristics
    of_moves = heuristics[tuned[0]].scores_moves
    alone = {
        one.index: start.machine.with_weights([float(one is other) for other in heuristics])
        for one in heuristics
        if one.scores_moves == of_moves
    }
    dice = random.Random(0)
    squares, count = [0.0] * len(heuristics), 0
    for node in _trial_positions(start, dice):
        if node.is_chance:
            continue
        lines = [random_line(node, 1 if of_moves else 4, dice) for _ in range(2)]
        if all(lines):
            count += 1
            for index, machine in alone.items():
                first, second = (_value(machine, node, line[-1], of_moves) for line in lines)
                squares[index] += (first - second) * (first - second)
    return [math.sqrt(total / count) if 0 < total < math.inf else 0.0 for total in squares]


def _trial_positions(start: Node, dice: random.Random) -> Iterator[Node]:
    for _ in range(_TRIAL_GAMES):
        yield start
        yield from random_line(start, _TRIAL_MOVES, dice)


def _value(machine: Machine, node: Node, reached: Node, of_moves: bool) -> float:
    with reached.locating_faults():
        if of_moves:
            return machine.utility(node.packed, reached.move)
        return machine.score(reached.packed, node.turn)
