"""From noted games to figures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from solworld.core.position import Position, inside
from solworld.lab.payoffs import Estimate, Ledger
from solworld.lab.playtesting.estimates import mean_of, share_of, spread_of
from solworld.lab.playtesting.findings import Ending, Opening, Playtest, Seat, Step
from solworld.lab.playtesting.observing import OPENINGS, SELF_PLAY
from solworld.lab.playtesting.sentences import Sentence, sentences_of
from solworld.lab.running import Runner
from solworld.lab.statistics import Tally
from solworld.storage.games import Fixture, Game, points_of

Series = Mapping[str, Sequence[tuple[Fixture, Game]]]


def payoff_in(game: Game, seat: int, players: Sequence[str]) -> float:
    if game.payoffs:
        return game.payoffs[seat]
    return 0.0 if not game.winners else 1.0 if players[seat] in game.winners else -1.0


def length_of(game: Game) -> int:
    return sum(turns for _, turns in game.notes["choices"])


def summed(name: str, runner: Runner, series: Series, also_used: Iterable[int]) -> Playtest:
    start, players = runner.arena.entrants[0].start, runner.players
    sentences = sentences_of(inside(start).rules.checked).all
    games, forced = ([game for _, game in series.get(key, ())] for key in (SELF_PLAY, OPENINGS))
    every_game = [game for played in series.values() for _, game in played]
    used = {*also_used, *(number for game in every_game for number in game.notes["used"])}
    draws = sum(game.winners == () for game in games)
    steps = [played for key, played in series.items() if key not in (SELF_PLAY, OPENINGS)]
    changes = [game.notes["lead_changes"] for game in games if "lead_changes" in game.notes]
    return Playtest(
        name=name,
        agent=runner.arena.entrants[0].setup.spec,
        games=len(games),
        draws=draws,
        cut_off=sum(game.winners is None for game in games),
        draw_interval=share_of(draws, len(games)).interval,
        seats=tuple(Seat(p, *_results(games, at, players)) for at, p in enumerate(players)),
        length=spread_of([(length_of(game), 1)] for game in games),
        choices=spread_of(game.notes["choices"] for game in games),
        endings=_endings(games, sentences),
        unused=tuple(each for number, each in enumerate(sentences) if number not in used),
        skill=tuple(_step(runner, played) for played in steps),
        openings=() if inside(start).world.is_puzzle else _openings(start, games, forced),
        lead_changes=spread_of([(count, 1)] for count in changes),
        proof=None,
        plan=None,
        all_games=len(every_game),
        opening=runner.arena.opening,
        seed=runner.arena.seed,
        start=start,
        played=tuple(games),
    )


def _results(
    games: Sequence[Game], seat: int, players: Sequence[str]
) -> tuple[float, tuple[float, float], float, tuple[float, float]]:
    won = share_of(sum(players[seat] in (game.winners or ()) for game in games), len(games))
    payoff = mean_of(payoff_in(game, seat, players) for game in games)
    return won.mean, won.interval, payoff.mean, payoff.interval


def _endings(games: Sequence[Game], sentences: Sequence[Sentence]) -> tuple[Ending, ...]:
    def ending(number: int | None, share: Estimate) -> Ending:
        if number is None:
            return Ending("no move is left", None, None, share.mean, share.interval)
        found = sentences[number]
        return Ending(found.source, found.line, found.file, share.mean, share.interval)

    counts = Counter(game.notes["ending"] for game in games if game.winners is not None)
    return tuple(ending(number, share_of(n, len(games))) for number, n in counts.most_common())


def _openings(start: Position, games: list[Game], forced: list[Game]) -> tuple[Opening, ...]:
    """Where luck comes first, the games in which a move was chosen are those that suited it."""
    chosen = Counter(tuple(game.notes["first"] or ()) for game in games)
    is_biased = forced and inside(start).is_chance
    groups = defaultdict[tuple[int, str], list[Game]](list)
    for game in forced if is_biased else games + forced:
        if first := game.notes["first"]:
            groups[tuple(first)].append(game)
    rows = []
    for (seat, move), group in sorted(groups.items()):
        share, interval, payoff, payoff_interval = _results(group, seat, start.players)
        draws = sum(game.winners == () for game in group)
        results = (len(group), share, interval, draws, payoff, payoff_interval)
        rows.append(Opening(move, start.players[seat], *results, chosen[seat, move] / len(games)))
    return tuple(sorted(rows, key=lambda row: -row.payoff))


def _step(runner: Runner, played: Sequence[tuple[Fixture, Game]]) -> Step:
    lower, *_, upper = sorted({agent for fixture, _ in played for agent in fixture.seats})
    tally, ledger = Tally(), Ledger()
    for fixture, game in played:
        tally.add(fixture.pair, points_of(upper, game, runner.players))
        ledger.groups[fixture.pair].append(game)
    score = tally.score() if len(runner.players) > 1 else None
    lead = ledger.lead(upper, lower) if runner.counts_payoffs else None
    return Step(
        agent=runner.arena.entrants[upper].setup.spec,
        against=runner.arena.entrants[lower].setup.spec,
        games=len(played),
        score=(score.wins + score.draws / 2) / score.games if score else None,
        elo=score.elo if score else None,
        elo_interval=score.elo_interval if score else None,
        lead=lead.mean if lead else None,
        lead_interval=lead.interval if lead else None,
    )
