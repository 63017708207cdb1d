"""A kernel module as machine code."""

from types import FunctionType, ModuleType
from typing import cast

from solworld.interpreter.kernel import world
from solworld.interpreter.kernel.binding import Binding
from solworld.interpreter.kernel.loading import Kernel, R
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native.libraries import kernel_library, world_library
from solworld.interpreter.native.records import native_class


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
    def __init__(self, kernel: ModuleType, program: Program) -> None:
        binding = Binding(program.constants)
        self.__module = binding.copy(kernel)
        self.__paths = binding.paths
        self.__program = program
        if kernel is world:
            self.__library = world_library(program)
            return
        self.__library = kernel_library(public_functions(self.__module), self.__paths, program)

    def _find(self, name: str) -> object:
        library = self.__library
        if name not in library.exports:
            member = getattr(self.__module, name)
            if not isinstance(member, FunctionType):
                return member
            library = kernel_library({name: member}, self.__paths, self.__program)
            if name not in library.exports:
                raise AttributeError(f"Python cannot call {name}: it passes bitsets or pointers")
        return library.function(name)

    def _blank(self, record_type: type[R]) -> R:
        declared: type = record_type
        return cast(R, native_class(declared)())
