"""Tells which sentence forbids a move that is not legal."""

from contextlib import suppress
from itertools import islice
from pathlib import PurePath

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.hints import quoted
from solworld.dsl.limits import MAX_MOVES
from solworld.dsl.model import expressions as x
from solworld.dsl.model.types import ObjectOf, empty_value
from solworld.dsl.model.world import Action, Chance
from solworld.dsl.source import Span
from solworld.interpreter.notation import matching_moves, moves_spelled
from solworld.interpreter.reference.endings import actor_of
from solworld.interpreter.reference.expressions import Scope, evaluate
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.values import Move

_LONGEST_CITATION = 100


def reason_against(text: str, scene: Scene) -> str | None:
    """None if the text spells no one move of the world, or if no sentence forbids that move.

    In a world with secrets the reason could give one away, so only the action is named.
    """
    with suppress(PlayError):  # in a choice that no legal move needs
        return None if actor_of(scene) is None else _reason_against(text, scene)
    return None


def _reason_against(text: str, scene: Scene) -> str | None:
    world, due = scene.world, next(iter(scene.weights()), None)
    steps = [due.action] if due else [a for a in world.actions if a.player in (None, scene.turn)]
    moves: list[Move] = []
    if not world.traits.secrets:  # which moves are on offer can depend on a secret
        offered = [move for step in steps for move, _ in islice(scene.choices(step), MAX_MOVES)]
        moves = matching_moves(text, offered, world)
    moves = moves or moves_spelled(text, steps) or moves_spelled(text, world.steps)
    if len(moves) != 1:
        return None
    action = moves[0].action
    return _reason(moves[0], scene) if action in steps else _not_now(action, scene)


def _not_now(action: Action, scene: Scene) -> str:
    if due := next(iter(scene.weights()), None):
        return f"the chance `{due.action.name}` comes first"
    if isinstance(action, Chance):
        return f"the chance `{action.name}` is not due"
    return (
        f"it is the turn of {scene.world.players.objects[scene.turn]}, who has no `{action.name}`"
    )


def _reason(move: Move, scene: Scene) -> str | None:
    action = move.action
    if scene.world.traits.secrets and not isinstance(action, Chance):
        return f"the rules of `{action.name}`, at {_place(action.span)}, do not allow it now"
    scope: Scope = {action.subject: scene.turn}
    for parameter, argument in zip(action.parameters, move.arguments, strict=True):
        variable, source, guard = parameter.variable, parameter.source, parameter.guard
        is_wanted = guard is None or evaluate(guard, scene, scope)
        if guard and is_wanted == (argument is None):
            return f"`{variable.name}` is given just when {_cited(guard)} holds"
        if argument is not None and argument not in evaluate(source, scene, scope):
            type_ = variable.type
            name = type_.kind.objects[argument] if isinstance(type_, ObjectOf) else argument
            return f"{name} is not in {_cited(source)}"
        scope[variable] = empty_value(variable.type) if argument is None else argument
    for condition in action.conditions:
        if failing := _failing_part(condition, scene.considering(move), scope):
            return f"it needs {_cited(failing)}"
    if isinstance(action, Chance) and action.weight and not evaluate(action.weight, scene, scope):
        return f"its weight, {_cited(action.weight)}, is 0"
    return None


def _failing_part(condition: x.Expr, scene: Scene, scope: Scope) -> x.Expr | None:
    if isinstance(condition, x.And):
        left = _failing_part(condition.left, scene, scope)
        return left or _failing_part(condition.right, scene, scope)
    return None if evaluate(condition, scene, scope) else condition


def _cited(expr: x.Expr) -> str:
    return f"{quoted(expr.span.text, _LONGEST_CITATION)} ({_place(expr.span)})"


def _place(span: Span) -> str:
    return f"{PurePath(span.source.name).name}:{span.line}"
