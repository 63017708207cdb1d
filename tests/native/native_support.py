"""Loads scraps of kernel Python on both engines."""

import functools
import importlib
import itertools
import sys
import textwrap

from solworld.dsl.loading import find_world, load_world
from solworld.dsl.source import Source
from solworld.interpreter.engines import load_kernel
from solworld.interpreter.kernel import world
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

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


@functools.cache
def machine_for(world_text, engine="native", rows=None):
    """`world_text` is a shipped world's name, or sentences."""
    is_name = "." not in world_text
    source = find_world(world_text) if is_name else Source("test.sol", textwrap.dedent(world_text))
    checked = load_world(source, picture=rows and Source("picture", rows))
    return Machine(checked.world, Reference(checked.world).start(), engine)


def states_along(machine, *spellings):
    """The start, and the state after each fully spelled move."""
    states = [machine.start]
    for spelling in spellings:
        moves = {
            str(machine.describe(states[-1], move)): move for move in machine.moves(states[-1])
        }
        states.append(machine.play(states[-1], moves[spelling]))
    return states
