"""A compiled world's code, as the back ends take it."""

from collections.abc import Mapping

from attrs import field, frozen


@frozen
class Program:
    """`source` defines every function of `kernel.world`, among others, and imports nothing: all
    the intrinsics are in scope. `constants` has each of that module's constants."""

    source: str = field(repr=False)
    constants: Mapping[str, int | bool]
