"""The world compiler: from a checked world to kernel Python."""
