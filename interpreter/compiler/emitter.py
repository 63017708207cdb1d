"""Writes terms out as kernel Python, each where it is first needed."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from solworld.dsl.model.types import WHOLE_MAX
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import scheduling
from solworld.interpreter.compiler.bitsets import mask_of
from solworld.interpreter.compiler.logic import conjuncts
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.statements import SKIP
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    POINTER,
    STATEMENT,
    TRUE,
    WORKSPACE,
    Sort,
    Term,
    bitset_sort,
    full_range,
    subterms,
)

# Python refuses code that nests too deep, so deeper terms become functions of their own.
_MAX_INDENT = 40
_MAX_LOOPS = 12
_MAX_NESTED_TESTS = 8
# So does a large term that many branches need, or the code could double at each level.
_MAX_COPIES = 4
_LARGE_TERM = 80
_MAX_STACK_WORDS = 48


def literal(value: object, sort: Sort) -> str:
    if sort.width:
        return f"bits({value:#x}, {sort.width})"
    if isinstance(value, float) and math.isinf(value):
        return "1e999" if value > 0 else "(-1e999)"
    text = repr(value)
    return f"({text})" if text.startswith("-") else text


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
    emitter = Emitter(module, parameters)
    if body.sort == STATEMENT:
        emitter.run(body)
    else:
        emitter.write(f"return {emitter.work_out(body)}")
    emitter.finish(name, result or body.sort, inline)


class Emitter:
    """Writes one function."""

    def __init__(self, module: Module, parameters: Sequence[Term], preparing: bool = False) -> None:
        self.module = module
        self.parameters = parameters
        self.preparing = preparing
        self.lines: list[str] = []
        self.indent = 1
        self.loops = 0
        self.known: dict[Term, str] = {WORKSPACE: "w"}
        self.known.update({name: f"p{at}" for at, name in enumerate(parameters) if name.free})
        self.copies: Counter[Term] = Counter()
        self.scratch: dict[Term, int] = {}  # where in the workspace each term has its memory
        self._names = 0

    def finish(self, name: str, result: Sort, inline: bool = False) -> None:
        declared = [f"{self.known[term]}: {term.sort.annotation}" for term in self.parameters]
        head = f"def {name}({', '.join(declared)}) -> {result.annotation}:"
        lines = ["@inline"] * inline + [head, *(self.lines or ["    pass"]), ""]
        self.module.functions.append("\n".join(lines))

    def write(self, text: str) -> None:
        self.lines.append("    " * self.indent + text)

    def new_name(self) -> str:
        self._names += 1
        return f"v{self._names}"

    def assign(self, text: str) -> str:
        name = self.new_name()
        self.write(f"{name} = {text}")
        return name

    @contextmanager
    def scope(self) -> Iterator[None]:
        """What is worked out inside is forgotten afterwards."""
        outer = len(self.known)
        yield
        while len(self.known) > outer:
            self.known.popitem()

    @contextmanager
    def nested(self, head: str) -> Iterator[None]:
        self.write(f"{head}:")
        is_loop, start = head.startswith(("for", "while")), len(self.lines)
        self.indent += 1
        self.loops += is_loop
        with self.scope():
            yield
        if len(self.lines) == start:
            self.write("pass")
        self.indent -= 1
        self.loops -= is_loop

    # Values.

    def value(self, term: Term) -> str:
        """A name or literal for the term's value."""
        if term.is_constant:
            return literal(term.data, term.sort)
        if term not in self.known:
            self.copies[term] += 1
            if not self.preparing and scheduling.is_worth_preparing(term):
                text = self._prepared(term)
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
        if term.op.template:
            return self.assign(self._filled_in(term.op.template, term))
        return _VALUES[term.op](self, term)

    def _filled_in(self, template: str, term: Term) -> str:
        texts = [self.value(argument) for argument in term.args]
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

    def _variables_of(self, term: Term) -> list[Term]:
        """Its free variables, in an order that is the same from run to run."""
        return [part for part in subterms(term) if part in term.free]

    def _outlined(self, term: Term) -> str:
        if term not in self.module.outlined:
            name, parameters = self.module.new_name("part"), [WORKSPACE, *self._variables_of(term)]
            emitter = Emitter(self.module, parameters, self.preparing)
            if term.sort == STATEMENT:
                emitter.run(term)
            else:
                emitter.write(f"return {emitter.work_out(term)}")
            emitter.finish(name, term.sort)
            self.module.outlined[term] = name, parameters
        name, parameters = self.module.outlined[term]
        return f"{name}({', '.join(self.known[parameter] for parameter in parameters)})"

    def _prepared(self, term: Term) -> str:
        if term not in self.module.prepared:
            inputs = self._variables_of(term)
            emitter = Emitter(self.module, [WORKSPACE], preparing=True)
            self.module.prepared[term] = emitter._fill_table(term, inputs), inputs
            self.module.preparations.append(self.module.new_name("prepare"))
            emitter.finish(self.module.preparations[-1], STATEMENT)
        start, inputs = self.module.prepared[term]
        if term.sort == POINTER:
            return self.assign(f"w[{start}:]")
        return self._entry(start, inputs, term.sort)

    def _fill_table(self, term: Term, inputs: Sequence[Term]) -> int:
        if term.sort == POINTER:
            self.value(term)
            return self.scratch[term]
        entries = math.prod(name.spread for name in inputs)
        start = self.module.allocate(entries * max(1, term.sort.width))
        with ExitStack() as loops:
            for name in inputs:
                offset = self.new_name()
                loops.enter_context(self.nested(f"for {offset} in range({name.spread})"))
                self.known[name] = self.assign(f"{offset} + {literal(name.low, INT)}")
            value, place = self.value(term), self._place(start, inputs, term.sort)
            if term.sort.width:
                self.write(f"store_bits(w, {place}, {value}, {term.sort.width})")
            else:
                convert = {FLOAT: "float_to_word({})", BOOL: "int({})"}.get(term.sort, "{}")
                self.write(f"w[{place}] = {convert.format(value)}")
        return start

    def _place(self, start: int, inputs: Sequence[Term], sort: Sort) -> str:
        stride, parts = max(1, sort.width), []
        for term in reversed(inputs):
            text = self.value(term)
            if abs(term.low) < 2**31:
                start -= term.low * stride
            else:
                text = f"({text} - {literal(term.low, INT)})"
            parts.append(text if stride == 1 else f"{text} * {stride}")
            stride *= term.spread
        return " + ".join([*parts, literal(start, INT)])

    def _entry(self, start: int, inputs: Sequence[Term], sort: Sort) -> str:
        place = self._place(start, inputs, sort)
        if sort.width:
            return self.assign(f"load_bits(w, {place}, {sort.width})")
        convert = {FLOAT: "word_to_float({})", BOOL: "{} != 0"}.get(sort, "{}")
        return self.assign(convert.format(f"w[{place}]"))

    def _lookup(self, term: Term) -> str:
        values = term.data
        if term.sort == BOOL and len(values) <= 64:
            mask = literal(mask_of(at for at, holds in enumerate(values) if holds), bitset_sort(1))
            return self.assign(f"has_bit({mask}, {self._place(0, term.args, BOOL)})")
        if (
            term.sort == INT
            and abs(values[0]) < 2**31
            and values == tuple(range(values[0], values[0] + len(values)))
        ):
            return self.assign(self._place(values[0], term.args, INT))
        return self._entry(self.module.table(values, term.sort), term.args, term.sort)

    def _constant_words(self, term: Term) -> str:
        value, places = term.data
        return self.assign(f"w[{self.module.table([value], bitset_sort(places))}:]")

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

    def _loop(self, term: Term) -> str:
        (stream, initial, step, stop), (item, total) = term.args, term.bound
        if term.data and not self.preparing:
            self.module.slow_spans[term.data] = None
        result = self.assign(self.value(initial))
        with self._turns(stream, item, [step]):
            with self.scope():
                self.known[total] = result
                self.write(f"{result} = {self.value(step)}")
            if stop is not FALSE:
                self.known[total] = result
                with self.nested(f"if {self.value(stop)}"):
                    self.write("break")
        return result

    def _fixpoint(self, term: Term) -> str:
        initial, step = term.args
        result = self.assign(self.value(initial))
        self._hoist([step])
        with self.nested("while True"):
            self.known[term.bound[0]] = result
            grown = self.value(step)
            with self.nested(f"if {grown} == {result}"):
                self.write("break")
            self.write(f"{result} = {grown}")
        return result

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

    # Loops.

    def _hoist(self, body: Sequence[Term]) -> None:
        for term in scheduling.invariants(body, self.known):
            self.value(term)

    @contextmanager
    def _turns(self, stream: Term, item: Term, body: Sequence[Term]) -> Iterator[None]:
        """Opens one loop, in which `item` is each of the stream's in turn."""
        with ExitStack() as blocks:
            while stream.op is ops.GATED:
                blocks.enter_context(self.nested(f"if {self.value(stream.args[0])}"))
                stream = stream.args[1]
            source = self.value(stream.args[0])
            if stream.op is ops.MEMBERS:
                none = literal(0, stream.args[0].sort)
                blocks.enter_context(self.nested(f"if {source} != {none}"))
            last = self.value(stream.args[1]) if stream.op is ops.RANGE else ""
            self._hoist(body)
            head, current, advance = self._loop_parts(stream, source, last)
            blocks.enter_context(self.nested(head))
            self.known[item] = self.assign(current)
            yield
            if stream.op is ops.WALK:
                self.known[stream.bound[0]] = current
                advance = [f"{current} = {self.value(stream.args[1])}"]
            for text in advance:
                self.write(text)

    def _loop_parts(self, stream: Term, source: str, last: str) -> tuple[str, str, list[str]]:
        """A loop's first line, its item, and its last lines."""
        if stream.op is ops.MEMBERS:
            rest = self.assign(source)
            head = f"while {rest} != {literal(0, stream.args[0].sort)}"
            return head, f"lowest_bit({rest})", [f"{rest} = without_lowest({rest})"]
        if stream.op is ops.STORED:
            item = self.assign(f"_next_member({source}, {stream.data}, 0)")
            advance = f"{item} = _next_member({source}, {stream.data}, {item} + 1)"
            return f"while {item} >= 0", item, [advance]
        if stream.op is ops.LISTED:
            place = self.assign("1")
            return f"while {place} <= {source}[0]", f"{source}[{place}]", [f"{place} += 1"]
        item = self.assign(source)
        if stream.op is ops.WALK:
            return f"while {item} >= 0", item, []
        if stream.args[1].high < WHOLE_MAX:
            return f"while {item} <= {last}", item, [f"{item} += 1"]
        more = self.assign(f"{item} <= {last}")
        advance = f"{item} = wrapping_add({item}, 1)"
        return f"while {more}", item, [f"{more} = {item} < {last}", advance]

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

    def _each(self, statement: Term) -> None:
        stream, body = statement.args
        with self._turns(stream, statement.bound[0], [body]):
            self.run(body)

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
    ops.LOOKUP: Emitter._lookup,
    ops.CONSTANT_WORDS: Emitter._constant_words,
    ops.CALL: Emitter._call,
    ops.LOOP: Emitter._loop,
    ops.FIXPOINT: Emitter._fixpoint,
    ops.FILLED: Emitter._filled,
}
_STATEMENTS: dict[Operation, Callable[[Emitter, Term], object]] = {
    ops.SELECT: Emitter._branch,
    ops.EACH: Emitter._each,
    ops.LOCAL: Emitter._filled,
    ops.BIND: Emitter._bind,
    ops.CALL: Emitter._call,
    ops.PAINT: Emitter._paint,
    ops.APPEND: Emitter._append,
}
