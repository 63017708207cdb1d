"""A kernel module as machine code."""

from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import cast

from solworld.interpreter.kernel import world
from solworld.interpreter.kernel.binding import Binding
from solworld.interpreter.kernel.loading import Kernel, R
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native.libraries import Library, Linker
from solworld.interpreter.native.outline import outline_of
from solworld.interpreter.native.records import native_class
from solworld.interpreter.native.tiers import QuickFunction


def public_functions(kernel: ModuleType) -> dict[str, FunctionType]:
    """Its own, and not those that it imports."""
    return {
        name: member
        for name, member in vars(kernel).items()
        if isinstance(member, FunctionType)
        and member.__module__ == kernel.__name__
        and not name.startswith("_")
    }


class NativeKernel(Kernel):
    def __init__(self, kernel: ModuleType, program: Program, starts_quickly: bool) -> None:
        self.program = program
        self.__binding = Binding(program.constants)
        self.__module = self.__binding.copy(kernel)
        self.__of_world = outline_of(program.source).public if kernel is world else []
        self.__entries = {} if kernel is world else public_functions(self.__module)
        self.__tuner = Linker(program, must_tune=True)
        self.__linker = Linker(program, must_tune=False) if starts_quickly else self.__tuner
        self.__quick: list[QuickFunction] = []
        self.__libraries: dict[tuple[str, Linker], Library] = {}
        if self.__entries and not starts_quickly:
            self.warm_up(tuned=True)

    def warm_up(self, *, tuned: bool) -> None:
        if tuned:
            self.__linker = self.__tuner
        for name in (*self.__of_world, *self.__entries):
            self.__library(name, self.__linker)
        for function in self.__quick if tuned else ():
            function.tune()

    def _find(self, name: str) -> object:
        if name not in self.__of_world:
            member = getattr(self.__module, name)
            if not isinstance(member, FunctionType):
                return member
        library = self.__library(name, self.__linker)
        if name not in library.exports or not library.exports[name].is_plain:
            raise AttributeError(f"Python cannot call {name}: it passes bitsets or pointers")
        if library.is_tuned:
            return library.function(name)

        def tuned() -> Callable[..., object]:
            return self.__library(name, self.__tuner).function(name)

        self.__quick.append(quick := QuickFunction(library.function(name), tuned, self.program))
        return quick

    def __library(self, name: str, linker: Linker) -> Library:
        if name in self.__of_world or getattr(self.__module, name).__module__ == world.__name__:
            return linker.of_world(name)
        group = "" if name in self.__entries else name
        if (group, linker) not in self.__libraries:
            entries = {name: getattr(self.__module, name)} if group else self.__entries
            self.__libraries[group, linker] = linker.of_kernel(entries, self.__binding)
        return self.__libraries[group, linker]

    def _blank(self, record_type: type[R]) -> R:
        declared: type = record_type
        return cast(R, native_class(declared)())
