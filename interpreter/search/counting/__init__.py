"""Counts move sequences and distinct worlds."""
