"""Kernels as WebAssembly, and the memory that they start with."""
