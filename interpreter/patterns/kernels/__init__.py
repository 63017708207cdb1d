"""Kernel code for pattern tables."""
