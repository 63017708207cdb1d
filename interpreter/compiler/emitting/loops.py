"""Writes loops."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from solworld.dsl import limits
from solworld.dsl.model.types import WHOLE_MAX
from solworld.dsl.source import Span
from solworld.interpreter.compiler import faults, floods, scheduling
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.emitting.text import literal
from solworld.interpreter.compiler.terms import (
    FALSE,
    Term,
    variable,
)
from solworld.interpreter.kernel.world import FAULT, GIVE_UP

if TYPE_CHECKING:
    from solworld.interpreter.compiler.emitting.emitter import Emitter

_LONG_WORK = 2**24  # turns: some hundredths of a second


def loop(out: "Emitter", term: Term) -> str:
    (stream, initial, step, stop), (item, total) = term.args, term.bound
    result = out.assign(out.value(initial))
    with _turns(out, stream, item, [step]):
        _watch(out, term)
        with out.scope():
            out.known[total] = result
            out.write(f"{result} = {out.value(step)}")
        if stop is not FALSE:
            out.known[total] = result
            with out.nested(f"if {out.value(stop)}"):
                out.write("break")
    return result


def flood(out: "Emitter", term: Term) -> str:
    start, onward, *goals = term.args
    none, first = literal(0, start.sort), out.value(start)
    kept = variable(start.sort)
    passable = None if out.preparing else floods.bounding(term, kept)
    if passable:
        # The workspace keeps what was reached last time, which a move seldom adds much to.
        width = start.sort.width
        place = out.module.allocate(width)
        old = out.known[kept] = out.assign(f"load_bits(w, {place}, {width})")
        first = out.assign(f"{first} | choose({out.value(passable)} == {old}, {old}, {none})")
    wave, reached = out.assign(first), out.assign(first)
    goes_on, steps = f"{wave} != {none}", ""
    if goals:
        goes_on, steps = f"{goes_on} and {wave} & {out.value(goals[0])} == {none}", out.assign("0")
    _hoist(out, [onward])
    with out.nested(f"while {goes_on}"):
        out.known[term.bound[0]] = wave
        out.write(f"{wave} = {out.value(onward)} & ~{reached}")
        out.write(f"{reached} = {reached} | {wave}")
        if goals:
            out.write(f"{steps} += 1")
    if passable:
        out.write(f"store_bits(w, {place}, {reached}, {width})")
    return out.assign(f"choose({wave} != {none}, {steps}, {term.data})") if goals else reached


def each(out: "Emitter", statement: Term) -> None:
    stream, body = statement.args
    with _turns(out, stream, statement.bound[0], [body]):
        _watch(out, statement)
        out.run(body)


def passes(out: "Emitter", statement: Term) -> None:
    world, condition, body = statement.args
    fault = out.module.fault_number(faults.endless_loop(statement.data, limits.MAX_PASSES))
    pointer, count = out.value(world), out.assign("0")
    _hoist(out, [condition, body])
    with out.nested("while True"):
        out.known[statement.bound[0]] = pointer
        with out.nested(f"if not {out.value(condition)}"):
            out.write("break")
        _leave(out, f"{count} == {limits.MAX_PASSES}", fault)
        _offer_way_out(out, statement, statement.data)
        out.write(f"{count} += 1")
        out.run(body)


def _watch(out: "Emitter", term: Term) -> None:
    """Notes a slow loop."""
    if not out.preparing:
        if term.data:
            out.module.slow_spots.setdefault(term.data.span, term.data)
        if term.work > _LONG_WORK:
            _offer_way_out(out, term, term.data and term.data.span)


def _offer_way_out(out: "Emitter", term: Term, span: Span | None) -> None:
    """A loop that could run for very long ends when told to give up, and after any error."""
    out.module.has_long_loops |= term.work > _LONG_WORK
    fault = out.module.fault_number(faults.given_up(span or out.module.world_span))
    _leave(out, f"w[{FAULT}] | atomic_load(w, {GIVE_UP}) != 0", fault)


def _leave(out: "Emitter", condition: str, fault: int) -> None:
    with out.nested(f"if {condition}"):
        out.write(f"_fault(w, {fault}, 0)")
        out.write("break")


def _hoist(out: "Emitter", body: Sequence[Term]) -> None:
    for term in scheduling.invariants(body, out.known):
        out.value(term)


@contextmanager
def _turns(out: "Emitter", stream: Term, item: Term, body: Sequence[Term]) -> Iterator[None]:
    """Opens one loop, in which `item` is each of the stream's in turn."""
    with ExitStack() as blocks:
        while stream.op is ops.GATED:
            blocks.enter_context(out.nested(f"if {out.value(stream.args[0])}"))
            stream = stream.args[1]
        source = out.value(stream.args[0])
        if stream.op is ops.MEMBERS:
            none = literal(0, stream.args[0].sort)
            blocks.enter_context(out.nested(f"if {source} != {none}"))
        last = out.value(stream.args[1]) if stream.op is ops.RANGE else ""
        _hoist(out, body)
        head, current, advance = _loop_parts(out, stream, source, last)
        blocks.enter_context(out.nested(head))
        out.known[item] = out.assign(current)
        yield
        if stream.op is ops.WALK:
            out.known[stream.bound[0]] = current
            advance = [f"{current} = {out.value(stream.args[1])}"]
        for text in advance:
            out.write(text)


def _loop_parts(out: "Emitter", stream: Term, source: str, last: str) -> tuple[str, str, list[str]]:
    """A loop's first line, its item, and its last lines."""
    if stream.op is ops.MEMBERS:
        rest = out.assign(source)
        head = f"while {rest} != {literal(0, stream.args[0].sort)}"
        return head, f"lowest_bit({rest})", [f"{rest} = without_lowest({rest})"]
    if stream.op is ops.STORED:
        item = out.assign(f"_next_member({source}, {stream.data}, 0)")
        advance = f"{item} = _next_member({source}, {stream.data}, {item} + 1)"
        return f"while {item} >= 0", item, [advance]
    if stream.op is ops.LISTED:
        place = out.assign("1")
        return f"while {place} <= {source}[0]", f"{source}[{place}]", [f"{place} += 1"]
    item = out.assign(source)
    if stream.op is ops.WALK:
        return f"while {item} >= 0", item, []
    if stream.args[1].high < WHOLE_MAX:
        return f"while {item} <= {last}", item, [f"{item} += 1"]
    more = out.assign(f"{item} <= {last}")
    advance = f"{item} = wrapping_add({item}, 1)"
    return f"while {more}", item, [f"{more} = {item} < {last}", advance]
