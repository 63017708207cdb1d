"""Kernel code for self-play."""
