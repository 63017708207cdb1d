"""Machine code, from the cache or the translator, loaded and callable from Python."""

import ctypes
import functools
import hashlib
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any

from solworld.interpreter import cache
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native import jit
from solworld.interpreter.native.interface import Interface, pack, unpack
from solworld.interpreter.native.records import array_address, record_address

_C_TYPES = {"int": ctypes.c_int64, "float": ctypes.c_double, "bool": ctypes.c_bool, "None": None}

_lock = threading.RLock()
_loaded: weakref.WeakValueDictionary[str, "Library"] = weakref.WeakValueDictionary()


class Library:
    def __init__(self, interface: Interface, code: bytes, world: "Library | None") -> None:
        self.exports = interface.exports
        self._world = world  # whose code this calls
        imports = interface.imports.items()
        self._imported = {symbol: world.address(name) for symbol, name in imports if world}
        symbols = {export.symbol for export in self.exports.values()} - self._imported.keys()
        self._addresses = jit.link(code, symbols, self._imported) if symbols else {}

    def address(self, name: str) -> int:
        symbol = self.exports[name].symbol
        return self._imported.get(symbol) or self._addresses[symbol]

    def function(self, name: str) -> Callable[..., object]:
        """Other Python threads run while it does."""
        _, parameters, result = self.exports[name]
        c_types = [_C_TYPES.get(parameter) or ctypes.c_void_p for parameter in parameters]
        native: Any = ctypes.CFUNCTYPE(_C_TYPES[result], *c_types)(self.address(name))
        native.library = self
        pointers = [
            (at, array_address if kind in ("Words", "Floats") else partial(record_address, kind))
            for at, kind in enumerate(parameters)
            if kind not in _C_TYPES
        ]

        def call(*arguments: object) -> object:
            if len(arguments) != len(parameters):
                raise TypeError(f"{name} takes {len(parameters)} arguments, not {len(arguments)}")
            passed: list[Any] = list(arguments)
            for at, address in pointers:
                passed[at] = address(passed[at])
            return native(*passed)

        def bind(*leading: object) -> Callable[..., object]:
            passed: list[Any] = list(leading)
            for at, address in pointers:
                passed[at] = ctypes.c_void_p(address(passed[at]))
            bound = partial(native, *passed)
            vars(bound)["kept"] = leading
            return bound

        vars(call)["bind"] = bind
        return call


def world_library(program: Program) -> Library:
    def translate() -> tuple[str, Interface]:
        from solworld.interpreter.native.translator import translate_world

        return translate_world(program)

    return _library(_key(program, "world"), translate, lambda: None)


def kernel_library(
    entries: Mapping[str, FunctionType], paths: Iterable[str], program: Program
) -> Library:
    """`paths` are those of all the kernel modules that the entries may reach."""

    def translate() -> tuple[str, Interface]:
        from solworld.interpreter.native.translator import translate_kernel

        return translate_kernel(entries, program)

    key = _key(program, f"{sorted(entries)} {_digest_of_files(map(Path, paths))}")
    return _library(key, translate, lambda: world_library(program))


def _library(
    key: str,
    translate: Callable[[], tuple[str, Interface]],
    load_world: Callable[[], Library | None],
) -> Library:
    with _lock:
        if (library := _loaded.get(key)) is not None:
            return library
        if (packed := cache.read(key)) is not None:
            interface, code = unpack(packed)
        else:
            ir, interface = translate()
            code = jit.compile_ir(ir)
            cache.write(key, pack(interface, code))
        library = Library(interface, code, load_world() if interface.imports else None)
        _loaded[key] = library
        return library


def _key(program: Program, part: str) -> str:
    source = hashlib.sha256(program.source.encode()).hexdigest()
    return f"{_back_end()} {source} {sorted(program.constants.items())} {part}"


@functools.cache
def _back_end() -> str:
    here = Path(__file__).parent
    paths = sorted([*here.glob("*.py"), *(here.parent / "kernel").glob("*.py")])
    return f"{jit.toolchain()} {_digest_of_files(paths)}"


def _digest_of_files(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()
