"""Features with their weights, and how they read as a heuristics file."""

import re
import textwrap
from collections.abc import Iterator, Mapping

import numpy as np
from attrs import evolve, frozen

from solworld.dsl.model.world import World
from solworld.lab.learning.fitting import Feature
from solworld.lab.learning.phrases import Namer, Phrase, merged
from solworld.lab.learning.probe import goal_of
from solworld.lab.learning.tables import WIDTH, Table
from solworld.lab.rewriting import spelled_weight

# The largest entry. A table by square is summed a bit at a time, so fewer bits are quicker.
_LARGEST_BY_SQUARE = 60
_LARGEST_BY_PATTERN = 999
_LONGEST_NAME = 20
_WORD = re.compile(r"[\w-]+")


@frozen
class Model:
    features: tuple[Feature, ...] = ()
    weights: tuple[tuple[float, ...], ...] = ()  # for each feature's columns, in points of score
    scale: float | None = None  # the points in one logit, or 1 for payoffs; None if unknown

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for feature in self.features for phrase in feature.phrases]

    def text(
        self, world: World, kept: str | None = None, comments: Mapping[Feature, str] | None = None
    ) -> str:
        paragraphs = []
        for feature, definitions, heuristic in self.parts(world, kept):
            comment = [f"# {comments[feature]}"] if comments and feature in comments else []
            paragraphs.append("\n".join([*comment, *map(_wrapped, [*definitions, heuristic]), ""]))
        return "\n".join(paragraphs)

    def parts(self, world: World, kept: str | None) -> Iterator[tuple[Feature, list[str], str]]:
        """Each feature, the definitions that it is the first to need, and its `heuristic`.

        Given the `kept` text that they will follow, long names give way to short ones.
        """
        short = {} if kept is None else self._short_names(kept)

        def renamed(text: str) -> str:
            return _WORD.sub(lambda word: short.get(word[0], word[0]), text)

        for at, (feature, weights) in enumerate(zip(self.features, self.weights, strict=True)):
            written = merged(earlier.needs for earlier in self.features[:at])
            definitions = [n.sentence for n in feature.needs if n.sentence and n not in written]
            if isinstance(feature, Table):
                largest = _LARGEST_BY_SQUARE if feature.is_by_square else _LARGEST_BY_PATTERN
                weight = _rounded(max(map(abs, weights)) / largest, 2) or 1.0
                entries = np.rint(np.array(weights) / weight).astype(int).tolist()
                table = evolve(feature, name=renamed(feature.name))
                facts, expression = table.sentences(world, entries)
                definitions += facts
            else:
                weight = _rounded(weights[0], 3)
                expression = feature.expression((*world.players.objects,))
            aim = f"{spelled_weight(abs(weight))} {'minimize' if weight < 0 else 'maximize'}"
            heuristic = f"heuristic Player {goal_of(world)} {aim} {expression}."
            yield feature, [*map(renamed, definitions)], renamed(heuristic)

    def _short_names(self, kept: str) -> dict[str, str]:
        needs = merged(feature.needs for feature in self.features)
        namer = Namer(_WORD.findall(" ".join([kept, *(n.name + " " + n.sentence for n in needs)])))
        stems = {need.name: "zone" for need in needs if need.sentence}
        for feature in self.features:
            if isinstance(feature, Table):
                stems[feature.name] = "table"
            elif feature.phrase.chain in stems:
                stems[feature.phrase.chain] = "tally"
        return {n: namer.fresh(stem, n) for n, stem in stems.items() if len(n) > _LONGEST_NAME}


def _rounded(weight: float, digits: int) -> float:
    return float(f"{weight:.{digits}g}")


def _wrapped(sentence: str) -> str:
    if "\n" in sentence:
        return sentence
    return textwrap.fill(
        sentence, WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
    )
