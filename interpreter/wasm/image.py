"""The memory that a module starts with: records and arrays that Python made, laid end to end.

So the drivers' own code decides every size and setting, and a host only copies bytes.
"""

import struct
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from solworld.interpreter.kernel.memory import WORD_BYTES
from solworld.interpreter.kernel.records import fields_of, is_record
from solworld.interpreter.native.records import array_address

STACK_TOP = 8 << 20  # The module's own data lies at 0, and the stack grows down towards it.

_LINE_BYTES = 64
_BLOCK_BYTES = 1 << 14
_BLANK_BLOCK = bytes(_BLOCK_BYTES)


@frozen
class Image:
    size: int  # in bytes
    pieces: list[tuple[int, bytes]]  # by address; all else is 0
    roots: dict[str, tuple[int, str]]  # each one's address and type
    layouts: dict[str, dict[str, str]]  # each record's fields in order, with their types


def image_of(roots: Mapping[str, object]) -> Image:
    """`roots` are arrays, and records of the Python engine."""
    memory = _Memory()
    placed = {name: (memory.place(root), type(root).__name__) for name, root in roots.items()}
    return Image(memory.end, memory.pieces, placed, memory.layouts)


class _Memory:
    def __init__(self) -> None:
        self.end = STACK_TOP
        self.pieces: list[tuple[int, bytes]] = []
        self.layouts: dict[str, dict[str, str]] = {}
        self._addresses: dict[int, int] = {}  # by the identity of a record or a buffer

    def place(self, thing: Any) -> int:
        if thing is None or (isinstance(thing, memoryview) and not len(thing)):
            return 0
        return self._array(thing) if isinstance(thing, memoryview) else self._record(thing)

    def _reserve(self, owner: object, size: int) -> int:
        address = self._addresses[id(owner)] = self.end
        self.end += -(-size // _LINE_BYTES) * _LINE_BYTES
        return address

    def _array(self, view: Any) -> int:
        """Slices of one buffer go on sharing it."""
        whole: Any = memoryview(view.obj)
        if id(view.obj) not in self._addresses:
            address = self._reserve(view.obj, whole.nbytes)
            self.pieces += [(address + at, data) for at, data in _written_parts(whole)]
        return self._addresses[id(view.obj)] + array_address(view) - array_address(whole)

    def _record(self, record: object) -> int:
        if id(record) not in self._addresses:
            fields: dict[str, Any] = fields_of(type(record))
            address = self._reserve(record, WORD_BYTES * len(fields))
            self.layouts[type(record).__name__] = {
                name: kind.__name__ if is_record(kind) or kind in (float, bool) else "int"
                for name, kind in fields.items()
            }
            words = [self._word(getattr(record, name), kind) for name, kind in fields.items()]
            self.pieces.append((address, b"".join(words)))
        return self._addresses[id(record)]

    def _word(self, value: Any, kind: object) -> bytes:
        if kind is float:
            return struct.pack("<d", value)
        return struct.pack("<q", value if kind in (int, bool) else self.place(value))


def _written_parts(whole: Any) -> Iterator[tuple[int, bytes]]:
    for start in range(0, whole.nbytes, _BLOCK_BYTES):
        block = whole[start : start + _BLOCK_BYTES].tobytes()
        if not _BLANK_BLOCK.startswith(block):
            yield start, block.rstrip(b"\0")
