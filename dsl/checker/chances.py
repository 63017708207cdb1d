"""Checks `chance` sentences."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen

from solworld.dsl.checker.choices import check_choice, check_seen_by
from solworld.dsl.checker.effects import check_effect
from solworld.dsl.checker.lazy import Lazy
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import compare, connect, fold
from solworld.dsl.checker.widening import DECIMAL, TRUTH, WHOLE, as_number, empty, widen
from solworld.dsl.hints import fail, place_of
from solworld.dsl.model import expressions as x
from solworld.dsl.model.effects import Together
from solworld.dsl.model.expressions import Expr, FoldKind, Op, Variable
from solworld.dsl.model.types import NumbersOf, ObjectOf, SetOf
from solworld.dsl.model.walking import variables_in
from solworld.dsl.model.world import ActionParameter, Chance
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes


@frozen(eq=False)
class _Outcomes:
    """The part of a chance that tells what can happen. `scope` sees its parameters."""

    scope: Scope
    parameters: tuple[ActionParameter, ...]
    conditions: tuple[Expr, ...]
    weight: Expr | None
    exist: Expr


class Chances:
    def __init__(self, scope: Scope, sentences: Sequence[nodes.Chance], has_secrets: bool) -> None:
        self._scope = scope
        self._has_secrets = has_secrets
        self._subject = Variable("it", ObjectOf(scope.kinds.players))
        self._first_named = {sentence.name.text: sentence for sentence in reversed(sentences)}
        inside, nesting = evolve(scope, it=self._subject), scope.context.nesting
        self._outcomes = {
            sentence: Lazy(sentence.name.text, nesting, partial(_outcomes, inside, sentence))
            for sentence in sentences
        }

    def check(self, sentence: nodes.Chance) -> Chance:
        self._check_names(sentence)
        span, outcomes = sentence.span, self._outcomes[sentence].get(sentence.name.span)
        scope = outcomes.scope
        effect = check_effect(scope, sentence.effect) if sentence.effect else Together(span, ())
        scope.context.analyser.admit(effect)
        seen_by: Expr | None = None
        if sentence.seen_by:
            seen_by = check_seen_by(scope, sentence.seen_by)
        elif self._has_secrets:
            seen_by = empty(SetOf(scope.kinds.players), span)
        return Chance(
            name=sentence.name.text,
            player=None,
            subject=self._subject,
            parameters=outcomes.parameters,
            conditions=outcomes.conditions,
            cost=None,
            effect=effect,
            urgent=None,
            utilities=(),
            span=span,
            seen_by=seen_by,
            weight=outcomes.weight,
            after=sentence.after.text if sentence.after else None,
            has_outcome=outcomes.exist,
        )

    def due(self, turn: Expr) -> list[Expr]:
        """For each chance with no `after`, whether it is due."""
        return [
            x.Let(TRUTH, turn.span, self._subject, turn, outcomes.get(turn.span).exist)
            for sentence, outcomes in self._outcomes.items()
            if not sentence.after
        ]

    def _check_names(self, sentence: nodes.Chance) -> None:
        name, actions = sentence.name, self._scope.context.action_names
        if (first := self._first_named[name.text]) is not sentence:
            hint = f"rename one: the other is at {place_of(first.span)}"
            fail(f"the chance `{name.text}` is declared twice", name.span, hint)
        if name.text in actions:
            hint = f"rename the chance, as in `chance die N in 1 to 6 after {name.text}`"
            fail(f"`{name.text}` is the name of both an action and a chance", name.span, hint)
        if sentence.after and sentence.after.text not in actions:
            self._scope.refuse_as_action(sentence.after)


def _outcomes(scope: Scope, sentence: nodes.Chance) -> _Outcomes:
    parameters = []
    for choice in sentence.choices:
        parameter, scope = check_choice(scope, choice)
        parameters.append(parameter)
    conditions = [scope.truth(sentence.condition)] if sentence.condition else []
    weight = widen(as_number(scope.term(sentence.weight)), DECIMAL) if sentence.weight else None
    tests = list(conditions)
    if weight:
        tests.append(compare(Op.NOT_EQUAL, weight, empty(DECIMAL, weight.span), weight.span))
    exist = _some_choice(scope, parameters, tests, sentence.span)
    scope.context.analyser.admit(exist)
    for parameter in parameters:
        if _may_repeat(parameter.source):
            repeats = widen(_repeats(parameter), DECIMAL)
            product = weight and x.Apply(DECIMAL, weight.span, Op.MULTIPLY, (weight, repeats))
            weight = product or repeats
    if weight:
        scope.context.analyser.admit(weight)
    return _Outcomes(scope, tuple(parameters), tuple(conditions), weight, exist)


def _some_choice(
    scope: Scope, parameters: Sequence[ActionParameter], tests: Sequence[Expr], span: Span
) -> Expr:
    found = connect(x.And, tests) if tests else x.Constant(TRUTH, span, True)
    for parameter in reversed(parameters):
        variable, rest = parameter.variable, found
        scope.context.analyser.usage(rest)  # each guard doubles it
        found = _some(variable, parameter.source, rest, span)
        if parameter.guard:
            absent = x.Let(TRUTH, span, variable, empty(variable.type, span), rest)
            found = x.If(TRUTH, span, parameter.guard, found, absent)
    return found


def _some(variable: Variable, source: Expr, holds: Expr, span: Span) -> Expr:
    """With no loop where it can do without."""
    if isinstance(source.type, SetOf) and variable not in variables_in(holds):
        has_members = compare(Op.NOT_EQUAL, source, empty(source.type, span), span)
        return x.And(TRUTH, span, has_members, holds)
    return fold(TRUTH, span, FoldKind.SOME, variable, source, holds)


def _may_repeat(source: Expr) -> bool:
    match source:
        case x.Apply(op=Op.RANGE):
            return False
        case x.Fold(kind=FoldKind.WHERE):
            return _may_repeat(source.source)
    return isinstance(source.type, NumbersOf)


def _repeats(parameter: ActionParameter) -> Expr:
    """How often the parameter's number stands in its source."""
    span, each = parameter.source.span, Variable("each", WHOLE)
    chosen = x.Name(WHOLE, span, parameter.variable)
    is_chosen = widen(compare(Op.EQUAL, x.Name(WHOLE, span, each), chosen, span), WHOLE)
    count = x.Fold(WHOLE, span, FoldKind.SUM, each, parameter.source, is_chosen)
    if parameter.guard:
        return x.If(WHOLE, span, parameter.guard, count, x.Constant(WHOLE, span, 1))
    return count
