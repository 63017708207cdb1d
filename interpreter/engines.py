"""The two ways to run a kernel module: as plain Python, or as machine code."""

import functools
from types import ModuleType
from typing import Literal, TypeAlias

from solworld.interpreter.kernel.loading import Kernel, PythonKernel
from solworld.interpreter.kernel.program import Program

Engine: TypeAlias = Literal["native", "python"]


@functools.cache
def native_available() -> bool:
    try:
        import solworld.interpreter.native.jit  # noqa: F401
    except (ImportError, OSError):
        return False
    return True


def load_kernel(
    kernel: ModuleType, program: Program, engine: Engine, starts_quickly: bool = False
) -> Kernel:
    """The module's public functions are ready to run. Others are compiled when first read.

    One that `starts_quickly` compiles nothing yet, and takes quick code until it has run a while.
    """
    if engine == "python":
        return PythonKernel(kernel, program)
    from solworld.interpreter.native.kernels import NativeKernel

    return NativeKernel(kernel, program, starts_quickly)
