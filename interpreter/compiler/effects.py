"""From the effects of an action or a chance to the statement that writes its successor."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from attrs import evolve

from solworld.dsl import limits
from solworld.dsl.model import effects as f
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.walking import children
from solworld.dsl.model.world import DEALING, Action, Chance, World
from solworld.interpreter import usage
from solworld.interpreter.compiler import access, faults
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import exists, or_first
from solworld.interpreter.compiler.effect_writes import Target, Writer, word
from solworld.interpreter.compiler.large_sets import Run
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.logic import all_of, any_of, negation, select
from solworld.interpreter.compiler.lowering import Lowering, Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.operators import rotated
from solworld.interpreter.compiler.pending import has_outcome, pending_code
from solworld.interpreter.compiler.sets import as_term
from solworld.interpreter.compiler.terms import ONE, WORKSPACE, ZERO, Term, whole

_MAX_REGISTER_WORDS = 24
_MAX_REWRITTEN_DEPTH = 2  # of steps within steps; each level that is written twice doubles the work

# What is done with the world that an effect leaves.
_Rest = Callable[[Term], Term]


def _writes(effect: f.Effect, repeated: bool = False) -> Iterator[f.Write]:
    """Each write; twice if it is in a loop."""
    if isinstance(effect, f.Write):
        yield from [effect] * (1 + repeated)
    for child in children(effect):
        if isinstance(child, f.Effect):
            yield from _writes(
                child, repeated or isinstance(effect, f.ForEach | f.Repeat | f.While)
            )


# Every action asks these two, which go through every state.


@lru_cache(maxsize=1)
def _rising_clocks(world: World) -> list[StateVariable]:
    return [state for state in world.states if state.is_clock and state is not world.streak]


@lru_cache(maxsize=1)
def _suits_registers(layout: Layout) -> bool:
    is_indexed = any(access.is_indexed(layout.storages[state]) for state in layout.changing)
    return layout.words <= _MAX_REGISTER_WORDS and not is_indexed


class Successor:
    def __init__(self, lowering: Lowering, module: Module, action: Action) -> None:
        self.lowering = lowering
        self.action = action
        self.layout, self.world = lowering.layout, lowering.world
        self.writer = Writer(self.layout, module)
        written = usage.states_written([action.effect])
        self.clocks = _rising_clocks(self.world)
        self.overridden = [state for state in (self.world.turn, *self.clocks) if state in written]
        self.flags = WORKSPACE  # a word for each of those: whether an effect has set it

    def statement(self, scope: Scope, result: Term) -> Term:
        """`scope` knows the mover's turn and the action's parameters."""

        def finish(final: Term) -> Term:
            return do.block(self._afterwards(scope, final), self.copy(result, final))

        def flagged(flags: Term) -> Term:
            self.flags = flags
            cleared = [do.line(f"{{0}}[{at}] = 0", flags) for at in range(len(self.overridden))]
            last = None if _suits_registers(self.layout) else result
            return do.block(*cleared, self._advance(self.action.effect, scope, last, finish))

        return (
            do.with_memory(len(self.overridden), flagged) if self.overridden else flagged(WORKSPACE)
        )

    def copy(self, target: Term, source: Term) -> Term:
        if target is source:
            return do.SKIP
        return do.line(f"copy_words({{0}}, {{1}}, {self.layout.words})", target, source)

    # What follows the effects.

    def _afterwards(self, scope: Scope, final: Term) -> Term:
        world, action = self.world, self.action
        turn = self._read(world.turn, scope.view)
        passed = rotated(turn, 1, world.players.size)
        if isinstance(action, Chance):
            counted = self._count_chance(scope, final)
            if action.after is None:
                return do.block(counted, self._end_deal(scope, final))
            cleared = self._set(world.pending, final, ZERO)
            return do.block(counted, cleared, self._unless_set(world.turn, final, passed))
        counts = [self._tick(clock, scope.view, final) for clock in self.clocks]
        counts.append(self._set(world.streak, final, ZERO))
        if not (chances := world.chances_after(action)):
            return do.block(self._unless_set(world.turn, final, passed), *counts)

        def await_chance(now: Term) -> Term:
            statement = self._set(world.turn, final, passed)
            for chance in reversed(chances):
                waiting = do.block(
                    self._set(world.pending, final, pending_code(self.lowering, chance)),
                    self._set(world.turn, final, turn),
                )
                is_due = has_outcome(self.lowering, chance, View(now, turn))
                statement = select(is_due, waiting, statement)
            return statement

        return do.block(*counts, do.as_it_stands(final, await_chance))

    def _count_chance(self, scope: Scope, final: Term) -> Term:
        if self.world.streak is None:
            return do.SKIP
        streak = calc.add(self._read(self.world.streak, scope.view), ONE)
        fault = faults.endless_chance(self.action.span, limits.MAX_CHANCES)
        counted = calc.in_range(streak, 0, limits.MAX_CHANCES, fault)
        return self._set(self.world.streak, final, counted)

    def _end_deal(self, scope: Scope, final: Term) -> Term:
        if (pending := self.world.pending) is None:
            return do.SKIP

        def unless_due(now: Term) -> Term:
            view, plain = self._at(now, scope).view, [c for c in self.world.chances if not c.after]
            is_due = any_of(*[has_outcome(self.lowering, chance, view) for chance in plain])
            is_dealing = calc.equal(self._read(pending, scope.view), whole(DEALING))
            return do.when(all_of(is_dealing, negation(is_due)), self._set(pending, final, ZERO))

        return do.as_it_stands(final, unless_due)

    def _tick(self, clock: StateVariable, before: View, final: Term) -> Term:
        # Nothing needs the value of a clock that no rule reads.
        is_read = self.layout.storages[clock].offset < self.layout.exact_words
        risen = calc.add(self._read(clock, before), ONE, self.action.span if is_read else None)
        return self._unless_set(clock, final, risen)

    def _unless_set(self, state: StateVariable, final: Term, value: Term) -> Term:
        statement = self._set(state, final, value)
        if state not in self.overridden:
            return statement
        return do.when(calc.equal(word(self.flags, self.overridden.index(state)), ZERO), statement)

    def _read(self, state: StateVariable, view: View) -> Term:
        return as_term(self.lowering.read(state, ZERO, view))

    def _set(self, state: StateVariable | None, world: Term, value: Term) -> Term:
        return access.write(self.layout.storages[state], world, ZERO, value) if state else do.SKIP

    # Steps.

    def _advance(self, effect: f.Effect, scope: Scope, into: Term | None, rest: _Rest) -> Term:
        """Applies an effect that has the world to itself, and goes on with the world it leaves."""
        match effect:
            case f.Bind():
                bound = scope.plus(effect.variable, self.lowering.lower(effect.value, scope))
                return self._advance(effect.effect, bound, into, rest)
            case f.Together(parts=[only]) | f.InOrder(steps=[only]):
                return self._advance(only, scope, into, rest)
            case f.Repeat() | f.While():
                return self._loop(effect, scope, [], into, rest)
            case f.InOrder(steps=[first, *later]):
                others = evolve(effect, steps=tuple(later))
                return self._advance(
                    first,
                    scope,
                    None,
                    lambda left: self._advance(others, self._at(left, scope), into, rest),
                )
        return self._step(effect, scope, [], into, rest)

    def _at(self, pointer: Term, scope: Scope) -> Scope:
        turn = None if self.world.turn in self.overridden else scope.view.turn
        return evolve(scope, view=View(pointer, turn))

    def _in_a_copy(self, scope: Scope, into: Term | None, body: _Rest) -> Term:
        if into is None:
            return do.with_memory(self.layout.words, lambda own: self._in_a_copy(scope, own, body))
        start = self.copy(into, scope.view.pointer)
        if scope.view.turn and self.world.turn in self.overridden:
            start = do.block(start, self._set(self.world.turn, into, scope.view.turn))
        return do.block(start, body(into))

    def _step(
        self,
        effect: f.Effect,
        scope: Scope,
        outer: Sequence[Target],
        into: Term | None,
        rest: _Rest,
    ) -> Term:
        """Applies an effect to a copy of the world, and to `outer` ones, then checks the copy."""
        writer, writes = self.writer, list(_writes(effect))
        times = Counter(write.state for write in writes)
        grown = frozenset(write.state for write in writes if isinstance(write, f.Grow))
        marked = [s for s in times if times[s] > 1 and (s.bounds or s is self.world.turn)]

        def with_marks(copy: Term, marks: dict[StateVariable, Term]) -> Term:
            if len(marks) < len(marked):
                state = marked[len(marks)]
                return do.with_memory(
                    writer.words_of_marks(state, state in grown),
                    lambda memory: with_marks(copy, {**marks, state: memory}),
                )
            written = self._write(effect, scope, [Target(copy, marks, grown), *outer])
            is_safe = marks and not writer.unsafe.intersection(marks.values())
            if is_safe and len(outer) <= _MAX_REWRITTEN_DEPTH:
                # No write can be out of range, and without marks a set is written at once.
                return self._write(effect, scope, [Target(copy, {}), *outer])
            return do.block(
                *[writer.clear(state, memory) for state, memory in marks.items()],
                written,
                *[writer.check(state, memory) for state, memory in marks.items()],
            )

        return self._in_a_copy(scope, into, lambda copy: do.block(with_marks(copy, {}), rest(copy)))

    def _loop(
        self,
        effect: f.Repeat | f.While,
        scope: Scope,
        outer: Sequence[Target],
        into: Term | None,
        rest: _Rest,
    ) -> Term:
        """Each pass is a step from a copy of the world, which it then replaces."""

        def one_pass(world: Term, now: Term, scope: Scope) -> Term:
            def replace(left: Term) -> Term:
                return self.copy(world, left)

            if outer:
                return self._step(effect.effect, self._at(now, scope), outer, None, replace)
            return self._advance(effect.effect, self._at(now, scope), None, replace)

        def passes(world: Term) -> Term:
            if isinstance(effect, f.While):
                return do.passes(
                    world,
                    lambda now: self.lowering.term(effect.condition, self._at(now, scope)),
                    lambda now: one_pass(world, now, scope),
                    effect.span,
                )

            def for_member(member: Term) -> Term:
                inner = scope.plus(effect.variable, member)
                return do.as_it_stands(world, lambda now: one_pass(world, now, inner))

            runs = self.lowering.runs(effect.source, scope)
            return self.lowering.folds.each(runs, for_member, effect.span)

        return self._in_a_copy(scope, into, lambda world: do.block(passes(world), rest(world)))

    def _write(self, effect: f.Effect, scope: Scope, targets: Sequence[Target]) -> Term:
        lowering = self.lowering
        match effect:
            case f.Write():
                return self._write_place(effect, scope, targets)
            case f.When():
                condition = lowering.term(effect.condition, scope)
                return do.when(condition, self._write(effect.effect, scope, targets))
            case f.Together():
                return do.block(*[self._write(part, scope, targets) for part in effect.parts])
            case f.Bind():
                bound = scope.plus(effect.variable, lowering.lower(effect.value, scope))
                return self._write(effect.effect, bound, targets)
            case f.ForEach():
                return self._for_each(effect, scope, targets)
            case f.Repeat() | f.While():
                return self._loop(effect, scope, targets, None, lambda _: do.SKIP)
        assert isinstance(effect, f.InOrder)
        if len(effect.steps) <= 1:
            return self._write(f.Together(effect.span, effect.steps), scope, targets)
        others = evolve(effect, steps=effect.steps[1:])
        return self._step(
            effect.steps[0],
            scope,
            targets,
            None,
            lambda left: self._write(others, self._at(left, scope), targets),
        )

    def _for_each(self, effect: f.ForEach, scope: Scope, targets: Sequence[Target]) -> Term:
        runs: Sequence[Run] = self.lowering.runs(effect.source, scope)
        body = effect.effect
        if isinstance(body, f.When):
            condition, body = body.condition, body.effect
            runs = [
                run.where(
                    lambda item: self.lowering.term(condition, scope.plus(effect.variable, item))
                )
                for run in runs
            ]
        return self.lowering.folds.each(
            runs,
            lambda item: self._write(body, scope.plus(effect.variable, item), targets),
            effect.span,
        )

    def _write_place(self, effect: f.Write, scope: Scope, targets: Sequence[Target]) -> Term:
        subject = ZERO if effect.subject is None else self.lowering.term(effect.subject, scope)
        if subject.high < 0:
            return access.evaluated(subject)
        value = self.lowering.lower(effect.value, scope)
        writes = [self.writer.write(effect, or_first(subject), value, each) for each in targets]
        if effect.state in self.overridden:
            writes.append(do.line(f"{{0}}[{self.overridden.index(effect.state)}] = 1", self.flags))
        return do.when(exists(subject), do.block(*writes))
