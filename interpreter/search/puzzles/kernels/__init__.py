"""The inner loops of the puzzle searches, in kernel Python."""
