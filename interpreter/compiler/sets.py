"""Operations on sets, whichever way their kind is held, and on numbers."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from solworld.dsl.model.types import Kind
from solworld.dsl.model.world import World
from solworld.dsl.source import Span
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import bitsets, floods, large_sets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.folds import Folds
from solworld.interpreter.compiler.large_sets import LargeSet, OfItem, Run
from solworld.interpreter.compiler.layout import is_small
from solworld.interpreter.compiler.logic import all_of, negation, select
from solworld.interpreter.compiler.reducers import Extreme, Sum, Union
from solworld.interpreter.compiler.tables import tabulate
from solworld.interpreter.compiler.terms import (
    INT,
    NOTHING,
    ONE,
    STREAM,
    TRUE,
    ZERO,
    Sort,
    Term,
    bitset_sort,
    constant,
    variable,
    whole,
)

Members: TypeAlias = Term | LargeSet
Numbers: TypeAlias = tuple[Run, ...]
Lowered: TypeAlias = Term | LargeSet | Numbers


def as_term(value: Lowered) -> Term:
    assert isinstance(value, Term)
    return value


def as_large(value: Lowered) -> LargeSet:
    assert isinstance(value, LargeSet)
    return value


def as_members(value: Lowered) -> Members:
    assert not isinstance(value, tuple)
    return value


def choice(condition: Term, then: Lowered, otherwise: Lowered) -> Lowered:
    if isinstance(then, Term):
        return select(condition, then, as_term(otherwise))
    if isinstance(then, LargeSet):
        return large_sets.choice(condition, then, as_large(otherwise))
    assert isinstance(otherwise, tuple)
    return (
        *[run.only_when(condition) for run in then],
        *[run.only_when(negation(condition)) for run in otherwise],
    )


def contains(members: Members, item: Term) -> Term:
    return bitsets.contains(members, item) if isinstance(members, Term) else members.contains(item)


def intersection(left: Members, right: Members) -> Members:
    if isinstance(left, Term):
        return bitsets.intersection(left, as_term(right))
    return large_sets.intersection(left, as_large(right))


def difference(left: Members, right: Members) -> Members:
    if isinstance(left, Term):
        return bitsets.difference(left, as_term(right))
    return large_sets.where(left, lambda item: negation(as_large(right).has(item)))


def runs_of(value: Lowered, kind: Kind | None) -> Numbers:
    if isinstance(value, tuple):
        return value
    return (Run(value, kind=kind) if isinstance(value, Term) else value.run(),)


class Sets:
    def __init__(self, world: World) -> None:
        self.world = world
        self.folds = Folds(world)

    def sort_of(self, kind: Kind) -> Sort | None:
        """None for a kind whose sets are not bitsets."""
        return bitset_sort(kind.size) if is_small(kind, self.world) else None

    def of_constant(self, kind: Kind, members: frozenset[int]) -> Members:
        if sort := self.sort_of(kind):
            return constant(bitsets.mask_of(members), sort)
        return large_sets.of_constant(kind, members)

    def everything(self, kind: Kind) -> Members:
        sort = self.sort_of(kind)
        return constant((1 << kind.size) - 1, sort) if sort else large_sets.everything(kind)

    def single(self, kind: Kind, item: Term) -> Members:
        sort = self.sort_of(kind)
        return bitsets.singleton(item, sort) if sort else large_sets.single(kind, item)

    def union(self, kind: Kind, sets: Sequence[Members]) -> Members:
        if sort := self.sort_of(kind):
            return bitsets.union_of(map(as_term, sets), sort)
        return large_sets.union(kind, [as_large(members) for members in sets])

    def where(self, kind: Kind, members: Members, test: OfItem, span: Span) -> Members:
        if isinstance(members, LargeSet):
            return large_sets.where(members, test)
        sort, runs = members.sort, [Run(members, kind=kind).where(test)]
        return self.folds.reduce(
            Union(sort), runs, lambda item: bitsets.singleton(item, sort), span
        )

    def union_over(self, kind: Kind, runs: Numbers, body: "OfItemSet", span: Span) -> Members:
        if sort := self.sort_of(kind):
            return self.folds.reduce(Union(sort), runs, lambda item: as_term(body(item)), span)
        if (items := _few_items(runs)) is not None:
            nobody = large_sets.union(kind, [])
            parts = [
                large_sets.choice(holds, as_large(body(item)), nobody) for holds, item in items
            ]
            return large_sets.union(kind, parts)
        sizes = [0]

        def visit(statement: OfItem) -> Term:
            def each(item: Term) -> Term:
                members = as_large(body(item))
                sizes.append(members.most)
                return members.visit(statement)

            return self.folds.each(runs, each, span)

        visit(lambda _: do.SKIP)
        return large_sets.visited(kind, sum(map(most_in, runs)) * max(sizes), visit)

    def occupied(self, members: Members, span: Span) -> Term:
        if isinstance(members, Term):
            return bitsets.occupied(members)
        return self.folds.some([members.run()], lambda _: TRUE, span)

    def meets(self, left: Members, right: Members, span: Span) -> Term:
        if isinstance(left, Term):
            return floods.meeting(left, as_term(right))
        return self.occupied(intersection(left, right), span)

    def flood(
        self, kind: Kind, start: Members, neighbours: "OfItemSet", goal: Members | None, span: Span
    ) -> Members:
        """`follow`, or with a goal, `distance`."""
        if isinstance(start, Term):
            wave = variable(start.sort, (0, (1 << kind.size) - 1))
            onward = as_term(self.union_over(kind, (Run(wave, kind=kind),), neighbours, span))
            if goal is None:
                return floods.reached(start, wave, onward)
            return floods.steps(start, wave, onward, as_term(goal), kind.size)

        def visit(item: Term, statement: OfItem) -> Term:
            return as_large(neighbours(item)).visit(statement)

        if goal is None:
            return floods.large_reached(start, visit)
        return floods.large_steps(start, visit, as_large(goal))

    def within(self, left: Members, right: Members, span: Span) -> Term:
        return negation(self.occupied(difference(left, right), span))

    def same(self, left: Members, right: Members, span: Span) -> Term:
        if isinstance(left, Term):
            return bitsets.same(left, as_term(right))
        return all_of(self.within(left, right, span), self.within(right, left, span))

    def size(self, members: Members, span: Span) -> Term:
        if isinstance(members, Term):
            return bitsets.count(members)
        total = self.folds.reduce(Sum(INT, span), [members.run()], lambda _: ONE, span)
        return calc.clamp(total, 0, members.kind.size)

    def first(self, members: Members, span: Span) -> Term:
        return bitsets.first(members) if isinstance(members, Term) else self.at(members, ONE, span)

    def last(self, members: Members, span: Span) -> Term:
        if isinstance(members, Term):
            return bitsets.last(members)
        return self.extreme((members.run(),), lambda item: item, False, NOTHING, span)

    def at(self, members: Members, place: Term, span: Span) -> Term:
        if isinstance(members, Term):
            return _bitset_member(members, place)
        run, size = members.run(), members.kind.size
        if (stream := run.domain).op is ops.RANGE and run.is_plain:
            return _nth_of_all(place, size)
        if stream.sort != STREAM:
            is_it = all_of(calc.equal(place, ONE), run.when, run.keep(run.domain))
            return select(is_it, run.domain, NOTHING)
        # The total counts up to -2, and then becomes the member.
        item, total = do.item_of(stream), variable(INT, (-size - 2, max(size - 1, stream.high)))
        start = calc.subtract(NOTHING, select(calc.between(place, 1, size), place, whole(size + 1)))
        step = select(calc.equal(total, whole(-2)), item, calc.add(total, ONE))
        step = select(run.keep(item), step, total)
        found = do.loop(
            do.gated(run.when, stream), item, total, start, step, calc.at_most(ZERO, total)
        )
        return calc.clamp(found, -1, size - 1)

    def extreme(self, runs: Numbers, body: OfItem, least: bool, of_none: Term, span: Span) -> Term:
        reducer = Extreme(of_none.sort, least)
        total = self.folds.reduce(reducer, runs, body, span)
        is_empty = None
        if reducer.can_reach_neutral:
            is_empty = negation(self.folds.some(runs, lambda _: TRUE, span))
        return reducer.result(total, is_empty, of_none)


def _nth_of_all(place: Term, size: int) -> Term:
    item = calc.subtract(calc.clamp(place, 0, size + 1), ONE)
    return calc.only_if(calc.between(place, 1, size), item, size)


def _bitset_member(members: Term, place: Term) -> Term:
    size = members.high.bit_length()
    if members.is_constant:
        listed = dict(enumerate(bitsets.places_of(members.data), 1))
        if len(listed) == size:
            return _nth_of_all(place, size)
        if table := tabulate(lambda at: listed.get(at, -1), INT, place):
            return table
    is_there = all_of(calc.at_most(ONE, place), calc.at_most(place, bitsets.count(members)))
    rank = calc.subtract(calc.clamp(place, 0, size), ONE)
    return calc.only_if(is_there, bitsets.member_at(members, rank), size)


OfItemSet: TypeAlias = Callable[[Term], Lowered]


def most_in(run: Run) -> int:
    domain = run.domain
    return (
        domain.high.bit_count()
        if domain.sort.width
        else domain.most
        if domain.sort == STREAM
        else 1
    )


def _few_items(runs: Numbers) -> list[tuple[Term, Term]] | None:
    """Each possible item with the condition that it is one, if there are only a few."""
    items = []
    for run in runs:
        domain = run.domain
        if domain.sort == STREAM or most_in(run) > 8:
            return None
        for item in map(whole, bitsets.places_of(domain.high)) if domain.sort.width else [domain]:
            present = bitsets.contains(domain, item) if domain.sort.width else TRUE
            items.append((all_of(run.when, present, run.keep(item)), run.value(item)))
    return items
