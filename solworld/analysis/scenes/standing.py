"""What players look for beside the pieces: check, each side's count, and why play ended."""

from collections.abc import Iterator
from typing import Any

from solworld.analysis.games.shares import on_one_line
from solworld.analysis.scenes.moments import Moment
from solworld.analysis.scenes.witnesses import winning_cells
from solworld.core.node import Node
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model import expressions as x
from solworld.dsl.model.types import Scalar
from solworld.dsl.model.walking import variables_in
from solworld.dsl.model.world import World
from solworld.formats.chess.men import chess_set, in_check, is_chess
from solworld.interpreter.reference.errors import Concealed
from solworld.interpreter.reference.expressions import evaluate
from solworld.interpreter.reference.scene import Scene

_ORDERINGS = (x.Op.GREATER, x.Op.GREATER_OR_EQUAL, x.Op.LESS, x.Op.LESS_OR_EQUAL)


def standing(moment: Moment) -> dict[str, Any]:
    node = moment.node
    told: dict[str, Any] = dict.fromkeys(["check", "cost", "why"])
    told |= {"counts": _counts(moment), "decisive": []}
    if moment.is_veiled:
        return told
    found: dict[str, Any] = {"check": _checked_king(node), "cost": _cost(node)}
    if node.outcome is not None:
        scene = Scene(node.world, moment.state, node.repetitions)
        with node.locating_faults():
            found["why"] = _why(node, scene, found["check"] is not None)
            found["decisive"] = sorted(set(_winning_cells(node, scene)))
    return told | found


def _checked_king(node: Node) -> int | None:
    if not (is_chess(node.world) and in_check(node.rules, node.state, node.turn)):
        return None
    return min(chess_set(node.rules).kings(node.state, node.turn), default=None)


def _cost(node: Node) -> float | None:
    if not node.world.traits.costs:
        return None
    steps = (step for step in node.lineage() if step.parent)
    return sum(node.machine.cost(step.parent.packed, step.move) for step in steps if step.parent)


def _counts(moment: Moment) -> dict[str, Any] | None:
    """None where no count decides the game, or it turns on what the viewer does not see."""
    world = moment.world
    for subject, count, name in deciding_counts(world):
        scene = Scene(world, moment.state)
        try:
            values = [evaluate(count, scene, {subject: at}) for at in range(world.players.size)]
        except (Concealed, PlayError):  # the sentence need make sense only at the end
            return None
        return {"of": name, "values": values}
    return None


def deciding_counts(world: World) -> Iterator[tuple[x.Variable, x.Expr, str]]:
    if world.payoff and world.payoff.subject:
        yield world.payoff.subject, world.payoff.body, "payoff"
    for ranking in world.rankings:
        body = ranking.body
        if isinstance(body, x.Apply) and body.op is x.Op.NEGATE:  # `by least`
            body = body.operands[0]
        if ranking.subject:
            yield ranking.subject, body, on_one_line(body.span.text)
    for goal in world.goals if world.traits.players > 1 else ():
        for part in _parts(goal.body, x.And, x.Or):
            if goal.subject and isinstance(part, x.Apply) and part.op in _ORDERINGS:
                own = (side for side in part.operands if goal.subject in variables_in(side))
                yield from ((goal.subject, side, on_one_line(side.span.text)) for side in own)


def _parts(expr: x.Expr, *joints: type[x.And | x.Or]) -> Iterator[x.Expr]:
    if isinstance(expr, joints):
        yield from _parts(expr.left, *joints)
        yield from _parts(expr.right, *joints)
    else:
        yield expr


def _why(node: Node, scene: Scene, is_check: bool) -> str | None:
    world = node.world
    if node.outcome:
        return "Checkmate." if is_check and not scene.moves() else None
    players = range(world.players.size)
    if any(_holds(goal, player, scene) for goal in world.goals for player in players):
        return "Every player has reached a goal."
    for condition, reason in reasons_for_draws(world):
        if evaluate(condition, scene, {}):
            return reason
    stuck = f"{world.players.objects[node.turn]} has no move."
    return f"Stalemate: {stuck}" if is_chess(world) else stuck


def reasons_for_draws(world: World) -> Iterator[tuple[x.Expr, str]]:
    """Where nobody has won, the first of these that holds says why."""

    def quoted(condition: x.Expr) -> tuple[x.Expr, str]:
        return condition, f"`{on_one_line(condition.span.text)}` holds."

    yield from (quoted(part) for draw in world.draws for part in _parts(draw, x.Or))
    if (world.rankings or world.payoff) and world.players.size > 1:
        yield x.Constant(Scalar.TRUTH, world.span, True), "All have the same count."
    yield from map(quoted, world.ends)


def _holds(goal: x.Define, player: int, scene: Scene) -> bool:
    return bool(evaluate(goal.body, scene, {goal.subject: player} if goal.subject else {}))


def _winning_cells(node: Node, scene: Scene) -> Iterator[int]:
    for subject, cells in winning_cells(node.world):
        for player in node.outcome or ():
            yield from evaluate(cells, scene, {subject: player})
