"""Checks what actions and chances share: their parameters, and who is told of them."""

from attrs import evolve

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import (
    DECIMAL,
    convert,
    has_no_kind,
    member_type,
    mismatch,
    widen,
)
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.model.expressions import Expr, Variable
from solworld.dsl.model.types import NumbersOf, SetOf
from solworld.dsl.model.world import ActionParameter
from solworld.dsl.syntax import nodes


def check_choice(scope: Scope, choice: nodes.Choice) -> tuple[ActionParameter, Scope]:
    """The parameter, and the scope that sees it."""
    try:
        source = scope.source(choice.source)
        guard = scope.truth(choice.guard) if choice.guard else None
    except InputError as error:
        raise InputError(
            *(_about_parameter(found, choice) for found in error.diagnostics)
        ) from None
    if source.type == NumbersOf(DECIMAL):
        mismatch(source, "a set or whole numbers", "choose a whole number, and divide it later")
    if has_no_kind(source.type):
        source = widen(source, SetOf(scope.kinds.players))
    variable = Variable(choice.name.text, member_type(source))
    return ActionParameter(variable, source, guard), scope.binding(choice.name, variable)


def _about_parameter(error: Diagnostic, choice: nodes.Choice) -> Diagnostic:
    """The checker's hint for a bare expression misleads where the slip is in the list's form."""
    name = choice.name.text
    if error.message == f"unknown name `{name}`":
        hint = f"`{name}` is not chosen yet: test it after `if`, or as `each` in a `where`"
        return evolve(error, hint=hint)
    joined = choice.source.operands if isinstance(choice.source, nodes.Logic) else ()
    if any(part.span == error.span for part in joined):
        return evolve(error, hint="commas separate parameters, and `if` comes before a condition")
    return error


def check_seen_by(scope: Scope, node: nodes.Expression) -> Expr:
    players = convert(scope.term(node), SetOf(scope.kinds.players))
    scope.context.analyser.admit(players)
    return players
