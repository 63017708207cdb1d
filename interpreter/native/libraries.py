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
from typing import Any, NamedTuple

from solworld.dsl import cache, progress
from solworld.interpreter.kernel.binding import Binding
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native import jit
from solworld.interpreter.native.interface import Interface, pack, unpack
from solworld.interpreter.native.outline import outline_of
from solworld.interpreter.native.records import array_address, record_address

_C_TYPES = {"int": ctypes.c_int64, "float": ctypes.c_double, "bool": ctypes.c_bool, "None": None}

_lock = threading.RLock()
_loaded: weakref.WeakValueDictionary[object, "Library"] = weakref.WeakValueDictionary()
_objects: weakref.WeakValueDictionary[str, "_ObjectCode"] = weakref.WeakValueDictionary()


class _ObjectCode:
    """It lasts as long as a library of it, so a cache that cannot be written costs one compile."""

    def __init__(self, packed: bytes, is_tuned: bool) -> None:
        self.interface, self.code = unpack(packed)
        self.is_tuned = is_tuned


class Library:
    def __init__(self, made: _ObjectCode, callees: Mapping[str, "Library"]) -> None:
        """`callees` has the library of each of the world's functions that it links to."""
        interface = made.interface
        self.exports = interface.exports
        self.is_tuned: bool = made.is_tuned and all(callee.is_tuned for callee in callees.values())
        self._kept = made, callees
        imported = {
            symbol: callees[name].address(name) for symbol, name in interface.imports.items()
        }
        symbols = [export.symbol for export in self.exports.values()]
        self._addresses = jit.link(made.code, symbols, imported) if symbols else {}

    def address(self, name: str) -> int:
        return self._addresses[self.exports[name].symbol]

    def function(self, name: str) -> Callable[..., object]:
        """Other Python threads run while it does."""
        _, parameters, result, _ = self.exports[name]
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


class _Form(NamedTuple):
    """One way to have a library. `key` covers all that goes into its IR."""

    key: str
    is_tuned: bool
    translate: Callable[[], tuple[str, Interface]]


class Linker:
    """Finds or makes a program's libraries: tuned if those are at hand or it `must_tune`."""

    def __init__(self, program: Program, must_tune: bool) -> None:
        self.must_tune = must_tune
        self._constants, self._outline = program.constants, outline_of(program.source)
        self._units: dict[str, Library] = {}

    def of_world(self, name: str) -> Library:
        """The unit that has one of the world's functions."""
        root = self._outline.owner(name)
        if root not in self._units:
            names, excerpt = self._outline.unit(root)

            def translate() -> tuple[str, Interface]:
                from solworld.interpreter.native.translator import translate_unit

                return translate_unit(names, excerpt, self._constants)

            key = f"{names} {excerpt.digest(self._constants)}"
            self._units[root] = self._library(lambda is_tuned: _Form(key, is_tuned, translate))
        return self._units[root]

    def of_kernel(self, entries: Mapping[str, FunctionType], binding: Binding) -> Library:
        """Its quick form copies nothing of the world, and so outlasts an edit to any function."""
        sources = f"{sorted(entries)} {_digest_of_files(map(Path, binding.paths))}"

        def form(is_tuned: bool) -> _Form:
            excerpt = self._outline.for_search(binding.named, copies=is_tuned)

            def translate() -> tuple[str, Interface]:
                from solworld.interpreter.native.translator import translate_kernel

                return translate_kernel(entries, excerpt, self._constants)

            digest = excerpt.digest(self._constants, also_read=binding.named)
            return _Form(f"{sources} {digest}", is_tuned, translate)

        return self._library(form)

    def _library(self, form_of: Callable[[bool], _Form]) -> Library:
        with _lock:
            form = form_of(True)
            made = _recall(form)
            if made is None and not self.must_tune:
                form = form_of(False)
                made = _recall(form)
            made = made or _compile(form)
            callees = {name: self.of_world(name) for name in made.interface.imports.values()}
            identity = (made, *map(id, callees.values()))
            if (library := _loaded.get(identity)) is None:
                library = _loaded[identity] = Library(made, callees)
            return library


def _recall(form: _Form) -> _ObjectCode | None:
    key = _cache_key(form)
    if (made := _objects.get(key)) is None and (packed := cache.read(key)) is not None:
        made = _objects[key] = _ObjectCode(packed, form.is_tuned)
    return made


def _compile(form: _Form) -> _ObjectCode:
    with progress.during(lambda: "compiling to machine code"):
        ir, interface = form.translate()
        packed = pack(interface, jit.compile_ir(ir, form.is_tuned))
    cache.write(_cache_key(form), packed)
    made = _objects[_cache_key(form)] = _ObjectCode(packed, form.is_tuned)
    return made


def _cache_key(form: _Form) -> str:
    return f"{_back_end()} {form.key} {form.is_tuned}"


@functools.cache
def _back_end() -> str:
    here = Path(__file__).parent
    paths = sorted([*here.glob("*.py"), *(here.parent / "kernel").glob("*.py")])
    return f"{jit.toolchain()} {_digest_of_files(paths)}"


def _digest_of_files(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()
