"""Kernel code for the equilibrium solver."""
