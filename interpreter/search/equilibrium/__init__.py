"""Strategies that cannot be exploited, for worlds with secrets."""
