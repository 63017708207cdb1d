"""A tournament's cross table and forfeits, and a match as a spreadsheet."""

import csv
import io
import math
from collections import Counter

from solworld.cli import output
from solworld.dsl.hints import counted
from solworld.lab.matches import Match
from solworld.lab.statistics import Score
from solworld.support.text import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def best_first(played: Match) -> list[int]:
    return sorted(range(len(played.agents)), key=played.ranks.__getitem__)


def forfeits_by(agent: int, played: Match) -> int:
    return sum(forfeit.agent == agent for forfeit in played.forfeits or ())


def _points(score: Score | None) -> float | None:
    return score.wins + score.draws / 2 if score else None


def show_cross_table(played: Match) -> None:
    if not played.table:
        return
    order = best_first(played)

    def row(place: int, agent: int) -> list[str]:
        points = (_points(played.table[agent][other]) for other in order)
        return [str(place), played.agents[agent], *("·" if p is None else f"{p:g}" for p in points)]

    headings = ["", "agent", *(str(place + 1) for place in range(len(order)))]
    rows = (row(place, agent) for place, agent in enumerate(order, 1))
    output.say_table(headings, rows, "rl" + "r" * len(order))
    output.say("\nCells are the row's points against the column: 1 for a win, and 0.5 for a draw.")


def show_forfeits(played: Match) -> None:
    """Each agent's first reason of each sort. The JSON has them all."""
    if not played.forfeits:
        return
    counts = Counter((forfeit.agent, forfeit.fault) for forfeit in played.forfeits)
    first = {(each.agent, each.fault): each.reason for each in reversed(played.forfeits)}
    output.say("\nForfeits:")
    rows = (
        [f"  {played.agents[agent]}", counted(count, "game"), first[agent, fault]]
        for (agent, fault), count in sorted(counts.items())
    )
    output.say_table(None, rows, "lrl")


def as_csv(played: Match) -> bytes:
    """A row for each agent, best first. The signature tells a spreadsheet that it is UTF-8."""
    order, sheet = best_first(played), io.StringIO()
    reasons = {each.agent: each.reason for each in reversed(played.forfeits or ())}
    rows: list[list[object]] = []
    for agent in order:
        row: dict[str, object] = {"rank": played.ranks[agent], "agent": played.agents[agent]}
        row |= {"points": played.points[agent], "wins": played.wins[agent]}
        if played.standings:
            score = played.standings[agent]
            row |= {"draws": score.draws, "losses": score.losses}
            row |= _with_interval("elo", score.elo, score.elo_interval, 0)
        if payoff := played.payoff(agent):
            row |= _with_interval("payoff", payoff.mean, payoff.interval, 6)
        row |= {"forfeits": forfeits_by(agent, played), "first_forfeit": reasons.get(agent)}
        against = [_points(played.table[agent][other]) for other in order] if played.table else []
        rows.append([*row.values(), *against])
    headings: list[object] = [*row, *(played.agents[agent] for agent in order if played.table)]
    csv.writer(sheet).writerows([map(_cell, cells) for cells in [headings, *rows]])
    return sheet.getvalue().encode("utf-8-sig")


def _with_interval(
    name: str, value: float, interval: tuple[float, float], decimals: int
) -> dict[str, object]:
    numbers = zip(("", "_low", "_high"), (value, *interval), strict=True)
    return {name + end: round(n, decimals) if math.isfinite(n) else None for end, n in numbers}


def _cell(value: object) -> object:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
