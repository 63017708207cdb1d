"""Searches that need no Python beside them, for a host such as a web page."""
