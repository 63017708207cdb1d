"""The built-in properties of sets, numbers, objects, squares and players."""

from collections.abc import Sequence

from attrs import evolve

from solworld.dsl.checker.boards import refuse_on_hexagons
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import compare, negation, sharing
from solworld.dsl.checker.widening import (
    DECIMAL,
    TRUTH,
    WHOLE,
    Mapped,
    Term,
    as_number,
    as_set,
    as_whole,
    convert,
    describe,
    empty,
    has_no_kind,
    member_type,
    settle,
    widen,
)
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import counted, fail, listing, quoted, suggest, warning
from solworld.dsl.model import expressions as x
from solworld.dsl.model.board_shapes import DIRECTION_KINDS
from solworld.dsl.model.expressions import Expr, FoldKind, Op, Variable
from solworld.dsl.model.names import SquareNames
from solworld.dsl.model.types import Kind, NumbersOf, ObjectOf, SetOf, Type
from solworld.dsl.model.walking import variables_in
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes

TOTALS = ("sum", "min", "max")
OF_SETS = ("size", "first", "last", "at", *TOTALS)
OF_NUMBERS = (*TOTALS, "size", "abs", "sqrt", "power")
OF_PLAYERS = ("opponent", "mobility", "can", "stuck")
# With the names of their parameters.
FLOODS = {"follow": ("NEXT",), "distance": ("NEXT", "To")}
OF_SQUARES = {
    "column": (),
    "row": (),
    "step": ("D",),
    "shift": ("Columns", "Rows"),
    "slide": ("D", "Blockers"),
    "leap": ("A", "B"),
    "spread": ("D", "Through"),
    "manhattan": ("To",),
    "euclidean": ("To",),
    "chebyshev": ("To",),
}


def names_for(scope: Scope, kind: Kind) -> list[str]:
    """The built-ins of one object of that kind."""
    names = ["number", "next", "previous", *FLOODS]
    if kind in DIRECTION_KINDS:
        return [*names, "opposite"]
    if kind is scope.kinds.players:
        return [*names, *OF_PLAYERS]
    if isinstance(kind.objects, SquareNames):
        return [*names, *OF_SQUARES]
    return [*names, "squares"] if scope.kinds.is_lines(kind) else names


def arguments_of(scope: Scope, step: nodes.Step, parameters: Sequence[str]) -> list[Term]:
    _require_count(step, parameters)
    return [scope.term(argument) for argument in step.arguments]


def _require_count(step: nodes.Step, parameters: Sequence[str]) -> None:
    if len(step.arguments) != len(parameters):
        name = step.name.text
        takes = counted(len(parameters), "argument") if parameters else "no arguments"
        form = f"{name}({', '.join(parameters)})" if parameters else name
        fail(f"`{name}` takes {takes}, not {len(step.arguments)}", step.span, f"write `{form}`")


def of_set(scope: Scope, term: Term, step: nodes.Step, span: Span) -> Expr:
    name = step.name.text
    if name in TOTALS:
        message = f"`{name}` takes numbers, but {quoted(term.span.text)} is {describe(term)}"
        hint = f"name a number of each member first, as in `SET number {name}`; `size` counts"
        fail(message, step.span, hint)
    members = as_set(term)
    places = map(as_whole, arguments_of(scope, step, ("N",) if name == "at" else ()))
    type_ = WHOLE if name == "size" else member_type(members)
    return x.Apply(type_, span, Op[name.upper()], (members, *places))


def of_numbers(scope: Scope, term: Term, step: nodes.Step, span: Span) -> Expr:
    name = step.name.text
    _require_count(step, ("N",) if name == "power" else ())
    if isinstance(term, Mapped):
        if name not in TOTALS:
            message = f"{quoted(term.span.text)} is {describe(term)}, so it has no `{name}`"
            hint = "such values take only `sum`, `min` and `max`; for more, write `sum X in SET: …`"
            fail(message, step.span, hint)
        body = as_number(term.body)
        return x.Fold(body.type, span, FoldKind[name.upper()], term.variable, term.source, body)
    if name == "power":
        return x.Apply(WHOLE, span, Op.POWER, _operands_of_power(scope, term, step))
    if isinstance(term.type, NumbersOf) and name not in ("abs", "sqrt"):
        each = Variable("each", term.type.element)
        scope.visiting(term)
        if name == "size":
            return x.Fold(WHOLE, span, FoldKind.SUM, each, term, x.Constant(WHOLE, span, 1))
        body = x.Name(each.type, span, each)
        return x.Fold(each.type, span, FoldKind[name.upper()], each, term, body)
    number = as_number(term)
    if name == "size":
        message = f"{quoted(term.span.text)} is {describe(term)}, so it has no `size`"
        fail(message, step.span, "to count the members of a set, bracket it: `(SET where …) size`")
    if name == "sqrt":
        return x.Apply(DECIMAL, span, Op.SQRT, (widen(number, DECIMAL),))
    # One object serves as a set, so the one number that it gives is its own sum.
    return x.Apply(number.type, span, Op.ABS, (number,)) if name == "abs" else number


def _operands_of_power(scope: Scope, base: Expr, step: nodes.Step) -> tuple[Expr, ...]:
    operands = tuple(map(as_number, (base, scope.term(step.arguments[0]))))
    for operand in operands:
        if operand.type is DECIMAL:
            message = f"`power` takes whole numbers, but {quoted(operand.span.text)} is a decimal"
            fail(message, operand.span, "multiply decimals with `*`; a square root is `sqrt`")
    return operands


def flood(scope: Scope, term: Term, step: nodes.Step, span: Span) -> Expr:
    """`follow` and `distance`, which take a set as a whole."""
    parameters = FLOODS[step.name.text]
    if len(step.arguments) == 1 < len(parameters):
        hint = (
            "write `distance(NEXT, To)`, where NEXT gives the neighbours of `each`; "
            "across an open grid, `manhattan(To)` is enough"
        )
        fail("`distance` takes 2 arguments, not 1", step.span, hint)
    _require_count(step, parameters)
    source = as_set(term)
    each = Variable("each", member_type(source))
    neighbours = convert(evolve(scope, each=each).term(step.arguments[0]), source.type)
    goals = [convert(scope.term(goal), source.type) for goal in step.arguments[1:]]
    type_ = WHOLE if goals else source.type
    if has_no_kind(source.type):
        return empty(type_, span)
    if each not in variables_in(neighbours) and not isinstance(neighbours, x.Constant):
        message = f"{quoted(neighbours.span.text)} does not use `each`, so no path goes on"
        hint = "give the neighbours of `each`, as in `follow(each step(Direction))`"
        scope.context.warnings.append(warning(message, neighbours.span, hint))
    return x.Flood(type_, span, each, source, neighbours, next(iter(goals), None))


def of_object(scope: Scope, subject: Expr, step: nodes.Step, span: Span) -> Expr:
    name = step.name.text
    if name in OF_SQUARES:
        refuse_on_hexagons(scope.kinds.shape, name, step.name.span)
        given = arguments_of(scope, step, OF_SQUARES[name])
        return _of_square(subject, name, given, scope.kinds.directions, span)
    if name == "can":
        return x.Can(TRUTH, span, subject, _action_name(scope, step))
    _require_count(step, ())
    if name == "mobility":
        return x.Mobility(WHOLE, span, subject)
    if name == "stuck":
        turn = x.ReadState(subject.type, span, scope.properties.turn, None)
        return sharing(
            subject,
            lambda player: x.And(
                TRUTH,
                span,
                compare(Op.EQUAL, turn, player, span),
                negation(x.Can(TRUTH, span, player, None), span),
            ),
        )
    type_: Type = WHOLE if name == "number" else subject.type
    if name == "squares":
        type_ = SetOf(scope.kinds.grid(span).kind)
    return x.Apply(type_, span, Op[name.upper()], (subject,))


def _of_square(square: Expr, name: str, given: Sequence[Term], ways: Kind, span: Span) -> Expr:
    assert isinstance(square.type, ObjectOf)
    squares, op = SetOf(square.type.kind), Op[name.upper()]
    if op is Op.STEP:
        return _step(square, given[0], ways, span)
    if op in (Op.SLIDE, Op.SPREAD):
        arguments = convert(given[0], SetOf(ways)), convert(given[1], squares)
        return x.Apply(squares, span, op, (square, *arguments))
    if op in (Op.SHIFT, Op.LEAP):
        type_ = squares if op is Op.LEAP else square.type
        return x.Apply(type_, span, op, (square, *map(as_whole, given)))
    others = [convert(other, square.type) for other in given]
    return x.Apply(DECIMAL if op is Op.EUCLIDEAN else WHOLE, span, op, (square, *others))


def _step(square: Expr, directions: Term, ways: Kind, span: Span) -> Expr:
    one_direction = ObjectOf(ways)
    if not isinstance(settle(directions).type, SetOf):
        return x.Apply(square.type, span, Op.STEP, (square, convert(directions, one_direction)))
    source = convert(directions, SetOf(ways))
    each = Variable("each", one_direction)

    def step_each_way(start: Expr) -> Expr:
        to = as_set(x.Apply(start.type, span, Op.STEP, (start, x.Name(each.type, span, each))))
        return x.Fold(to.type, span, FoldKind.UNION, each, source, to)

    return sharing(square, step_each_way)


def _action_name(scope: Scope, step: nodes.Step) -> str:
    _require_count(step, ("ACTION",))
    actions = sorted(scope.context.action_names)
    otherwise = f"the actions are {listing(actions)}"
    chain = step.arguments[0]
    if not isinstance(chain, nodes.Chain) or chain.span != chain.steps[0].name.span:
        fail("`can` takes just an action's name", chain.span, otherwise)
    name = chain.steps[0].name
    if name.text not in actions:
        if name.text in scope.context.lost_words:
            raise InputError()
        fail(f"unknown action `{name.text}`", name.span, suggest(name.text, actions, otherwise))
    return name.text
