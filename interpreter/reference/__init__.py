"""The reference interpreter: the plain definition of what a checked world means."""

from solworld.interpreter.reference.reference import Reference

__all__ = ["Reference"]
