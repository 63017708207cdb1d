"""The name by which positions pickled by version 0.1 are played again."""

from solworld.core.position import replayed as _replayed

__all__ = ["_replayed"]
