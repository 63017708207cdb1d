"""A playtest in plain words. A claim is made only where its interval bears it out."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean, pstdev

from solworld.core.position import inside
from solworld.dsl.hints import counted, quoted
from solworld.lab.payoffs import Estimate
from solworld.lab.playtesting.estimates import difference, mean_of, share_of, widened
from solworld.lab.playtesting.findings import Claim, Playtest, Route
from solworld.lab.playtesting.wording import (
    NEVER,
    gain_of,
    percent,
    place,
    points,
    signed,
    spread,
)

FEWEST = 20  # observations, below which a mean's interval is not trusted

_EVEN = 0.05  # of the wins: a smaller edge is none that players would notice
_LITTLE_ELO = 50
_LITTLE_PAYOFF = 0.1  # of a game's standard deviation
_MORE = "More games would tell."
_LONGEST_SENTENCE = 70


def verdict_on(found: Playtest) -> Iterator[Claim]:
    if found.plan:
        yield from _on_a_plan(found, found.plan)
    else:
        yield _balance(found)
        yield from _on_perfect_play(found)
        yield from _on_the_course(found)
        yield from _skill(found)
        yield from _openings(found)
    yield from _unused(found)


def has_payoffs(found: Playtest) -> bool:
    return inside(found.start).world.traits.payoffs


def merit_of(found: Playtest, seat: int = 0) -> Estimate:
    """A seat's mean payoff, or in a world without payoffs its share of the games."""
    own = found.seats[seat]
    if has_payoffs(found):
        return Estimate(own.payoff, own.payoff_interval)
    return Estimate(own.share, own.interval)


def _balance(found: Playtest) -> Claim:
    players, by_payoff = found.start.players, has_payoffs(found)
    verb, spell = ("gets", signed) if by_payoff else ("wins", percent)
    parts = (f"{name} {verb} {spell(merit_of(found, at))}" for at, name in enumerate(players))
    figures = f"{', '.join(parts)}."
    if len(players) == 1:
        return Claim("result", None, figures)
    claims = 1 if len(players) == 2 else len(players)
    edges, slack = _payoff_edges(found, claims) if by_payoff else _win_edges(found, claims)
    if not edges:
        is_few = by_payoff or found.games < FEWEST
        why = f"These games are too few to judge by. {_MORE}" if is_few else "No game had a winner."
        return Claim("balance", "unknown", f"{why} {figures}")
    if all(-slack <= edge.interval[0] and edge.interval[1] <= slack for edge in edges):
        return Claim("balance", "no", f"The seats are close to even. {figures}")
    if favoured := [name for name, e in zip(players, edges, strict=True) if e.interval[0] > 0]:
        return Claim("balance", "yes", f"It favours {' and '.join(favoured)}. {figures}")
    if wronged := [name for name, e in zip(players, edges, strict=True) if e.interval[1] < 0]:
        return Claim("balance", "yes", f"It is hard on {' and '.join(wronged)}. {figures}")
    return Claim("balance", "unknown", f"No seat is shown to be favoured. {figures} {_MORE}")


def _win_edges(found: Playtest, claims: int) -> tuple[list[Estimate], float]:
    """Each seat's share of the games that were won, less a fair one."""
    won, players = [game.winners for game in found.played if game.winners], found.start.players
    edges = []
    for player in players if won else ():
        share = share_of(sum(1 / len(each) for each in won if player in each), len(won), claims)
        mean, low, high = (value - 1 / len(players) for value in (share.mean, *share.interval))
        edges.append(Estimate(mean, (low, high)))
    return edges, _EVEN


def _payoff_edges(found: Playtest, claims: int) -> tuple[list[Estimate], float]:
    """Each seat's payoff, less the table's mean."""
    rows = [game.payoffs for game in found.played if game.payoffs]
    seats = range(len(found.seats) if len(rows) >= FEWEST else 0)
    edges = [mean_of((row[seat] - fmean(row) for row in rows), claims) for seat in seats]
    return edges, _little_payoff(found)


def _little_payoff(found: Playtest) -> float:
    return _LITTLE_PAYOFF * pstdev(p for game in found.played for p in game.payoffs or (0.0,))


def _on_perfect_play(found: Playtest) -> Iterator[Claim]:
    if (proof := found.proof) and proof.winner:
        is_first = proof.winner == found.start.turn and proof.move
        how = f", starting with {quoted(proof.move or '')}" if is_first else ""
        within = f" within {counted(proof.plies, 'move')}" if proof.plies else ""
        yield Claim("proof", "yes", f"With perfect play {proof.winner} wins{within}{how}.")
    elif proof:
        yield Claim("proof", "no", "With perfect play it is a draw.")


def _on_the_course(found: Playtest) -> Iterator[Claim]:
    if len(found.seats) > 1:
        drawn = percent(share_of(found.draws, found.games))
        yield Claim("draws", None, f"{drawn} of games are drawn.")
    if found.cut_off:
        share = percent(share_of(found.cut_off, found.games))
        yield Claim("cut off", "yes", f"{share} of games had not ended at `--max-moves`.")
    if found.length and found.choices:
        text = f"A game lasts {spread(found.length)} moves, with {spread(found.choices)} choices."
        yield Claim("length", None, text)
    if found.endings:
        shares = (f"{place(e)} in {percent(Estimate(e.share, e.interval))}" for e in found.endings)
        yield Claim("endings", None, f"{'; '.join(shares)}.")
    if found.lead_changes:
        text = f"The likely winner changes {spread(found.lead_changes)} times a game."
        yield Claim("lead", None, text)


def _skill(found: Playtest) -> Iterator[Claim]:
    if not found.skill:
        return
    top = found.skill[-1]
    gain, figure = gain_of(top)
    slack = _LITTLE_ELO if top.lead is None else _little_payoff(found)
    is_enough = top.lead is None or top.games >= 2 * FEWEST
    (low, high), evidence = gain.interval, f"{top.agent} against {top.against}: {figure}."
    if is_enough and -slack <= low and high <= slack and not low > 0:
        yield Claim("skill", "no", f"No skill shows: luck or the seat decides. {evidence}")
    elif is_enough and low > 0:
        how = "Skill counts for little" if high <= slack else "Skill counts"
        yield Claim("skill", "yes", f"{how}. {evidence}")
    else:
        yield Claim("skill", "unknown", f"No skill is shown yet. {evidence} {_MORE}")


def _openings(found: Playtest) -> Iterator[Claim]:
    rows = [row for row in found.openings if row.player == found.openings[0].player]
    if len(rows) < 2:
        return
    spell = signed if has_payoffs(found) else percent
    ranked = []
    for row in rows:
        if not has_payoffs(found):
            ranked.append((share_of(row.share * row.games, row.games, len(rows)), row.move))
        elif row.games >= FEWEST:
            ranked.append((widened(Estimate(row.payoff, row.payoff_interval), len(rows)), row.move))
    if ranked:
        best, good = max(ranked, key=lambda pair: pair[0].interval[0])
        worst, bad = min(ranked, key=lambda pair: pair[0].interval[1])
        if best.interval[0] > worst.interval[1]:
            verb = "gets" if has_payoffs(found) else "wins"
            after = f"{spell(best)} after {quoted(good)}, and {spell(worst)} after {quoted(bad)}"
            yield Claim(
                "openings", "yes", f"The first move matters: {rows[0].player} {verb} {after}."
            )
            return
    yield Claim("openings", "unknown", "No first move is shown to be better than another.")


def _unused(found: Playtest) -> Iterator[Claim]:
    games = counted(found.all_games, "game")
    if not found.unused:
        yield Claim("unused", "no", "Every action, chance, requirement and ending came into play.")
    # The series differ in their players, so the bound is on their mixture.
    bound = math.ceil(1000 * share_of(0, found.all_games).interval[1]) / 10
    for sentence in found.unused:
        never = f"{NEVER[sentence.sort]} in {games} (so in under {bound:g}% of such games)"
        text = f"{place(sentence)} {never}: {quoted(sentence.source, _LONGEST_SENTENCE)}"
        yield Claim("unused", "yes", text)


def _on_a_plan(found: Playtest, plan: Route) -> Iterator[Claim]:
    if plan.status == "unsolvable":
        yield Claim("plan", "no", "It cannot be solved.")
    elif plan.status != "solved" or not plan.choices:
        yield Claim("plan", "unknown", "No plan was found in time. Give it more `--minutes`.")
    else:
        best = {"proved": ", and none is cheaper", "no": ""}.get(
            plan.optimal, ", and none is cheaper if the heuristics never overestimate"
        )
        yield Claim("plan", "yes", f"The plan has {counted(len(plan.moves), 'move')}{best}.")
        range_ = f"from {plan.choices.low} to {plan.choices.high}"
        yield Claim("choices", None, f"{plan.choices.mean:.1f} at a step of it, {range_}.")
        text = f"{plan.dead_ends:,} among the {counted(plan.turnings, 'move')} that leave the plan"
        text += f", with {plan.undecided:,} undecided." if plan.undecided else "."
        if plan.first_dead_end:
            text += f" The first is {quoted(', '.join(plan.first_dead_end), 200)}."
        yield Claim(
            "dead ends", "yes" if plan.dead_ends else "unknown" if plan.undecided else "no", text
        )
    yield Claim("luck", None, f"{found.agent} solves it in {percent(merit_of(found))} of tries.")


def comparison_of(variants: Sequence[Playtest]) -> Iterator[Claim]:
    """Of the first seat's result, between each variant and the first."""
    first, *rest = variants
    for other in rest:
        if has_payoffs(other) != has_payoffs(first):
            continue
        gap = widened(difference(merit_of(other), merit_of(first)), len(rest))
        figure = signed(gap) if has_payoffs(first) else points(gap)
        is_enough = not has_payoffs(first) or min(first.games, other.games) >= FEWEST
        is_shown = is_enough and (gap.interval[0] > 0 or gap.interval[1] < 0)
        does = f"does {'better' if gap.mean > 0 else 'worse'}" if is_shown else "shows no change"
        text = f"{other.seats[0].player} {does} with {other.name} against {first.name}: {figure}."
        yield Claim("variants", "yes" if is_shown else "unknown", text)
