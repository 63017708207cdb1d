"""Features with their weights, and how they read as a heuristics file."""

from collections.abc import Iterator, Mapping

import numpy as np
from attrs import frozen

from solworld.dsl.model.world import World
from solworld.lab.learning.fitting import Feature
from solworld.lab.learning.phrases import Phrase, merged
from solworld.lab.learning.probe import goal_of
from solworld.lab.learning.tables import Table, wrapped
from solworld.lab.rewriting import spelled_weight

# The largest entry. A table by square is summed a bit at a time, so fewer bits are quicker.
_LARGEST_BY_SQUARE = 60
_LARGEST_BY_PATTERN = 999


@frozen
class Model:
    features: tuple[Feature, ...] = ()
    weights: tuple[tuple[float, ...], ...] = ()  # for each feature's columns, in points of score
    scale: float | None = None  # the points in one logit, or 1 for payoffs; None if unknown

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for feature in self.features for phrase in feature.phrases]

    def text(self, world: World, comments: Mapping[Feature, str] | None = None) -> str:
        paragraphs = []
        for feature, definitions, heuristic in self.parts(world):
            comment = [f"# {comments[feature]}"] if comments and feature in comments else []
            paragraphs.append("\n".join([*comment, *definitions, heuristic]) + "\n")
        return "\n".join(paragraphs)

    def parts(self, world: World) -> Iterator[tuple[Feature, list[str], str]]:
        """Each feature, the definitions that it is the first to need, and its `heuristic`."""
        for at, (feature, weights) in enumerate(zip(self.features, self.weights, strict=True)):
            written = merged(earlier.needs for earlier in self.features[:at])
            needs = [need for need in feature.needs if need.sentence and need not in written]
            definitions = [wrapped(need.sentence) for need in needs]
            if isinstance(feature, Table):
                largest = _LARGEST_BY_SQUARE if feature.is_by_square else _LARGEST_BY_PATTERN
                weight = _rounded(max(map(abs, weights)) / largest, 2) or 1.0
                entries = np.rint(np.array(weights) / weight).astype(int).tolist()
                facts, expression = feature.sentences(world, entries)
                definitions += facts
            else:
                weight, expression = (
                    _rounded(weights[0], 3),
                    feature.expression((*world.players.objects,)),
                )
            aim = f"{spelled_weight(abs(weight))} {'minimize' if weight < 0 else 'maximize'}"
            yield (
                feature,
                definitions,
                wrapped(f"heuristic Player {goal_of(world)} {aim} {expression}."),
            )


def _rounded(weight: float, digits: int) -> float:
    return float(f"{weight:.{digits}g}")
