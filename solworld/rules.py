"""The name by which positions pickled by version 0.1 find their rules."""

from solworld.formats.notations import rules_for as Rules

__all__ = ["Rules"]
