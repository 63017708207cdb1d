"""Which of Monte Carlo search's features suit a position, and how boldly to explore with them."""

from collections.abc import Collection

from attrs import frozen

from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.sampling.kernels import survey
from solworld.interpreter.search.sampling.kernels.experience import (
    DECISIVE,
    MAST,
    RAVE,
    SCORES,
    SLOTS,
    UTILITIES,
)

FEATURES = {
    "rave": RAVE,
    "mast": MAST,
    "decisive": DECISIVE,
    "heuristics": UTILITIES | SCORES,
    "reuse": 0,  # the driver's own
}

_FEWEST_TELLING_MOVES = 24  # among fewer, a move's name says little of what it does


@frozen
class Style:
    """By default, plain UCT."""

    features: int = 0
    exploration: float = 0.7
    ripeness: int = 2  # the visits after which a node is expanded
    trust: float = 30.0  # the most visits that a hunch is worth


class Stylist:
    def __init__(self, machine: Machine, without: Collection[str]) -> None:
        if unknown := set(without) - FEATURES.keys():
            raise ValueError(f"Monte Carlo search has no feature {min(unknown)!r}")
        traits, self._machine = machine.world.traits, machine
        has_many_moves = not 0 < machine.action_numbers < _FEWEST_TELLING_MOVES
        suitable = {
            RAVE | MAST: has_many_moves,
            DECISIVE: not traits.payoffs and not traits.secrets,
            UTILITIES: machine.program.constants["HAS_UTILITIES"],
            SCORES: machine.world.measures,
        }
        self._features = sum(bits for bits, suits in suitable.items() if suits)
        self._features &= ~sum(FEATURES[name] for name in set(without))
        if self._features & RAVE:
            self._survey, self._workspace = machine.load(survey), machine.workspace()
            self._moves, self._marks = allocate_words(machine.max_moves), allocate_words(SLOTS)
            self._surveys = 0

    def style_at(self, state: Packed) -> Style:
        if self._features & RAVE and self._is_placing(state):
            return Style(self._features, exploration=0.07, ripeness=4, trust=500.0)
        features = self._features & ~RAVE
        return Style(features, exploration=0.55) if features else Style()

    def _is_placing(self, state: Packed) -> bool:
        self._surveys += 1
        arguments = words_of(state), self._moves, self._marks, self._surveys
        return bool(self._survey.is_placing(self._workspace, *arguments))
