"""Writes terms out as kernel Python, each where it is first needed."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import scheduling
from solworld.interpreter.compiler.emitting import lookups, loops, shortcuts
from solworld.interpreter.compiler.emitting.text import FunctionText, literal
from solworld.interpreter.compiler.logic import conjuncts
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.statements import SKIP, WHILE
from solworld.interpreter.compiler.terms import (
    POINTER,
    STATEMENT,
    TRUE,
    WORKSPACE,
    Sort,
    Term,
    bitset_sort,
    full_range,
    variables_of,
)

# Python refuses code that nests too deep, so deeper terms become functions of their own.
_MAX_INDENT = 40
_MAX_LOOPS = 12
_MAX_NESTED_TESTS = 8
# So does a large term that many branches need, or the code could double at each level.
_MAX_COPIES = 4
_LARGE_TERM = 80
_MAX_STACK_WORDS = 48


def write_function(
    module: Module,
    name: str,
    parameters: Sequence[Term],
    body: Term,
    result: Sort | None = None,
    *,
    inline: bool = False,
) -> None:
    """Adds a function. `body` is a statement, or the value to return."""
    Emitter(module, parameters).of_body(body).finish(name, result or body.sort, inline)


def write_shared(module: Module, parameters: Sequence[Term], body: Term) -> tuple[str, int]:
    """Adds a function that may share its text: gives its name, and a first argument for it."""
    return module.stencils.add(Emitter(module, parameters).of_body(body).text(body.sort))


@lru_cache(maxsize=1024)
def _names_a_width(template: str) -> bool:
    return any(field in template for field in ("{width}", "{empty}", "{full}"))


class Emitter(FunctionText):
    """Writes one function."""

    def __init__(self, module: Module, parameters: Sequence[Term], preparing: bool = False) -> None:
        super().__init__(module, parameters)
        self.preparing = preparing
        self.copies: Counter[Term] = Counter()
        self.scratch: dict[Term, int] = {}  # where in the workspace each term has its memory

    def of_body(self, body: Term) -> "Emitter":
        if body.sort == STATEMENT:
            self.run(body)
        else:
            self.write(f"return {self.work_out(body)}")
        return self

    # Values.

    def value(self, term: Term) -> str:
        """A name or literal for the term's value."""
        if term.is_constant:
            return literal(term.data, term.sort)
        if term not in self.known:
            self.copies[term] += 1
            if not self.preparing and scheduling.is_worth_preparing(term):
                text = lookups.prepared(self, term)
            elif self._needs_own_function(term):
                text = self.assign(self._outlined(term))
            else:
                text = self.work_out(term)
            self.known[term] = text
        return self.known[term]

    def work_out(self, term: Term) -> str:
        if not term.args and term.op not in _VALUES:
            return self.known.get(term) or literal(term.data, term.sort)
        if term.op in (ops.SAME, ops.FIELD, ops.ONLY_IF):
            return self.value(term.args[0])
        if term.op is ops.OCCUPIED and (result := shortcuts.occupied(self, term)):
            return result
        if term.op.template:
            return self.assign(self._filled_in(term.op.template, term))
        return _VALUES[term.op](self, term)

    def _filled_in(self, template: str, term: Term) -> str:
        texts = [self.value(argument) for argument in term.args]
        if not _names_a_width(template):
            return template.format(*texts)
        width = max([term.sort.width, *[argument.sort.width for argument in term.args]])
        sort = bitset_sort(64 * width)
        full = literal(full_range(sort)[1], sort)
        return template.format(*texts, width=width, empty=literal(0, sort), full=full)

    def _needs_own_function(self, term: Term) -> bool:
        if term.sort == POINTER or not term.args:
            return False
        if self.indent > _MAX_INDENT or self.loops > _MAX_LOOPS:
            return not term.op.template and term.op is not ops.LINE
        return self.copies[term] > _MAX_COPIES and not scheduling.costs_at_most(
            _LARGE_TERM, [term], self.known
        )

    def _outlined(self, term: Term) -> str:
        if term not in self.module.outlined:
            name, parameters = self.module.new_name("part"), [WORKSPACE, *variables_of(term)]
            Emitter(self.module, parameters, self.preparing).of_body(term).finish(name, term.sort)
            self.module.outlined[term] = name, parameters
        name, parameters = self.module.outlined[term]
        return f"{name}({', '.join(self.known[parameter] for parameter in parameters)})"

    def _junction(self, term: Term) -> str:
        result = self.assign(self.value(term.args[0]))
        test, join = (f"if {result}", "&") if term.op is ops.ALL else (f"if not {result}", "|")
        with ExitStack() as branches:
            opened = 0
            for part in term.args[1:]:
                if scheduling.is_cheap([part], self.known):
                    self.write(f"{result} = {result} {join} {self.value(part)}")
                    continue
                opened += 1
                if opened % _MAX_NESTED_TESTS == 0:
                    branches.close()
                branches.enter_context(self.nested(test))
                self.write(f"{result} = {self.value(part)}")
        return result

    def _select(self, term: Term) -> str:
        condition, arms = self.value(term.args[0]), term.args[1:]
        for shared in scheduling.needed_by_both(arms[0], arms[1], self.known):
            self.value(shared)
        if scheduling.is_cheap(arms, self.known):
            return self.assign(f"choose({condition}, {self.value(arms[0])}, {self.value(arms[1])})")
        result = self.new_name()
        for head, arm in zip((f"if {condition}", "else"), arms, strict=True):
            with self.nested(head):
                self.write(f"{result} = {self.value(arm)}")
        return result

    def _guard(self, term: Term) -> str:
        condition, value, reported = term.args
        number, reported_text = self.module.fault_number(term.data), self.value(reported)
        with self.nested(f"if not {self.value(condition)}"):
            self.write(f"_fault(w, {number}, {reported_text})")
        return self.value(value)

    def _let(self, term: Term) -> str:
        value = self.value(term.args[0])
        with self.scope():
            self.known[term.bound[0]] = value
            return self.value(term.args[1])

    def _call(self, term: Term) -> str:
        call = f"{term.data}({', '.join([self.value(part) for part in term.args])})"
        if term.sort != STATEMENT:
            return self.assign(call)
        self.write(call)
        return call

    def _after(self, term: Term) -> str:
        self.run(term.args[0])
        return self.value(term.args[1])

    def _memory(self, term: Term) -> str:
        if term.data <= _MAX_STACK_WORDS and not self.preparing:
            return self.assign(f"local_words({term.data})")
        self.scratch[term] = self.module.allocate(term.data)
        return self.assign(f"w[{self.scratch[term]}:]")

    def _filled(self, term: Term) -> str:
        """Serves `with_memory` too."""
        pointer = self._memory(term)
        with self.scope():
            self.known[term.bound[0]] = pointer
            self.run(term.args[0])
        return pointer

    # Statements.

    def run(self, statement: Term) -> None:
        op, args = statement.op, statement.args
        if op is ops.BLOCK:
            for part in args:
                self.run(part)
        elif op is ops.LINE:
            self.write(self._filled_in(statement.data, statement))
        elif self._needs_own_function(statement):
            self.write(self._outlined(statement))
        else:
            _STATEMENTS[op](self, statement)

    def _branch(self, statement: Term) -> None:
        condition, then, otherwise = statement.args
        tests = conjuncts(condition)
        if otherwise is not SKIP or len(tests) > _MAX_NESTED_TESTS:
            tests = (condition,)
        with ExitStack() as branches:
            for test in tests:
                branches.enter_context(self.nested(f"if {self.value(test)}"))
            self.run(then)
        if otherwise is not SKIP:
            with self.nested("else"):
                self.run(otherwise)

    def _bind(self, statement: Term) -> None:
        value = self.value(statement.args[0])
        with self.scope():
            self.known[statement.bound[0]] = value
            self.run(statement.args[1])

    def _paint(self, statement: Term) -> None:
        pointer, objects, is_set = statement.args
        place, width = statement.data, objects.sort.width
        target, mask = self.value(pointer), self.value(objects)
        old = f"load_bits({target}, {place}, {width})"
        if is_set.is_constant:
            new = f"{old} | {mask}" if is_set.data else f"{old} & ~{mask}"
        else:
            new = f"{old} & ~{mask} | choose({self.value(is_set)}, {mask}, bits(0, {width}))"
        self.write(f"store_bits({target}, {place}, {new}, {width})")

    def _append(self, statement: Term) -> None:
        items, count, item, wanted = (self.value(part) for part in statement.args)
        self.write(f"{items}[{count}[0]] = {item}")
        self.write(f"{count}[0] += {1 if statement.args[3] is TRUE else f'int({wanted})'}")


_VALUES: dict[Operation, Callable[[Emitter, Term], str]] = {
    ops.ALL: Emitter._junction,
    ops.ANY: Emitter._junction,
    ops.SELECT: Emitter._select,
    ops.GUARD: Emitter._guard,
    ops.LET: Emitter._let,
    ops.AFTER: Emitter._after,
    ops.SCRATCH: Emitter._memory,
    ops.LOOKUP: lookups.lookup,
    ops.CONSTANT_WORDS: lookups.constant_words,
    ops.CALL: Emitter._call,
    ops.LOOP: loops.loop,
    ops.FLOOD: loops.flood,
    ops.FILLED: Emitter._filled,
}
_STATEMENTS: dict[Operation, Callable[[Emitter, Term], object]] = {
    ops.SELECT: Emitter._branch,
    ops.EACH: loops.each,
    WHILE: loops.passes,
    ops.LOCAL: Emitter._filled,
    ops.BIND: Emitter._bind,
    ops.CALL: Emitter._call,
    ops.PAINT: Emitter._paint,
    ops.APPEND: Emitter._append,
}
