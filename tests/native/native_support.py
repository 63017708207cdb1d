"""Loads scraps of kernel Python on both engines."""

import functools
import importlib
import itertools
import sys
import textwrap

from solworld.interpreter.kernel import world
from solworld.interpreter.kernel.loading import load_kernel
from solworld.interpreter.kernel.program import Program

ENGINES = ("python", "native")
_module_numbers = itertools.count()


@functools.cache
def as_world(source, engine):
    return load_kernel(world, Program(textwrap.dedent(source), {}), engine)


def as_module(source, folder):
    name = f"scrap_kernel_{next(_module_numbers)}"
    header = "from solworld.interpreter.kernel.intrinsics import *\n"
    (folder / f"{name}.py").write_text(header + textwrap.dedent(source))
    sys.path.insert(0, str(folder))
    try:
        importlib.invalidate_caches()
        return importlib.import_module(name)
    finally:
        sys.path.remove(str(folder))
