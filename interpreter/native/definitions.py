"""Finds the syntax trees and signatures of kernel functions and of a world's."""

import ast
import builtins
import functools
from collections.abc import Mapping
from pathlib import Path
from types import FunctionType, ModuleType

from solworld.interpreter.kernel import intrinsics, world
from solworld.interpreter.kernel.loading import world_scope
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native.values import Kind, SubsetError, bitset, kind_of

# A world's function is copied into a search if it and all that it calls have this few lines.
_MOST_LINES_COPIED = 250


class Definition:
    """A function. An `is_linked` one is only declared, and found in the world's machine code."""

    def __init__(
        self, node: ast.FunctionDef, scope: Mapping[str, object], filename: str, symbol: str
    ) -> None:
        self.node = node
        self.name = node.name
        self.scope = scope
        self.filename = filename
        self.symbol = symbol
        self.is_linked = False

    def look_up(self, node: ast.expr) -> object:
        """What a module-level name, or a module's attribute, stands for."""
        if isinstance(node, ast.Name):
            if node.id in self.scope:
                return self.scope[node.id]
            if hasattr(builtins, node.id):
                return getattr(builtins, node.id)
        elif isinstance(node, ast.Attribute):
            module = self.look_up(node.value)
            if isinstance(module, ModuleType) and hasattr(module, node.attr):
                return getattr(module, node.attr)
        raise SubsetError(f"{ast.unparse(node)} is not defined")

    def kind(self, annotation: ast.expr | None) -> Kind:
        match annotation:
            case None:
                raise SubsetError("every parameter and result needs an annotation")
            case ast.Constant(value=str(text)):
                return self.kind(ast.parse(text, mode="eval").body)
            case ast.Constant(value=value):
                return kind_of(value)
            case ast.Subscript(value=base, slice=ast.Constant(value=int(width))):
                if self.look_up(base) is intrinsics.Bits:
                    return bitset(width)
        return kind_of(self.look_up(annotation))

    @functools.cached_property
    def parameters(self) -> dict[str, Kind]:
        given = self.node.args
        if given.vararg or given.kwarg or given.kwonlyargs or given.defaults or given.posonlyargs:
            raise SubsetError("a kernel function takes only plain parameters")
        return {parameter.arg: self.kind(parameter.annotation) for parameter in given.args}

    @functools.cached_property
    def result(self) -> Kind:
        return self.kind(self.node.returns)

    def is_marked(self, decorator: object) -> bool:
        return any(self.look_up(node) is decorator for node in self.node.decorator_list)

    def locate(self, error: SubsetError, node: ast.stmt) -> SubsetError:
        if error.located:
            return error
        statement = ast.unparse(node).partition("\n")[0]
        located = SubsetError(
            f"{self.filename}:{node.lineno}: in {self.name}: {error}\n  {statement}"
        )
        located.located = True
        return located


def world_definitions(program: Program) -> dict[str, Definition]:
    scope = world_scope(dict(program.constants))
    definitions = {}
    for node in _parse(program.source).body:
        if isinstance(node, ast.FunctionDef):
            definition = Definition(node, scope, "<world>", f"world.{node.name}")
            scope[node.name] = definitions[node.name] = definition
        elif not isinstance(node, ast.ImportFrom):
            exec(compile(ast.Module([node], []), "<world>", "exec"), scope)
    return definitions


@functools.lru_cache(maxsize=16)
def _parse(source: str) -> ast.Module:
    return ast.parse(source)


class Resolver:
    """Gives the definition of each function that a search kernel names.

    Unless it `links`, even the world's long functions are translated with the search.
    """

    def __init__(self, program: Program, links: bool = True) -> None:
        self._program = program
        self._links = links
        self._known: dict[FunctionType, Definition] = {}

    def __call__(self, function: FunctionType) -> Definition:
        if function not in self._known:
            is_worlds = function.__module__ == world.__name__
            find = self._find_in_world if is_worlds else self._find_in_module
            self._known[function] = find(function)
        return self._known[function]

    @functools.cached_property
    def world(self) -> dict[str, Definition]:
        return world_definitions(self._program)

    def _find_in_module(self, function: FunctionType) -> Definition:
        path, name = function.__code__.co_filename, function.__name__
        if path.endswith(".py") and function.__module__ != intrinsics.__name__:
            for node in _parse(Path(path).read_text(encoding="utf-8")).body:
                if isinstance(node, ast.FunctionDef) and node.name == name:
                    symbol = f"{function.__module__.rpartition('.')[2]}.{len(self._known)}.{name}"
                    return Definition(node, function.__globals__, path, symbol)
        raise SubsetError(f"{name} is not a function at the top level of a kernel module")

    def _find_in_world(self, function: FunctionType) -> Definition:
        if function.__name__ not in self.world:
            raise SubsetError(f"the world does not define {function.__name__}")
        definition = self.world[function.__name__]
        if not self._links or function.__name__ in world.ON_DEMAND or self._is_short(definition):
            return definition
        linked = Definition(
            definition.node, definition.scope, "<world>", f"linked.{function.__name__}"
        )
        linked.is_linked = True
        return linked

    def _is_short(self, root: Definition) -> bool:
        reached, lines = [root], 0
        for definition in reached:
            lines += (definition.node.end_lineno or 0) - definition.node.lineno
            if lines > _MOST_LINES_COPIED:
                return False
            for node in ast.walk(definition.node):
                callee = self.world.get(node.id) if isinstance(node, ast.Name) else None
                if callee is not None and callee not in reached:
                    reached.append(callee)
        return True
