"""A fact's value for keys that are not known yet. Its constant rows are data, and cost no code."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from solworld.dsl.model import expressions as e
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import bitsets, large_sets
from solworld.interpreter.compiler.layout import MAX_BITSET
from solworld.interpreter.compiler.logic import all_of
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.sets import Lowered, Sets, as_term, choice
from solworld.interpreter.compiler.sparse import MAX_PLACES, Column, Key, Rows
from solworld.interpreter.compiler.tables import MAX_ENTRIES
from solworld.interpreter.compiler.terms import BOOL, FALSE, ZERO, Term, constant


def has_many_keys(fact: e.Fact) -> bool:
    """Whether its rows are quicker to go through than the objects that they might name."""
    sizes = [key.type.kind.size for key in e.key_variables(fact) if isinstance(key.type, ObjectOf)]
    are_many = math.prod(sizes) > MAX_ENTRIES or max(sizes, default=0) > MAX_BITSET
    return are_many and Optimisation.SPARSE.on


class FactTable:
    def __init__(
        self, fact: e.Fact, sets: Sets, empty: Lowered, known_row: Callable[[Any], Lowered]
    ) -> None:
        """`known_row` lowers the row that has these keys."""
        self.fact, self.sets, self.empty = fact, sets, empty
        self.values: dict[Key, Any] = {}
        self.others = fact.rows  # the rows that are tested one by one
        self.rows: Rows | None = None
        takes_sets = any(isinstance(key.type, SetOf) for key in e.key_variables(fact))
        if Optimisation.SPARSE.on and not (takes_sets or isinstance(empty, tuple)):
            self._gather(known_row)

    def _gather(self, known_row: Callable[[Any], Lowered]) -> None:
        """Each member of a large set is a row, with the member as its last key."""
        others = {}
        for keys, row in self.fact.rows.items():
            key = tuple(map(_number, keys))
            if not isinstance(self.empty, Term):
                members = _listed_members(row)
                self.values.update(((*key, member), True) for member in members or ())
                is_data = members is not None
            elif is_data := isinstance(row, e.Constant) and not self.empty.sort.width:
                self.values[key] = _number(row.value)
            elif is_data := (value := as_term(known_row(keys))).is_constant:
                self.values[key] = value.data
            if not is_data:
                others[keys] = row
        rows = Rows(self.values) if self.values else None
        if rows is None or rows.places <= MAX_PLACES:
            self.rows, self.others = rows, others

    def value(self, keys: Sequence[Lowered], lower: Callable[[e.Expr], Lowered]) -> Lowered:
        value = self.empty
        if self.rows:
            terms = [as_term(key) for key in keys]
            numbers = [calc.to_whole(key) if key.sort == BOOL else key for key in terms]
            value = self._from_data(self.rows, numbers)
        for wanted, row in self.others.items():
            if (matches := all_of(*map(self._is_key, keys, wanted))) is not FALSE:
                value = choice(matches, lower(row), value)
        return value

    def _from_data(self, rows: Rows, keys: Sequence[Term]) -> Lowered:
        if isinstance(self.empty, Term):
            return self._column.at(rows.row(keys))
        assert isinstance(self.empty, large_sets.LargeSet)
        kind = self.empty.kind
        stream = rows.partners(len(keys), (0, kind.size - 1), keys)
        return large_sets.of_run(
            kind,
            stream.most,
            lambda item: calc.less(ZERO, rows.row([*keys, item])),
            large_sets.Run(stream, kind=kind),
        )

    @cached_property
    def _column(self) -> Column:
        empty = as_term(self.empty)
        return Column([empty.data, *self.values.values()], empty.sort)

    def _is_key(self, key: Lowered, wanted: Any) -> Term:
        if isinstance(key, large_sets.LargeSet):
            return self.sets.same(key, large_sets.of_constant(key.kind, wanted), self.fact.span)
        key = as_term(key)
        if key.sort.width:
            return bitsets.same(key, constant(bitsets.mask_of(wanted), key.sort))
        return calc.equal(key, constant(_number(wanted), key.sort))


def _number(value: Any) -> Any:
    return -1 if value is None else value


def _listed_members(expr: e.Expr) -> set[int] | None:
    """Of a set that is written out."""
    match expr:
        case e.Constant(value=frozenset(members)):
            return set(members)
        case e.Apply(op=e.Op.TO_SET, operands=(e.Constant(value=member),)):
            return {member} if isinstance(member, int) else set()
        case e.Apply(op=e.Op.UNION):
            parts = [part for each in expr.operands if (part := _listed_members(each)) is not None]
            return set().union(*parts) if len(parts) == len(expr.operands) else None
    return None
