"""Finds the syntax trees and signatures of kernel functions and of a world's."""

import ast
import builtins
import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FunctionType, ModuleType

from solworld.interpreter.kernel import intrinsics, world
from solworld.interpreter.kernel.loading import world_scope
from solworld.interpreter.native.outline import Excerpt
from solworld.interpreter.native.values import Kind, SubsetError, bitset, kind_of


class Definition:
    """A function. An `is_linked` one is only declared, and found in the world's machine code."""

    def __init__(
        self,
        parse: Callable[[], ast.FunctionDef],
        scope: Mapping[str, object],
        filename: str,
        name: str,
        symbol: str,
    ) -> None:
        self._parse = parse
        self.name = name
        self.scope = scope
        self.filename = filename
        self.symbol = symbol
        self.is_linked = False

    @functools.cached_property
    def node(self) -> ast.FunctionDef:
        return self._parse()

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


def _world_definitions(excerpt: Excerpt, constants: Mapping[str, int]) -> dict[str, Definition]:
    scope = world_scope(dict(constants))
    exec(excerpt.preamble, scope)
    definitions = {}
    for name, text in {**excerpt.copied, **excerpt.linked}.items():
        is_linked = name in excerpt.linked
        symbol = f"{'linked' if is_linked else 'world'}.{name}"
        definition = Definition(
            functools.partial(_only_function, text), scope, "<world>", name, symbol
        )
        definition.is_linked = is_linked
        scope[name] = definitions[name] = definition
    return definitions


def _only_function(text: str) -> ast.FunctionDef:
    (node,) = _parse(text).body
    assert isinstance(node, ast.FunctionDef)
    return node


@functools.lru_cache(maxsize=256)
def _parse(source: str) -> ast.Module:
    return ast.parse(source)


class Resolver:
    """Gives the definition of each function that a search kernel names."""

    def __init__(self, excerpt: Excerpt, constants: Mapping[str, int | bool]) -> None:
        self.world = _world_definitions(excerpt, constants)
        self._known: dict[FunctionType, Definition] = {}

    def __call__(self, function: FunctionType) -> Definition:
        if function not in self._known:
            is_worlds = function.__module__ == world.__name__
            find = self._find_in_world if is_worlds else self._find_in_module
            self._known[function] = find(function)
        return self._known[function]

    def _find_in_module(self, function: FunctionType) -> Definition:
        path, name = function.__code__.co_filename, function.__name__
        is_kernel = path.endswith(".py") and function.__module__ != intrinsics.__name__
        body = _parse(Path(path).read_text(encoding="utf-8")).body if is_kernel else []
        nodes = [node for node in body if isinstance(node, ast.FunctionDef) and node.name == name]
        if not nodes:
            raise SubsetError(f"{name} is not a function at the top level of a kernel module")
        symbol = f"{function.__module__.rpartition('.')[2]}.{len(self._known)}.{name}"
        return Definition(lambda: nodes[0], function.__globals__, path, name, symbol)

    def _find_in_world(self, function: FunctionType) -> Definition:
        if function.__name__ not in self.world:
            raise SubsetError(f"the world does not define {function.__name__}")
        return self.world[function.__name__]
