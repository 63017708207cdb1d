"""Plays that their callers move a step at a time: positions, views and environments."""
