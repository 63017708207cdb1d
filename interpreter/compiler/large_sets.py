"""Sets of a large kind, or of lines. One is a recipe, so that testing a member never builds it."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from attrs import Factory, define, evolve, frozen

from solworld.dsl.model.types import Kind
from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import equal, exists, or_first
from solworld.interpreter.compiler.layout import mask_of, words_for
from solworld.interpreter.compiler.logic import all_of, any_of, select
from solworld.interpreter.compiler.terms import (
    STREAM,
    TRUE,
    ZERO,
    Term,
    bitset_sort,
    whole,
)
from solworld.interpreter.compiler.thinning import thinned

OfItem: TypeAlias = Callable[[Term], Term]

_FEW = 64  # members that are quicker sorted than marked in a bitset
_MAX_PARTS = 16  # beyond this a recipe is built in memory, so that code cannot double and double


def _always(_item: Term) -> Term:
    return TRUE


def _itself(item: Term) -> Term:
    return item


@frozen
class Run:
    """Part of what a loop goes through: `value` of each item of `domain` that passes `keep`."""

    domain: Term  # a bitset, a stream, or the one item
    when: Term = TRUE
    keep: OfItem = _always
    value: OfItem = _itself
    kind: Kind | None = None  # of the domain's items, if they are objects

    @property
    def is_mapped(self) -> bool:
        return self.value is not _itself

    @property
    def is_plain(self) -> bool:
        return self.when is TRUE and self.keep is _always and not self.is_mapped

    def where(self, test: OfItem) -> "Run":
        return evolve(self, keep=lambda item: all_of(self.keep(item), test(self.value(item))))

    def mapped(self, function: OfItem) -> "Run":
        return evolve(self, value=lambda item: function(self.value(item)))

    def only_when(self, condition: Term) -> "Run":
        return evolve(self, when=all_of(condition, self.when))


@define(eq=False)
class LargeSet:
    kind: Kind
    most: int
    test: OfItem  # of an object that is not `nothing`
    visit: Callable[[OfItem], Term]  # runs a statement for each member, in any order, with repeats
    in_order: Run | None = None  # if the members come in order by themselves
    parts: int = 1
    _tested: dict[Term, Term] = Factory(dict)

    def has(self, item: Term) -> Term:
        if item not in self._tested:
            self._tested[item] = self.test(item)
        return self._tested[item]

    def contains(self, item: Term) -> Term:
        return all_of(exists(item), self.has(or_first(item)))

    def run(self) -> Run:
        if self.in_order is None:
            if self.most <= _FEW:
                stream = gathered(self.visit, (0, max(0, self.kind.size - 1)), self.most)
            else:
                stream = do.stored_members(self.in_memory(), self.kind.size)
            self.in_order = Run(stream, kind=self.kind)
        return self.in_order

    def store(self, pointer: Term) -> Term:
        return do.block(
            do.line(f"clear_words({{0}}, {words_for(self.kind.size)})", pointer),
            self.visit(lambda item: do.line("_add_member({0}, {1})", pointer, item)),
        )

    def in_memory(self) -> Term:
        return do.filled(words_for(self.kind.size), self.store)


def gathered(visit: Callable[[OfItem], Term], within: tuple[int, int], most: int) -> Term:
    """A stream of the items visited, in rising order and once each."""

    def fill(items: Term) -> Term:
        insert = f"_insert({{0}}, {most}, {{1}})"
        return do.block(
            do.line("{0}[0] = 0", items), visit(lambda item: do.line(insert, items, item))
        )

    return do.listed(do.filled(most + 1, fill), within, most)


def visiting(run: Run, statement: OfItem) -> Term:
    """A plain loop over a run whose domain is a stream or one item."""
    item = do.item_of(run.domain) if run.domain.sort == STREAM else run.domain
    stream, body = run.domain, do.when(run.keep(item), statement(run.value(item)))
    if shorter := thinned(stream, item, body, do.SKIP):
        stream, body = shorter[0], do.when(shorter[1], body)
    return do.when(run.when, body if item is stream else do.each(stream, item, body))


def of_run(kind: Kind, most: int, test: OfItem, run: Run) -> LargeSet:
    return LargeSet(kind, most, test, lambda statement: visiting(run, statement), run)


def everything(kind: Kind) -> LargeSet:
    run = Run(do.numbers_from(ZERO, whole(kind.size - 1)), kind=kind)
    return of_run(kind, kind.size, _always, run)


def single(kind: Kind, item: Term) -> LargeSet:
    run = Run(or_first(item), when=exists(item), kind=kind)
    return of_run(kind, 1, lambda other: equal(item, other), run)


def stored(kind: Kind, pointer: Term, most: int | None = None) -> LargeSet:
    run = Run(do.stored_members(pointer, kind.size), kind=kind)
    most = kind.size if most is None else most
    return of_run(kind, most, lambda item: bitsets.stored_bit(pointer, ZERO, item), run)


def of_constant(kind: Kind, members: frozenset[int]) -> LargeSet:
    if len(members) <= 8:
        return union(kind, [single(kind, whole(member)) for member in sorted(members)])
    words = do.constant_words([mask_of(members)], bitset_sort(kind.size))
    return stored(kind, words, len(members))


def visited(kind: Kind, most: int, visit: Callable[[OfItem], Term]) -> LargeSet:
    """A set that is known only by visiting it."""
    most = min(most, kind.size)
    recipe = LargeSet(kind, most, _always, visit)
    if most > _FEW:
        return stored(kind, recipe.in_memory(), most)
    run = recipe.run()

    def test(wanted: Term) -> Term:
        item = do.item_of(run.domain)
        return do.some(run.domain, item, equal(item, wanted))

    return of_run(kind, most, test, run)


def _bounded(members: LargeSet) -> LargeSet:
    if members.parts <= _MAX_PARTS:
        return members
    return visited(members.kind, members.most, members.visit)


def union(kind: Kind, sets: Sequence[LargeSet]) -> LargeSet:
    if len(sets) == 1:
        return sets[0]
    return _bounded(
        LargeSet(
            kind,
            min(kind.size, sum(members.most for members in sets)),
            lambda item: any_of(*[members.has(item) for members in sets]),
            lambda statement: do.block(*[members.visit(statement) for members in sets]),
            parts=sum(members.parts for members in sets),
        )
    )


def where(members: LargeSet, test: OfItem) -> LargeSet:
    tested = LargeSet(members.kind, 0, test, members.visit).has
    return LargeSet(
        members.kind,
        members.most,
        lambda item: all_of(members.has(item), tested(item)),
        lambda statement: members.visit(lambda item: do.when(tested(item), statement(item))),
        members.in_order and members.in_order.where(tested),
        members.parts,
    )


def intersection(left: LargeSet, right: LargeSet) -> LargeSet:
    smaller, larger = sorted((left, right), key=lambda members: members.most)
    return where(smaller, larger.has)


def choice(condition: Term, then: LargeSet, otherwise: LargeSet) -> LargeSet:
    if condition.is_constant:
        return then if condition.data else otherwise
    return _bounded(
        LargeSet(
            then.kind,
            max(then.most, otherwise.most),
            lambda item: select(condition, then.has(item), otherwise.has(item)),
            lambda statement: select(condition, then.visit(statement), otherwise.visit(statement)),
            then.in_order.only_when(condition) if then.in_order and not otherwise.most else None,
            then.parts + otherwise.parts,
        )
    )
