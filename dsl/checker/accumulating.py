"""Finds a `for` whose members write one place, each from that place's old value."""

from collections.abc import Hashable, Iterator, Mapping

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.hints import fail, warning
from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr, Op, Variable
from solworld.dsl.model.walking import children, variables_in, walk

# With their other operands fixed, these take different objects to different objects.
_ONE_TO_ONE = (Op.NEXT, Op.PREVIOUS, Op.OPPOSITE, Op.OPPONENT, Op.STEP, Op.SHIFT)
_ADDING = (Op.ADD, Op.SUBTRACT, Op.UNION, Op.DIFFERENCE)
_HINT = "write `PLACE grows by EXPR` or `PLACE shrinks by EXPR`, which add up"


def check_accumulating(effect: Effect, member: Variable) -> Iterator[Diagnostic]:
    """All the members read the same world, so `total becomes total + 1` would add just 1.

    That is an error where all write one place, and a warning where two may.
    """
    return _check(effect, member, {member}, {member})


def _check(
    effect: Effect, member: Variable, varying: set[Variable], distinct: set[Variable]
) -> Iterator[Diagnostic]:
    """`varying` depend on the member, and `distinct` differ for any two members."""
    if isinstance(effect, e.Assign):
        yield from _check_write(effect, member, varying, distinct)
    if isinstance(effect, e.ForEach | e.Repeat | e.Bind):
        source = effect.value if isinstance(effect, e.Bind) else effect.source
        if _is_distinct(source, varying, distinct):
            distinct = distinct | {effect.variable}
        if variables_in(source) & varying:
            varying = varying | {effect.variable}
    for part in children(effect):
        if isinstance(part, Effect):
            yield from _check(part, member, varying, distinct)


def _check_write(
    write: e.Assign, member: Variable, varying: set[Variable], distinct: set[Variable]
) -> Iterator[Diagnostic]:
    subject, value, name = write.subject, write.value, write.state.name
    if subject and _is_distinct(subject, varying, distinct):
        return
    if not _reads(value, write.state, _shape(subject, {}) if subject else None, {}):
        return
    if not (subject and variables_in(subject) & varying):
        message = (
            f"this `for` writes `{name}` once for each `{member.name}`, but all "
            "the writes read the same old value, and only the last stands"
        )
        fail(message, write.span, f"{_HINT}, or `repeat` in place of `for`")
    if isinstance(value, x.Apply) and value.op in _ADDING:
        message = f"if two members of this `for` write the same `{name}`, only the last one counts"
        yield warning(message, write.span, _HINT)


def _is_distinct(expr: Expr, varying: set[Variable], distinct: set[Variable]) -> bool:
    if isinstance(expr, x.Apply) and expr.op in _ONE_TO_ONE:
        first, *others = expr.operands
        are_fixed = not any(variables_in(other) & varying for other in others)
        if expr.op is Op.STEP and not variables_in(first) & varying:
            return _is_distinct(others[0], varying, distinct)
        return are_fixed and _is_distinct(first, varying, distinct)
    if isinstance(expr, x.Apply) and expr.op is Op.AT:
        members, place = expr.operands
        return not variables_in(members) & varying and _is_distinct(place, varying, distinct)
    return isinstance(expr, x.Name) and expr.variable in distinct


def _reads(
    value: Expr, state: x.StateVariable, subject: Hashable, bound: Mapping[Variable, Hashable]
) -> bool:
    """Whether a value, or a define in it, reads the state of a subject of that shape."""
    for node in walk(value):
        if isinstance(node, x.ReadState) and node.state is state:
            if node.subject is None or _shape(node.subject, bound) == subject:
                return True
        elif isinstance(node, x.Call) and isinstance(callee := node.callee, x.Define):
            variables = [callee.subject] if callee.subject else []
            variables += [parameter.variable for parameter in callee.parameters]
            shapes = (_shape(part, bound) for part in children(node))
            if _reads(callee.body, state, subject, dict(zip(variables, shapes, strict=True))):
                return True
    return False


def _shape(node: Expr | Effect, bound: Mapping[Variable, Hashable]) -> Hashable:
    """Equal for two expressions that are written alike."""
    if isinstance(node, x.Name):
        return bound.get(node.variable, node.variable)
    details = [getattr(node, name, None) for name in ("op", "state", "callee", "kind")]
    value = repr(node.value) if isinstance(node, x.Constant) else None
    return hash((type(node), value, *details, *[_shape(part, bound) for part in children(node)]))
