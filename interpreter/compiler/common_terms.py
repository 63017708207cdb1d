"""What several functions would each work out is worked out before them, and kept in memory."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from solworld.interpreter.compiler import access, scheduling
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.terms import (
    BOOL,
    FLOAT,
    INT,
    POINTER,
    Term,
    variable,
    whole,
)

_USES_OF_A_CHEAP_TERM = 8  # after which it is common; any other is after two
_MOST_POINTERS = 8  # each is a parameter of every function


class Common:
    def __init__(self, bodies: Sequence[Term]) -> None:
        self._memory, self._words = variable(POINTER), 0
        self._common: set[Term] = set()
        self._pointers: dict[Term, Term] = {}
        self._places: dict[Term, Term] = {}
        uses: Counter[Term] = Counter()
        for body in bodies:
            for term in self._parts(body):
                uses[term] += 1
                if uses[term] in (2, _USES_OF_A_CHEAP_TERM) and term.free <= body.free:
                    self._consider(term, is_much_used=uses[term] > 2)

    def _consider(self, term: Term, is_much_used: bool) -> None:
        if term.fallible or term.work > scheduling.MAX_EARLY_WORK:
            return
        if term.op is ops.FILLED and len(self._pointers) < _MOST_POINTERS:
            self._pointers.setdefault(term, variable(POINTER))
            self._common.add(term)
        elif (term.sort in (INT, BOOL, FLOAT) or term.sort.width) and (
            is_much_used or not scheduling.is_cheap([term], self._common)
        ):
            self._common.add(term)

    def _parts(self, body: Term) -> Iterator[Term]:
        """Without those inside a common one."""
        parts, seen = [body], {body}
        for term in parts:
            yield term
            if term not in self._common:
                for part in term.args[:1] if term.op is ops.FIELD else term.args:
                    if part.args and part not in seen:
                        seen.add(part)
                        parts.append(part)

    def recalled_in(self, body: Term) -> Term:
        for term in [part for part in self._parts(body) if part in self._common]:
            body = do.let(term, self._pointers.get(term) or self._recalled(term), body)
        return body

    def _recalled(self, term: Term) -> Term:
        if term not in self._places:
            self._places[term] = whole(self._words)
            self._words += term.sort.width or 1
        return access.load(self._memory, self._places[term], term.sort, (term.low, term.high))

    def ahead_of(self, rest: Term, in_turn: Callable[[list[Term]], Term]) -> Term:
        """`rest` has the bodies as they are recalled. `in_turn` joins statements."""

        def fill(memory: Term) -> Term:
            return in_turn([do.store(memory, at, term) for term, at in self._places.items()])

        if self._places:
            rest = do.let(self._memory, do.filled(self._words, fill), rest)
        for term, name in self._pointers.items():
            rest = do.let(name, term, rest)
        return rest
