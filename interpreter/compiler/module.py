"""The generated module as it grows: its functions, its workspace and its faults."""

import inspect
import struct
from collections.abc import Sequence
from typing import Any

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.source import Span
from solworld.interpreter.compiler import runtime
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.layout import words_of_bitset
from solworld.interpreter.compiler.terms import FLOAT, Sort, Term


class Module:
    def __init__(self, reserved_words: int, world_span: Span) -> None:
        self.world_span = world_span
        self.has_long_loops = False
        self.functions = [inspect.getsource(function) for function in runtime.FUNCTIONS]
        self.workspace_words = reserved_words
        self.tables: dict[bytes, int] = {}  # their contents, and their places in the workspace
        self.faults: dict[Fault, int] = {}
        self.slow_spots: dict[Span, Diagnostic] = {}
        self.outlined: dict[Term, tuple[str, list[Term]]] = {}
        self.prepared: dict[Term, tuple[int, list[Term]]] = {}
        self.preparations: list[str] = []
        self._names = 0

    def new_name(self, stem: str) -> str:
        self._names += 1
        return f"_{stem}{self._names}"

    def allocate(self, words: int) -> int:
        """Generated code never recurses, so each place in it can own its scratch memory."""
        self.workspace_words += words
        return self.workspace_words - words

    def table(self, values: Sequence[Any], sort: Sort) -> int:
        if sort.width == 1:
            data = struct.pack(f"{len(values)}Q", *values)
        elif sort.width:
            data = b"".join(words_of_bitset(value, sort.width) for value in values)
        else:
            data = struct.pack(f"{len(values)}{'d' if sort == FLOAT else 'q'}", *values)
        if data not in self.tables:
            self.tables[data] = self.allocate(len(data) // 8)
        return self.tables[data]

    def fault_number(self, fault: Fault) -> int:
        return self.faults.setdefault(fault, len(self.faults) + 1)
