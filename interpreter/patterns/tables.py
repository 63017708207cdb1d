"""A world's pattern tables, which are built or read from the cache when they are first needed."""

import hashlib
import threading
import time
from array import array
from functools import cache as remembered
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from solworld.dsl import cache, progress
from solworld.dsl.hints import fail
from solworld.interpreter.compiler import tracking_runtime
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.engines import Engine, load_kernel
from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.patterns import packing
from solworld.interpreter.patterns.designs import Design, Scheme, analysing, scheme_for
from solworld.interpreter.patterns.kernels import filling
from solworld.interpreter.patterns.puzzle import Puzzle
from solworld.interpreter.search.allowance import MEGABYTE, memory_allowance
from solworld.interpreter.values import State

# An entry is a byte. In a table of up to this many, it is two where one would overflow.
_MOST_WIDE_ENTRIES = 1 << 24
_NARROW, _WIDE = 8, 16
_MEMORY_SHARE = 0.75  # the rest is for the search


# Positions that are loaded one by one share the tables that any of them still holds.
_in_use: WeakValueDictionary[str, memoryview] = WeakValueDictionary()


class _Cancelled(Exception):  # noqa: N818
    pass


class Tables:
    def __init__(self, layout: Layout, start: State, engine: Engine) -> None:
        assert layout.world.tracking
        self._layout, self._start, self._engine = layout, start, engine
        self._tracking = layout.world.tracking
        self._lock = threading.Lock()
        self._parts: list[memoryview] = []

    @cached_property
    def scheme(self) -> Scheme:
        world, tracking = self._layout.world, self._tracking
        return analysing(lambda: scheme_for(Puzzle(world, self._start), tracking), tracking.span)

    def check(self) -> None:
        """Raises an `InputError` if the rules do not allow what is tracked. It builds nothing."""
        _ = self.scheme

    @property
    def size(self) -> int:
        """The bytes that they take at most: once here, and once in a search's workspace."""
        sizes = [design.entries for design in self.scheme.designs]
        return 2 * sum(size * (2 if size <= _MOST_WIDE_ENTRIES else 1) for size in sizes)

    def parts(self) -> list[memoryview]:
        """One after another, they are the look-up's `data`."""
        if not self._parts:
            self.build()
        return self._parts

    def build(self, memory_mb: int | None = None, cancel: threading.Event | None = None) -> bool:
        """False if it is cancelled. The tables that were finished are in the cache."""
        self._require_room(memory_allowance(memory_mb))
        with self._lock:
            if not self._parts:
                try:
                    self._parts = self._gather(cancel)
                except _Cancelled:
                    return False
                finally:
                    progress.report("", 0.0)
        return True

    def _require_room(self, allowance: int) -> None:
        if self.size > allowance * _MEMORY_SHARE:
            needed = int(self.size / _MEMORY_SHARE) // MEGABYTE + 1
            message = f"these tables need {needed:,} MB of memory, not {allowance // MEGABYTE:,}"
            fail(message, self._tracking.span, "raise `--memory`, or track less in each table")

    def _gather(self, cancel: threading.Event | None) -> list[memoryview]:
        designs, started = self.scheme.designs, time.monotonic()
        tables = []
        for number, design in enumerate(designs, 1):
            recipe = packing.recipe_of(design, self.scheme.prices)
            key = _key(recipe)
            if (table := _in_use.get(key)) is None:
                if (entries := cache.read(key, cache.TABLES)) is None:
                    title = f"building table {number} of {len(designs)}"
                    entries = _Builder(self._engine, recipe, title, started, cancel).build()
                    cache.write(key, entries, cache.TABLES)
                table = _in_use[key] = memoryview(entries)
            tables.append(table)
        widths = list(map(_width_of, designs, tables))
        return [memoryview(packing.look_up_head(self.scheme, self._layout, widths)), *tables]


def _width_of(design: Design, table: memoryview) -> int:
    return (
        _NARROW
        if len(table) == WORD_BYTES * packing.entry_words(design.entries, _NARROW)
        else _WIDE
    )


def _key(recipe: dict[str, Any]) -> str:
    """Worlds whose pieces move alike share a table, whatever their text or their start."""
    digest = hashlib.sha256(_version())
    for name, value in recipe.items():
        data = value.tobytes() if isinstance(value, array) else str(value).encode()
        digest.update(f"{name} {len(data)} ".encode() + data)
    return "table-" + digest.hexdigest()


@remembered
def _version() -> bytes:
    return b"".join(
        Path(str(module.__file__)).read_bytes() for module in (filling, tracking_runtime)
    )


@remembered
def _kernel(engine: Engine) -> Kernel:
    return load_kernel(filling, Program("", {}), engine)


class _Builder:
    def __init__(
        self,
        engine: Engine,
        recipe: dict[str, Any],
        title: str,
        started: float,
        cancel: threading.Event | None,
    ) -> None:
        self._kernel, self._recipe = _kernel(engine), recipe
        self._title, self._started, self._cancel = title, started, cancel

    def build(self) -> bytes:
        may_widen = self._recipe["size"] <= _MOST_WIDE_ENTRIES
        return self._fill(_NARROW, may_widen) or self._fill(_WIDE, False)

    def _fill(self, width: int, may_overflow: bool) -> bytes:
        """Nothing if an entry overflows."""
        recipe, size = self._recipe, self._recipe["size"]
        blocks = (size >> filling.BLOCK_BITS) + 1
        mask_words = -(-recipe["cases"] // 64) * len(recipe["positions"]) * recipe["most_positions"]
        table = self._kernel.new(
            filling.Filling,
            **{k: memoryview(v) if isinstance(v, array) else v for k, v in recipe.items()},
            stop=allocate_words(1),
            masks=allocate_words(2 * mask_words),
            entries=allocate_words(packing.entry_words(size, width)),
            width=width,
            may_overflow=may_overflow,
            is_open=allocate_words(blocks << filling.BLOCK_BITS - 6),
            least=allocate_words(blocks),
        )

        def report() -> None:
            text = f"{self._title}: {table.settled:,} of at most {size:,} entries"
            progress.report(text, time.monotonic() - self._started)

        status = run_interruptibly(
            lambda: self._kernel.fill(table), table.stop, cancel=self._cancel, on_tick=report
        )
        if status == filling.STOPPED:
            raise _Cancelled
        return table.entries.tobytes() if status == filling.FILLED else b""
