"""Checks the `layout` and `links` sentences, which say how to draw a world."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from solworld.dsl.checker.constants import Evaluator
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import as_number, convert
from solworld.dsl.hints import check_each, fail, place_of
from solworld.dsl.model.board import Board, LaidOut, Point
from solworld.dsl.model.expressions import Constant, Expr, Let, Variable
from solworld.dsl.model.types import Kind, ObjectOf, SetOf
from solworld.dsl.syntax import nodes

# In cell widths, either way from 0. A drawing in text grows with the square of this.
MAX_COORDINATE = 1000
MAX_LINKS = 20_000  # of one sentence, counted from both ends


def check_boards(
    scope: Scope, layouts: Sequence[nodes.Layout], links: Sequence[nodes.Links]
) -> tuple[Board, ...]:
    """The grid, then the laid-out kinds as written. The sentences come in their files' order."""
    kinds = scope.kinds
    boards: dict[Kind, Board] = {}
    if kinds.grid_sentence:
        grid = kinds.grid(kinds.span)
        boards[grid.kind] = grid
    firsts: dict[Kind, nodes.Layout] = {}
    taken: dict[Point, str] = {}

    def lay_out(sentence: nodes.Layout) -> None:
        kind = kinds.named(sentence.kind)
        first = firsts.setdefault(kind, sentence)
        if first is sentence:
            if kind in boards:
                hint = "remove this: `layout` is for a kind that is not the grid"
                fail(f"`{kind.name}` is the grid, which lays itself out", sentence.kind.span, hint)
            boards[kind] = _laid_out(scope, kind, sentence, taken)
        elif first.span.source is sentence.span.source:  # an including file's layout stands
            hint = f"remove one: the other is at {place_of(first.span)}"
            fail(f"`{kind.name}` is laid out twice", sentence.span, hint)

    def link(sentence: nodes.Links) -> None:
        kind = kinds.named(sentence.kind)
        if kind not in boards:
            hint = f"say where its objects are first: `layout {kind.name} is X by Y.`"
            fail(f"`{kind.name}` has no layout to draw links on", sentence.kind.span, hint)
        pairs = {*boards[kind].links, *_links(scope, kind, sentence)}
        boards[kind] = evolve(boards[kind], links=tuple(sorted(pairs)))

    check_each(lay_out, layouts)
    check_each(link, links)
    return tuple(boards.values())


def _laid_out(scope: Scope, kind: Kind, sentence: nodes.Layout, taken: dict[Point, str]) -> LaidOut:
    inside = evolve(scope, it=Variable("it", ObjectOf(kind)))

    def axis(node: nodes.Expression) -> list[float]:
        values = _for_each(inside, kind, as_number(inside.term(node)), "a layout")
        for name, value in zip(kind.objects, values, strict=True):
            if abs(value) > MAX_COORDINATE:
                message = f"this puts {name} at {value:g}, past the limit of {MAX_COORDINATE:,}"
                fail(message, node.span, "a layout counts in cell widths: neighbours are 1 apart")
        return [float(value) for value in values]

    across, up = check_each(axis, (sentence.x, sentence.y))
    positions = tuple(zip(across, up, strict=True))
    for name, (x, y) in zip(kind.objects, positions, strict=True):
        if (other := taken.setdefault((x, y), name)) != name:
            message = f"{other} and {name} are both laid out at {x:g} by {y:g}"
            fail(message, sentence.span, "give each object a place of its own, by `its number`")
    return LaidOut(kind, positions)


def _links(scope: Scope, kind: Kind, sentence: nodes.Links) -> set[tuple[int, int]]:
    inside = evolve(scope, it=Variable("it", ObjectOf(kind)))
    targets = convert(inside.term(sentence.targets), SetOf(kind))
    linked = _for_each(inside, kind, targets, "a link")
    if sum(map(len, linked)) > MAX_LINKS:
        hint = "link each object only to its neighbours"
        fail(f"this draws more links than the limit of {MAX_LINKS:,}", sentence.span, hint)
    return {
        (min(cell, other), max(cell, other))
        for cell, others in enumerate(linked)
        for other in others - {cell}
    }


def _for_each(inside: Scope, kind: Kind, expr: Expr, what: str) -> list[Any]:
    """The value for each object as `it`. A drawing uses up no steps of the world's constants."""
    inside.context.analyser.require_constant(expr, what)
    evaluator, it = Evaluator(inside.kinds), inside.it
    assert it
    return [
        evaluator.evaluate(Let(expr.type, expr.span, it, Constant(it.type, expr.span, at), expr))
        for at in range(kind.size)
    ]
