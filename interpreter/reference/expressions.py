"""The value of an expression in one world."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from solworld.dsl.model import expressions as e
from solworld.dsl.model.operations import follow
from solworld.dsl.model.types import SetOf, Value, empty_value
from solworld.interpreter.reference.errors import Concealed, check_range, failure, within_limits
from solworld.interpreter.reference.operations import operate
from solworld.interpreter.reference.shortlists import Trial
from solworld.interpreter.values import HIDDEN

if TYPE_CHECKING:
    from solworld.interpreter.reference.scene import Scene

# The checker has settled every type, so values are `Any` here and nothing is tested twice.
Scope: TypeAlias = dict[e.Variable, Any]

# A range takes no memory, but the numbers that a `where` or a property makes of one do.
MOST_NUMBERS_KEPT = 1 << 21

# The values of a body that leave a fold as it would be without that member.
_IDLE = {
    e.FoldKind.SOME: False,
    e.FoldKind.EVERY: True,
    e.FoldKind.SUM: 0,
    e.FoldKind.UNION: frozenset(),
    e.FoldKind.WHERE: False,
}


def evaluate(expr: e.Expr, scene: Scene, scope: Scope) -> Any:
    return _EVALUATORS[type(expr)](expr, scene, scope)


def in_order(members: frozenset[int] | Iterable[float]) -> Iterable[Any]:
    """A set's members in their kind's order, or numbers in their own."""
    return sorted(members) if isinstance(members, frozenset) else members


def _read_state(expr: e.ReadState, scene: Scene, scope: Scope) -> Any:
    stored: Any = scene.state[expr.state.index]
    if expr.subject is not None:
        if (subject := evaluate(expr.subject, scene, scope)) is None:
            return empty_value(expr.type)
        stored = stored if stored is HIDDEN else stored[subject]
    if stored is HIDDEN:
        raise Concealed
    return stored


def _call(expr: e.Call, scene: Scene, scope: Scope) -> Any:
    callee = expr.callee
    subject = None if expr.subject is None else evaluate(expr.subject, scene, scope)
    arguments = tuple([evaluate(argument, scene, scope) for argument in expr.arguments])
    if expr.subject is not None and subject is None:
        return empty_value(expr.type)
    inner: Scope = {} if callee.subject is None else {callee.subject: subject}
    for parameter, written, value in zip(callee.parameters, expr.arguments, arguments, strict=True):
        if parameter.bounds is not None:
            check_range(value, parameter.bounds, parameter.variable.name, written.span)
        inner[parameter.variable] = value
    key = arguments if expr.subject is None else (subject, *arguments)
    body = callee.body if isinstance(callee, e.Define) else callee.rows.get(key)
    if body is None:
        return empty_value(expr.type)
    if (callee, key) not in scene.known:
        scene.known[callee, key] = evaluate(body, scene, inner)
    return scene.known[callee, key]


def _apply(expr: e.Apply, scene: Scene, scope: Scope) -> Value:
    operands = []
    for operand in expr.operands:
        operands.append(evaluate(operand, scene, scope))
    return operate(scene.world, expr, operands)


def _and(expr: e.And, scene: Scene, scope: Scope) -> Any:
    return evaluate(expr.left, scene, scope) and evaluate(expr.right, scene, scope)


def _or(expr: e.Or, scene: Scene, scope: Scope) -> Any:
    return evaluate(expr.left, scene, scope) or evaluate(expr.right, scene, scope)


def _if(expr: e.If, scene: Scene, scope: Scope) -> Any:
    branch = expr.then if evaluate(expr.condition, scene, scope) else expr.otherwise
    return evaluate(branch, scene, scope)


def _let(expr: e.Let, scene: Scene, scope: Scope) -> Any:
    value = evaluate(expr.value, scene, scope)
    return evaluate(expr.body, scene, scope | {expr.variable: value})


def _fold(expr: e.Fold, scene: Scene, scope: Scope) -> Any:
    source = evaluate(expr.source, scene, scope)
    if expr.kind in _IDLE:
        trial = Trial(evaluate, scene)
        source = trial.shortlist(source, expr.variable, [expr.body], _IDLE[expr.kind], scope)
    members = in_order(source)
    values = _body_values(expr, members, scene, dict(scope))
    match expr.kind:
        case e.FoldKind.SOME:
            return any(values)
        case e.FoldKind.EVERY:
            return all(values)
        case e.FoldKind.SUM:
            total: Any = empty_value(expr.type)
            for value in values:
                total = within_limits(total + value, expr.span)
            return total
        case e.FoldKind.MIN:
            return min(values, default=empty_value(expr.type))
        case e.FoldKind.MAX:
            return max(values, default=empty_value(expr.type))
        case e.FoldKind.UNION:
            return frozenset(member for value in values for member in value)
        case e.FoldKind.WHERE:
            kept = (member for member, holds in zip(members, values, strict=True) if holds)
            return frozenset(kept) if isinstance(expr.type, SetOf) else _keep_numbers(kept, expr)
        case e.FoldKind.MAP:
            return _keep_numbers(values, expr)


def _body_values(expr: e.Fold, members: Iterable[Any], scene: Scene, scope: Scope) -> Iterator[Any]:
    for member in members:
        scope[expr.variable] = member
        yield evaluate(expr.body, scene, scope)


def _keep_numbers(numbers: Iterator[float], expr: e.Fold) -> tuple[float, ...]:
    kept = tuple(islice(numbers, MOST_NUMBERS_KEPT + 1))
    if len(kept) > MOST_NUMBERS_KEPT:
        raise failure(
            expr.span,
            f"this gives more than {MOST_NUMBERS_KEPT:,} numbers",
            "use a shorter range, or a binder such as `some N in …: …`, which keeps none",
        )
    return kept


def _flood(expr: e.Flood, scene: Scene, scope: Scope) -> Any:
    start = evaluate(expr.source, scene, scope)
    goal = evaluate(expr.goal, scene, scope) if expr.goal else None

    def neighbours(member: int) -> Any:
        return evaluate(expr.neighbours, scene, scope | {expr.variable: member})

    assert isinstance(expr.source.type, SetOf)
    return follow(expr.source.type.kind, start, neighbours, goal)


def _afterwards(expr: e.Afterwards, scene: Scene, scope: Scope) -> Any:
    return evaluate(expr.condition, scene.afterwards(), scope)


def _mobility(expr: e.Mobility, scene: Scene, scope: Scope) -> int:
    player = evaluate(expr.player, scene, scope)
    return 0 if player is None else len(scene.with_turn(player).moves())


def _can(expr: e.Can, scene: Scene, scope: Scope) -> bool:
    player = evaluate(expr.player, scene, scope)
    return player is not None and bool(scene.with_turn(player).moves(expr.action))


_EVALUATORS: dict[type[e.Expr], Callable[[Any, Scene, Scope], Any]] = {
    e.Constant: lambda expr, scene, scope: expr.value,
    e.AllOf: lambda expr, scene, scope: scene.all_of(expr.kind),
    e.Name: lambda expr, scene, scope: scope[expr.variable],
    e.Repetitions: lambda expr, scene, scope: scene.repetitions,
    e.ReadState: _read_state,
    e.Call: _call,
    e.Apply: _apply,
    e.And: _and,
    e.Or: _or,
    e.If: _if,
    e.Let: _let,
    e.Fold: _fold,
    e.Flood: _flood,
    e.Afterwards: _afterwards,
    e.Mobility: _mobility,
    e.Can: _can,
}
