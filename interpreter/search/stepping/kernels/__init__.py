"""Kernel code for stepping."""
