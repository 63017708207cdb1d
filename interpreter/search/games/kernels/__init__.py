"""The inner loops of game search, in kernel Python."""
