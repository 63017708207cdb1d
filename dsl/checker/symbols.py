"""Checks `symbol` sentences."""

from collections.abc import Iterable
from itertools import islice

from attrs import evolve

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import as_source, member_type
from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_SYMBOLS
from solworld.dsl.model.expressions import Constant, Variable
from solworld.dsl.model.types import ObjectOf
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


def check_symbols(scope: Scope, sentence: nodes.Symbol) -> list[Symbol]:
    square = Variable("each", ObjectOf(scope.kinds.grid(sentence.span).kind))
    symbols = []
    for spelling, value in spellings_of(scope, sentence).items():
        inside = evolve(scope.binding(sentence.spelling, value) if value else scope, each=square)
        condition = inside.truth(sentence.condition)
        scope.context.analyser.admit(condition)
        display = sentence.display.text if sentence.display else spelling
        symbols.append(Symbol(spelling, display, square, condition, sentence.span))
    return symbols
