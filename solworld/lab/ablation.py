"""What each heuristic is worth: the agent with all of them plays the agent without that one."""

from typing import Unpack

from attrs import field, frozen

from solworld.agents.table import DEFAULT_AGENT, AgentLike
from solworld.core.position import Position, inside
from solworld.dsl.source import Source
from solworld.lab.entrants import enter_for_heuristics
from solworld.lab.matches import GAMES, Match, fixtures_of, games_in, play_match
from solworld.lab.payoffs import Estimate
from solworld.lab.rewriting import heuristics_text
from solworld.lab.running import Conditions, require_game, require_whole, running
from solworld.lab.statistics import Score


@frozen
class Worth:
    source: str  # the sentence
    score: Score | None  # of the agent that has it; None with one player
    lead: Estimate | None = None  # what it adds to the payoff, where payoffs are counted


@frozen
class Ablation:
    """In `match`, the first agent has every heuristic, and each of the others lacks one."""

    heuristics: tuple[Worth, ...]
    match: Match = field(repr=False)


def ablate(
    position: Position,
    agent: AgentLike = DEFAULT_AGENT,
    *,
    games: int | None = None,
    **conditions: Unpack[Conditions],
) -> Ablation:
    """Leaves each heuristic out in turn, for `games` games each.

    >>> found = solworld.ablate(solworld.load("isolation"), "greedy", games=4, workers=1)
    >>> [worth.score.games for worth in found.heuristics]
    [4, 4]
    """
    require_game(position, "ablation", "judge a puzzle's heuristics with `solworld audit`")
    games = GAMES if games is None else games
    require_whole("games", games, 1)
    whole = enter_for_heuristics(position, agent)
    checked = inside(whole.start).rules.checked
    heuristics = checked.world.heuristics
    # Not a weight of 0: on a clock, the time that a sentence takes is part of its worth.
    texts = (heuristics_text(checked, without=heuristic.index) for heuristic in heuristics)
    lacking = [whole.with_heuristics(Source("<heuristics>", text)) for text in texts]
    with running("ablate", [whole, *lacking], conditions) as runner:
        pairings = [(0, number) for number in range(1, len(lacking) + 1)]
        runner.expect(games_in(runner, pairings, games))
        played = play_match(runner, fixtures_of(runner, pairings, games))
    worths = (
        Worth(
            h.span.text, played.table[0][agent] if played.table else None, played.lead_over(agent)
        )
        for agent, h in enumerate(heuristics, 1)
    )
    return Ablation(tuple(worths), played)
