"""Who plays in a playtest, and in what order the games come."""

import random
from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve

from solworld.agents.table import AgentLike
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.lab.entrants import Entrant, enter
from solworld.lab.playtesting.observing import OPENINGS, SELF_PLAY
from solworld.storage.games import Fixture, seatings

VARIED_AGENTS = ("random", "mcts")  # the others may play one game over and over

_SEARCHES = ("auto", "mcts", "selective", "expectimax", "alphabeta", "minimax")
_BUDGETS = (1024, 256, 64)
_STEPS_IN_A_GAME = 2_000_000  # that its playouts may take, roughly
_TRIAL_GAMES = 5
_LONGEST_TRIAL = 300
_ROUND = 8  # self-play games, for each pair on each step of the ladder


def usual_nodes(start: Position) -> int:
    """Fewer in a long game, so that a minute holds enough games. No clock has a say in this."""
    dice, plies = random.Random(0), 0
    for _ in range(_TRIAL_GAMES):
        node = first = inside(start)
        while node.moves and node.plies - first.plies < _LONGEST_TRIAL:
            node = node.child(dice.choice(node.moves))
        plies += node.plies - first.plies
    steps = (plies / _TRIAL_GAMES) ** 2
    return next((nodes for nodes in _BUDGETS if nodes * steps <= _STEPS_IN_A_GAME), _BUDGETS[-1])


def cast_for(
    start: Position, agent: AgentLike, nodes: int, is_bounded: bool, has_ladder: bool
) -> list[Entrant]:
    """The agent that plays itself, and then the ladder from its foot up."""
    main = enter(start, agent)
    is_search = main.setup.name in _SEARCHES and not main.is_function
    if is_search and not is_bounded and main.setup.budget == Budget():
        main = _with_nodes(main, nodes, main.setup.spec)
    if not has_ladder:
        return [main]
    climber = main if is_search else enter(start, "mcts")
    top = climber.setup.budget.nodes or nodes
    budgets = sorted({max(1, top // share) for share in (16, 4, 1)})
    rungs = (_with_nodes(climber, budget, climber.setup.name) for budget in budgets)
    return [main, enter(start, "random"), *rungs]


def _with_nodes(entrant: Entrant, nodes: int, spec: str) -> Entrant:
    spec = f"{spec}{',' if ':' in spec else ':'}nodes={nodes}"
    return evolve(entrant, setup=evolve(entrant.setup, spec=spec, budget=Budget(nodes=nodes)))


def rounds_of(agents: int, players: int, games: int, has_openings: bool) -> Iterator[list[Fixture]]:
    """Each round has some of every series, so a playtest can stop after any."""
    steps = list(dict.fromkeys([*pairwise(range(1, agents)), *[(1, agents - 1)] * (agents > 1)]))
    for at in range(-(-games // _ROUND)):
        own = range(at * _ROUND, min((at + 1) * _ROUND, games))
        fixtures = [Fixture(SELF_PLAY, number, (0,) * players) for number in own]
        if has_openings:
            fixtures += [Fixture(OPENINGS, number, (0,) * players) for number in own[::2]]
        for lower, upper in steps:
            # The whole ladder's height is what the verdict rests on, so it gets twice the games.
            for pair in (2 * at, 2 * at + 1) if (lower, upper) == steps[-1] else (at,):
                both = seatings(upper, lower, players, pair if players > 1 else 0)
                fixtures += [Fixture(f"skill {lower}-{upper}", pair, seats) for seats in both]
        yield fixtures
