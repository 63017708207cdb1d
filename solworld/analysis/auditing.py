"""`audit`, for puzzles and games alike."""

from typing import TYPE_CHECKING

from solworld.analysis.solving import FOR_GAMES, FOR_PUZZLES
from solworld.core.budgets import budget_for
from solworld.core.needs import refuse_arguments
from solworld.core.position import Position, inside
from solworld.formats.loading import File, file_or_text

if TYPE_CHECKING:
    from solworld.agents.table import AgentLike
    from solworld.analysis.games.auditing import GameAudit
    from solworld.analysis.puzzles.auditing import PuzzleAudit


def audit(
    position: Position,
    *,
    against: File | None = None,
    agent: "AgentLike | None" = None,
    samples: int | None = None,
    depth: int | None = None,
    max_time_ahead: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: int | None = None,
    seed: int | None = None,
) -> "PuzzleAudit | GameAudit":
    """Tests a puzzle's heuristics against the true costs, or a game's agent against perfect play.

    The arguments are the command line's flags. `against` is a second heuristics file, or its text
    if that holds a line end.

    >>> solworld.audit(solworld.load("eight")).admissible
    True
    """
    world = inside(position).world
    refuse_arguments(world, FOR_PUZZLES, against=against)
    refuse_arguments(world, FOR_GAMES, agent=agent, samples=samples, depth=depth)
    budget = budget_for(
        world, depth=depth, max_time_ahead=max_time_ahead, time=time, nodes=nodes, memory=memory
    )
    if world.traits.is_puzzle:
        from solworld.analysis.puzzles.auditing import audit_puzzle

        second = None if against is None else file_or_text(against, "<against>")
        return audit_puzzle(position, second, budget, seed=seed)
    from solworld.agents.table import DEFAULT_AGENT
    from solworld.analysis.games.auditing import SAMPLES, audit_game

    samples = SAMPLES if samples is None else samples
    return audit_game(position, agent or DEFAULT_AGENT, budget, samples=samples, seed=seed)
