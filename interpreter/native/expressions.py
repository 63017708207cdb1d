"""Translates expressions."""

import ast
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from solworld.interpreter.kernel.records import fields_of
from solworld.interpreter.native import operators
from solworld.interpreter.native.definitions import Definition
from solworld.interpreter.native.emitter import Emitter
from solworld.interpreter.native.primitives import PRIMITIVES
from solworld.interpreter.native.values import (
    BOOL,
    FLOAT,
    FLOATS,
    INT,
    NONE,
    NOTHING,
    WORDS,
    Kind,
    SubsetError,
    Value,
    alike,
    constant,
    expect,
    kind_of,
)
from solworld.interpreter.native.variables import Variables

Place = tuple[Kind, str, str]  # what it holds, its address, its region of memory


class Expressions:
    def __init__(
        self, out: Emitter, definition: Definition, resolve: Callable[[FunctionType], Definition]
    ) -> None:
        self.variables = Variables(out, definition.node)
        self.callees: list[Definition] = []  # one for each call
        self._out = out
        self._definition = definition
        self._resolve = resolve

    def value(self, node: ast.expr) -> Value:
        translate = _TRANSLATORS.get(type(node))
        if translate is None:
            raise SubsetError(f"kernel Python has no {type(node).__name__} expression")
        return translate(self, node)

    def condition(self, node: ast.expr) -> Value:
        return expect(self.value(node), BOOL)

    def place(self, node: ast.expr) -> Place:
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            array = self._array(node.value)
            address = self._out.address(array.text, self._index(node.slice))
            return INT if array.kind is WORDS else FLOAT, address, array.kind.name
        if isinstance(node, ast.Attribute):
            record = self.value(node.value)
            fields = fields_of(record.kind.record) if record.kind.record else {}
            if node.attr not in fields:
                raise SubsetError(f"{record.kind} has no field {node.attr}")
            address = self._out.address(record.text, str(list(fields).index(node.attr)))
            return kind_of(fields[node.attr]), address, f"{record.kind}.{node.attr}"
        raise SubsetError("only a name, an element or a field can be assigned")

    def _array(self, node: ast.expr) -> Value:
        array = self.value(node)
        return array if array.kind is FLOATS else expect(array, WORDS)

    def _index(self, node: ast.expr) -> str:
        return expect(self.value(node), INT).text

    def _constant(self, node: ast.Constant) -> Value:
        return constant(node.value)

    def _name(self, node: ast.Name) -> Value:
        if node.id in self.variables:
            return self.variables.read(node.id)
        return constant(self._definition.look_up(node))

    def _attribute(self, node: ast.Attribute) -> Value:
        if isinstance(node.value, ast.Name) and node.value.id not in self.variables:
            return constant(self._definition.look_up(node))
        return self._out.load(*self.place(node))

    def _subscript(self, node: ast.Subscript) -> Value:
        if not isinstance(node.slice, ast.Slice):
            return self._out.load(*self.place(node))
        if node.slice.lower is None or node.slice.upper or node.slice.step:
            raise SubsetError("the only slice is array[start:]")
        array = self._array(node.value)
        return Value(array.kind, [self._out.address(array.text, self._index(node.slice.lower))])

    def _binary(self, node: ast.BinOp) -> Value:
        left, right = self.value(node.left), self.value(node.right)
        return operators.binary(self._out, type(node.op), left, right)

    def _unary(self, node: ast.UnaryOp) -> Value:
        return operators.unary(self._out, type(node.op), self.value(node.operand))

    def _logic(self, node: ast.BoolOp) -> Value:
        tests = map(self.condition, node.values)
        return self._short_circuit(tests, len(node.values), stop_at=isinstance(node.op, ast.Or))

    def _comparison(self, node: ast.Compare) -> Value:
        return self._short_circuit(self._links(node), len(node.ops), stop_at=False)

    def _links(self, node: ast.Compare) -> Iterator[Value]:
        left = self.value(node.left)
        for op, comparator in zip(node.ops, node.comparators, strict=True):
            if isinstance(op, (ast.In, ast.NotIn)) and isinstance(comparator, ast.Tuple):
                found = self._membership(left, comparator)
                yield (
                    found if isinstance(op, ast.In) else operators.unary(self._out, ast.Not, found)
                )
            else:
                right = self.value(comparator)
                yield operators.compare(self._out, type(op), left, right)
                left = right

    def _membership(self, value: Value, members: ast.Tuple) -> Value:
        found = constant(False)
        for member in members.elts:
            is_equal = operators.compare(self._out, ast.Eq, value, self.value(member))
            found = operators.binary(self._out, ast.BitOr, found, is_equal)
        return found

    def _short_circuit(self, tests: Iterator[Value], count: int, stop_at: bool) -> Value:
        """`tests` writes the code for each only when it is asked for it."""
        out = self._out
        done = out.label()
        early_exits = []
        for _ in range(count - 1):
            last = next(tests)
            if last.constant is stop_at:
                break
            if last.constant is None:
                early_exits.append((constant(stop_at), out.block))
                onward = out.label()
                out.branch(last.text, *((done, onward) if stop_at else (onward, done)))
                out.begin(onward)
        else:
            last = next(tests)
        if not early_exits:
            return last
        arrivals = [*early_exits, (last, out.block)]
        out.jump(done)
        out.begin(done)
        return last if last.constant is stop_at else out.merge(arrivals)

    def _conditional(self, node: ast.IfExp) -> Value:
        out = self._out
        test = self.condition(node.test)
        if test.constant is not None:
            return self.value(node.body if test.constant else node.orelse)
        then, otherwise, done = out.label(), out.label(), out.label()
        out.branch(test.text, then, otherwise)
        values, blocks = [], []
        for label, branch in ((then, node.body), (otherwise, node.orelse)):
            out.begin(label)
            values.append(self.value(branch))
            blocks.append(out.block)
            out.jump(done)
        out.begin(done)
        return out.merge(list(zip(alike(*values), blocks, strict=True)))

    def _call(self, node: ast.Call) -> Value:
        if node.keywords:
            raise SubsetError("a kernel call has no keyword arguments")
        callee = self._definition.look_up(node.func)
        arguments = [self.value(argument) for argument in node.args]
        if primitive := PRIMITIVES.get(callee):
            _check_count(node, primitive.__code__.co_argcount - 1)
            return primitive(self._out, *arguments) or NOTHING
        if isinstance(callee, FunctionType):
            callee = self._resolve(callee)
        if not isinstance(callee, Definition):
            raise SubsetError(f"kernel Python cannot call {ast.unparse(node.func)}")
        _check_count(node, len(callee.parameters))
        return self._call_function(callee, arguments)

    def _call_function(self, callee: Definition, arguments: list[Value]) -> Value:
        self.callees.append(callee)
        operands = ", ".join(
            f"{passed(kind)} {part}"
            for argument, kind in zip(arguments, callee.parameters.values(), strict=True)
            for part in expect(argument, kind).parts
        )
        out, result = self._out, callee.result
        call = f'call {result.returned} @"{callee.symbol}"({operands})'
        if result is NONE:
            out.lines.append(call)
            return NOTHING
        if result.width == 1:
            return out.value(result, call)
        words = f"{result.returned} {out.compute(call)}"
        parts = [out.compute(f"extractvalue {words}, {word}") for word in range(result.width)]
        return Value(result, parts)


def passed(kind: Kind) -> str:
    """A parameter's LLVM type, as C would have it."""
    return "i1 zeroext" if kind is BOOL else kind.llvm


def _check_count(call: ast.Call, count: int) -> None:
    if len(call.args) != count:
        raise SubsetError(f"{ast.unparse(call.func)} takes {count} arguments, not {len(call.args)}")


_TRANSLATORS: dict[type[ast.expr], Callable[[Expressions, Any], Value]] = {
    ast.Constant: Expressions._constant,
    ast.Name: Expressions._name,
    ast.Attribute: Expressions._attribute,
    ast.Subscript: Expressions._subscript,
    ast.BinOp: Expressions._binary,
    ast.UnaryOp: Expressions._unary,
    ast.BoolOp: Expressions._logic,
    ast.Compare: Expressions._comparison,
    ast.IfExp: Expressions._conditional,
    ast.Call: Expressions._call,
}
