"""Turns labelled positions into a model, trying some new phrases each time."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from solworld.core.position import Position, inside
from solworld.interpreter.machine import Packed
from solworld.lab.learning.fitting import (
    POINTS,
    Design,
    Feature,
    Target,
    natural_scale,
    points_in_a_logit,
    solve_differences,
)
from solworld.lab.learning.growth import Grower
from solworld.lab.learning.model import Model
from solworld.lab.learning.phrases import Phrase
from solworld.lab.learning.practice import is_solitaire
from solworld.lab.learning.probe import Prober
from solworld.lab.learning.samples import ONE, Plays, Sample
from solworld.lab.learning.selection import cost_of, select, shortlist
from solworld.lab.learning.symmetry import symmetries_of
from solworld.lab.learning.tables import Table
from solworld.lab.learning.tabling import MOST_CELLS, Tabler
from solworld.lab.learning.terms import Term, all_terms, plain_terms
from solworld.lab.learning.vocabulary import Vocabulary

_KEPT_SHARE = 0.8  # of what the kept heuristics seem to say, once others join them
_NEW_PHRASES = 110
_SHORTLIST = 30
_MOST_TABLED_SETS = 5
_LAST_GENERATION = 3
_DEAREST_PHRASE = 30.0  # times the cost of a node
_SAMPLED_STATES = 10
_SEAT = Term(ONE, "seat")  # a first player's edge is no reason to prefer one move to another


class Proposer:
    """`node_cost` is what the search spends on a node with no heuristics, in nanoseconds."""

    def __init__(
        self,
        start: Position,
        kept: str,
        unread: set[str],
        node_cost: float,
        branching: float,
        length: int,
    ) -> None:
        self._machine, self._node_cost, self._length = inside(start).machine, node_cost, length
        self._traits, self._has_kept = self._machine.world.traits, bool(kept)
        is_listed = self._machine.program.constants["ALWAYS_LEGAL"]
        self._words = Vocabulary(start, unread, node_cost * (0.3 if is_listed else branching / 3))
        self._grower, self.prober = Grower(self._words), Prober(start, kept)
        self._tabler: Tabler | None = None
        self._patterns: list[Table] = []
        self._roots: list[Phrase] = []  # the distinct sets that the world names, and its lines
        self._promising: list[Phrase] = []  # numbers, from the last shortlist
        self._tried: set[Phrase] = set()
        self._scale = POINTS

    def begin(self, plays: Plays, finished: Sequence[Packed], known: Model) -> None:
        """Finds the symmetries, and which of the world's phrases are distinct."""
        words, board = self._words, self._machine.world.board
        words.namer.reserve(need.name for feature in known.features for need in feature.needs)
        if board and board.kind.size <= MOST_CELLS:
            rows = plays.states[:: -(-len(plays) // _SAMPLED_STATES)]
            states = [*finished, *(row.tobytes() for row in rows)]
            symmetries = symmetries_of(self._machine, board, states)
            self._tabler = Tabler(words, board, symmetries)
            self._patterns = [*self._tabler.by_pattern()]
            grid = self._machine.world.grid
            # Where up differs from down for both players alike, as under gravity.
            is_upright = len(symmetries) == 4 and symmetries[1].cells == symmetries[0].cells
            if grid and is_upright and not grid.shape.is_hexagonal:
                words.add_step("above", "step(North)", is_near=False)
                words.add_step("below", "step(South)", is_near=False)
        lines = [*self._grower.lines()]
        sets = [*words.sets, *(phrase for phrase in lines if phrase.kind)]
        numbers = [*words.numbers, *(phrase for phrase in lines if not phrase.kind)]
        prints = {members: self._fingerprint(members) for members in sets}
        sample = self.prober.sample([*numbers, *prints.values()], plays[:2000])
        distinct = set(_distinct([*prints.values()], sample, may_be_constant=True))
        self._roots = [members for members in sets if prints[members] in distinct]
        sizes = [members.size for members in self._roots if members not in words.fixed]
        self._promising = [*_distinct(numbers, sample), *sizes]
        if self._has_kept:  # They stay as they are, so the new sentences take their scale.
            self._scale = points_in_a_logit(sample.kept, sample.labels) / _KEPT_SHARE
        self._scale = natural_scale(self._traits) or known.scale or self._scale

    def _fingerprint(self, members: Phrase) -> Phrase:
        spot = self._words.spot
        body = f"sum {spot} in {{{members.own}}}: {spot} number * {spot} number"
        return self._words.namer.define("print", body, 0.0, [members.needs])

    def propose(self, plays: Plays, best: Model, most: int, thrift: float) -> list[Feature]:
        """`thrift` is the share of what is explained that halving the search's speed must add."""
        held = [f.phrase for f in best.features if isinstance(f, Term)]
        numbers = [*dict.fromkeys([*held, *self._promising, *self._new_phrases(best)])]
        tables = [*dict.fromkeys(self._tables(best))]
        sample = self.prober.sample([*numbers, *(p for t in tables for p in t.phrases)], plays)
        tables = [table for table in tables if sample.values.keys() >= {*table.phrases}]
        target = Target.of(sample, self._traits, self._scale)
        given: list[Feature] = [Term(ONE, "own")] * self._traits.payoffs
        if is_solitaire(self._traits):  # Patterns show their worth only once play has used them.
            given = [*given, *(table for table in self._patterns if table in tables)][-most:]
        free = [*given, *[_SEAT] * self._traits.zero_sum]
        held_too = (f for f in best.features if sample.values.keys() >= {*f.phrases})
        known = [*dict.fromkeys([*free, *held_too])]
        fitted: np.ndarray | float = 0.0
        if known:
            design = Design.of(known, sample)
            fitted = design.matrix @ target.solve(design)

        def slowing(cost: float) -> float:
            return thrift * math.log2(1 + cost * min(2, self._traits.players) / self._node_cost)

        plain = [t for p in _distinct(numbers, sample) for t in plain_terms(p, self._traits)]
        design = Design.of([*known, *plain], sample)
        first = design.matrix.shape[1] - len(plain)
        penalties = [1.0] * first + [1 + 5 * slowing(cost_of([term])) for term in plain]
        equations = target.equations(design, fitted)
        listed = shortlist(equations, first, penalties, _SHORTLIST)
        phrases = [*held, *(plain[column - first].phrase for column in listed)]
        self._promising = [p for p in dict.fromkeys(phrases) if p in sample.values]
        roots = [members.size for members in self._roots]
        basic = [p for p in (*self._words.numbers, *roots) if p in numbers and p in sample.values]
        self._promising = _distinct([*self._promising, *basic[:_SHORTLIST]], sample)
        terms = (
            term
            for phrase in [ONE, *self._promising]
            for term in all_terms(phrase, self._traits, sample, self._length)
        )
        features = [*dict.fromkeys([*known, *terms, *tables])]
        design = Design.of(features, sample)
        equations = target.equations(design, fitted)
        return [*given, *select(features, design, equations, len(free), most - len(given), slowing)]

    def sample(self, features: Sequence[Feature], plays: Plays) -> Sample:
        return self.prober.sample((phrase for f in features for phrase in f.phrases), plays)

    def weigh(self, features: Sequence[Feature], sample: Sample, former: Model) -> Model:
        features = [f for f in features if sample.values.keys() >= {*f.phrases}]
        if not features:
            return Model()
        if is_solitaire(self._traits):
            known = dict(zip(former.features, former.weights, strict=True))
            weights = solve_differences(features, sample, [known.get(f) for f in features])
        else:
            design = Design.of([*features, *[_SEAT] * self._traits.zero_sum], sample)
            solved = Target.of(sample, self._traits, self._scale).solve(design)
            weights = design.split(solved * self._scale)[: len(features)]
        return Model(tuple(features), tuple(tuple(w.tolist()) for w in weights), self._scale)

    def _favourites(self, best: Model) -> list[Phrase]:
        """The sets behind the model's features, the most telling first."""
        made = (
            f.reading.source if isinstance(f, Table) else f.phrase.parent for f in best.features
        )
        return [members for members in made if members and members.kind]

    def _tables(self, best: Model) -> Iterator[Table]:
        yield from (feature for feature in best.features if isinstance(feature, Table))
        yield from self._patterns
        sets = dict.fromkeys([*self._words.pieces, *self._favourites(best), *self._roots])
        is_alone = self._traits.players == 1
        usable = (
            members
            for members in sets
            if (members.is_own or is_alone) and members not in self._words.fixed
            if members.generation or members in self._roots
        )
        for members in islice(usable, _MOST_TABLED_SETS):
            yield from self._tabler.by_square(members) if self._tabler else ()

    def _new_phrases(self, best: Model) -> list[Phrase]:
        """The children of the sets that have done best, taken from several sets in turn."""
        favourites = self._favourites(best)
        promising = (phrase.parent for phrase in self._promising if phrase.parent)
        roots = sorted(self._roots, key=lambda members: not members.is_own)
        bases = [b for b in dict.fromkeys([*favourites, *roots, *promising]) if b.kind]
        partners = [*dict.fromkeys([*self._roots, *favourites])]
        found: list[Phrase] = []
        for share in (_NEW_PHRASES // 4, _NEW_PHRASES):
            for base in (base for base in bases if base.generation < _LAST_GENERATION):
                children = (c.size if c.kind else c for c in self._grower.children(base, partners))
                fresh = (c for c in children if c not in self._tried and self._is_affordable(c))
                found += islice(fresh, min(share, _NEW_PHRASES - len(found)))
                self._tried.update(found)
        return found

    def _is_affordable(self, phrase: Phrase) -> bool:
        return sum(need.cost for need in phrase.needs) < _DEAREST_PHRASE * self._node_cost


def _distinct(
    phrases: Iterable[Phrase], sample: Sample, may_be_constant: bool = False
) -> list[Phrase]:
    """Of those with the same values, the first."""
    firsts: dict[bytes, Phrase] = {}
    for phrase in phrases:
        values = sample.values.get(phrase)
        if values is not None and (values.any() if may_be_constant else np.ptp(values)):
            firsts.setdefault(values.tobytes(), phrase)
    return [*firsts.values()]
