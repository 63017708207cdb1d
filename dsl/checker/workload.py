"""Refuses loops that the reference interpreter would take hours over as a world is loaded."""

from solworld.dsl.checker.scope import Scope
from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_START_ROUNDS
from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x
from solworld.dsl.model.walking import Node, children


def require_quick(scope: Scope, root: Node) -> None:
    """For `initially`, `start` and `expect`, once they are known to be shallow and small."""
    rounds = _certain_rounds(scope, root, None)
    if rounds > MAX_START_ROUNDS:
        message = f"these loops go round {rounds:,} times, past the limit of {MAX_START_ROUNDS:,}"
        hint = (
            "put what does not depend on the outer member in a `define`, which is worked out once"
        )
        fail(message, root.span, hint)


def _certain_rounds(scope: Scope, node: Node, member: x.Variable | None) -> int:
    """Leaves out whatever may be skipped or remembered, so that no quick world is refused."""
    match node:
        case x.Fold(kind=x.FoldKind.SOME | x.FoldKind.EVERY) | x.And() | x.Or() | x.If() | e.When():
            return _certain_rounds(scope, children(node)[0], member)
        case e.While():
            return _certain_rounds(scope, node.condition, member)
        case x.Fold() | e.ForEach() | e.Repeat():
            source, body = children(node)
            assert isinstance(source, x.Expr)
            each_time = 1 + _certain_rounds(scope, body, node.variable)
            return _certain_rounds(scope, source, member) + scope.certain_size(source) * each_time
        case x.Call(callee=x.Define() as callee, subject=x.Name() as subject):
            if subject.variable is member:  # each member is a new question
                return _certain_rounds(scope, callee.body, callee.subject)
    return sum(_certain_rounds(scope, part, member) for part in children(node))
