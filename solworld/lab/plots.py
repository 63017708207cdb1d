"""Pictures of a match's results, by matplotlib."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING
from warnings import catch_warnings

from solworld.dsl.hints import fail, listing
from solworld.lab.matches import Match
from solworld.lab.payoffs import Estimate
from solworld.lab.statistics import Score, Tally
from solworld.storage.games import points_of
from solworld.support.extras import require
from solworld.support.files import Destination
from solworld.support.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORMATS = (".png", ".svg", ".pdf")
_MAKER = "solworld match --plot"
_COLOUR = "#1f5fa8"
_MOST_POINTS = 200
_LABEL_WIDTH = 48


def plot_destination(path: Path) -> Destination:
    """Before the games are played."""
    if path.suffix.lower() not in _FORMATS:
        fail(f"cannot plot to {path}", None, f"end its name in {listing(_FORMATS, 'or')}")
    require("plot")
    return Destination(path, is_own=lambda held: _MAKER.encode() in held)


def plot_course(file: Destination, played: Match, players: tuple[str, ...]) -> None:
    """How the first of two agents' Elo and its interval settled as the games came in."""
    tally, scores = Tally(), []
    stride = 2 * math.ceil(len(played.games) / (2 * _MOST_POINTS))
    for at, game in enumerate(played.games):
        tally.add(at // 2, points_of(0, game, players))
        if (at + 1) % stride == 0 or at + 1 == len(played.games):
            scores.append(tally.score())
    games = [score.games for score in scores]
    span = _span([*map(_elo, scores[len(scores) // 8 :])])
    lows, highs = ([_finite(score.elo_interval[end], span) for score in scores] for end in (0, 1))
    axes = _new_axes(4.5)
    axes.fill_between(games, lows, highs, color=_COLOUR, alpha=0.18, lw=0, label="95% interval")
    elos = [score.elo if math.isfinite(score.elo) else math.nan for score in scores]
    axes.plot(games, elos, color=_COLOUR, marker="o", markevery=[-1], label="estimate")
    axes.axhline(0, color="black", lw=0.8)
    axes.set(xlabel="games", ylabel="Elo", ylim=span)
    axes.set_title(f"{_label(played.agents[0])}\nagainst {_label(played.agents[1])}")
    axes.legend(frameon=False)
    _save(axes, file)


def plot_scores(
    file: Destination, title: str, names: Sequence[str], scores: Sequence[Score]
) -> None:
    _plot_rows(file, title, names, [*map(_elo, scores)], "Elo")


def plot_payoffs(
    file: Destination, title: str, names: Sequence[str], payoffs: Sequence[Estimate]
) -> None:
    _plot_rows(file, title, names, payoffs, "payoff a game")


def _plot_rows(
    file: Destination, title: str, names: Sequence[str], rows: Sequence[Estimate], unit: str
) -> None:
    """A row for each name. A bar that runs off the edge has no bound on that side."""
    axes, span = _new_axes(1.5 + 0.45 * len(rows)), _span(rows)
    for at, row in enumerate(rows):
        axes.plot([_finite(end, span) for end in row.interval], [at, at], color=_COLOUR)
        axes.plot(_finite(row.mean, span), at, "o", color=_COLOUR)
    axes.axvline(0, color="black", lw=0.8)
    axes.set_yticks(range(len(names)), [_label(name) for name in names])
    axes.set(xlabel=f"{unit}, with 95% interval", xlim=span, ylim=(len(rows) - 0.5, -0.5))
    axes.set_title(title)
    _save(axes, file)


def _elo(score: Score) -> Estimate:
    return Estimate(score.elo, score.elo_interval)


def _new_axes(height: float) -> "Axes":
    from matplotlib.figure import Figure

    axes = Figure(figsize=(9, height), layout="constrained").add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return axes


def _save(axes: "Axes", file: Destination) -> None:
    figure, picture = axes.get_figure(root=True), io.BytesIO()
    assert figure
    with catch_warnings(action="ignore"):  # of letters that the font lacks
        figure.savefig(
            picture, format=file.path.suffix[1:].lower(), dpi=120, metadata={"Creator": _MAKER}
        )
    file.write(picture.getvalue())


def _span(rows: Sequence[Estimate]) -> tuple[float, float]:
    ends = [0.0, *(end for row in rows for end in (row.mean, *row.interval))]
    finite = [end for end in ends if math.isfinite(end)]
    low, high = min(finite), max(finite)
    margin = 0.1 * (high - low) or 100
    below, above = (5 * margin if end in ends else margin for end in (-math.inf, math.inf))
    return low - below, high + above


def _finite(number: float, span: tuple[float, float]) -> float:
    """Infinity lies far off the picture's edge."""
    far = 100 * (span[1] - span[0])
    return max(-far, min(number, far))


def _label(text: str) -> str:
    lines = fill(printable(" ".join(text.split())), _LABEL_WIDTH, max_lines=2, placeholder=" …")
    return lines.replace("$", r"\$")
