"""A page's message. Nothing in it is trusted."""

from collections.abc import Mapping
from typing import Any, NoReturn

from attrs import frozen

from solworld.dsl.hints import fail, quoted

NOTHING = type(None)


@frozen
class Message:
    _values: Mapping[str, Any]

    def get(self, key: str) -> object:
        return self._values.get(key)

    def take(self, key: str, *types: type) -> Any:
        value = self.get(key)
        return value if type(value) in types else self.refuse(key)

    def take_list(self, key: str, *types: type) -> list[Any]:
        values: list[Any] = self.take(key, list)
        return values if all(type(value) in types for value in values) else self.refuse(key)

    def take_index(self, key: str, count: int) -> int | None:
        index: int | None = self.take(key, int, NOTHING)
        return index if index is None or 0 <= index < count else self.refuse(key)

    def refuse(self, key: str) -> NoReturn:
        fail(f"the page sent a {quoted(key)} that makes no sense", None, "load the page again")
