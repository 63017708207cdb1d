"""Sentences come in any order, so each declaration is checked when it is first needed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import fail, listing
from solworld.dsl.limits import MAX_DEPTH
from solworld.dsl.source import Span

T = TypeVar("T")

# Entering a declaration takes about as many Python frames as this many levels of an expression.
_LEVELS_A_DECLARATION = 1


def refuse_depth(span: Span) -> None:
    message = f"this is nested deeper than the limit of {MAX_DEPTH} levels, counting its defines"
    fail(message, span, "flatten it: a binder or a `fact` can stand for a long series of cases")


class Nesting:
    """How deep the checker is, and inside which declarations."""

    def __init__(self) -> None:
        self.depth = 0
        self.declarations: list[str] = []

    def enter(self, span: Span, levels: int = 1) -> None:
        if self.depth + levels > MAX_DEPTH:
            refuse_depth(span)
        self.depth += levels

    def leave(self, levels: int = 1) -> None:
        self.depth -= levels


class Lazy(Generic[T]):
    """A declaration's checked form, or its errors, worked out once."""

    def __init__(self, name: str, nesting: Nesting, build: Callable[[], T]) -> None:
        self._name = name
        self._nesting = nesting
        self._build = build
        self._entered_at: int | None = None
        self._result: list[T] = []
        self._errors: tuple[Diagnostic, ...] | None = None

    def __getstate__(self) -> dict[str, object]:
        """Only a whole checked world is pickled, and in one nothing is left to build."""
        return {"_result": self._result}

    def get(self, needed_at: Span) -> T:
        if self._result:
            return self._result[0]
        if self._errors is not None:
            raise InputError(*self._errors)
        nesting = self._nesting
        if self._entered_at is not None:
            others = nesting.declarations[self._entered_at + 1 :]
            through = f", through {listing(others)}" if others else ""
            hint = "nothing may be defined by way of itself; `spread` and binders replace recursion"
            fail(f"`{self._name}` depends on itself{through}: a cycle", needed_at, hint)
        nesting.enter(needed_at, _LEVELS_A_DECLARATION)
        self._entered_at = len(nesting.declarations)
        nesting.declarations.append(self._name)
        try:
            self._result.append(self._build())
        except InputError as error:
            self._errors = error.diagnostics
            raise
        finally:
            nesting.declarations.pop()
            nesting.leave(_LEVELS_A_DECLARATION)
        return self._result[0]
