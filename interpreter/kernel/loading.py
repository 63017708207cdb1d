"""A kernel module loaded for a world, and how that is done in plain Python."""

import functools
import hashlib
import linecache
from abc import ABC, abstractmethod
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

from solworld.interpreter.kernel import intrinsics, world
from solworld.interpreter.kernel.binding import Binding
from solworld.interpreter.kernel.intrinsics import Record
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.kernel.records import blank, fields_of

R = TypeVar("R", bound=Record)


class Kernel(ABC):
    """Has the module's functions and constants as attributes."""

    program: Program

    def warm_up(self, *, tuned: bool) -> None:  # noqa: B027
        """Compiles its public functions now, so that no clock counts the wait."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        member = self._find(name)
        setattr(self, name, member)
        return member

    def new(self, record_type: type[R], /, **fields: object) -> R:
        """A record that kernels of this engine can take. Fields that are not given are 0."""
        if unknown := fields.keys() - fields_of(record_type).keys():
            raise TypeError(f"{record_type.__name__} has no field {min(unknown)}")
        record = self._blank(record_type)
        for name, value in fields.items():
            setattr(record, name, value)
        return record

    def bind(self, name: str, *leading: object) -> Callable[..., Any]:
        """A function with its first arguments given, which is cheap to call. They must include all
        its arrays and records."""
        function = getattr(self, name)
        # Machine code's own `bind` finds the arrays' addresses once and for all.
        bind = getattr(function, "bind", functools.partial(functools.partial, function))
        bound: Callable[..., Any] = bind(*leading)
        return bound

    @abstractmethod
    def _find(self, name: str) -> object: ...

    @abstractmethod
    def _blank(self, record_type: type[R]) -> R: ...


class PythonKernel(Kernel):
    def __init__(self, kernel: ModuleType, program: Program) -> None:
        self.program = program
        world_names = _run_world(program.source, tuple(program.constants.items()))
        self.__module = Binding(world_names).copy(kernel)

    def _find(self, name: str) -> object:
        return getattr(self.__module, name)

    def _blank(self, record_type: type[R]) -> R:
        record = record_type()
        for name, annotation in fields_of(record_type).items():
            setattr(record, name, blank(annotation))
        return record


@functools.lru_cache(maxsize=8)
def _run_world(source: str, constants: tuple[tuple[str, int], ...]) -> dict[str, object]:
    filename = f"<world {hashlib.sha256(source.encode()).hexdigest()[:8]}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    names = world_scope(dict(constants))
    exec(compile(source, filename, "exec"), names)
    return {name: value for name, value in names.items() if not name.startswith("__")}


def world_scope(constants: dict[str, int]) -> dict[str, object]:
    """The names that a program's source may use without defining them."""
    names = {**vars(intrinsics), **vars(world), **constants}
    return {name: value for name, value in names.items() if not name.startswith("_")}
