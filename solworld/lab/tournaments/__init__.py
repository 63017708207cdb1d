"""Matches among files of Python, each in a process of its own, whose mistakes forfeit a game."""
