"""A playtest as one page, with plots and games to step through."""

from collections.abc import Iterable, Iterator, Sequence

from solworld.core.board_svg import position_svg
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted
from solworld.formats.pages.shell import Html, page, stepper, table, tag
from solworld.lab.payoffs import Estimate
from solworld.lab.playtesting import charts, wording
from solworld.lab.playtesting.estimates import share_of
from solworld.lab.playtesting.findings import Claim, Playtest
from solworld.lab.playtesting.observing import PLAYOUTS, prospects, replayed
from solworld.lab.playtesting.summing import length_of
from solworld.lab.playtesting.verdicts import has_payoffs, merit_of
from solworld.support.text import joined

MAKER = "solworld playtest"

_MOST_OPENINGS = 40
_MOST_GAMES = 5
_MOST_STEPS = 400
_CHARACTERS_FOR_A_GAME = 1_500_000
_STYLE = """
.verdict td:first-child { font-weight: 600; white-space: nowrap; vertical-align: top; }
.wide { overflow-x: auto; }
td svg { max-width: none; vertical-align: middle; }
summary { margin: 0.4rem 0; cursor: pointer; }
.stage { display: flex; flex-wrap: wrap; gap: 1rem 2rem; }
"""


def report_page(found: Playtest) -> str:
    note = "Brackets and bars hold 95% intervals. People may play otherwise than this agent does."
    parts: list[str] = [tag("p", note, class_="quiet")]
    if len(found.variants) < 2:
        parts += _report(found)
    else:
        headings, *rows = wording.side_by_side(found.variants)
        parts += [_verdict(found.comparison), tag("h2", "Side by side")]
        parts.append(_wide(table(headings, rows, "l" * len(headings))))
        alike = [each for each in found.variants if has_payoffs(each) == has_payoffs(found)]
        merits = [([each.name], merit_of(each)) for each in alike]
        parts += [tag("h2", "The first seat"), _plot(["variant"], merits, not has_payoffs(found))]
        for each in found.variants:
            parts += [Html("<hr>"), tag("h1", each.name), *_report(each)]
    title = f"Playtest of {inside(found.start).rules.name}"
    return page(title, *parts, maker=MAKER, style=_STYLE)


def _wide(content: str) -> Html:
    return tag("div", content, class_="wide")


def _verdict(claims: Iterable[Claim]) -> Html:
    rows = (tag("tr", tag("td", c.topic.capitalize()), tag("td", c.text)) for c in claims)
    return tag("table", *rows, class_="verdict")


def _plot(
    headings: Sequence[str],
    rows: Sequence[tuple[Sequence[str], Estimate]],
    are_shares: bool = True,
    texts: Sequence[str] = (),
) -> Html:
    estimates = [estimate for _, estimate in rows]
    texts = texts or [*map(wording.percent if are_shares else wording.signed, estimates)]
    drawn = zip(rows, texts, charts.bars(estimates, are_shares), strict=True)
    cells = ([*names, text, bar] for (names, _), text, bar in drawn)
    scale = "0 to 100%" if are_shares else "the mark is at 0"
    return _wide(table([*headings, "result", scale], cells, "l" * len(headings) + "rl"))


def _report(found: Playtest) -> Iterator[Html]:
    by_share = not has_payoffs(found)
    yield tag("p", wording.conditions_of(found), class_="quiet")
    yield _verdict(found.verdict)
    yield tag("h2", "Games won" if by_share else "Mean payoff")
    seats = [([seat.player], merit_of(found, at)) for at, seat in enumerate(found.seats)]
    if by_share and len(seats) > 1:
        seats.append((["a draw"], share_of(found.draws, found.games)))
    yield _plot(["seat"], seats, by_share)
    yield _histograms(found)
    if found.endings:
        yield tag("h2", "What ends a game")
        endings = [
            ([wording.place(e) if e.line else "", e.source], Estimate(e.share, e.interval))
            for e in found.endings
        ]
        yield _plot(["at", "sentence"], endings)
    if found.unused:
        yield tag("h2", "Sentences that never mattered")
        unused = ([wording.place(s), wording.NEVER[s.sort], s.source] for s in found.unused)
        yield _wide(table(["at", "", "sentence"], unused, "lll"))
    if found.skill:
        yield tag("h2", "What a larger budget gains")
        gains = [wording.gain_of(step) for step in found.skill]
        names = [[step.agent, step.against, f"{step.games:,}"] for step in found.skill]
        steps = [(cells, gain) for cells, (gain, _) in zip(names, gains, strict=True)]
        yield _plot(["agent", "against", "games"], steps, False, [text for _, text in gains])
    yield from _openings(found)
    yield tag("h2", "Games to step through")
    for at, (title, moves) in enumerate(_examples(found)):
        game = _game(replayed(inside(found.start), moves[:_MOST_STEPS]), len(moves), found.seed)
        yield tag("details", tag("summary", title), game, open=None if at else "")


def _histograms(found: Playtest) -> Html:
    spreads = {"Moves in a game": found.length, "Choices at a turn": found.choices}
    spreads["Changes of the likely winner"] = found.lead_changes
    figures = (
        tag("div", tag("h2", title), charts.histogram(spread, title))
        for title, spread in spreads.items()
        if spread
    )
    return tag("div", *figures, class_="row")


def _openings(found: Playtest) -> Iterator[Html]:
    rows, half = found.openings, _MOST_OPENINGS // 2
    if len(rows) < 2:
        return
    yield tag("h2", "How each first move does for its player")
    if len(rows) > _MOST_OPENINGS:
        yield tag("p", f"The best and worst {half} of {len(rows):,}.", class_="quiet")
        rows = rows[:half] + rows[-half:]
    by_share = not has_payoffs(found)
    results = [
        (
            [row.move, row.player, f"{row.games:,}", f"{row.draws:,}", f"{row.chosen:.0%}"],
            Estimate(row.share, row.interval)
            if by_share
            else Estimate(row.payoff, row.payoff_interval),
        )
        for row in rows
    ]
    yield _plot(["move", "by", "games", "draws", "chosen in"], results, by_share)


def _examples(found: Playtest) -> Iterator[tuple[str, tuple[str, ...]]]:
    if plan := found.plan:
        if plan.moves:
            yield "The plan", plan.moves
        if plan.first_dead_end:
            yield "The first dead end", plan.first_dead_end
    games = sorted(found.played, key=length_of)
    picks = {"A game of middling length": games[len(games) // 2]}
    if not plan:
        liveliest = max(games, key=lambda game: game.notes.get("lead_changes", 0))
        if liveliest.notes.get("lead_changes"):
            picks["The most changes of lead"] = liveliest
        picks |= {"The shortest": games[0], "The longest": games[-1]}
        if other := next(
            (g for g in games if g.winners not in [p.winners for p in picks.values()]), None
        ):
            picks["Another result"] = other
    shown = set()
    for title, game in list(picks.items())[:_MOST_GAMES]:
        if game.moves not in shown:
            shown.add(game.moves)
            result = (
                "cut off" if game.winners is None else f"won by {joined(game.winners) or 'nobody'}"
            )
            yield f"{title}: {counted(length_of(game), 'move')}, {result}", game.moves


def _game(play: Sequence[Node], steps: int, seed: int) -> Html:
    frames: list[str] = []
    room = _CHARACTERS_FOR_A_GAME
    for node in play:
        drawing = position_svg(node)
        picture = Html(drawing) if drawing else tag("pre", Position(node).picture)
        caption = node.last_move if frames else "The start"
        frames.append(tag("div", tag("p", tag("code", caption or "")), picture))
        if (room := room - len(frames[-1])) < 0:
            break
    beside, players = [], play[0].world.players.objects
    if len(frames) <= steps:
        beside.append(tag("p", f"Only the first {len(frames) - 1:,} of {steps:,} steps are shown."))
    looks = prospects(play[: len(frames)], seed) if len(players) > 1 else ()
    if shares := [(at, [won / PLAYOUTS for won in wins]) for at, wins in looks]:
        colours = charts.COLOURS * len(players)
        key = (
            tag("b", f"{p} ", style=f"color: {c}") for p, c in zip(players, colours, strict=False)
        )
        beside.append(tag("p", "Who wins random games from each step: ", *key))
        beside.append(charts.course(shares, len(frames) - 1))
    return stepper(frames, tag("div", *beside))
