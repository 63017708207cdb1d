"""Weights for features, by penalised least squares on the scale of a score."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from attrs import frozen
from scipy import sparse

from solworld.dsl.model.world import Traits
from solworld.lab.learning.samples import Array, Sample
from solworld.lab.learning.tables import Table
from solworld.lab.learning.terms import Term

Feature: TypeAlias = Term | Table

POINTS = 100.0  # in a logit, where only the weights' ratios matter
_SQUASHED_POINTS = 0.7  # with which a squashed score is about the expected result
_LEAST_SLOPE = 0.1
_TABLE_PRIOR = 30.0  # the rows that would say as much as the belief that an entry is 0
_SLIGHT = 1e-5  # of a column's own weight, to keep twins apart
_NEWTON_STEPS = 5
_LEAST_WEIGHT = 0.02
_MEMORY = 30.0  # the rows that an entry's former value counts for
_DISCOUNT = 0.998


@frozen(eq=False)
class Design:
    """The features' columns side by side, but for those that are all 0."""

    matrix: Any
    spans: list[slice]  # each feature's
    used: list[Array]  # for each feature, which of its columns are there
    is_entry: Array  # of a table

    @staticmethod
    def of(features: Sequence[Feature], sample: Sample, is_sparse: bool = False) -> "Design":
        blocks = []
        used: list[Any] = []
        for feature in features:
            block = feature.columns(sample)
            if isinstance(block, np.ndarray):
                used.append(block.any(axis=0) | isinstance(feature, Term))
                block = block[:, used[-1]]
                blocks.append(sparse.csr_array(block) if is_sparse else block)
            else:
                used.append(np.bincount(block.indices, np.abs(block.data), block.shape[1]) > 0)
                block = block[:, np.flatnonzero(used[-1])]
                blocks.append(block if is_sparse else block.toarray("F"))
        widths = [int(columns.sum()) for columns in used]
        spans = [slice(end - n, end) for n, end in zip(widths, np.cumsum(widths), strict=True)]
        is_entry = np.repeat([isinstance(feature, Table) for feature in features], widths)
        if is_sparse:
            return Design(sparse.hstack(blocks, "csr", np.float64), spans, used, is_entry)
        matrix = np.empty((len(is_entry), len(sample)), np.float32).T
        for span, block in zip(spans, blocks, strict=True):
            matrix[:, span] = block
        return Design(matrix, spans, used, is_entry)

    def split(self, weights: Array, otherwise: Sequence[Array] = ()) -> list[Array]:
        """By feature, with a weight for every column."""
        parts = [part.copy() for part in otherwise] or [np.zeros(len(used)) for used in self.used]
        for part, span, used in zip(parts, self.spans, self.used, strict=True):
            part[used] = weights[span]
        return parts


@frozen(eq=False)
class Equations:
    """The normal equations, with the penalty added in."""

    gram: Array
    moments: Array
    squares: float  # of the response
    rows: int


@frozen(eq=False)
class Target:
    """A payoff is fitted as it is, and a result through the logistic function."""

    labels: Array
    offset: Array  # what the heuristics that are kept already give
    is_logistic: bool

    @staticmethod
    def of(sample: Sample, traits: Traits, scale: float) -> "Target":
        return Target(sample.labels, sample.kept / scale, not traits.payoffs)

    def equations(self, design: Design, fitted: Array | float = 0.0) -> Equations:
        """For the Newton step from the `fitted` values."""
        weights, response = np.ones(len(self.labels)), self.labels - self.offset
        if self.is_logistic:
            expected = np.tanh((fitted + self.offset) / 2)
            weights = np.maximum(1 - expected**2, _LEAST_WEIGHT)
            response = fitted + 2 * (self.labels - expected) / weights
        roots = np.sqrt(weights)
        rows = design.matrix * roots.astype(np.float32)[:, None]
        gram = (rows.T @ rows).astype(float)
        penalty = _SLIGHT * gram.diagonal() + _TABLE_PRIOR * weights.mean() * design.is_entry
        gram[np.diag_indices_from(gram)] += penalty + _SLIGHT
        moments = (rows.T @ (response * roots).astype(np.float32)).astype(float)
        return Equations(gram, moments, float(weights @ response**2), len(weights))

    def solve(self, design: Design, pull: float = 0.0) -> Array:
        pull *= 2.0 if self.is_logistic else self.labels.var()  # a row's noise
        weights = np.zeros(design.matrix.shape[1])
        for _ in range(_NEWTON_STEPS if self.is_logistic else 1):
            equations = self.equations(design, design.matrix @ weights.astype(np.float32))
            gram = equations.gram + pull * np.eye(len(weights))
            weights = np.linalg.solve(gram, equations.moments)
        return weights

    def solve_near(self, columns: Array, pull: float) -> Array:
        """Each weight is drawn toward 0 as strongly as so many rows could."""
        return self.solve(Design(columns, [], [], np.zeros(columns.shape[1], bool)), pull)


def natural_scale(traits: Traits) -> float | None:
    """The score that is worth a logit or a unit of payoff. None if only ratios matter."""
    return 1.0 if traits.payoffs else _SQUASHED_POINTS if traits.chance else None


def points_in_a_logit(scores: Array, labels: Array) -> float:
    if not (spread := float(scores.std())):
        return POINTS
    (slope,) = Target(labels, 0 * scores, True).solve_near((scores / spread)[:, None], _SLIGHT)
    return spread / max(float(slope), _LEAST_SLOPE)


def solve_differences(
    features: Sequence[Feature], sample: Sample, former: Sequence[Sequence[float] | None]
) -> list[Array]:
    """Least-squares temporal differences, over whole games of one player.

    Each position is worth what the next move gains plus the worth of the next position, which
    carries a result back through thousands of moves at once. Weights are drawn toward `former`.
    """
    design, plays = Design.of(features, sample, is_sparse=True), sample.plays
    rows = np.flatnonzero(plays.sequels >= 0)
    onward, following = _DISCOUNT * plays.sequels[rows], np.minimum(rows + 1, len(plays) - 1)
    here = design.matrix[rows]
    drop = here - sparse.diags_array(onward) @ design.matrix[following]
    gains = plays.gains[rows] + onward * sample.kept[following] - sample.kept[rows]
    system = (here.T @ drop).toarray()
    pull = _MEMORY * design.is_entry + _SLIGHT * np.abs(system.diagonal()) + _SLIGHT
    pairs = list(zip(former, design.used, strict=True))
    olds = [np.array(old or np.zeros(len(used))) for old, used in pairs]
    before = np.concatenate([old[used] for old, used in zip(olds, design.used, strict=True)])
    weights = np.linalg.solve(system + np.diag(pull), here.T @ gains + pull * before)
    return design.split(weights, olds)
