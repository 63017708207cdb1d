"""Each sentence's part in a score."""

from collections import defaultdict
from collections.abc import Mapping

from attrs import frozen

from solworld.interpreter.machine import Machine, Packed


@frozen
class Share:
    """One heuristic's part in a score: `points` is `value` times the weight, signed.

    In a payoff world, the payoff as it stands is one more, under its goal's sentence.
    """

    source: str
    value: float
    points: float


def shares_in(machine: Machine, worlds: Mapping[Packed, float], player: int) -> tuple[Share, ...]:
    """Averaged over worlds, by their weights. A finished one has its payoff and no heuristics."""
    values: defaultdict[int, float] = defaultdict(float)
    payoff, total = 0.0, sum(worlds.values())
    for state, weight in worlds.items():
        if machine.outcome(state) is None:
            for index, value in machine.measures(state, player).items():
                values[index] += value * weight / total
        if machine.world.payoff is not None:
            payoff += machine.payoff(state, player) * weight / total
    shares = _shares(machine, values, player)
    if machine.world.payoff is None:
        return shares
    return (Share(on_one_line(machine.world.payoff.span.text), payoff, payoff), *shares)


def shares_of_move(
    machine: Machine, moves: Mapping[tuple[Packed, int], float], player: int
) -> tuple[Share, ...]:
    """Of the heuristics that name an action, averaged over one move in several worlds."""
    values: defaultdict[int, float] = defaultdict(float)
    total = sum(moves.values())
    for (state, move), weight in moves.items():
        for index, value in machine.move_measures(state, move).items():
            values[index] += value * weight / total
    return _shares(machine, values, player)


def _shares(machine: Machine, values: Mapping[int, float], player: int) -> tuple[Share, ...]:
    shares = []
    for index, value in sorted(values.items()):
        heuristic = machine.world.heuristics[index]
        if heuristic.player in (None, player):
            points = heuristic.sign * machine.weights[index] * value
            shares.append(Share(on_one_line(heuristic.span.text), value + 0.0, points + 0.0))
    return tuple(shares)


def on_one_line(sentence: str) -> str:
    """A heuristic holds no text in quotes, so a `#` starts a comment."""
    return " ".join(line.partition("#")[0].strip() for line in sentence.splitlines())
