"""Shows why a move was chosen: for `best`, and for `why` in play."""

from collections.abc import Sequence

from solworld.agents.base import Agent
from solworld.cli import output
from solworld.drawing import board_of, has_board
from solworld.dsl.hints import counted
from solworld.dsl.model.names import column_name
from solworld.dsl.model.types import ObjectOf
from solworld.games.explaining import Best, end_of_line, explain
from solworld.games.tree_nodes import number_text
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.simple import uses_utilities
from solworld.node import Node
from solworld.position import Position, inside
from solworld.text import plain_number

_MOST_MOVES_LISTED = 12
_WIDEST_BOARD = 26


def say_why(position: Position, agent: Agent, budget: Budget) -> None:
    show_best(agent.view(inside(position)), explain(position, agent, budget))


def show_best(node: Node, found: Best) -> None:
    """`node` has the heuristics that `found` was chosen by."""
    by_utility = bool(found.utilities) and uses_utilities(node.machine, node.turn)
    measure = "utility" if by_utility else "score"
    player = node.world.players.objects[node.turn]
    output.say(f"{player}: {found.move}{_verdict(found, measure)}", "bold")
    if found.utilities:
        output.say()
        _show_utilities(node, found.utilities, measure)
    elif found.nodes is not None:
        depth = "" if found.depth is None else f"depth {found.depth}, "
        output.say(f"  {depth}{found.nodes:,} nodes, {found.seconds:.2f} s", "dim")
        output.say(f"  expects: {', '.join(found.line)}{_line_note(node, found)}")
    if found.heuristics:
        output.say()
        output.say("This move's heuristics:" if by_utility else "At the end of that line:")
        _show_shares(found)
    if found.runner_up is not None:
        output.say()
        _show_runner_up(node, found, found.runner_up, measure)


def _verdict(found: Best, measure: str) -> str:
    if found.result == "draw":
        return ", which draws"
    if found.result is not None:
        verb = "wins" if found.result == "win" else "loses"
        return f", which {verb} in {_plies(found.plies or 0)}"
    return "" if found.score is None else f", {measure} {plain_number(found.score)}"


def _plies(count: int) -> str:
    return "1 ply" if count == 1 else f"{count} plies"


def _line_note(node: Node, found: Best) -> str:
    if found.score != 0 or found.heuristics or not found.depth:
        return ""
    end = end_of_line(node, found.line)
    if end.outcome is not None:
        return " (a draw)"
    return " (repeating)" if end.repetitions > 1 else ""


def _show_shares(found: Best) -> None:
    rows = [
        [f"  {plain_number(share.value)}", plain_number(share.points), share.source]
        for share in found.heuristics
    ]
    total = ["", plain_number(found.score or 0), "in all"]
    output.say_table(["  value", "points", "heuristic"], [*rows, total], align="rrl")


def _show_runner_up(node: Node, found: Best, second: Best, measure: str) -> None:
    gap = ""
    if found.score is not None and second.score is not None:
        loss = found.score - second.score
        gap = f", {plain_number(abs(loss))} {'less' if loss > 0 else 'more'}" if loss else ", a tie"
    if second.depth != found.depth and second.result is None:
        gap += f" (at depth {second.depth})"
    output.say(f"Runner-up: {second.move}{_verdict(second, measure)}{gap}")
    if len(second.line) > 1:
        output.say(f"  expects: {', '.join(second.line)}{_line_note(node, second)}")
    points = {share.source: share.points for share in found.heuristics}
    changes = [
        [f"  {share.points - points.get(share.source, 0):+.10g}", share.source]
        for share in second.heuristics
        if found.heuristics and share.points != points.get(share.source, 0)
    ]
    output.say_table(None, changes, align="rl")


def _show_utilities(node: Node, utilities: Sequence[tuple[str, float]], measure: str) -> None:
    by_square = _by_square(node, utilities)
    if by_square is None or node.world.grid is None:
        ranked = sorted(utilities, key=lambda pair: -pair[1])
        rows = [[f"  {move}", plain_number(points)] for move, points in ranked]
        output.say_table(["  move", measure], rows[:_MOST_MOVES_LISTED], align="lr")
        if (more := len(rows) - _MOST_MOVES_LISTED) > 0:
            output.say(f"  and {counted(more, 'other move')}")
        return
    grid = node.world.grid
    board = board_of(node)
    cells = [
        [
            number_text(by_square[square]) if square in by_square else symbol and symbol.spelling
            for square, symbol in enumerate(board[grid.rows - 1 - row], row * grid.columns)
        ]
        for row in reversed(range(grid.rows))
    ]
    table = [[str(grid.rows - at), *(cell or "." for cell in row)] for at, row in enumerate(cells)]
    table.append(["", *map(column_name, range(grid.columns))])
    width = max(len(cell) for row in table for cell in row[1:])
    output.say(f"The highest {measure} of a move to each square:")
    padded = [[f"  {label}", *(cell.rjust(width) for cell in row)] for label, *row in table]
    output.say_table(None, padded, align="r" * (grid.columns + 1))


def _by_square(node: Node, utilities: Sequence[tuple[str, float]]) -> dict[int, float] | None:
    """None unless there is a board, and every move has a square on it."""
    grid = node.world.grid
    if grid is None or not has_board(node) or grid.columns > _WIDEST_BOARD:
        return None
    moves = {node.spell(move): move for move in node.moves}
    highest: dict[int, float] = {}
    for spelling, points in utilities:
        square = _square_of(node, moves[spelling])
        if square is None:
            return None
        highest[square] = max(points, highest.get(square, points))
    return highest


def _square_of(node: Node, move: int) -> int | None:
    """The last square that a move names, or else the only one whose look it changes."""
    grid, described = node.world.grid, node.describe(move)
    assert grid is not None
    named = [
        argument
        for parameter, argument in zip(
            described.action.parameters, described.arguments, strict=True
        )
        if parameter.variable.type == ObjectOf(grid.kind) and argument is not None
    ]
    if named:
        return named[-1]
    before, after = (
        [symbol for row in reversed(board_of(world)) for symbol in row]
        for world in (node, node.child(move))
    )
    changed = [square for square, symbol in enumerate(before) if symbol is not after[square]]
    return changed[0] if len(changed) == 1 else None
