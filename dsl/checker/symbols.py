"""Checks `symbol` sentences."""

from collections.abc import Iterable, Sequence
from itertools import islice

from attrs import evolve

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import DECIMAL, WHOLE, as_source, member_type, mismatch
from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_SYMBOLS
from solworld.dsl.model.expressions import Constant, Variable
from solworld.dsl.model.types import Kind, ObjectOf
from solworld.dsl.model.world import Symbol
from solworld.dsl.syntax import nodes


def spellings_of(scope: Scope, sentence: nodes.Symbol) -> dict[str, Constant | None]:
    """Each spelling, and in `symbol N in …` the value that it stands for. Needs no grid."""
    if sentence.values is None:
        for text in filter(None, (sentence.spelling, sentence.display)):
            if not text.text:
                fail("a symbol cannot be empty", text.span, 'for a blank square, write `" "`')
        return {sentence.spelling.text: None}
    source = as_source(scope.term(sentence.values))
    values = scope.evaluate(source, "a symbol's set")
    assert isinstance(values, Iterable)
    members = list(islice(values, MAX_SYMBOLS + 1))
    if len(members) > MAX_SYMBOLS:
        message = f"this makes more symbols than the limit of {MAX_SYMBOLS:,}"
        fail(message, sentence.values.span, "give symbols to the values that a board can show")
    type_ = member_type(source)
    if isinstance(type_, ObjectOf):
        names = type_.kind.objects
        return {names[int(m)]: Constant(type_, source.span, m) for m in sorted(members)}
    return {str(member): Constant(type_, source.span, member) for member in members}


def check_symbols(
    scope: Scope, sentence: nodes.Symbol, layouts: Sequence[nodes.Layout]
) -> list[Symbol]:
    square = Variable("each", ObjectOf(_kind_with_symbols(scope, sentence, layouts)))
    symbols = []
    for spelling, value in spellings_of(scope, sentence).items():
        bound = scope.binding(sentence.spelling, value) if value else scope
        condition = evolve(bound, each=square).truth(sentence.condition)
        scope.context.analyser.admit(condition)
        display = sentence.display.text if sentence.display else spelling
        display = _shown(bound, sentence.shown) if sentence.shown else display
        if " " in (spelling, display) and scope.kinds.shape.is_hexagonal:
            message = "a space cannot be a symbol here: rows of hexagons are indented at will"
            fail(message, sentence.span, "leave the symbol out, and write `.` for a bare cell")
        symbols.append(Symbol(spelling, display, square, condition, sentence.span))
    return symbols


def _kind_with_symbols(
    scope: Scope, sentence: nodes.Symbol, layouts: Sequence[nodes.Layout]
) -> Kind:
    """The grid's, or else the first that is laid out."""
    if scope.kinds.grid_sentence:
        return scope.kinds.grid(sentence.span).kind
    if not layouts:
        hint = "add `grid Square 8 by 8.`, or lay out a kind: `layout KIND is X by Y.`"
        fail("this needs a grid, and the world has none", sentence.span, hint)
    return scope.kinds.named(layouts[0].kind)


def _shown(scope: Scope, node: nodes.Expression) -> str:
    expr = scope.value(node)
    if not isinstance(expr.type, ObjectOf) and expr.type not in (WHOLE, DECIMAL):
        mismatch(expr, "a number or an object", 'for any other text, write `symbol "X" as "…"`')
    value = scope.evaluate(expr, "what a symbol shows")
    if value is None:
        fail("this symbol shows `nothing`", node.span, "give each of its values an object")
    assert isinstance(value, int | float)
    if isinstance(expr.type, ObjectOf):
        return expr.type.kind.objects[int(value)]
    return f"{value:g}" if isinstance(value, float) else str(value)
