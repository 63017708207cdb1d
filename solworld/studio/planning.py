"""A puzzle's plan, the rounds that found it, and what the heuristics make of each move."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import asdict

from solworld.analysis.puzzles.plans import IN_ROUNDS, Round, solve_puzzle
from solworld.analysis.puzzles.wording import round_text, verdict_text
from solworld.analysis.scenes.gestures import MOST_OFFERS
from solworld.analysis.scenes.painting import Painter
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.studio.streaming import Tell
from solworld.studio.thinking import shares

_MOST_ROUNDS = 500


def appraise(node: Node, tell: Tell) -> None:
    """A move's score is minus its cost and the estimate of what is then still to pay."""
    machine = node.machine
    moves: dict[str, dict[str, Any]] = {}
    for move in node.moves[:MOST_OFFERS]:
        child = node.child(move)
        with child.locating_faults():
            still = 0.0 if child.outcome is not None else max(0.0, -machine.score(child.packed, 0))
            score = -(machine.cost(node.packed, move) + still)
        moves[node.spell(move)] = {
            "score": score,
            "result": "loss" if child.outcome == () else None,
        }
    likeliest = max(moves, key=lambda name: moves[name]["score"], default=None)
    tell({"thought": {"shares": shares(node, node, likeliest), "ahead": 0, "move": likeliest}})
    tell({"scores": {"by": "estimate", "moves": moves}})


def plan(
    node: Node, strategy: str | None, budget: Budget, painter: Painter | None, tell: Tell
) -> dict[str, Any]:
    found = solve_puzzle(
        Position(node), strategy, budget, on_progress=lambda at: tell({"progress": asdict(at)})
    )
    shown = found.rounds[:_MOST_ROUNDS]
    rounds = [
        _round(number, each, start, (*node.line, *found.moves), painter)
        for number, (each, start) in enumerate(zip(shown, _starts(node, shown), strict=True), 1)
    ]
    keys = ("strategy", "status", "moves", "cost", "optimal", "expanded", "seconds")
    told = {key: getattr(found, key) for key in keys}
    told |= {"verdict": verdict_text(found), "trail": _trail(node, found.moves, painter)}
    told["isInRounds"] = found.strategy in IN_ROUNDS
    return told | {"rounds": rounds, "roundCount": len(found.rounds)}


def _starts(origin: Node, rounds: Sequence[Round]) -> Iterator[Node]:
    """Each round's certain world, with its moves. It is one move on from an earlier round's."""
    known = {origin.packed: origin}
    for each in rounds:
        yield (start := known[inside(each.start).packed])
        known |= {child.packed: child for child in map(start.child, start.moves)}


def _round(
    number: int, each: Round, start: Node, whole: tuple[str, ...], painter: Painter | None
) -> dict[str, Any]:
    line = start.line
    return {
        "text": round_text(number, each),
        "time": each.time,
        "worlds": each.worlds,
        "committed": each.committed,
        "score": each.score,
        "resumed": each.resumed,
        # How far along the plan its certain world is, or the moves to one that lies off it.
        "start": len(line) if whole[: len(line)] == line else line,
        "pick": each.pick,
        "trail": _trail(start, each.pick, painter),
        "possible": [_glimpse(world, each.picked, painter) for world in each.possible],
    }


def _glimpse(world: Position, picked: Position | None, painter: Painter | None) -> dict[str, Any]:
    node = inside(world)
    square = painter and painter.place_of(node.state, 0)
    return {
        "square": square,
        "picture": world.picture if square is None else None,
        "isPicked": world == picked,
    }


def _trail(node: Node, moves: tuple[str, ...], painter: Painter | None) -> list[int | None]:
    """Where the player stands before and after each move, in a world that says so."""
    if painter is None or (first := painter.place_of(node.state, 0)) is None:
        return []
    trail: list[int | None] = [first]
    for move in moves:
        node = node.child(node.read_move(move))
        trail.append(painter.place_of(node.state, 0))
    return trail
