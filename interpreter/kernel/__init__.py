"""Kernel Python: the typed subset that runs as it is, or as machine code."""
