"""Kinds, types and values."""

from collections.abc import Sequence
from enum import Enum
from typing import TypeAlias

from attrs import field, frozen

WHOLE_MIN = -(2**63)
WHOLE_MAX = 2**63 - 1


@frozen(eq=False)
class Kind:
    """An ordered family of objects. An object is its index here, from 0."""

    name: str
    objects: Sequence[str] = field(repr=False)  # may be lazy: a grid can have a million

    @property
    def size(self) -> int:
        return len(self.objects)


DIRECTION = Kind(
    "Direction",
    ("North", "NorthEast", "East", "SouthEast", "South", "SouthWest", "West", "NorthWest"),
)
# (columns, rows) that one step moves, for each direction.
DIRECTION_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))

# The kind of a `nothing` or `{}` that meets no other.
NO_KIND = Kind("nothing", ())


class Scalar(Enum):
    WHOLE = "whole number"
    DECIMAL = "decimal"
    TRUTH = "truth"


@frozen
class ObjectOf:
    kind: Kind


@frozen
class SetOf:
    kind: Kind


@frozen
class NumbersOf:
    """An ordered run of whole numbers or of decimals, in which repeats count."""

    element: Scalar


Type: TypeAlias = Scalar | ObjectOf | SetOf | NumbersOf

# An object is an int or None, a set a frozenset of objects, and numbers a tuple or a range.
Value: TypeAlias = int | float | bool | frozenset[int] | Sequence[int | float] | None


@frozen
class Bounds:
    """A range of whole numbers, both ends included."""

    low: int
    high: int


def empty_value(type_: Type) -> Value:
    match type_:
        case ObjectOf():
            return None
        case SetOf():
            return frozenset()
        case NumbersOf():
            return ()
    return {Scalar.WHOLE: 0, Scalar.DECIMAL: 0.0, Scalar.TRUTH: False}[type_]
