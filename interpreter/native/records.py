"""Records and arrays as machine code sees them."""

import ctypes
import functools
from typing import Any

from solworld.interpreter.kernel.intrinsics import Floats, Words
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words
from solworld.interpreter.kernel.records import blank, fields_of

_address_of = ctypes.addressof
_first_byte = ctypes.c_char.from_buffer


def array_address(array: Words | Floats) -> int:
    return _address_of(_first_byte(array)) if len(array) else 0


class NativeRecord:
    """A word for each field. It keeps alive the arrays and records that its fields point into."""

    __slots__ = ("_address", "_floats", "_kept", "_words")
    _layouts: list[str]  # its own, then those of the records that it extends
    _field_count: int
    _pointer_indices: list[int]

    def __init__(self) -> None:
        self._words = allocate_words(max(self._field_count, 1))
        self._floats = self._words.cast("B").cast("d")
        self._address = array_address(self._words)
        self._kept: dict[range, Any] = {}

    def _point(self, index: int, target: Any) -> None:
        if isinstance(target, NativeRecord):
            extent = range(target._address, target._address + 1)
        else:
            start = array_address(target)
            extent = range(start, start + target.nbytes + 1)
        if self._words[index] != 0:
            self._words[index] = 0
            self._release_unused()
        self._words[index] = extent.start
        self._kept[extent] = target

    def _release_unused(self) -> None:
        # A kernel may have swapped or advanced pointers, so what to keep goes by address.
        pointers = [self._words[index] for index in self._pointer_indices]
        direct = set(pointers)
        self._kept = {
            extent: kept
            for extent, kept in self._kept.items()
            if extent.start in direct or any(pointer in extent for pointer in pointers)
        }

    def _follow(self, index: int, annotation: object) -> Any:
        address = self._words[index]
        if address == 0:
            return blank(annotation)
        holders = [(extent, kept) for extent, kept in self._kept.items() if address in extent]
        if not holders:
            raise ValueError("a kernel has pointed this field at memory that the record never held")
        extent, kept = max(holders, key=lambda holder: holder[0].stop)
        if isinstance(kept, NativeRecord):
            return kept
        return kept[(address - extent.start) // WORD_BYTES :]


def layout_of(record_type: type) -> str:
    return f"{record_type.__name__}({', '.join(fields_of(record_type))})"


def record_address(layout: str, record: NativeRecord) -> int:
    if layout not in record._layouts:
        raise TypeError(f"the kernel takes a {layout}, not a {record._layouts[0]}")
    return record._address


def _field(index: int, annotation: object) -> property:
    def read(record: NativeRecord) -> object:
        if annotation is int:
            return record._words[index]
        if annotation is bool:
            return record._words[index] != 0
        if annotation is float:
            return record._floats[index]
        return record._follow(index, annotation)

    def write(record: NativeRecord, value: Any) -> None:
        if annotation is int or annotation is bool:
            record._words[index] = value
        elif annotation is float:
            record._floats[index] = value
        else:
            record._point(index, value)

    return property(read, write)


@functools.lru_cache(maxsize=256)
def native_class(record_type: type) -> type[NativeRecord]:
    layouts = [layout_of(base) for base in record_type.__mro__[:-1]]
    members: dict[str, object] = {"__slots__": (), "_layouts": layouts}
    annotations = list(fields_of(record_type).values())
    for index, name in enumerate(fields_of(record_type)):
        members[name] = _field(index, annotations[index])
    members["_field_count"] = len(annotations)
    members["_pointer_indices"] = [
        index
        for index, annotation in enumerate(annotations)
        if annotation not in (int, float, bool)
    ]
    return type(record_type.__name__, (NativeRecord,), members)
