"""Writes reads of tables: those known now, and those that `prepare` fills."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from solworld.interpreter.compiler.bitsets import mask_of
from solworld.interpreter.compiler.emitting.text import literal
from solworld.interpreter.compiler.terms import (
    BOOL,
    FLOAT,
    INT,
    POINTER,
    STATEMENT,
    WORKSPACE,
    Sort,
    Term,
    bitset_sort,
    variables_of,
)

if TYPE_CHECKING:
    from solworld.interpreter.compiler.emitting.emitter import Emitter


def prepared(out: "Emitter", term: Term) -> str:
    if term not in out.module.prepared:
        inputs = variables_of(term)
        emitter = type(out)(out.module, [WORKSPACE], preparing=True)
        out.module.prepared[term] = _fill_table(emitter, term, inputs), inputs
        out.module.preparations.append(out.module.new_name("prepare"))
        emitter.finish(out.module.preparations[-1], STATEMENT)
    start, inputs = out.module.prepared[term]
    if term.sort == POINTER:
        return out.assign(f"w[{start}:]")
    return _entry(out, start, inputs, term.sort)


def _fill_table(out: "Emitter", term: Term, inputs: Sequence[Term]) -> int:
    if term.sort == POINTER:
        out.value(term)
        return out.scratch[term]
    entries = math.prod(name.spread for name in inputs)
    start = out.module.allocate(entries * max(1, term.sort.width))
    with ExitStack() as loops:
        for name in inputs:
            offset = out.new_name()
            loops.enter_context(out.nested(f"for {offset} in range({name.spread})"))
            out.known[name] = out.assign(f"{offset} + {literal(name.low, INT)}")
        value, place = out.value(term), _place(out, start, inputs, term.sort)
        if term.sort.width:
            out.write(f"store_bits(w, {place}, {value}, {term.sort.width})")
        else:
            convert = {FLOAT: "float_to_word({})", BOOL: "int({})"}.get(term.sort, "{}")
            out.write(f"w[{place}] = {convert.format(value)}")
    return start


def _place(out: "Emitter", start: int, inputs: Sequence[Term], sort: Sort) -> str:
    stride, parts = max(1, sort.width), []
    for term in reversed(inputs):
        text = out.value(term)
        if abs(term.low) < 2**31:
            start -= term.low * stride
        else:
            text = f"({text} - {literal(term.low, INT)})"
        parts.append(text if stride == 1 else f"{text} * {stride}")
        stride *= term.spread
    return " + ".join([*parts, literal(start, INT)])


def _entry(out: "Emitter", start: int, inputs: Sequence[Term], sort: Sort) -> str:
    place = _place(out, start, inputs, sort)
    if sort.width:
        return out.assign(f"load_bits(w, {place}, {sort.width})")
    convert = {FLOAT: "word_to_float({})", BOOL: "{} != 0"}.get(sort, "{}")
    return out.assign(convert.format(f"w[{place}]"))


def lookup(out: "Emitter", term: Term) -> str:
    values = term.data
    if term.sort == BOOL and len(values) <= 64:
        mask = literal(mask_of(at for at, holds in enumerate(values) if holds), bitset_sort(1))
        return out.assign(f"has_bit({mask}, {_place(out, 0, term.args, BOOL)})")
    if (
        term.sort == INT
        and abs(values[0]) < 2**31
        and values == tuple(range(values[0], values[0] + len(values)))
    ):
        return out.assign(_place(out, values[0], term.args, INT))
    return _entry(out, out.module.table(values, term.sort), term.args, term.sort)


def constant_words(out: "Emitter", term: Term) -> str:
    return out.assign(f"w[{out.module.place_of(term.data)}:]")
