"""Compiles a checked world, or finds it compiled in the cache."""

import functools
import gc
import hashlib
import marshal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import field, frozen

from solworld import dsl
from solworld.dsl.diagnostics import Diagnostic
from solworld.interpreter import cache, usage
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.optimisations import Optimisation, switched_off
from solworld.interpreter.kernel.program import Program

if TYPE_CHECKING:
    from solworld.interpreter.compiler.exports import Exports
    from solworld.interpreter.compiler.module import Module

# Terms nest as deep as the longest chain of clauses, `let`s or summands.
_RECURSION_LIMIT = 100_000
_one_at_a_time = threading.Lock()


@frozen
class Compiled:
    program: Program
    workspace_words: int
    tables: dict[bytes, int] = field(repr=False)  # contents, and where each goes in the workspace


@frozen
class Notes:
    """What refers to the source text, whose places may differ between worlds with one digest."""

    faults: tuple[Fault, ...]  # the first is number 1
    slow_spots: tuple[Diagnostic, ...]  # in reading order


def compile_afresh(
    layout: Layout,
    without: frozenset[Optimisation],
    exporter: "Callable[[Layout, Module], Exports] | None" = None,
) -> tuple[Compiled, Notes]:
    """Another `exporter` may add functions."""
    from solworld.interpreter.compiler.exports import Exports
    from solworld.interpreter.compiler.module import Module

    with _one_at_a_time, switched_off(without):
        limit, was_collecting = sys.getrecursionlimit(), gc.isenabled()
        gc.disable()  # terms are many and live to the end, so collecting only costs time
        sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
        try:
            module = Module(layout.fixed_end, layout.world.span)
            constants = (exporter or Exports)(layout, module).write()
        finally:
            sys.setrecursionlimit(limit)
            if was_collecting:
                gc.enable()
    program = Program("\n\n".join(module.functions), constants)
    spans = sorted(module.slow_spots, key=lambda span: (span.source.name, span.start))
    notes = Notes(tuple(module.faults), tuple(module.slow_spots[span] for span in spans))
    return Compiled(program, module.workspace_words, module.tables), notes


def compile_world(layout: Layout, without: frozenset[Optimisation]) -> Compiled:
    identity = (layout.world.digest, sorted(off.name for off in without), _compiler_version())
    key = "world-" + hashlib.sha256(repr(identity).encode()).hexdigest()
    if (stored := cache.read(key)) is not None:
        source, constants, words, tables = marshal.loads(stored)
        return Compiled(Program(source, constants), words, tables)
    compiled, _ = compile_afresh(layout, without)
    source, constants = compiled.program.source, dict(compiled.program.constants)
    cache.write(key, marshal.dumps((source, constants, compiled.workspace_words, compiled.tables)))
    return compiled


@functools.cache
def _compiler_version() -> str:
    """Changes with any file that has a say in the generated code."""
    files = [*Path(__file__).parent.rglob("*.py"), *Path(dsl.__file__).parent.rglob("*.py")]
    files.append(Path(usage.__file__))
    stats = sorted((path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files)
    return repr((sys.version_info, stats))
