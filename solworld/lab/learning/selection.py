"""Picks a few features from many: a lasso draws up a shortlist, and stepwise search settles it."""

import math
import warnings
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import lars_path_gram

from solworld.lab.learning.fitting import Design, Equations, Feature
from solworld.lab.learning.phrases import merged

# What a column must explain, in units of the noise. Rows of one game are far from independent.
_TERM_HURDLE = 16.0
_ENTRY_HURDLE = 3.0
_LEAST_GAIN = 0.002  # of the objective, for which a reader is given one more sentence
_SPARE = 4  # features that the forward steps may add beyond the limit
_SPENT = 1e-3  # the share of a column that is left once others account for it


def cost_of(features: Sequence[Feature]) -> float:
    return sum(need.cost for need in merged(feature.needs for feature in features))


def shortlist(equations: Equations, held: int, penalties: Sequence[float], most: int) -> list[int]:
    """The columns that a lasso takes first to explain what the first `held` do not."""
    gram, moments = _without(equations.gram, equations.moments, slice(held))
    alive = np.flatnonzero(gram.diagonal() > _SPENT * equations.gram.diagonal() + 1e-3)
    if not len(alive):
        return []
    scales = np.sqrt(gram.diagonal()[alive]) * np.array(penalties)[alive]
    gram, moments = gram[np.ix_(alive, alive)] / np.outer(scales, scales), moments[alive] / scales
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # of columns that are nearly alike
        path = lars_path_gram(moments, gram, n_samples=1, max_iter=most, method="lasso")[2]
    return [int(column) for column in alive[path.any(axis=1)]]


def select(
    features: Sequence[Feature],
    design: Design,
    equations: Equations,
    free: int,
    most: int,
    slowing: Callable[[float], float],
) -> list[Feature]:
    """At most `most` besides the first `free`, the most telling first.

    It maximizes the logarithm of what they explain, less `slowing` of their cost.
    """
    spans, gram, moments = design.spans, equations.gram, equations.moments
    chosen: list[int] = []
    left = equations.squares
    for span in spans[:free]:
        left -= _gain(gram, moments, span, equations.gram)
        gram, moments = _without(gram, moments, span)
    first, noise = (gram, moments), left / equations.rows

    def hurdle(at: int) -> float:
        entries = int(spans[at].stop - spans[at].start)
        return noise * (_TERM_HURDLE + _ENTRY_HURDLE * (entries - 1))

    def objective(explained: float, members: Sequence[int]) -> float:
        net = explained - sum(map(hurdle, members))
        cost = slowing(cost_of([features[at] for at in members]))
        return math.log(net) - cost - _LEAST_GAIN * len(members) if net > 0 else -math.inf

    explained = 0.0
    while len(chosen) < most + _SPARE:
        rest = (at for at in range(free, len(features)) if at not in chosen)
        gains = {at: _gain(gram, moments, spans[at], equations.gram) for at in rest}
        gains = {at: gain for at, gain in gains.items() if gain > hurdle(at)}
        if not gains:
            break
        best = max(gains, key=lambda at: objective(explained + gains[at], [*chosen, at]))
        chosen.append(best)
        explained += gains[best]
        noise = max(left - explained, 0.01 * left) / equations.rows
        gram, moments = _without(gram, moments, spans[best])
    while chosen:
        explained, losses = _losses(*first, [spans[at] for at in chosen])
        after = [
            objective(explained - loss, [other for other in chosen if other != at])
            for at, loss in zip(chosen, losses, strict=True)
        ]
        if len(chosen) <= most and max(after) <= objective(explained, chosen):
            return [features[at] for _, at in sorted(zip(after, chosen, strict=True))]
        del chosen[int(np.argmax(after))]
    return []


def _without(gram: np.ndarray, moments: np.ndarray, span: slice) -> tuple[np.ndarray, np.ndarray]:
    """The equations for what those columns leave unexplained."""
    shares = np.linalg.solve(gram[span, span], gram[span])
    return gram - gram[:, span] @ shares, moments - moments[span] @ shares


def _gain(gram: np.ndarray, moments: np.ndarray, span: slice, whole: np.ndarray) -> float:
    if span.stop - span.start == 1:
        at = span.start
        return (
            float(moments[at] ** 2 / gram[at, at]) if gram[at, at] > _SPENT * whole[at, at] else 0
        )
    return float(moments[span] @ np.linalg.solve(gram[span, span], moments[span]))


def _losses(
    gram: np.ndarray, moments: np.ndarray, spans: Sequence[slice]
) -> tuple[float, list[float]]:
    """What the features explain together, and how much less they would without each."""
    columns = np.r_[tuple(spans)]
    inverse = np.linalg.inv(gram[np.ix_(columns, columns)])
    weights, losses, end = inverse @ moments[columns], [], 0
    for span in spans:
        own = slice(end, end := end + span.stop - span.start)
        losses.append(float(weights[own] @ np.linalg.solve(inverse[own, own], weights[own])))
    return float(weights @ moments[columns]), losses
