"""One `becomes`, `grows by` or `shrinks by` in one world, and the check of its range."""

from collections.abc import Mapping

from attrs import frozen

from solworld.dsl.model import effects as f
from solworld.dsl.model.expressions import StateVariable
from solworld.interpreter.compiler import access, bitsets, faults
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.large_sets import LargeSet
from solworld.interpreter.compiler.layout import Form, Layout, words_for
from solworld.interpreter.compiler.logic import guard, negation, select
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.sets import Lowered, as_term
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import INT, ONE, TRUE, WORKSPACE, ZERO, Term, whole


@frozen
class Target:
    """A world being written.

    Only the write that stands is checked, so a state that may be written twice has `marks`: the
    last bad write's fault and number, then a bit for each object whose latest write was bad. If it
    is `grown`, each object's bad number follows, since a later write may bring that back in range.
    """

    pointer: Term
    marks: Mapping[StateVariable, Term]
    grown: frozenset[StateVariable] = frozenset()


def word(pointer: Term, index: int) -> Term:
    return fold(ops.LOAD, INT, pointer, whole(index))


class Writer:
    def __init__(self, layout: Layout, module: Module) -> None:
        self.layout = layout
        self.module = module
        self.unsafe: set[Term] = set()  # the marks that some write may set

    def words_of_marks(self, state: StateVariable, is_grown: bool = False) -> int:
        count = self.layout.storages[state].count
        return 2 + words_for(count) + count * is_grown

    def clear(self, state: StateVariable, marks: Term) -> Term:
        return do.line(f"clear_words({{0}}, {self.words_of_marks(state)})", marks)

    def check(self, state: StateVariable, marks: Term) -> Term:
        count = self.layout.storages[state].count
        if count <= 64:
            is_bad = negation(calc.equal(word(marks, 2), ZERO))
        else:
            stream = do.stored_members(access.sliced(marks, whole(2)), count)
            is_bad = do.some(stream, do.item_of(stream), TRUE)
        return do.when(is_bad, do.failing("_fault({0}, {1}[0], {1}[1])", WORKSPACE, marks))

    def write(self, effect: f.Write, subject: Term, value: Lowered, target: Target) -> Term:
        if self.layout.storages[effect.state].form is Form.SETS:
            return self._write_set(effect, subject, value, target.pointer)
        if isinstance(effect, f.Grow):
            return self._grow(effect, subject, as_term(value), target)
        return self._store(effect, subject, as_term(value), target)

    def _write_set(self, effect: f.Write, subject: Term, value: Lowered, pointer: Term) -> Term:
        offset = access.set_offset(self.layout.storages[effect.state], subject)
        if isinstance(value, LargeSet):
            place = access.sliced(pointer, offset)
            if not isinstance(effect, f.Grow):
                return value.store(place)
            template = f"_put({{0}}, {{1}} >> 6, {{1}} & 63, 1, {int(not effect.shrinks)})"
            return value.visit(lambda item: do.line(template, place, item))
        new = "{2}"
        if isinstance(effect, f.Grow):
            new = "load_bits({0}, {1}, {width})" + (" & ~{2}" if effect.shrinks else " | {2}")
        return do.line(
            f"store_bits({{0}}, {{1}}, {new}, {{width}})", pointer, offset, as_term(value)
        )

    def _grow(self, effect: f.Grow, subject: Term, amount: Term, target: Target) -> Term:
        storage, marks = self.layout.storages[effect.state], target.marks.get(effect.state)

        def grown(old: Term) -> Term:
            new = (calc.subtract if effect.shrinks else calc.add)(old, amount, effect.span)
            return self._store(effect, subject, new, target)

        def from_either(stored: Term, marks: Term) -> Term:
            is_bad = bitsets.stored_bit(marks, whole(2), subject)
            bad = fold(ops.LOAD, INT, marks, self._place_of_bad(effect.state, subject))
            return grown(select(is_bad, bad, stored))

        def from_world(world: Term) -> Term:
            stored = access.read(storage, world, subject)
            if marks is None:
                return grown(stored)
            return do.as_it_stands(marks, lambda now: from_either(stored, now))

        return do.as_it_stands(target.pointer, from_world)

    def _place_of_bad(self, state: StateVariable, subject: Term) -> Term:
        return calc.add(subject, whole(self.words_of_marks(state)))

    def _store(self, effect: f.Write, subject: Term, value: Term, target: Target) -> Term:
        storage = self.layout.storages[effect.state]
        if value.sort != INT:
            return access.write(storage, target.pointer, subject, value)
        fits = calc.between(value, storage.low, storage.high)
        if storage.low <= value.low and value.high <= storage.high:
            fits = TRUE
        safe, marks = calc.clamp(value, storage.low, storage.high), target.marks.get(effect.state)
        if marks is None:
            checked = guard(fits, safe, _fault(effect), value)
            return _once(effect, checked, access.write(storage, target.pointer, subject, checked))
        marking = access.mark(marks, subject, calc.to_whole(negation(fits)))
        if fits is not TRUE:
            self.unsafe.add(marks)
            noted = [(ZERO, whole(self.module.fault_number(_fault(effect)))), (ONE, value)]
            if effect.state in target.grown:
                noted.append((self._place_of_bad(effect.state, subject), value))
            notes = [do.line("{0}[{1}] = {2}", marks, place, note) for place, note in noted]
            marking = do.block(marking, do.when(negation(fits), do.block(*notes)))
        written = do.block(access.write(storage, target.pointer, subject, safe), marking)
        return _once(effect, value, written)


def _once(effect: f.Write, value: Term, statement: Term) -> Term:
    """A grown value reads the place that it goes to, so is worked out before any of it changes."""
    if isinstance(effect, f.Grow) and value.args:
        return do.block(do.line("pass", value), statement)
    return statement


def _fault(effect: f.Write) -> Fault:
    if bounds := effect.state.bounds:
        return faults.out_of_range(effect.span, effect.state.name, bounds.low, bounds.high)
    return faults.turn_of_nothing(effect.span)
