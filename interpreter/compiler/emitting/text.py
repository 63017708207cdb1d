"""The text of one function as it grows, and the names that its terms have so far."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.terms import (
    WORKSPACE,
    Sort,
    Term,
)


def literal(value: object, sort: Sort) -> str:
    if sort.width:
        return f"bits({value:#x}, {sort.width})"
    if isinstance(value, float) and math.isinf(value):
        return "1e999" if value > 0 else "(-1e999)"
    text = repr(value)
    return f"({text})" if text.startswith("-") else text


class FunctionText:
    def __init__(self, module: Module, parameters: Sequence[Term]) -> None:
        self.module = module
        self.parameters = parameters
        self.lines: list[str] = []
        self.indent = 1
        self.loops = 0
        self.known: dict[Term, str] = {WORKSPACE: "w"}
        self.known.update({name: f"p{at}" for at, name in enumerate(parameters) if name.free})
        self._names = 0

    def finish(self, name: str, result: Sort, inline: bool = False) -> None:
        self.module.functions.append("@inline\n" * inline + f"def {name}({self.text(result)}")

    def text(self, result: Sort) -> str:
        """From the first parameter on."""
        declared = [f"{self.known[term]}: {term.sort.annotation}" for term in self.parameters]
        head = f"{', '.join(declared)}) -> {result.annotation}:"
        return "\n".join([head, *(self.lines or ["    pass"]), ""])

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
