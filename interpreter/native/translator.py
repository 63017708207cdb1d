"""Translates entry points, and all that they reach, to one LLVM module."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import FunctionType

from solworld.interpreter.kernel import intrinsics
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native.definitions import Definition, Resolver
from solworld.interpreter.native.emitter import Declarations
from solworld.interpreter.native.expressions import passed
from solworld.interpreter.native.interface import Export, Interface
from solworld.interpreter.native.outline import Excerpt, outline_of
from solworld.interpreter.native.records import layout_of
from solworld.interpreter.native.statements import Function
from solworld.interpreter.native.values import BOOL

# In lines of IR. Inlining saves calls, but compile time grows with the code that it adds.
_ALWAYS_INLINED = 30
_MOST_ADDED_BY_INLINING = 400
_LARGEST_INLINED = 1500

# Without `noimplicitfloat`, LLVM joins the words of a copy into vector moves, which stall on words
# that were just stored one by one.
_ATTRIBUTES = 'nounwind noimplicitfloat "probe-stack"="inline-asm"'


def translate_world(program: Program) -> tuple[str, Interface]:
    """All of it in one module, for reading."""
    outline = outline_of(program.source)
    return translate_unit(outline.public, outline.whole(), program.constants)


def translate_unit(
    names: Sequence[str], excerpt: Excerpt, constants: Mapping[str, int | bool]
) -> tuple[str, Interface]:
    resolve = Resolver(excerpt, constants)
    return _Module({name: resolve.world[name] for name in names}, resolve).finish(is_called=True)


def translate_kernel(
    entries: Mapping[str, FunctionType], excerpt: Excerpt, constants: Mapping[str, int | bool]
) -> tuple[str, Interface]:
    resolve = Resolver(excerpt, constants)
    return _Module({name: resolve(entry) for name, entry in entries.items()}, resolve).finish()


def translate_whole(
    entries: Mapping[str, FunctionType], of_world: Iterable[str], program: Program
) -> tuple[str, Interface]:
    """Kernels and the world in one module, which links with nothing.

    Each export has an attribute that gives it its name in WebAssembly.
    """
    resolve = Resolver(outline_of(program.source).whole(), program.constants)
    definitions = {name: resolve.world[name] for name in of_world}
    definitions |= {name: resolve(entry) for name, entry in entries.items()}
    marks = {found: f' "wasm-export-name"="{name}"' for name, found in definitions.items()}
    return _Module(definitions, resolve).finish(marks)


class _Module:
    def __init__(
        self, entries: Mapping[str, Definition], resolve: Callable[[FunctionType], Definition]
    ) -> None:
        self._entries = entries
        self._resolve = resolve
        self._declarations = Declarations()
        self._functions: dict[Definition, Function] = {}  # callees before their callers
        self._linked: dict[Definition, None] = {}
        self._recursive: set[Definition] = set()
        for entry in entries.values():
            self._translate(entry)

    def finish(
        self, marks: Mapping[Definition, str] | None = None, is_called: bool = False
    ) -> tuple[str, Interface]:
        """`marks` are more attributes for some functions. One that `is_called` by other machine
        code exports even what Python cannot call."""
        inlined = self._choose_inlined()
        exported = {
            name: entry for name, entry in self._entries.items() if is_called or _is_plain(entry)
        }
        visible = set(exported.values())
        pieces = [self._declarations.text(), *map(_declare, self._linked)]
        for definition, function in self._functions.items():
            linkage = "dso_local" if definition in visible else "internal"
            inlining = "alwaysinline" if definition in inlined else "noinline"
            mark = marks.get(definition, "") if marks else ""
            pieces.append(
                f"define {linkage} {_head(definition)}({function.parameters})"
                f" {inlining} {_ATTRIBUTES}{mark} {{\n{function.body}\n}}"
            )
        exports = {name: _export(entry) for name, entry in exported.items()}
        imports = {linked.symbol: linked.name for linked in self._linked}
        return "\n".join(pieces), Interface(exports, imports)

    def _translate(self, entry: Definition) -> None:
        """Depth first, with a stack of its own: a world's calls may nest deeply."""
        path: dict[Definition, Function] = {}
        pending = [(entry, False)]
        while pending:
            definition, is_finished = pending.pop()
            if is_finished:
                self._functions[definition] = path.pop(definition)
            elif definition.is_linked:
                self._linked[definition] = None
            elif definition in path:
                self._recursive.add(definition)
            elif definition not in self._functions:
                path[definition] = Function(definition, self._declarations, self._resolve)
                pending.append((definition, True))
                pending += ((callee, False) for callee in dict.fromkeys(path[definition].callees))

    def _choose_inlined(self) -> set[Definition]:
        copies = Counter(self._entries.values())
        for function in self._functions.values():
            copies.update(function.callees)
        sizes: dict[Definition, int] = {}  # of the inlined ones, with what is inlined in them
        for definition, function in self._functions.items():
            if definition in self._recursive or definition.is_marked(intrinsics.never_inline):
                continue
            size = function.size + sum(sizes.get(callee, 0) for callee in function.callees)
            added = size * (copies[definition] - 1)
            is_cheap = added <= _MOST_ADDED_BY_INLINING and size <= _LARGEST_INLINED
            if is_cheap or size <= _ALWAYS_INLINED or definition.is_marked(intrinsics.inline):
                sizes[definition] = size
        return set(sizes)


def _head(definition: Definition) -> str:
    result = "zeroext i1" if definition.result is BOOL else definition.result.returned
    return f'{result} @"{definition.symbol}"'


def _declare(definition: Definition) -> str:
    types = (passed(kind) for kind in definition.parameters.values() for _ in range(kind.width))
    return f"declare {_head(definition)}({', '.join(types)}) nounwind"


def _is_plain(definition: Definition) -> bool:
    """Whether Python can call it: it passes no bitset, and returns no pointer."""
    kinds = [*definition.parameters.values(), definition.result]
    return definition.result.llvm != "ptr" and not any(kind.is_bitset for kind in kinds)


def _export(definition: Definition) -> Export:
    kinds = definition.parameters.values()
    parameters = [layout_of(kind.record) if kind.record else kind.name for kind in kinds]
    return Export(definition.symbol, parameters, definition.result.name, _is_plain(definition))
