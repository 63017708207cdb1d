"""What `match` and `tune` print."""

import math
from pathlib import Path
from textwrap import shorten

from attrs import asdict

from solworld.cli import output, tournament_reports
from solworld.dsl.hints import counted
from solworld.lab.ablation import Ablation, Worth
from solworld.lab.matches import Match
from solworld.lab.payoffs import Estimate
from solworld.lab.rewriting import spelled_weight
from solworld.lab.statistics import ERROR_RATE, LLR_BOUND, Score, Sprt
from solworld.lab.tuning import Tuning

_RESULTS = ["wins", "draws", "losses", "Elo", "95% interval"]
_PAYOFF_KEYS = ("payoffs", "payoff_intervals", "leads", "lead_intervals")
_LONGEST_SENTENCE = 72


def match_json(played: Match) -> dict[str, object]:
    keys = asdict(played, filter=lambda field, _: field.name != "games")
    if played.forfeits is None:
        del keys["forfeits"]
    else:
        keys |= {"points": played.points, "ranks": played.ranks}
    if played.payoffs is None:
        keys = {key: value for key, value in keys.items() if key not in _PAYOFF_KEYS}
    return keys | {"games": len(played.games), "cut_off": _cut_off(played)}


def show_match(played: Match, players: tuple[str, ...]) -> None:
    _show_conditions(played)
    names = played.agents
    if played.forfeits is not None and len(names) > 2:
        _show_standings(played)
        tournament_reports.show_cross_table(played)
    elif played.payoffs:
        _show_payoffs(played)
    elif len(names) == 2:
        rows = zip(names, played.standings, strict=True)
        output.say_table(["agent", *_RESULTS[:3]], ([n, *_cells(s)[:3]] for n, s in rows), "lrrr")
        output.say()
        output.say(_comparison(names[0], names[1], played.standings[0]))
    else:
        _show_cross_table(played)
    if played.sprt:
        output.say(_verdict(played.sprt, names[0]))
    if len(players) > 1:
        seats = zip(players, played.seats, strict=True)
        output.say(f"Wins by seat: {', '.join(f'{player} {wins:,}' for player, wins in seats)}.")
    _show_caveats(played)
    tournament_reports.show_forfeits(played)


def show_ablation(found: Ablation) -> None:
    _show_conditions(found.match)
    rows = (
        [str(number), *_worth_cells(worth), _brief(worth.source)]
        for number, worth in enumerate(found.heuristics, 1)
    )
    results = ["lead in payoff", _RESULTS[-1]] if found.match.payoffs else _RESULTS
    output.say_table(["", *results, "sentence"], rows, "r" * (1 + len(results)) + "l")
    output.say()
    output.say(f"Each row is {found.match.agents[0]} with that sentence against itself without.")
    _show_caveats(found.match)


def show_tuning(found: Tuning, path: Path) -> None:
    rows = (
        [
            str(number),
            spelled_weight(weight.before),
            spelled_weight(weight.after) if weight.is_tuned else "kept",
            _brief(weight.source),
        ]
        for number, weight in enumerate(found.heuristics, 1)
    )
    output.say(f"Wrote {path}, after {counted(found.games, 'game')} of self-play.\n")
    output.say_table(["", "before", "after", "sentence"], rows, "rrrl")
    test = found.match
    if lead := test.lead_over(1):
        low, high = lead.interval
        output.say(f"\nIn {len(test.games):,} fresh games (--seed {test.seed}), the new weights")
        output.say(f"led the old by {_lead_in_words(lead)}.")
    else:
        score = test.standings[0]
        low, high = score.elo_interval
        output.say(
            f"\nOn fresh openings the new weights won {score.wins:,}, drew {score.draws:,} and "
            f"lost {score.losses:,} against the old (--seed {test.seed})."
        )
        output.say(f"That is {_elo_in_words(score)}.")
    if low > 0:
        output.say(f"The new weights are better. Use them with `--heuristics {path}`.")
    elif high < 0:
        output.say("The new weights are worse. Keep the old ones, or tune with more `--games`.")
    else:
        output.say("These games do not show a gain. Keep the old weights, or try more `--games`.")
    _show_caveats(test)


def _show_conditions(played: Match) -> None:
    opening = f" after {counted(played.opening, 'random move')}" if played.opening else ""
    output.say(f"{counted(len(played.games), 'game')}{opening}, --seed {played.seed}\n")


def _show_standings(played: Match) -> None:
    def row(agent: int) -> list[str]:
        payoff = played.payoff(agent)
        merit = _estimate_cells(payoff) if payoff else _cells(played.standings[agent])
        points = [] if payoff else [f"{played.points[agent]:,g}"]
        forfeits = tournament_reports.forfeits_by(agent, played)
        return [str(played.ranks[agent]), played.agents[agent], *points, *merit, f"{forfeits:,}"]

    merits = ["mean payoff", _RESULTS[-1]] if played.payoffs else ["points", *_RESULTS]
    rows = map(row, tournament_reports.best_first(played))
    output.say_table(["rank", "agent", *merits, "forfeits"], rows, "rl" + "r" * (len(merits) + 1))
    output.say()


def _show_payoffs(played: Match) -> None:
    rows = (
        [name, f"{played.wins[agent]:,}", *_estimate_cells(payoff)]
        for agent, name in enumerate(played.agents)
        if (payoff := played.payoff(agent))
    )
    table = [["agent", "wins", "mean payoff", _RESULTS[-1]], *rows]
    if not (played.standings or any(played.wins)):  # a lone player who plays for a payoff
        table = [[name, *rest] for name, _, *rest in table]
    output.say_table(table[0], table[1:], "lrrr")
    output.say()
    first = played.agents[0]
    for agent, other in enumerate(played.agents[1:], 1):
        if lead := played.lead_over(agent):
            output.say(f"{first} less {other}: {_lead_in_words(lead)}.")
            output.say(_stronger(first, other, lead.interval))


def _estimate_cells(estimate: Estimate) -> list[str]:
    """With the decimals that show two digits of its margin."""
    low, high = estimate.interval
    size = (high - low) / 2 if low < high < math.inf else abs(estimate.mean) / 100 or 10
    decimals = max(0, 1 - math.floor(math.log10(size)))
    mean, *ends = (f"{number:+z,.{decimals}f}" for number in (estimate.mean, low, high))
    return [mean, " to ".join(ends) if math.isfinite(high) else "unknown"]


def _lead_in_words(lead: Estimate) -> str:
    return "{} a game (95% interval {})".format(*_estimate_cells(lead))


def _worth_cells(worth: Worth) -> list[str]:
    return _estimate_cells(worth.lead) if worth.lead else _cells(worth.score) if worth.score else []


def _show_cross_table(played: Match) -> None:
    def cell(score: Score | None) -> str:
        return f"{score.wins}-{score.draws}-{score.losses}" if score else "·"

    numbers = range(len(played.agents))
    rows = (
        [
            str(a + 1),
            played.agents[a],
            *map(cell, played.table[a]),
            *_cells(played.standings[a])[3:],
        ]
        for a in numbers
    )
    headings = ["", "agent", *(f"v {number + 1}" for number in numbers), *_RESULTS[3:]]
    output.say_table(headings, rows, "rl" + "r" * len(headings))
    output.say("\nCells are the row's wins-draws-losses. Elo is against all the others.")


def _comparison(first: str, second: str, score: Score) -> str:
    verdict = _stronger(first, second, score.elo_interval)
    return f"The first against the second: {_elo_in_words(score)}.\n{verdict}"


def _stronger(first: str, second: str, interval: tuple[float, float]) -> str:
    low, high = interval
    if low > 0 or high < 0:
        return f"{first if low > 0 else second} is stronger."
    return "These games do not show that either is stronger."


def _elo_in_words(score: Score) -> str:
    low, high = score.elo_interval
    if math.isinf(score.elo):
        return f"{_interval(score)} Elo (95% bound)"
    margin = (high - low) / 2
    is_even = abs(high - margin - score.elo) < margin / 10  # or a ± would mislead
    give_or_take = f" ± {margin:.0f}" if is_even else ""
    return f"{_signed(score.elo)}{give_or_take} Elo (95% interval {_interval(score)})"


def _verdict(test: Sprt, first: str) -> str:
    low, high = (f"{bound:+g}" if bound else "0" for bound in test.bounds)
    state = f"LLR {test.llr:+.2f}, limits ±{LLR_BOUND:.2f}, error rates {ERROR_RATE:.0%}"
    answer = {
        "better": f"passed: {first} gains {high} Elo rather than {low}",
        "not-better": f"failed: {first} gains {low} Elo rather than {high}",
        "undecided": f"undecided between {low} and {high} Elo: it needs more `--games`",
    }
    return f"SPRT {answer[test.verdict]} ({state})."


def _show_caveats(played: Match) -> None:
    if cut_off := _cut_off(played):
        how = "with the payoffs as they stood" if played.payoffs else "as drawn"
        output.say(f"{counted(cut_off, 'game')} reached `--max-moves`, and counted {how}.")
    distinct = len({(game.seats, game.moves) for game in played.games})
    if 2 * distinct < len(played.games) and not played.payoffs:  # a small poker has few plays
        output.say(f"Only {distinct:,} of the games differ. A longer `--opening` varies them more.")


def _cut_off(played: Match) -> int:
    return sum(game.winners is None for game in played.games)


def _cells(score: Score) -> list[str]:
    elo = _signed(score.elo) if math.isfinite(score.elo) else ""
    return [f"{score.wins:,}", f"{score.draws:,}", f"{score.losses:,}", elo, _interval(score)]


def _interval(score: Score) -> str:
    low, high = score.elo_interval
    if math.isinf(high):
        return f"at least {_signed(low)}"
    return f"at most {_signed(high)}" if math.isinf(low) else f"{_signed(low)} to {_signed(high)}"


def _signed(elo: float) -> str:
    return f"{round(elo):+}" if round(elo) else "0"


def _brief(sentence: str) -> str:
    return shorten(sentence.removeprefix("heuristic"), _LONGEST_SENTENCE, placeholder=" …")
