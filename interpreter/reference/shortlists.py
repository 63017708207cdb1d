"""Spares a loop the members that no fact or small set names, when those would all come to nothing.

The loop's body is worked out once for a stranger, who stands for all of them. That takes the very
steps that each of them would, so leaving them out changes no result and hides no error.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from attrs import evolve

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model import expressions as e
from solworld.dsl.model.operations import PLAIN
from solworld.dsl.model.types import empty_value
from solworld.dsl.model.walking import walk
from solworld.interpreter.reference.errors import Concealed
from solworld.interpreter.reference.operations import operate
from solworld.interpreter.values import HIDDEN

if TYPE_CHECKING:
    from solworld.interpreter.reference.scene import Scene

_FEW = 64  # members that are quicker all tried


class _Vague(Enum):
    STRANGER = auto()
    SOME_VALUE = auto()  # it differs among strangers, and fails for none


class _Unsure(Exception):  # noqa: N818
    """Strangers may differ, or fail."""


class Trial:
    def __init__(self, evaluate: Callable[[e.Expr, Scene, Any], Any], scene: Scene) -> None:
        self.evaluate, self.scene = evaluate, scene
        self.named: set[Any] = set()  # those who are no strangers

    def shortlist(
        self, members: Any, variable: e.Variable, body: Sequence[e.Expr], idle: Any, scope: Any
    ) -> Any:
        """The members for which the body, whose parts are joined by `and`, may not be `idle`."""
        if not isinstance(members, frozenset) or len(members) <= _FEW or not body:
            return members
        try:
            value = self._junction(body, False, scope | {variable: _Vague.STRANGER})
        except (_Unsure, PlayError, Concealed):
            return members
        return members & self.named if value == idle else members

    def _value(self, expr: e.Expr, scope: Any) -> Any:
        match expr:
            case e.Name():
                return scope[expr.variable]
            case e.And() | e.Or():
                return self._junction((expr.left, expr.right), isinstance(expr, e.Or), scope)
            case e.If():
                holds = _sure(self._value(expr.condition, scope))
                return self._value(expr.then if holds else expr.otherwise, scope)
            case e.Let():
                return self._value(
                    expr.body, scope | {expr.variable: self._value(expr.value, scope)}
                )
            case e.Apply():
                return self._apply(expr, [self._value(part, scope) for part in expr.operands])
            case e.Call():
                return self._call(expr, scope)
            case e.ReadState(subject=e.Name(variable=name)) if scope[name] is _Vague.STRANGER:
                stored: Any = self.scene.state[expr.state.index]
                if self.scene.world.secrets and (stored is HIDDEN or HIDDEN in stored):
                    raise _Unsure
                return _Vague.SOME_VALUE
        for part in walk(expr):
            if isinstance(part, e.Afterwards):
                raise _Unsure
            if isinstance(part, e.Name):
                _sure(scope.get(part.variable))
        return self.evaluate(expr, self.scene, scope)

    def _junction(self, parts: Sequence[e.Expr], decisive: bool, scope: Any) -> Any:
        is_vague = False
        for part in parts:
            if (value := self._value(part, scope)) is decisive:
                return value
            is_vague |= isinstance(value, _Vague)
        return _Vague.SOME_VALUE if is_vague else value

    def _apply(self, expr: e.Apply, operands: list[Any]) -> Any:
        known = [operand for operand in operands if not isinstance(operand, _Vague)]
        if len(known) == len(operands):
            return operate(self.scene.world, expr, operands)
        if len(known) == 1 and _Vague.STRANGER in operands:
            if expr.op in (e.Op.EQUAL, e.Op.NOT_EQUAL):
                self.named.update(known)
                return expr.op is e.Op.NOT_EQUAL
            if expr.op is e.Op.IN and len(known[0]) <= _FEW:
                self.named.update(known[0])
                return False
        if expr.op not in PLAIN:
            raise _Unsure
        return _Vague.SOME_VALUE

    def _call(self, call: e.Call, scope: Any) -> Any:
        callee = call.callee
        parts = [call.subject, *call.arguments] if call.subject else call.arguments
        key = tuple(self._value(part, scope) for part in parts)
        if not any(isinstance(value, _Vague) for value in key):
            given = [e.Constant(p.type, p.span, value) for p, value in zip(parts, key, strict=True)]
            subject = given.pop(0) if call.subject else None
            return self.evaluate(evolve(call, subject=subject, arguments=(*given,)), self.scene, {})
        for parameter, value in zip(reversed(callee.parameters), reversed(key), strict=False):
            if (bounds := parameter.bounds) and not bounds.low <= _sure(value) <= bounds.high:
                raise _Unsure
        if call.subject and key[0] is None:
            return empty_value(call.type)
        if isinstance(callee, e.Define) and not (call.subject and key[0] is _Vague.SOME_VALUE):
            return self._value(callee.body, dict(zip(e.key_variables(callee), key, strict=True)))
        if _Vague.SOME_VALUE in key or key.count(_Vague.STRANGER) > 1:
            raise _Unsure
        assert isinstance(callee, e.Fact)
        column = key.index(_Vague.STRANGER)
        self.named.update(self._index(callee, column).get(key[:column] + key[column + 1 :], ()))
        return empty_value(call.type)

    def _index(self, fact: e.Fact, column: int) -> dict[tuple[Any, ...], list[Any]]:
        """The keys in one column, by the others of their rows."""
        lasting = self.scene.lasting
        if (fact, column) not in lasting:
            index = defaultdict(list)
            for key in fact.rows:
                index[key[:column] + key[column + 1 :]].append(key[column])
            lasting[fact, column] = index
        return lasting[fact, column]  # type: ignore[no-any-return]


def _sure(value: Any) -> Any:
    if isinstance(value, _Vague):
        raise _Unsure
    return value
