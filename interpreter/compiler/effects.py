"""From an action's effects to the statement that writes its successor."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve, frozen

from solworld.dsl.checker.usage import children
from solworld.dsl.model import effects as f
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.world import Action
from solworld.interpreter import usage
from solworld.interpreter.compiler import access, faults
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import exists, or_first
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.large_sets import LargeSet, Run
from solworld.interpreter.compiler.layout import Form, words_for
from solworld.interpreter.compiler.logic import guard, negation
from solworld.interpreter.compiler.lowering import Lowering, Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.operators import rotated
from solworld.interpreter.compiler.sets import Lowered, as_term
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import INT, ONE, TRUE, WORKSPACE, ZERO, Term, whole

_MAX_REGISTER_WORDS = 24


@frozen
class _Target:
    """A world being written.

    Only the write that stands is checked, so a state that may be written twice has `marks`: the
    last bad write's fault and number, then a bit for each object whose latest write was bad.
    """

    pointer: Term
    marks: Mapping[StateVariable, Term]


def _assignments(effect: f.Effect, repeated: bool = False) -> Iterator[StateVariable]:
    """The state of each write; twice if it is in a loop."""
    if isinstance(effect, f.Assign):
        yield from [effect.state] * (1 + repeated)
    for child in children(effect):
        if isinstance(child, f.Effect):
            yield from _assignments(child, repeated or isinstance(effect, f.ForEach))


def _word(pointer: Term, index: int) -> Term:
    return fold(ops.LOAD, INT, pointer, whole(index))


class Successor:
    def __init__(self, lowering: Lowering, module: Module, action: Action) -> None:
        self.lowering = lowering
        self.module = module
        self.action = action
        self.layout, self.world = lowering.layout, lowering.world
        written = usage.states_written([action.effect])
        self.automatic = [
            self.world.turn,
            *[state for state in self.world.states if state.is_clock],
        ]
        self.overridden = [state for state in self.automatic if state in written]
        self.flags = WORKSPACE  # a word for each of those: whether an effect has set it
        self.unsafe: set[Term] = set()  # the marks that some write may set

    def statement(self, scope: Scope, result: Term) -> Term:
        """`scope` knows the mover's turn and the action's parameters."""

        def finish(final: Term) -> Term:
            parts = [self._automatic(state, scope.view, final) for state in self.automatic]
            return do.block(*parts, self.copy(result, final))

        def flagged(flags: Term) -> Term:
            self.flags = flags
            cleared = [do.line(f"{{0}}[{at}] = 0", flags) for at in range(len(self.overridden))]
            last = None if self._suits_registers() else result
            return do.block(*cleared, self._advance(self.action.effect, scope, last, finish))

        return (
            do.with_memory(len(self.overridden), flagged) if self.overridden else flagged(WORKSPACE)
        )

    def _suits_registers(self) -> bool:
        changing = [self.layout.storages[state] for state in self.layout.changing]
        is_indexed = any(
            s.form is not Form.PLANES and s.count > 1 and s.words > 1 for s in changing
        )
        return self.layout.words <= _MAX_REGISTER_WORDS and not is_indexed

    def copy(self, target: Term, source: Term) -> Term:
        if target is source:
            return do.SKIP
        return do.line(f"copy_words({{0}}, {{1}}, {self.layout.words})", target, source)

    def _automatic(self, state: StateVariable, before: View, final: Term) -> Term:
        """The turn passes and a clock rises, unless an effect has set it."""
        old = as_term(self.lowering.read(state, ZERO, before))
        if state is self.world.turn:
            new = rotated(old, 1, self.world.players.size)
        else:
            # Nothing needs the value of a clock that no rule reads.
            is_read = self.layout.storages[state].offset < self.layout.exact_words
            new = calc.add(old, ONE, self.action.span if is_read else None)
        statement = access.write(self.layout.storages[state], final, ZERO, new)
        if state not in self.overridden:
            return statement
        return do.when(calc.equal(_word(self.flags, self.overridden.index(state)), ZERO), statement)

    def _advance(
        self, effect: f.Effect, scope: Scope, into: Term | None, rest: Callable[[Term], Term]
    ) -> Term:
        """Applies an effect that has the world to itself, and goes on with the world it leaves."""
        if isinstance(effect, f.Bind):
            bound = scope.plus(effect.variable, self.lowering.lower(effect.value, scope))
            return self._advance(effect.effect, bound, into, rest)
        if not isinstance(effect, f.InOrder) or not effect.steps:
            return self._step(effect, scope, [], into, rest)
        first, *later = effect.steps
        if not later:
            return self._advance(first, scope, into, rest)
        others = evolve(effect, steps=tuple(later))
        return self._advance(
            first,
            scope,
            None,
            lambda left: self._advance(others, self._at(left, scope), into, rest),
        )

    def _at(self, pointer: Term, scope: Scope) -> Scope:
        turn = None if self.world.turn in self.overridden else scope.view.turn
        return evolve(scope, view=View(pointer, turn))

    def _step(
        self,
        effect: f.Effect,
        scope: Scope,
        outer: Sequence[_Target],
        into: Term | None,
        rest: Callable[[Term], Term],
    ) -> Term:
        """Applies an effect to a copy of the world, and to `outer` ones, then checks the copy."""
        if into is None:
            return do.with_memory(
                self.layout.words, lambda copy: self._step(effect, scope, outer, copy, rest)
            )
        start = self.copy(into, scope.view.pointer)
        if scope.view.turn and self.world.turn in self.overridden:
            storage = self.layout.storages[self.world.turn]
            start = do.block(start, access.write(storage, into, ZERO, scope.view.turn))
        times = Counter(_assignments(effect))
        marked = [s for s in times if times[s] > 1 and (s.bounds or s is self.world.turn)]

        def with_marks(marks: dict[StateVariable, Term]) -> Term:
            if len(marks) < len(marked):
                state = marked[len(marks)]
                words = 2 + words_for(self.layout.storages[state].count)
                return do.with_memory(words, lambda memory: with_marks({**marks, state: memory}))
            writes = self._write(effect, scope, [_Target(into, marks), *outer])
            if not outer and not self.unsafe.intersection(marks.values()) and marks:
                # No write can be out of range, and without marks a set is written at once.
                return self._write(effect, scope, [_Target(into, {})])
            return do.block(
                *[self._clear(state, memory) for state, memory in marks.items()],
                writes,
                *[self._check(state, memory) for state, memory in marks.items()],
            )

        return do.block(start, with_marks({}), rest(into))

    def _clear(self, state: StateVariable, marks: Term) -> Term:
        words = 2 + words_for(self.layout.storages[state].count)
        return do.line(f"clear_words({{0}}, {words})", marks)

    def _check(self, state: StateVariable, marks: Term) -> Term:
        count = self.layout.storages[state].count
        if count <= 64:
            is_bad = negation(calc.equal(_word(marks, 2), ZERO))
        else:
            stream = do.stored_members(access.sliced(marks, whole(2)), count)
            is_bad = do.some(stream, do.item_of(stream), TRUE)
        return do.when(is_bad, do.failing("_fault({0}, {1}[0], {1}[1])", WORKSPACE, marks))

    def _write(self, effect: f.Effect, scope: Scope, targets: Sequence[_Target]) -> Term:
        lowering = self.lowering
        match effect:
            case f.Assign():
                return self._assign(effect, scope, targets)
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

    def _for_each(self, effect: f.ForEach, scope: Scope, targets: Sequence[_Target]) -> Term:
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

    def _assign(self, effect: f.Assign, scope: Scope, targets: Sequence[_Target]) -> Term:
        subject = ZERO if effect.subject is None else self.lowering.term(effect.subject, scope)
        if subject.high < 0:
            return access.evaluated(subject)
        value = self.lowering.lower(effect.value, scope)
        writes = [self._store(effect, or_first(subject), value, target) for target in targets]
        if effect.state in self.overridden:
            writes.append(do.line(f"{{0}}[{self.overridden.index(effect.state)}] = 1", self.flags))
        return do.when(exists(subject), do.block(*writes))

    def _store(self, effect: f.Assign, subject: Term, value: Lowered, target: _Target) -> Term:
        storage = self.layout.storages[effect.state]
        if isinstance(value, LargeSet):
            return value.store(access.sliced(target.pointer, access.set_offset(storage, subject)))
        value = as_term(value)
        if storage.form is Form.SETS:
            offset = access.set_offset(storage, subject)
            return do.line("store_bits({0}, {1}, {2}, {width})", target.pointer, offset, value)
        if value.sort != INT:
            return access.write(storage, target.pointer, subject, value)
        fits = calc.between(value, storage.low, storage.high)
        if storage.low <= value.low and value.high <= storage.high:
            fits = TRUE
        safe, marks = calc.clamp(value, storage.low, storage.high), target.marks.get(effect.state)
        if marks is None:
            checked = guard(fits, safe, self._fault(effect), value)
            return access.write(storage, target.pointer, subject, checked)
        marking = access.mark(marks, subject, calc.to_whole(negation(fits)))
        if fits is not TRUE:
            self.unsafe.add(marks)
            number = whole(self.module.fault_number(self._fault(effect)))
            noted = do.block(
                do.line("{0}[0] = {1}", marks, number), do.line("{0}[1] = {1}", marks, value)
            )
            marking = do.block(marking, do.when(negation(fits), noted))
        return do.block(access.write(storage, target.pointer, subject, safe), marking)

    def _fault(self, effect: f.Assign) -> Fault:
        if bounds := effect.state.bounds:
            return faults.out_of_range(effect.span, effect.state.name, bounds.low, bounds.high)
        return faults.turn_of_nothing(effect.span)
