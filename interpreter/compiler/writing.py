"""Runs the compiler on one part of a world. A world that comes from the cache needs none of it."""

import gc
import sys
import threading
from collections.abc import Callable, Mapping
from typing import TypeAlias

from solworld.dsl import progress
from solworld.interpreter.compiler.endings import Endings
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.heuristics import write_scores, write_utilities
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.optimisations import Optimisation, switched_off
from solworld.interpreter.compiler.parts import Ground, Part, as_seen_by
from solworld.interpreter.compiler.terms import forget_unused

# Adds a part's functions to the module, and gives its constants.
Writer: TypeAlias = Callable[[Layout, Module], Mapping[str, int | bool]]

# Terms nest as deep as the longest chain of clauses, `let`s or summands.
_RECURSION_LIMIT = 100_000
_one_at_a_time = threading.Lock()


def _write_moves(layout: Layout, module: Module) -> Mapping[str, int | bool]:
    from solworld.interpreter.compiler.exports import Exports

    return Exports(layout, module).write()


def _write_playouts(layout: Layout, module: Module) -> Mapping[str, int | bool]:
    from solworld.interpreter.compiler.playouts import write_playouts

    return write_playouts(Exporter(layout, module))


_WRITERS: Mapping[Part, Writer] = {
    Part.MOVES: _write_moves,
    Part.ENDINGS: lambda layout, module: Endings(Exporter(layout, module)).write(),
    Part.UTILITIES: lambda layout, module: write_utilities(Exporter(layout, module)),
    Part.SCORES: lambda layout, module: write_scores(Exporter(layout, module)),
    Part.PLAYOUTS: _write_playouts,
}


def write_part(
    part: Part,
    layout: Layout,
    ground: Ground,
    without: frozenset[Optimisation],
    writer: Writer | None = None,
) -> Module:
    """It shares no work with another part, so its code is the same whichever were cached."""
    module = Module(part, ground, layout.world.span)

    def so_far() -> str:
        count = len(module.functions) + module.stencils.added
        return f"compiling the {part.name.lower()}: {count:,} functions written"

    with _one_at_a_time, switched_off(without), progress.during(so_far):
        limit, was_collecting = sys.getrecursionlimit(), gc.isenabled()
        gc.disable()  # terms are many and live to the end, so collecting only costs time
        sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
        try:
            module.constants |= (writer or _WRITERS[part])(as_seen_by(part, layout), module)
        finally:
            sys.setrecursionlimit(limit)
            forget_unused()
            if was_collecting:
                gc.enable()
    return module
