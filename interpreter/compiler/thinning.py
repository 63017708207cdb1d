"""Shortens a loop that only the rows of sparse tables have a say in, such as one along roads."""

from collections.abc import Iterable
from functools import reduce

from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import at_most
from solworld.interpreter.compiler.logic import all_of
from solworld.interpreter.compiler.sparse import ENTRY, ROW
from solworld.interpreter.compiler.tables import fold, meaning
from solworld.interpreter.compiler.terms import BOOL, FALSE, TRUE, ZERO, Term, constant, subterms


def thinned(stream: Term, item: Term, body: Term, neutral: Term) -> tuple[Term, Term] | None:
    """A shorter stream, if the body is neutral for any item that some tables have no row for.

    It may have items that the first has not, and those fail the test that comes with it.
    """
    if stream.op not in (ops.RANGE, ops.MEMBERS, ops.STORED) or stream.fallible:
        return None
    rows = [term for term in subterms(body) if term.op is ROW and _is_along(term, item, body)]
    if not rows or _Without(rows, item).value(body) is not neutral:
        return None
    for row in list(rows):
        fewer = [other for other in rows if other is not row]
        if fewer and _Without(fewer, item).value(body) is neutral:
            rows = fewer
    shorter = reduce(_merged, [_partners(row, item) for row in rows])
    return (shorter, _is_in(stream, item)) if shorter.most < stream.most else None


def _is_along(row: Term, item: Term, body: Term) -> bool:
    """Whether it is found by the item, and by other keys that are known before the loop."""
    others = [key for key in row.args[1:] if key is not item]
    if len(others) != len(row.args) - 2 or row.fallible or row.calls:
        return False
    return all(key.free <= body.free - {item} for key in others)


class _Without:
    """Values for an item that has none of some rows."""

    def __init__(self, rows: Iterable[Term], item: Term) -> None:
        self._item = item
        self._values: dict[Term, Term | None] = dict.fromkeys(rows, ZERO)

    def value(self, term: Term) -> Term | None:
        """A constant, or SKIP for a statement; None if it is not certain, or might fail."""
        if term.is_constant or term is do.SKIP:
            return term
        if term not in self._values:
            self._values[term] = self._work_out(term) if self._item in term.free else None
        return self._values[term]

    def _work_out(self, term: Term) -> Term | None:
        if term.op in (ops.ALL, ops.ANY):
            return self._junction(term, FALSE if term.op is ops.ALL else TRUE)
        if term.op is ops.SELECT:
            return self._select(*term.args)
        if term.op is ops.GUARD:
            return self.value(term.args[1]) if self.value(term.args[0]) is TRUE else None
        if term.op is ENTRY:
            index = self.value(term.args[1])
            return term.data.at(index) if index else None
        if term.op is ops.APPEND:
            return do.SKIP if self.value(term.args[3]) is FALSE else None
        if (function := meaning(term)) is None:
            return None
        values = [value.data for part in term.args if (value := self.value(part))]
        return constant(function(*values), term.sort) if len(values) == len(term.args) else None

    def _junction(self, term: Term, decisive: Term) -> Term | None:
        values = []
        for part in term.args:
            values.append(self.value(part))
            if values[-1] is decisive or (values[-1] is None and part.fallible):
                return values[-1]
        return None if None in values else values[-1]

    def _select(self, condition: Term, then: Term, otherwise: Term) -> Term | None:
        if holds := self.value(condition):
            return self.value(then if holds.data else otherwise)
        is_same = not condition.fallible and self.value(then) is self.value(otherwise)
        return self.value(then) if is_same else None


def _partners(row: Term, item: Term) -> Term:
    keys = row.args[1:]
    others = [key for key in keys if key is not item]
    partners: Term = row.data.partners(keys.index(item), (item.low, item.high), others)
    return partners


def _merged(left: Term, right: Term) -> Term:
    def fill(memory: Term) -> Term:
        return do.line("_merge({0}, {1}, {2})", memory, left.args[0], right.args[0])

    most = left.most + right.most
    return do.listed(do.filled(most + 1, fill), (left.low, left.high), most)


def _is_in(stream: Term, item: Term) -> Term:
    if stream.op is ops.RANGE:
        return all_of(at_most(stream.args[0], item), at_most(item, stream.args[1]))
    if stream.op is ops.STORED:
        return bitsets.stored_bit(stream.args[0], ZERO, item)
    # Not `bitsets.contains`, to which the item is known to be a member.
    return fold(ops.HAS_BIT, BOOL, stream.args[0], item)
