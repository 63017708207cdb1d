"""One `repr` for the many classes of nodes: generating each its own is a tenth of a start."""

import attrs


class Shown:
    __slots__ = ()

    def __repr__(self) -> str:
        names = [field.name for field in attrs.fields(type(self)) if field.repr]  # type: ignore[arg-type]
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({values})"
