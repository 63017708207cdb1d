"""A sum with one part for each field of a word, such as a distance for each tile, as tables."""

from typing import Any

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.access import extract
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.tables import combinations, domain_size, lookup, meaning
from solworld.interpreter.compiler.terms import INT, Term

_MAX_SUMMAND = 2**40  # below this, no order of adding can overflow
_MAX_FIELD_VALUES = 16
_MAX_TERMS = 60


def merged_tables(summands: list[Term]) -> list[Term]:
    """Joins look-ups on neighbouring fields of one word into look-ups on up to a byte."""
    if not Optimisation.TABLES.on or any(term.sort != INT for term in summands):
        return summands
    tables = [_as_table(term) or term for term in summands]
    if any(term.fallible or max(-term.low, term.high) > _MAX_SUMMAND for term in tables):
        return summands
    merged: list[Term] = []
    for term in tables:
        joined = _joined(merged[-1], term) if merged else None
        merged[len(merged) - bool(joined) :] = [joined or term]
    return merged


def _as_table(term: Term) -> Term | None:
    """If one small field decides the term, and none of its values is an error."""
    fields, seen, waiting = [], {term}, [term]
    while waiting:
        part = waiting.pop()
        if part.op is ops.EXTRACT and part.args[1].is_constant and not part.fallible:
            fields.append(part)
        elif not part.is_constant:
            if not (meaning(part) or part.op is ops.GUARD) or len(seen) > _MAX_TERMS:
                return None
            waiting += [argument for argument in dict.fromkeys(part.args) if argument not in seen]
            seen.update(part.args)
    if len(fields) != 1 or (field := fields[0]).spread > _MAX_FIELD_VALUES or field is term:
        return None
    values = [_value(term, {field: code}) for code in range(field.low, field.high + 1)]
    return None if None in values else lookup([field], values, INT)


def as_table_of_fields(term: Term, most_entries: int) -> Term | None:
    """A look-up on those small values that the term comes to read, if they are few enough."""
    fields: list[Term] = []
    while Optimisation.TABLES.on and domain_size(fields) <= most_entries:
        try:
            rows = combinations(fields)
            values = [_value(term, dict(zip(fields, row, strict=True))) for row in rows]
        except _Unknown as unknown:
            fields.append(unknown.args[0])
            if fields[-1].sort != INT or fields[-1].fallible:
                return None
        else:
            return None if None in values else lookup(fields, values, INT)
    return None


class _Unknown(Exception):
    """A term that reads the state."""


def _value(term: Term, known: dict[Term, Any]) -> Any:
    """None for a run-time error."""
    if term.is_constant:
        return term.data
    if term not in known:
        known[term] = _worked_out(term, known)
    return known[term]


def _worked_out(term: Term, known: dict[Term, Any]) -> Any:
    if term.op is ops.SELECT:
        holds = _value(term.args[0], known)
        return None if holds is None else _value(term.args[1 if holds else 2], known)
    function = meaning(term)
    if term.op is ops.EXTRACT or not (function or term.op is ops.GUARD):
        raise _Unknown(term)
    values = [_value(argument, known) for argument in term.args]
    if None in values:
        return None
    return function(*values) if function else values[1] if values[0] else None


def _joined(lower: Term, upper: Term) -> Term | None:
    fields = [
        term.args[0] for term in (lower, upper) if term.op is ops.LOOKUP and len(term.args) == 1
    ]
    if len(fields) < 2 or any(f.op is not ops.EXTRACT or not f.args[1].is_constant for f in fields):
        return None
    (word, shift, mask), (other_word, other_shift, other_mask) = (field.args for field in fields)
    bits, other_bits = mask.data.bit_length(), other_mask.data.bit_length()
    if word is not other_word or shift.data + bits != other_shift.data or bits + other_bits > 8:
        return None
    padded = [*lower.data, *[lower.data[0]] * (mask.data + 1 - len(lower.data))]
    values = [high + low for high in upper.data for low in padded]
    return lookup([extract(word, shift, bits + other_bits, len(values) - 1)], values, INT)
