"""The expressions that drawing a position needs, for the compiler to make functions of."""

from collections.abc import Iterable
from functools import reduce

from solworld.analysis.scenes.witnesses import written_out
from solworld.dsl.model import expressions as x
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf
from solworld.dsl.model.world import Secret, World
from solworld.interpreter.usage import states_read
from solworld.interpreter.wasm.readouts import Readout

NO_SYMBOL, UNSEEN_SYMBOL = -1, -2


class Readouts:
    def __init__(self, world: World) -> None:
        self._world, self._span = world, world.span
        self._secrets = {secret.state: secret for secret in world.secrets}
        self._viewer = x.Variable("viewer", ObjectOf(world.players))

    def value(self, state: x.StateVariable) -> Readout:
        """Of a subject, if the state has one."""
        subjects = [x.Variable("it", ObjectOf(state.subject))] if state.subject else []
        read = x.ReadState(state.type, self._span, state, next(map(self._name, subjects), None))
        return self.of(read, *subjects)

    def of(self, expr: x.Expr, *variables: x.Variable) -> Readout:
        """That of a set takes one more object, and says whether it is a member."""
        if not isinstance(expr.type, SetOf):
            return Readout(expr, variables)
        member = x.Variable("member", ObjectOf(expr.type.kind))
        return Readout(self._is_in(member, expr), (*variables, member))

    def is_seen(self, secret: Secret) -> Readout:
        """By a viewer, of a subject if the state has one."""
        subjects = [secret.subject] if secret.subject else []
        return Readout(self._is_in(self._viewer, secret.seen_by), (self._viewer, *subjects))

    def symbol(self, is_veiled: bool) -> Readout:
        """The place of the first symbol that holds on a cell, or that a viewer sees to hold."""
        symbols = self._world.symbols
        cell = x.Variable("each", symbols[0].square.type)
        conditions = [self._let(s.square, self._name(cell), s.condition) for s in symbols]
        found: x.Expr = self._whole(NO_SYMBOL)
        if is_veiled:
            known = [self._is_known(condition) for condition in conditions]
            found = self._if(self._all(known), found, self._whole(UNSEEN_SYMBOL))
            conditions = [self._all(pair) for pair in zip(known, conditions, strict=True)]
        for place, condition in reversed(list(enumerate(conditions))):
            found = self._if(condition, self._whole(place), found)
        return Readout(found, (cell, self._viewer) if is_veiled else (cell,))

    def reads_secrets(self, expr: x.Expr) -> bool:
        return not self._secrets.keys().isdisjoint(states_read(expr))

    def _is_known(self, expr: x.Expr) -> x.Expr:
        """Whether working it out reads only what the viewer sees. A loop over secrets never is."""
        if not self.reads_secrets(expr):
            return self._truth(True)
        match expr:
            case x.And():
                return self._is_choice_known(expr.left, expr.right, self._truth(False))
            case x.Or():
                return self._is_choice_known(expr.left, self._truth(True), expr.right)
            case x.If():
                return self._is_choice_known(expr.condition, expr.then, expr.otherwise)
            case x.Apply():
                return self._all(map(self._is_known, expr.operands))
            case x.Let():
                body = self._let(expr.variable, expr.value, self._is_known(expr.body))
                return self._all([self._is_known(expr.value), body])
            case x.Call(callee=x.Define() as define):
                return self._is_known(written_out(expr, define))
            case x.ReadState():
                return self._is_read_known(expr)
        return self._truth(False)

    def _is_choice_known(self, condition: x.Expr, then: x.Expr, otherwise: x.Expr) -> x.Expr:
        rest = self._if(condition, self._is_known(then), self._is_known(otherwise))
        return self._all([self._is_known(condition), rest])

    def _is_read_known(self, read: x.ReadState) -> x.Expr:
        parts = [self._is_known(read.subject)] if read.subject else []
        if secret := self._secrets.get(read.state):
            seen = self.is_seen(secret).expr
            if secret.subject and read.subject:
                seen = self._let(secret.subject, read.subject, seen)
            parts.append(seen)
        return self._all(parts)

    def _name(self, variable: x.Variable) -> x.Expr:
        return x.Name(variable.type, self._span, variable)

    def _whole(self, number: int) -> x.Expr:
        return x.Constant(Scalar.WHOLE, self._span, number)

    def _truth(self, value: bool) -> x.Expr:
        return x.Constant(Scalar.TRUTH, self._span, value)

    def _is_in(self, member: x.Variable, members: x.Expr) -> x.Expr:
        return x.Apply(Scalar.TRUTH, self._span, x.Op.IN, (self._name(member), members))

    def _all(self, parts: Iterable[x.Expr]) -> x.Expr:
        return reduce(lambda a, b: x.And(Scalar.TRUTH, self._span, a, b), parts, self._truth(True))

    def _if(self, condition: x.Expr, then: x.Expr, otherwise: x.Expr) -> x.Expr:
        return x.If(then.type, self._span, condition, then, otherwise)

    def _let(self, variable: x.Variable, value: x.Expr, body: x.Expr) -> x.Expr:
        return x.Let(body.type, self._span, variable, value, body)
