"""Shows why a move was chosen: for `best`, and for `why` in play."""

import math
from collections.abc import Iterator, Sequence

from solworld.analysis.games.explaining import Best, end_of_line
from solworld.analysis.games.squares import utility_by_square
from solworld.analysis.games.wording import number_text, plies_text
from solworld.cli import output
from solworld.core.drawing import board_of
from solworld.core.node import Node, past_chance
from solworld.dsl.hints import counted
from solworld.dsl.model.names import column_name
from solworld.dsl.model.world import Symbol
from solworld.interpreter.search.games.simple import uses_utilities
from solworld.support.text import padded, width_of

_MOST_MOVES_LISTED = 12
_WIDEST_BOARD = 26


def show_best(node: Node, found: Best) -> None:
    """`node` has the heuristics that `found` was chosen by. No secret of it is read."""
    by_utility = bool(found.utilities) and uses_utilities(node.machine, node.turn)
    measure = "utility" if by_utility else "score"
    player = node.world.players.objects[node.turn]
    output.say(f"{player}: {found.move}{_verdict(node, found, measure)}", "bold")
    if found.agent is not None:
        output.say(f"  auto picked {found.agent}: {found.reason}", "dim")
    if found.utilities:
        output.say()
        _show_utilities(node, found.utilities, measure)
    elif found.nodes is not None:
        depth = "" if found.depth is None else f"depth {found.depth}, "
        output.say(f"  {depth}{found.nodes:,} nodes, {found.seconds:.2f} s", "dim")
        _show_line(node, found)
        for caveat in _caveats(node, found):
            output.say(f"  {caveat}")
    if len(found.policy) > 1:
        ranked = sorted(found.policy.items(), key=lambda pair: -pair[1])
        output.say(f"  mixes: {', '.join(f'{move} {share:.0%}' for move, share in ranked)}")
    if found.heuristics:
        output.say()
        output.say(_where_scored(node, found, by_utility))
        _show_shares(found)
        traits = node.world.traits
        if traits.chance and not (traits.payoffs or traits.secrets or by_utility):
            output.say(
                "  The score averages wins, losses, and such totals squashed between.", "dim"
            )
    if found.runner_up is not None:
        output.say()
        _show_runner_up(node, found, found.runner_up, measure)


def _verdict(node: Node, found: Best, measure: str) -> str:
    if found.result == "draw":
        return ", which draws"
    if found.result is not None:
        if node.world.traits.is_puzzle:
            end = "the goal" if found.result == "win" else "a dead end"
            when = "" if found.plies is None else f" in {counted(found.plies, 'move')}"
            return f", which reaches {end}{when}"
        when = "for certain" if found.plies is None else f"in {plies_text(found.plies)}"
        return f", which {'wins' if found.result == 'win' else 'loses'} {when}"
    if found.score is None:
        return ""
    traits = node.world.traits
    if found.value == found.score and (found.proved or traits.secrets):
        measure = "expected payoff" if traits.chance or traits.secrets else "payoff"
    return f", {measure} {number_text(found.score)}"


def _caveats(node: Node, found: Best) -> Iterator[str]:
    traits, player = node.world.traits, node.world.players.objects[node.turn]
    if traits.is_puzzle and traits.costs:
        yield "This search counts moves, not costs: `solworld solve` finds the cheapest plan."
    if found.proved and found.result is None and traits.players > 1 and not traits.secrets:
        yield f"That is what {player} can be sure of, even if all others play only to lower it."


def _where_scored(node: Node, found: Best, by_utility: bool) -> str:
    where = "This move's heuristics" if by_utility else "After that move"
    if node.world.traits.secrets:
        player = node.world.players.objects[node.turn]
        return f"{where}, averaged over {found.worlds} worlds that {player} thinks possible:"
    if found.utilities:
        is_averaged = node.world.traits.chance and not by_utility
        return f"{where}, averaged over chance:" if is_averaged else f"{where}:"
    if not found.depth:
        return "The budget allowed no search. Here:"
    if found.worlds is not None:
        return f"Where the search stopped, averaged over {found.worlds} lines of best play:"
    return "At the end of that line:"


def _show_line(node: Node, found: Best) -> None:
    if not node.world.traits.secrets:
        verb = "with the likeliest outcomes" if node.world.traits.chance else "expects"
        output.say(f"  {verb}: {', '.join(found.line)}{_line_note(node, found)}")


def _line_note(node: Node, found: Best) -> str:
    if found.score != 0 or found.heuristics or not found.depth or found.value is not None:
        return ""
    end = end_of_line(node, found.line)
    if end.outcome is not None:
        return " (a draw)"
    return " (repeating)" if end.repetitions > 1 else ""


def _show_shares(found: Best) -> None:
    rows = [
        [f"  {number_text(share.value)}", number_text(share.points), share.source]
        for share in found.heuristics
    ]
    total = ["", number_text(sum(share.points for share in found.heuristics)), "in all"]
    output.say_table(["  value", "points", "heuristic"], [*rows, total], align="rrl")


def _show_runner_up(node: Node, found: Best, second: Best, measure: str) -> None:
    gap = ""
    if found.score is not None and second.score is not None:
        is_tie = math.isclose(found.score, second.score, rel_tol=1e-12)
        loss = 0.0 if is_tie else found.score - second.score
        gap = f", {number_text(abs(loss))} {'less' if loss > 0 else 'more'}" if loss else ", a tie"
    if second.depth != found.depth and second.result is None and not node.world.traits.secrets:
        gap += f" (at depth {second.depth})"
    output.say(f"Runner-up: {second.move}{_verdict(node, second, measure)}{gap}")
    if len(second.line) > 1:
        _show_line(node, second)
    points = {share.source: share.points for share in found.heuristics}
    changes = [
        [f"    {number_text(share.points - points.get(share.source, 0), True)}", share.source]
        for share in second.heuristics
        if found.heuristics and share.points != points.get(share.source, 0)
    ]
    if changes:
        output.say("  points that it gains or loses against the best:")
        output.say_table(None, changes, align="rl")


def _show_utilities(node: Node, utilities: Sequence[tuple[str, float]], measure: str) -> None:
    utilities = _with_endings(node, dict(utilities))
    grid = node.world.grid
    by_square = None if node.world.traits.secrets else utility_by_square(node, utilities)
    if by_square is None or grid is None or grid.columns > _WIDEST_BOARD or grid.shape.is_hexagonal:
        ranked = sorted(utilities, key=lambda pair: -pair[1])
        rows = [[f"  {move}", _points_text(points)] for move, points in ranked]
        output.say_table(["  move", measure], rows[:_MOST_MOVES_LISTED], align="lr")
        if (more := len(rows) - _MOST_MOVES_LISTED) > 0:
            output.say(f"  and {counted(more, 'other move')}")
        return
    table = []
    for row, symbols in zip(reversed(range(grid.rows)), board_of(node), strict=True):
        cells = [
            _points_text(by_square[square]) if square in by_square else _symbol_text(symbol)
            for square, symbol in enumerate(symbols, row * grid.columns)
        ]
        table.append([str(row + 1), *cells])
    table.append(["", *map(column_name, range(grid.columns))])
    width = max(width_of(cell) for row in table for cell in row[1:])
    output.say(f"The highest {measure} of a move to each square:")
    even = [[f"  {label}", *(padded(cell, width, True) for cell in row)] for label, *row in table]
    output.say_table(None, even, align="r" * (grid.columns + 1))


def _with_endings(node: Node, points: dict[str, float]) -> list[tuple[str, float]]:
    """A move that was not scored ends the play: a win or a loss outranks every score."""
    for move in node.moves:
        if node.spell(move) not in points:
            winners = past_chance(node.child(move), 0).outcome or ()
            lost = -math.inf if winners or node.world.traits.players == 1 else 0.0
            points[node.spell(move)] = math.inf if node.turn in winners else lost
    return list(points.items())


def _points_text(points: float) -> str:
    """With a sign, so that it is not taken for a piece."""
    return {math.inf: "win", -math.inf: "loss"}.get(points) or number_text(points, signed=True)


def _symbol_text(symbol: Symbol | None) -> str:
    if symbol is None:
        return "."
    return symbol.display if output.can_show(symbol.display) else symbol.spelling
