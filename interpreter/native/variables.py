"""A function's local variables.

Most of a world's variables are assigned once and read further down the same block. Those are just
names for LLVM values. Only the others get stack slots, which SROA then has to remove.
"""

import ast
from collections import Counter
from collections.abc import Iterable

from solworld.interpreter.native.emitter import Emitter
from solworld.interpreter.native.values import HUGE, NONE, Kind, SubsetError, Value, expect


class Block:
    """A run of statements. While it is open, what it has assigned is sure to have been run."""

    __slots__ = ("is_open",)

    def __init__(self) -> None:
        self.is_open = True


class Variables:
    def __init__(self, out: Emitter, function: ast.FunctionDef) -> None:
        self.block = Block()
        self._out = out
        self._assignments = Counter(parameter.arg for parameter in function.args.args)
        self._count_assignments(function.body)
        self._named: dict[str, tuple[Value, Block, int]] = {}
        self._slots: dict[str, tuple[Kind, list[str]]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._assignments

    def read(self, name: str) -> Value:
        if name in self._named:
            value, block, line = self._named[name]
            if block.is_open:
                return value
            del self._named[name]
            self._out.lines[line] += "\n" + self._stores(name, value)
        if name not in self._slots:
            raise SubsetError(f"{name} is read before it is assigned")
        kind, slots = self._slots[name]
        return Value(kind, [self._out.compute(f"load {kind.llvm}, ptr {slot}") for slot in slots])

    def write(self, name: str, value: Value) -> None:
        if value.kind is NONE:
            raise SubsetError("this has no value")
        lines = self._out.lines
        if self._assignments[name] == 1:
            if not lines:
                lines.append("")
            self._named[name] = value, self.block, len(lines) - 1
        else:
            lines.append(self._stores(name, value))

    def declare(self, name: str, kind: Kind) -> None:
        if name not in self._slots:
            self._slots[name] = kind, [self._out.slot(kind.llvm) for _ in range(kind.width)]

    def _stores(self, name: str, value: Value) -> str:
        if value.kind is HUGE and name not in self._slots:
            raise SubsetError(f"{name} cannot hold {HUGE}")
        self.declare(name, value.kind)
        kind, slots = self._slots[name]
        pairs = zip(expect(value, kind).parts, slots, strict=True)
        return "\n".join(f"store {kind.llvm} {part}, ptr {slot}" for part, slot in pairs)

    def _count_assignments(self, statements: Iterable[ast.stmt]) -> None:
        for statement in statements:
            if isinstance(statement, ast.Assign):
                self._count_targets(statement.targets)
            elif isinstance(statement, (ast.AugAssign, ast.AnnAssign, ast.For)):
                self._count_targets([statement.target])
            if isinstance(statement, (ast.If, ast.While, ast.For)):
                self._count_assignments(statement.body)
                self._count_assignments(statement.orelse)

    def _count_targets(self, targets: Iterable[ast.expr]) -> None:
        for target in targets:
            if isinstance(target, ast.Name):
                self._assignments[target.id] += 1
            elif isinstance(target, ast.Tuple):
                self._count_targets(target.elts)
