"""The native back end: kernel Python to LLVM IR to cached machine code."""
