"""Compiles the parts of a checked world, or finds them compiled in the cache."""

import functools
import hashlib
import marshal
import os
import sys
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from solworld import dsl
from solworld.dsl import cache
from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.source import Span
from solworld.interpreter import kernel, usage
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.parts import Code, Part, fingerprints, ground_for
from solworld.interpreter.kernel.program import Program

if TYPE_CHECKING:
    from solworld.interpreter.compiler.faults import Fault
    from solworld.interpreter.compiler.writing import Writer


class Compiled(NamedTuple):
    program: Program
    workspace_words: int
    tables: dict[int, bytes]  # by their places in the workspace
    parts: Sequence[Code]


class Notes(NamedTuple):
    """What refers to the source text, whose places may differ between worlds with one code."""

    faults: Mapping[int, "Fault"]
    slow_spots: tuple[Diagnostic, ...]  # in reading order


def compile_afresh(
    layout: Layout, without: frozenset[Optimisation], readouts: "Writer | None" = None
) -> tuple[Compiled, Notes]:
    """`readouts` adds functions."""
    from solworld.interpreter.compiler.writing import write_part

    codes: list[Code] = []
    faults: dict[int, Fault] = {}
    slow_spots: dict[Span, Diagnostic] = {}
    for part in list(Part)[: None if readouts else Part.READOUTS]:
        writer = readouts if part is Part.READOUTS else None
        module = write_part(part, layout, ground_for(part, layout, codes), without, writer)
        codes.append(module.code())
        faults |= {number: fault for fault, number in module.faults.items()}
        slow_spots = module.slow_spots | slow_spots
    spans = sorted(slow_spots, key=lambda span: (span.source.name, span.start))
    return _joined(codes), Notes(faults, tuple(slow_spots[span] for span in spans))


def compile_world(
    layout: Layout, without: frozenset[Optimisation], last: Part, known: Sequence[Code] = ()
) -> Compiled:
    """The parts up to `last`, of which the first may be `known` already.

    A text that was compiled before leads straight to their keys.
    """
    text_key = _key(without, layout.world.digest, last)
    if listed := cache.read(text_key):
        found = [code for key in listed.decode().split()[len(known) :] if (code := _recall(key))]
        if len(known) + len(found) == last + 1:
            return _joined([*known, *found])
    keys: list[str] = []
    codes: list[Code] = []
    for part, fingerprint in islice(fingerprints(layout), last + 1):
        ground = ground_for(part, layout, codes)
        keys.append(_key(without, part, fingerprint, ground.workspace_start, ground.constants))
        code = known[part] if part < len(known) else _recall(keys[-1])
        if code is None:
            from solworld.interpreter.compiler.writing import write_part

            code = write_part(part, layout, ground, without).code()
            cache.write(keys[-1], marshal.dumps(tuple(code)))
        codes.append(code)
    cache.write(text_key, " ".join(keys).encode())
    return _joined(codes)


def _recall(key: str) -> Code | None:
    stored = cache.read(key)
    return None if stored is None else Code(*marshal.loads(stored))


def _joined(codes: Sequence[Code]) -> Compiled:
    sources = [code.source for code in codes]
    sources.append(_preparing("prepare", codes[: Part.PLAYOUTS]))
    sources.append(_preparing("prepare_playouts", codes[Part.PLAYOUTS :]))
    constants = {name: value for code in codes for name, value in code.constants.items()}
    constants["HAS_LONG_LOOPS"] = any(code.constants["HAS_LONG_LOOPS"] for code in codes)
    program = Program("\n\n".join(sources), constants)
    tables = {start: data for code in codes for data, start in code.tables.items() if data}
    return Compiled(program, codes[-1].workspace_end, tables, codes)


def _preparing(name: str, codes: Sequence[Code]) -> str:
    calls = "".join(f"    {callee}(w)\n" for code in codes for callee in code.preparations)
    return f"def {name}(w: Words) -> None:\n{calls}    return\n"


def _key(without: frozenset[Optimisation], *identity: object) -> str:
    settings = sorted(off.name for off in without), _compiler_version()
    return "world-" + hashlib.sha256(repr((identity, settings)).encode()).hexdigest()


@functools.cache
def _compiler_version() -> str:
    """Changes with any file that has a say in the generated code."""
    folders = [os.path.dirname(file) for file in (__file__, dsl.__file__, kernel.__file__)]
    stamps = "".join(map(cache.stamp, [*folders, usage.__file__]))
    return hashlib.sha256(ascii((sys.version_info, stamps)).encode()).hexdigest()
