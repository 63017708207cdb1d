"""Chooses how to go through a set or numbers: all at once, written out, split up, or in a loop."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from attrs import define, evolve

from solworld.dsl.model.board import Lines
from solworld.dsl.model.effects import Repeat
from solworld.dsl.model.types import Kind
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import World
from solworld.dsl.source import Span
from solworld.interpreter.compiler import bitsets, large_sets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import exists, or_first, subtract
from solworld.interpreter.compiler.field_sums import merged_tables
from solworld.interpreter.compiler.lanes import Lanes
from solworld.interpreter.compiler.lanes.group import MAX_OFFSETS
from solworld.interpreter.compiler.large_sets import OfItem, Run
from solworld.interpreter.compiler.layout import is_small
from solworld.interpreter.compiler.logic import all_of, conjuncts
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.reducers import Reducer, Some, Statements, Sum
from solworld.interpreter.compiler.slow_loops import slow_spot
from solworld.interpreter.compiler.tables import narrowed
from solworld.interpreter.compiler.terms import (
    FALSE,
    INT,
    STREAM,
    TRUE,
    ZERO,
    Term,
    bitset_sort,
    subterms,
    variable,
    whole,
)
from solworld.interpreter.compiler.thinning import thinned

_FEW = 9  # directions, players or numbers that are written out before anything else is tried
_MAX_UNROLLED = 32
_UNROLL_EFFORT = 1500  # expressions lowered for one loop written out
_TOTAL_EFFORT = 150_000  # and for the whole world, after which nothing is lowered twice


class Folds:
    def __init__(self, world: World) -> None:
        self.world = world
        self.few_kinds = (world.directions, world.players)
        steps = (*world.actions, *world.chances)
        self.steps = {step.span for step in steps}
        # A `repeat` asks for one member after another, so nothing can be done about its loop.
        effects = (part for step in steps for part in walk(step.effect))
        self.repeats = {effect.span for effect in effects if isinstance(effect, Repeat)}
        self.effort = 0  # expressions lowered so far
        self._shapes = cache(self._lines_by_shape)

    def reduce(self, reducer: Reducer, runs: Iterable[Run], body: OfItem, span: Span) -> Term:
        job = _Job(self, reducer, span, reducer.neutral)
        for run in runs:
            job.add(run.mapped(body))
        return job.total

    def some(self, runs: Iterable[Run], test: OfItem, span: Span) -> Term:
        return self.reduce(Some(), [run.where(test) for run in runs], lambda _: TRUE, span)

    def each(self, runs: Iterable[Run], statement: OfItem, span: Span) -> Term:
        return self.reduce(Statements(), runs, statement, span)

    def can_afford(self, effort: int) -> bool:
        return effort <= _UNROLL_EFFORT and self.effort <= _TOTAL_EFFORT

    def most_offsets(self, kind: Kind | None) -> int:
        """Where rows differ in length, each has its own shifts to the rows above and below."""
        grid = self.world.grid
        return MAX_OFFSETS + (2 * len(grid.outline.row_starts) if grid and kind is grid.kind else 0)

    def line_lanes(self, kind: Kind | None, item: Term) -> list[Lanes]:
        """If the kind is of lines on a small grid, one group of lanes for each shape of line."""
        grid = self.world.grid
        lines = next((lines for lines in self.world.lines if lines.kind is kind), None)
        if not (lines and grid and is_small(grid.kind, self.world) and Optimisation.LANES.on):
            return []
        return [Lanes(item, items, bitset_sort(grid.kind.size)) for items in self._shapes(lines)]

    def _lines_by_shape(self, lines: Lines) -> list[dict[int, int]]:
        groups: dict[tuple[int, ...], dict[int, int]] = defaultdict(dict)
        for line, squares in enumerate(lines.squares):
            lane = min(squares)
            groups[tuple(sorted(square - lane for square in squares))][lane] = line
        return list(groups.values())


def _constant_items(domain: Term) -> Sequence[int] | None:
    if domain.is_constant:
        return list(bitsets.places_of(domain.data))
    if domain.op is ops.RANGE and all(end.is_constant for end in domain.args):
        return range(domain.args[0].data, domain.args[1].data + 1) if domain.most < 2**31 else None
    return None


@define
class _Job:
    """One reduction under way."""

    folds: Folds
    reducer: Reducer
    span: Span
    total: Term

    def add(self, run: Run) -> None:
        domain = run.domain
        if run.when is FALSE or (domain.sort == STREAM and not domain.most):
            return
        if domain.sort != STREAM and not domain.sort.width:
            self._add_item(run, domain, TRUE)
        elif domain.sort.width and (member := bitsets.sole_member(domain)):
            self._add_item(run, or_first(member), exists(member))
        elif domain is not bitsets.empty(domain.sort) if domain.sort.width else True:
            is_few = run.kind in (None, *self.folds.few_kinds)
            if not (is_few and self._unrolled(run, _FEW)):
                (self._add_bitset if domain.sort.width else self._add_stream)(run)

    def _contribution(self, run: Run, item: Term, present: Term) -> Term:
        condition = all_of(run.when, present)
        if condition is not FALSE:
            condition = all_of(condition, run.keep(item))
        if condition is FALSE:
            return self.reducer.neutral
        return self.reducer.include(condition, run.value(item))

    def _add_item(self, run: Run, item: Term, present: Term) -> None:
        self.total = self.reducer.combine(self.total, self._contribution(run, item, present))

    def _written_out(self, run: Run, most: int) -> list[Term] | None:
        """What each possible item contributes, if they are few and small."""
        items, is_bitset = _constant_items(run.domain), bool(run.domain.sort.width)
        if items is None and is_bitset and run.kind in self.folds.few_kinds:
            items = list(bitsets.places_of(run.domain.high))
        if items is None or len(items) > most or not Optimisation.UNROLL.on:
            return None
        contributions, before = [], self.folds.effort
        for item in map(whole, items):
            present = bitsets.contains(run.domain, item) if is_bitset else TRUE
            contributions.append(self._contribution(run, item, present))
            if len(contributions) == 1 and not self.folds.can_afford(
                (self.folds.effort - before) * (len(items) - 1)
            ):
                return None
        return contributions

    def _unrolled(self, run: Run, most: int) -> bool:
        contributions = self._written_out(run, most)
        if contributions and isinstance(self.reducer, Sum):
            contributions = merged_tables(contributions)
        for contribution in contributions or ():
            self.total = self.reducer.combine(self.total, contribution)
        return contributions is not None

    def _add_bitset(self, run: Run, known: tuple[Term, ...] = ()) -> None:
        members = run.domain
        stream = do.members_of(members)
        item = variable(INT, (stream.low, stream.high), (members, *known))
        condition = run.keep(item)
        places = {at: at for at in bitsets.places_of(members.high)}
        are_few = stream.most <= _FEW // 2
        lanes = Lanes(item, places, members.sort, are_few, self.folds.most_offsets(run.kind))
        if Optimisation.LANES.on and lanes.items:
            members, tests = lanes.narrow(members, condition)
            condition = all_of(*tests)
            # The body gains by knowing, say, whose piece the item is.
            item.data = (members, *item.data)
        value = run.value(item)
        if condition is TRUE and Optimisation.LANES.on and lanes.items:
            if result := self.reducer.at_once(lanes, members, value):
                self.total = self.reducer.combine(
                    self.total, self.reducer.include_all(run.when, result)
                )
                return
            if self._all_but_one(evolve(run, domain=members), value):
                return
        narrow = evolve(run, domain=members)
        if members.is_constant and not value.calls and self._unrolled(narrow, _MAX_UNROLLED):
            return
        if not self._split(narrow, item, self.reducer.include(condition, value), known):
            self._loop(run, do.members_of(members), item, condition, value)

    def _all_but_one(self, run: Run, value: Term) -> bool:
        """A sum over a constant set less one member is the whole sum less that member's part."""
        members = run.domain
        if not isinstance(self.reducer, Sum) or members.op is not ops.DIFFERENCE:
            return False
        if value.sort != INT or value.fallible or max(-value.low, value.high) > 2**40:
            return False
        everyone, missing = members.args[0], bitsets.sole_member(members.args[1])
        if not everyone.is_constant or missing is None or run.domain.high != everyone.data:
            return False
        plain = Run(everyone, TRUE, value=run.value, kind=run.kind)
        part, whole_sum = _Job(self.folds, self.reducer, self.span, ZERO), None
        if part._unrolled(plain, _MAX_UNROLLED):
            surplus = part._contribution(
                plain, or_first(missing), bitsets.contains(everyone, missing)
            )
            whole_sum = subtract(part.total, surplus)
        if whole_sum is None or whole_sum.fallible:
            return False
        most = everyone.data.bit_count()
        whole_sum = narrowed(whole_sum, most * min(0, value.low), most * max(0, value.high))
        self.total = self.reducer.combine(self.total, self.reducer.include(run.when, whole_sum))
        return True

    def _split(self, run: Run, item: Term, value: Term, known: tuple[Term, ...]) -> bool:
        """Gives each value of a property its own loop, if the body chooses by that property."""
        if known or value.fallible or not (self.reducer.in_any_order and Optimisation.SPLIT.on):
            return False
        if value.calls or value.sort == INT and max(-value.low, value.high) > 2**40:
            return False
        groups = _guarding_groups(value, item)
        if not groups or not self.folds.can_afford(0):
            return False
        for group in groups:
            self._add_bitset(evolve(run, domain=bitsets.intersection(run.domain, group)), (group,))
        return True

    def _add_stream(self, run: Run) -> None:
        stream = run.domain
        item = do.item_of(stream)
        condition, value = run.keep(item), run.value(item)
        items = _constant_items(stream)
        is_whole_kind = items is not None and run.kind is not None
        if (
            is_whole_kind
            and self.reducer.in_any_order
            and self._by_lines(run, item, condition, value)
        ):
            return
        if self._unrolled(run, _MAX_UNROLLED // 2):
            return
        fixed = [test for test in conjuncts(condition) if test.free <= {item} and not test.fallible]
        is_sifted = is_whole_kind and fixed and Optimisation.PREPARE.on
        if is_sifted and not thinned(stream, item, all_of(*fixed), FALSE):
            # The items that pass what no action changes are listed once for all.
            every = stream

            def visit(statement: OfItem) -> Term:
                return do.each(every, item, do.when(all_of(*fixed), statement(item)))

            stream = large_sets.gathered(visit, (stream.low, stream.high), stream.most)
            condition = all_of(*[test for test in conjuncts(condition) if test not in fixed])
        self._loop(run, stream, item, condition, value)

    def _by_lines(self, run: Run, item: Term, condition: Term, value: Term) -> bool:
        results = []
        for lanes in self.folds.line_lanes(run.kind, item):
            members, tests = lanes.narrow(lanes.all, condition)
            if tests or (result := self.reducer.at_once(lanes, members, value)) is None:
                return False
            results.append(self.reducer.include_all(run.when, result))
        if len(results) > 1 and all(result.op is ops.OCCUPIED for result in results):
            sets = [result.args[0] for result in results]
            results = [bitsets.occupied(bitsets.union_of(sets, sets[0].sort))]
        for result in results:
            self.total = self.reducer.combine(self.total, result)
        return bool(results)

    def _loop(self, run: Run, stream: Term, item: Term, condition: Term, value: Term) -> None:
        included = self.reducer.include(condition, value)
        if shorter := thinned(stream, item, included, self.reducer.neutral):
            stream, included = (
                shorter[0],
                self.reducer.include(all_of(shorter[1], condition), value),
            )
        if included is not self.reducer.neutral and stream.most:
            is_slow = stream.most > _FEW and not shorter and self.span not in self.folds.repeats
            if self.span in self.folds.steps:
                # Moves have to be listed one by one; only testing them one by one is slow.
                is_slow &= isinstance(self.reducer, Statements) and condition is not TRUE
            stream, world = do.gated(run.when, stream), self.folds.world
            slow = (
                slow_spot(world, self.span, run.kind, item, condition, value) if is_slow else None
            )
            self.total = self.reducer.loop(self.total, stream, item, included, slow)


def _guarding_groups(value: Term, item: Term) -> Sequence[Term]:
    """The objects with each value of a property, if two or more choices turn on it."""
    tested = [
        term.args[0].data
        for term in subterms(value)
        if term.op is ops.SELECT and term.args[0].op is ops.HAS_BIT and term.args[0].args[1] is item
    ]
    for groups in tested:
        if groups and len(groups) <= _FEW and tested.count(groups) > 1:
            return groups  # type: ignore[no-any-return]
    return ()
