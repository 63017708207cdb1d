"""The fields of `Record` classes."""

import functools
import typing

from solworld.interpreter.kernel.intrinsics import Record


@functools.lru_cache(maxsize=256)
def fields_of(record_type: type[Record]) -> dict[str, object]:
    """Each field's type, in the order of the words that hold them."""
    return typing.get_type_hints(record_type)


def is_record(annotation: object) -> typing.TypeGuard[type[Record]]:
    return isinstance(annotation, type) and issubclass(annotation, Record)
