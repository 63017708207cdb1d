"""`play`, for a puzzle that the computer solves: each round of looking ahead, and each step."""

from collections.abc import Sequence

from solworld.analysis.puzzles.plans import Plan, Round, default_strategy
from solworld.analysis.puzzles.wording import round_text, verdict_text
from solworld.cli import output
from solworld.cli.board import show_position
from solworld.cli.puzzle_reports import show_effort, watched_plan
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted
from solworld.interpreter.search.budget import Budget

_MOST_SQUARES_DRAWN = 250_000  # over all the steps; beyond, only the first and last boards are
_MOST_ROUNDS_TOLD = 2_000


def play_puzzle(
    position: Position, budget: Budget, *, quiet: bool = False, max_moves: int | None = None
) -> tuple[Position, Plan]:
    """Gives the last position, and the plan that was followed."""
    node = inside(position)
    strategy = default_strategy(node.world, "prune" if budget.max_time_ahead else "astar")
    if not quiet:
        output.say(f"{node.rules.name} ({position.turn}: {strategy})", "bold")
        _draw(node)
    plan = watched_plan(position, strategy, budget)
    moves = _moves_made(plan)[:max_moves]
    if quiet:
        for move in moves:
            node = node.child(node.read_move(move))
        return Position(node), plan
    node = _tell(node, plan, moves)
    if len(moves) < len(plan.moves):
        output.say(
            f"Stopped at --max-moves, {len(moves):,} into a plan of "
            f"{counted(len(plan.moves), 'move')}.",
            "bold",
        )
    else:
        output.say(verdict_text(plan), "bold")
    show_effort(plan)
    return Position(node), plan


def _moves_made(plan: Plan) -> Sequence[str]:
    """With no plan, `prune` has still made its certain moves."""
    if plan.status != "solved" and plan.strategy == "prune":
        return [each.committed for each in plan.rounds if each.committed]
    return plan.moves


def _tell(node: Node, plan: Plan, moves: Sequence[str]) -> Node:
    grid = node.world.grid
    draws_each = len(moves) * (grid.kind.size if grid else 1) <= _MOST_SQUARES_DRAWN
    # `reorder` may take back what a round made certain, so its rounds all come first.
    is_in_step = not any(each.resumed for each in plan.rounds)
    rounds = list(enumerate(plan.rounds, 1))[:_MOST_ROUNDS_TOLD]
    _tell_rounds([] if is_in_step else rounds)
    for step, move in enumerate(moves):
        _tell_rounds(rounds[step : step + 1] if is_in_step else [])
        player = node.world.players.objects[node.turn]
        node = node.child(node.read_move(move))
        output.say(f"{node.plies}. {player}: {move}")
        if draws_each or step == len(moves) - 1:
            _draw(node)
    if is_in_step and len(moves) >= len(plan.moves):
        _tell_rounds(rounds[len(moves) :])
    return node


def _tell_rounds(rounds: Sequence[tuple[int, Round]]) -> None:
    for number, round_ in rounds:
        output.say(round_text(number, round_), "cyan")


def _draw(node: Node) -> None:
    output.say()
    show_position(Position(node))
    output.say()
