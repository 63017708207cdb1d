"""Players: the table of their names, what they share, and those that need no search."""
