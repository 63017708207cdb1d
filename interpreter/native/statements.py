"""Translates a function's statements."""

import ast
from collections.abc import Callable
from types import FunctionType
from typing import Any

from solworld.interpreter.native import operators
from solworld.interpreter.native.definitions import Definition
from solworld.interpreter.native.emitter import Declarations, Emitter, zero
from solworld.interpreter.native.expressions import Expressions, passed
from solworld.interpreter.native.values import (
    INT,
    NONE,
    NOTHING,
    SubsetError,
    Value,
    constant,
    expect,
    known_number,
)
from solworld.interpreter.native.variables import Block


class _Loop:
    def __init__(self, again: str, done: str) -> None:
        self.again = again
        self.done = done
        self.is_left = False


class Function:
    """A definition's LLVM IR: `parameters` and `body` are text, and `size` counts its lines."""

    def __init__(
        self,
        definition: Definition,
        declarations: Declarations,
        resolve: Callable[[FunctionType], Definition],
    ) -> None:
        self._definition = definition
        self._out = out = Emitter(declarations)
        self._expressions = Expressions(out, definition, resolve)
        self._variables = self._expressions.variables
        self._loops: list[_Loop] = []
        try:
            self.parameters = self._receive_parameters()
            self._run(definition.node.body)
            self._leave(zero(definition.result))
        except SubsetError as error:
            raise definition.locate(error, definition.node) from None
        self.callees = self._expressions.callees
        self.size = len(out.lines)
        self.body = "\n".join(["entry:", *out.slots, *out.lines])

    def _receive_parameters(self) -> str:
        parameters = []
        for name, kind in self._definition.parameters.items():
            parts = [self._out.register() for _ in range(kind.width)]
            parameters += [f"{passed(kind)} {part}" for part in parts]
            self._variables.write(name, Value(kind, parts))
        return ", ".join(parameters)

    def _run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            if not self._out.reachable:
                return
            try:
                translate = _TRANSLATORS.get(type(statement))
                if translate is None:
                    raise SubsetError(f"kernel Python has no {type(statement).__name__} statement")
                translate(self, statement)
            except SubsetError as error:
                raise self._definition.locate(error, statement) from None

    def _run_block(
        self, statements: list[ast.stmt], binding: tuple[ast.expr, Value] | None = None
    ) -> None:
        """Statements that may or may not be run."""
        outer = self._variables.block
        self._variables.block = block = Block()
        if binding:
            self._assign_to(*binding)
        self._run(statements)
        block.is_open = False
        self._variables.block = outer

    # Assignments.

    def _assign_to(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self._variables.write(target.id, value)
        else:
            kind, address, region = self._expressions.place(target)
            self._out.store(expect(value, kind), address, region)

    def _assign(self, node: ast.Assign) -> None:
        if not isinstance(node.value, ast.Tuple):
            value = self._expressions.value(node.value)
            for target in node.targets:
                self._assign_to(target, value)
            return
        values = [self._expressions.value(element) for element in node.value.elts]
        for targets in node.targets:
            if not isinstance(targets, ast.Tuple) or len(targets.elts) != len(values):
                raise SubsetError("a tuple is only assigned to as many targets")
            for target, value in zip(targets.elts, values, strict=True):
                self._assign_to(target, value)

    def _assign_annotated(self, node: ast.AnnAssign) -> None:
        kind = self._definition.kind(node.annotation)
        if node.value is not None:
            self._assign_to(node.target, expect(self._expressions.value(node.value), kind))
        elif isinstance(node.target, ast.Name):
            self._variables.declare(node.target.id, kind)

    def _update(self, node: ast.AugAssign) -> None:
        def updated(old: Value) -> Value:
            change = self._expressions.value(node.value)
            return operators.binary(self._out, type(node.op), old, change)

        if isinstance(node.target, ast.Name):
            self._variables.write(node.target.id, updated(self._variables.read(node.target.id)))
        else:
            kind, address, region = self._expressions.place(node.target)
            value = updated(self._out.load(kind, address, region))
            self._out.store(expect(value, kind), address, region)

    # Control flow.

    def _if(self, node: ast.If) -> None:
        out = self._out
        test = self._expressions.condition(node.test)
        if test.constant is not None:
            self._run(node.body if test.constant else node.orelse)
            return
        then, done = out.label(), out.label()
        otherwise = out.label() if node.orelse else done
        out.branch(test.text, then, otherwise)
        goes_on = not node.orelse
        for label, statements in ((then, node.body), (otherwise, node.orelse)):
            if statements:
                out.begin(label)
                self._run_block(statements)
                goes_on |= out.reachable
                out.jump(done)
        if goes_on:
            out.begin(done)

    def _while(self, node: ast.While) -> None:
        out = self._out
        loop = self._enter_loop(node)
        out.jump(loop.again)
        out.begin(loop.again)
        test = self._expressions.condition(node.test)
        if test.constant is not True:
            body = out.label()
            loop.is_left = True
            out.branch(test.text, body, loop.done)
            out.begin(body)
        if test.constant is not False:
            self._run_block(node.body)
        out.jump(loop.again)
        if self._loops.pop().is_left:
            out.begin(loop.done)

    def _for(self, node: ast.For) -> None:
        out = self._out
        start, stop, step = self._range(node.iter)
        before = ast.Lt if step > 0 else ast.Gt
        enters = operators.compare(out, before, start, stop)
        if enters.constant is False:
            return
        loop = self._enter_loop(node)
        entry, body, following = out.block, out.label(), out.register()
        out.branch(enters.text, body, loop.done)
        out.begin(body)
        counter = out.merge([(start, entry), (Value(INT, [following]), loop.again)])
        self._run_block(node.body, (node.target, counter))
        out.jump(loop.again)
        out.begin(loop.again)
        out.lines.append(f"{following} = add nsw i64 {counter.text}, {step}")
        goes_on = operators.compare(out, before, Value(INT, [following]), stop)
        out.branch(goes_on.text, body, loop.done)
        out.begin(self._loops.pop().done)

    def _range(self, node: ast.expr) -> tuple[Value, Value, int]:
        match node:
            case ast.Call(func=ast.Name(id="range"), args=[_, *more], keywords=[]) if len(more) < 3:
                bounds = [expect(self._expressions.value(bound), INT) for bound in node.args]
                start, stop = bounds[:2] if more else (constant(0), bounds[0])
                if step := (known_number(bounds[2]) if len(bounds) == 3 else 1):
                    return start, stop, step
        raise SubsetError("a for loop runs over a range with a constant step")

    def _enter_loop(self, node: ast.While | ast.For) -> _Loop:
        if node.orelse:
            raise SubsetError("a kernel loop has no else")
        self._loops.append(_Loop(self._out.label(), self._out.label()))
        return self._loops[-1]

    def _break(self, node: ast.Break) -> None:
        self._loops[-1].is_left = True
        self._out.jump(self._loops[-1].done)

    def _continue(self, node: ast.Continue) -> None:
        self._out.jump(self._loops[-1].again)

    def _return(self, node: ast.Return) -> None:
        value = self._expressions.value(node.value) if node.value else NOTHING
        self._leave(expect(value, self._definition.result))

    def _leave(self, value: Value) -> None:
        out, kind = self._out, value.kind
        if not out.reachable:
            return
        if kind.width <= 1:
            out.end("ret void" if kind is NONE else f"ret {kind.llvm} {value.text}")
            return
        words = "poison"
        for index, word in enumerate(value.parts):
            words = out.compute(f"insertvalue {kind.returned} {words}, i64 {word}, {index}")
        out.end(f"ret {kind.returned} {words}")

    def _evaluate(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):  # which would be a docstring
            self._expressions.value(node.value)

    def _skip(self, node: ast.stmt) -> None:
        pass


_TRANSLATORS: dict[type[ast.stmt], Callable[[Function, Any], None]] = {
    ast.Assign: Function._assign,
    ast.AnnAssign: Function._assign_annotated,
    ast.AugAssign: Function._update,
    ast.If: Function._if,
    ast.While: Function._while,
    ast.For: Function._for,
    ast.Break: Function._break,
    ast.Continue: Function._continue,
    ast.Return: Function._return,
    ast.Expr: Function._evaluate,
    ast.Pass: Function._skip,
    ast.Assert: Function._skip,
}
