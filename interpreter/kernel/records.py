"""The fields of `Record` classes."""

import functools
import typing

from solworld.interpreter.kernel.intrinsics import Floats, Record, Words
from solworld.interpreter.kernel.memory import allocate_floats, allocate_words

_type_hints = functools.lru_cache(maxsize=256)(typing.get_type_hints)


def fields_of(record_type: type) -> dict[str, object]:
    """Each field's type, in the order of the words that hold them."""
    return _type_hints(record_type)


def blank(annotation: object) -> object:
    """What a field holds before it is set."""
    blanks: dict[object, object] = {int: 0, float: 0.0, bool: False}
    blanks |= {Words: allocate_words(0), Floats: allocate_floats(0)}
    return blanks.get(annotation)


def is_record(annotation: object) -> typing.TypeGuard[type]:
    return isinstance(annotation, type) and issubclass(annotation, Record)
