"""Searches for a plan in a puzzle, and the audit of a puzzle's heuristics."""
