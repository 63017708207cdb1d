"""Figures with their intervals, as the terminal, the page and the studio all show them."""

import math
from collections.abc import Callable, Sequence

from solworld.dsl.hints import counted
from solworld.lab.payoffs import Estimate
from solworld.lab.playtesting.estimates import Spread, share_of
from solworld.lab.playtesting.findings import Ending, Playtest, Step
from solworld.lab.playtesting.sentences import Sentence

NEVER = {
    "action": "was never legal",
    "chance": "never happened",
    "rule": "never forbade a move",
    "goal": "never held",
    "draw": "never held",
    "end": "never held",
}


def _with_interval(found: Estimate, spell: Callable[[float], str], unit: str = "") -> str:
    low, high = found.interval
    if not (math.isfinite(low) and math.isfinite(high)):
        return f"{spell(found.mean)}{unit} (no interval yet)"
    return f"{spell(found.mean)}{unit} ({spell(low)} to {spell(high)})"


def percent(found: Estimate) -> str:
    return _with_interval(found, lambda share: f"{100 * share:.1f}", "%")


def points(found: Estimate) -> str:
    return _with_interval(found, lambda share: f"{100 * share:+z.1f}", " points")


def signed(found: Estimate) -> str:
    decimals = 0 if abs(found.mean) >= 100 else 2
    return _with_interval(found, lambda value: f"{value:+z,.{decimals}f}")


def spread(found: Spread) -> str:
    mean = Estimate(found.mean, (max(0.0, found.interval[0]), found.interval[1]))
    return _with_interval(mean, lambda value: f"{value:,.{2 if found.mean < 10 else 1}f}")


def elo(found: Estimate) -> str:
    low, high = found.interval
    if math.isinf(high) or math.isinf(low):
        return f"at least {low:+z.0f}" if math.isinf(high) else f"at most {high:+z.0f}"
    return _with_interval(found, lambda value: f"{value:+z.0f}")


def gain_of(step: Step) -> tuple[Estimate, str]:
    """In payoff where there is one, else in Elo; and that in words."""
    if step.lead is not None and step.lead_interval:
        gain = Estimate(step.lead, step.lead_interval)
        return gain, f"{signed(gain)} a game"
    assert step.elo is not None and step.elo_interval
    gain = Estimate(step.elo, step.elo_interval)
    return gain, f"{elo(gain)} Elo"


def place(sentence: Sentence | Ending) -> str:
    return sentence.source if sentence.line is None else f"{sentence.file}:{sentence.line}"


def conditions_of(found: Playtest) -> str:
    after = f" after {counted(found.opening, 'random move')}" if found.opening else ""
    more = found.all_games - found.games
    others = f", and {more:,} more for skill and openings" if more else ""
    games = counted(found.games, "game")
    return f"{games} by {found.agent}{after}{others}. --games {found.games} --seed {found.seed}"


def side_by_side(variants: Sequence[Playtest]) -> list[list[str]]:
    """A row of headings, and then a row for each figure."""
    columns = [_figures(each) for each in variants]
    names = dict.fromkeys(name for column in columns for name in column)
    rows = ([name, *(column.get(name, "") for column in columns)] for name in names)
    return [["", *(each.name for each in variants)], *rows]


def _figures(found: Playtest) -> dict[str, str]:
    cells = {"games": f"{found.games:,}"}
    for seat in found.seats:
        cells[f"{seat.player} wins"] = percent(Estimate(seat.share, seat.interval))
        if found.played[0].payoffs and not found.plan:
            cells[f"{seat.player} gets"] = signed(Estimate(seat.payoff, seat.payoff_interval))
    if len(found.seats) > 1:
        cells["draws"] = percent(share_of(found.draws, found.games))
    if found.cut_off:
        cells["cut off"] = percent(share_of(found.cut_off, found.games))
    if plan := found.plan:
        cells["plan"] = counted(len(plan.moves), "move") if plan.moves else plan.status
        cells["dead ends"] = f"{plan.dead_ends:,} of {plan.turnings:,}"
    spreads = {"length": found.length, "choices": found.choices, "lead changes": found.lead_changes}
    cells |= {name: spread(each) for name, each in spreads.items() if each}
    if found.skill:
        cells["skill"] = gain_of(found.skill[-1])[1]
    if found.proof:
        cells["perfect play"] = f"{found.proof.winner} wins" if found.proof.winner else "a draw"
    return cells | {"unused": ", ".join(map(place, found.unused)) or "none"}
