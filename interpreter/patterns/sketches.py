"""The value of an expression in a world that is only partly known.

It follows the reference interpreter. What it cannot follow may have any value of its type.
"""

from functools import cache
from typing import Any, TypeAlias

from solworld.dsl.limits import MAX_TRACKED_VALUES
from solworld.dsl.model import expressions as e
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf, Type, empty_value
from solworld.dsl.model.walking import variables_in
from solworld.dsl.model.world import World
from solworld.interpreter import usage
from solworld.interpreter.patterns import built_ins
from solworld.interpreter.patterns import guesses as g
from solworld.interpreter.patterns.conditions import NO_MEMBER, Has, Knowledge, Meter, Place, some
from solworld.interpreter.patterns.guesses import MAYBE, YES, Guess, Members, Unknown
from solworld.interpreter.values import State

# A name whose value is unknown stands for None.
Scope: TypeAlias = dict[e.Variable, Any]


class Setting:
    """A puzzle, and what holds in all its worlds."""

    def __init__(self, world: World, start: State) -> None:
        self.world, self.start, self.meter = world, start, Meter()
        self.changing = usage.changing_states(world) - {world.turn}
        self.is_fixed = cache(lambda expr: usage.is_fixed(expr, self.changing))
        self.is_closed = cache(lambda expr: not variables_in(expr))
        self.fixed_values: dict[object, Any] = {}
        self._domains = {state.index: _domain(state) for state in self.changing}
        self.anything = Knowledge(lambda place: self._domains[place.state], self.meter)

    def is_followed(self, state: e.StateVariable) -> bool:
        return bool(self._domains.get(state.index))

    def at_start(self, place: Place) -> Any:
        stored: Any = self.start[place.state]
        value = stored[place.subject] if self.world.states[place.state].subject else stored
        return value if place.member == NO_MEMBER else place.member in value


def _domain(state: e.StateVariable) -> frozenset[Any]:
    """Empty for a clock, and for a state with too many values to follow."""
    if isinstance(state.type, SetOf) or state.type is Scalar.TRUTH:
        return frozenset((False, True))
    if isinstance(state.type, ObjectOf):
        size = state.type.kind.size
        return frozenset([None, *range(size)] if size <= MAX_TRACKED_VALUES else ())
    if state.is_clock or not state.bounds:
        return frozenset()
    low, high = state.bounds.low, state.bounds.high
    return frozenset(range(low, high + 1) if high - low < MAX_TRACKED_VALUES else ())


class Sketch:
    """A world of which so much is known, after these writes. Conditions speak of it before them."""

    def __init__(
        self, setting: Setting, known: Knowledge, writes: dict[Place, Guess] | None = None
    ) -> None:
        self.setting, self.known, self.writes = setting, known, writes or {}
        self._meter = setting.meter
        self._values: dict[object, Any] = {}

    def value(self, expr: e.Expr, scope: Scope) -> Any:
        """Raises `Unknown` for numbers, whose possibilities cannot be listed."""
        self._meter.spend(1)
        try:
            if self.setting.is_closed(expr):
                return self._remembered(expr, expr, {})
            return self._value(expr, scope)
        except Unknown:
            return _any_value(expr.type)

    def value_if_known(self, expr: e.Expr, scope: Scope) -> Any:
        try:
            return self.value(expr, scope)
        except Unknown:
            return None

    def read(self, place: Place) -> Guess:
        if place in self.writes:
            return self.writes[place]
        if place not in self._values:
            values = self.known[place]
            self._meter.spend(len(values))
            self._values[place] = Guess(
                {value: len(values) == 1 or Has(place, frozenset([value])) for value in values},
                place,
            )
        guess: Guess = self._values[place]
        return guess

    def _remembered(self, key: object, expr: e.Expr, scope: Scope) -> Any:
        values = self.setting.fixed_values if self.setting.is_fixed(expr) else self._values
        if key not in values:
            values[key] = self._value(expr, scope)
        return values[key]

    def _value(self, expr: e.Expr, scope: Scope) -> Any:
        match expr:
            case e.Name() if scope[expr.variable] is not None:
                return scope[expr.variable]
            case e.Constant():
                return g.lifted(expr.value)
            case e.AllOf():
                self._meter.spend(expr.kind.size)
                return dict.fromkeys(range(expr.kind.size), YES)
            case e.Apply():
                operands = [self.value(operand, scope) for operand in expr.operands]
                return built_ins.apply(self.setting.world, expr, operands, self._meter)
            case e.ReadState() | e.Call():
                return self._property(expr, scope)
            case e.And() | e.Or():
                sides = (self.value(side, scope) for side in (expr.left, expr.right))
                return g.all_hold(sides) if isinstance(expr, e.And) else g.any_holds(sides)
            case e.If():
                test = self.value(expr.condition, scope)
                options = [
                    (way, self.value(expr.then if holds else expr.otherwise, scope))
                    for holds, way in test.cases.items()
                ]
                return g.one_of(options, self._meter, test)
            case e.Let():
                bound = {expr.variable: self.value_if_known(expr.value, scope)}
                return self.value(expr.body, scope | bound)
            case e.Fold():
                return self._fold(expr, scope)
            case e.Flood() if expr.goal is None:
                return self._follow(expr, scope)
        raise Unknown

    def _property(self, expr: e.ReadState | e.Call, scope: Scope) -> Any:
        subject = self.value(expr.subject, scope) if expr.subject else g.certain(0)
        written = expr.arguments if isinstance(expr, e.Call) else ()
        arguments = [self.value(argument, scope) for argument in written]
        options = []
        for it, way in subject.cases.items():
            if it is None:
                options.append((way, g.lifted(empty_value(expr.type))))
            elif isinstance(expr, e.ReadState):
                options.append((way, self._stored(expr.state, it)))
            else:
                options.append((way, self._call(expr, it, arguments)))
        return g.one_of(options, self._meter, subject)

    def _stored(self, state: e.StateVariable, subject: int) -> Any:
        setting = self.setting
        if state not in setting.changing:
            return g.lifted(setting.at_start(Place(state.index, subject)))
        if not setting.is_followed(state):
            raise Unknown
        if not isinstance(state.type, SetOf):
            return self.read(Place(state.index, subject))
        members = range(state.type.kind.size)
        return g.present((at, self.read(Place(state.index, subject, at))) for at in members)

    def _call(self, call: e.Call, it: int, arguments: list[Any]) -> Any:
        callee = call.callee
        is_scalar = all(isinstance(argument, Guess) for argument in arguments)
        is_settled = is_scalar and all(len(argument.cases) == 1 for argument in arguments)
        if isinstance(callee, e.Define) and not is_settled:
            return self.value(callee.body, _scope_of(callee, it, arguments))
        if not is_scalar:
            raise Unknown
        options = []
        for values, way in g.combinations(arguments, self._meter):
            key = (it, *values) if callee.subject else tuple(values)
            body = callee.body if isinstance(callee, e.Define) else callee.rows.get(key)
            scope = _scope_of(callee, it, list(map(g.certain, values)))
            if body is None:
                options.append((way, g.lifted(empty_value(call.type))))
            else:
                options.append((way, self._remembered((callee, key), body, scope)))
        return g.one_of(options, self._meter, None)

    def _fold(self, fold: e.Fold, scope: Scope) -> Any:
        source = self.value(fold.source, scope)
        run = g.run_of(source)
        bodies = ((self.value(fold.body, scope | {fold.variable: it}), there) for it, there in run)
        zero: Any = empty_value(fold.type)
        match fold.kind:
            case e.FoldKind.SOME:
                return g.any_holds(map(g.all_hold, bodies))
            case e.FoldKind.EVERY:
                return g.all_hold(g.any_holds((body, g.negation(there))) for body, there in bodies)
            case e.FoldKind.SUM:
                return built_ins.total(list(bodies), zero, self._meter)
            case e.FoldKind.MIN | e.FoldKind.MAX:
                is_least = fold.kind is e.FoldKind.MIN
                return built_ins.extreme(list(bodies), zero, is_least, self._meter)
            case e.FoldKind.UNION:
                return g.union(
                    g.intersection(body, dict.fromkeys(body, there)) for body, there in bodies
                )
            case e.FoldKind.WHERE if isinstance(source, dict):
                return g.present(zip(sorted(source), map(g.all_hold, bodies), strict=True))
            case e.FoldKind.WHERE:
                return list(zip((it for it, _ in run), map(g.all_hold, bodies), strict=True))
        return list(bodies)

    def _follow(self, flood: e.Flood, scope: Scope) -> Members:
        """To be reached, an object must be in the source or be some object's neighbour."""
        source: Members = self.value(flood.source, scope)
        ways = {member: [guess.when(True)] for member, guess in source.items()}
        pending = sorted(source)
        while pending:
            inner = scope | {flood.variable: g.certain(pending.pop())}
            for member, guess in self.value(flood.neighbours, inner).items():
                if member not in ways:
                    pending.append(member)
                ways.setdefault(member, []).append(guess.when(True))
        return {
            member: g.truth(some(conditions), source.get(member, g.NO).when(False))
            for member, conditions in ways.items()
        }


def _scope_of(callee: e.Define | e.Fact, it: int, arguments: list[Any]) -> Scope:
    scope: Scope = dict(zip((p.variable for p in callee.parameters), arguments, strict=True))
    return scope | {callee.subject: g.certain(it)} if callee.subject else scope


def _any_value(type_: Type) -> Guess | Members:
    if type_ is Scalar.TRUTH:
        return MAYBE
    if not isinstance(type_, ObjectOf | SetOf) or type_.kind.size > MAX_TRACKED_VALUES:
        raise Unknown
    if isinstance(type_, SetOf):
        return dict.fromkeys(range(type_.kind.size), MAYBE)
    return Guess(dict.fromkeys([None, *range(type_.kind.size)], True))
