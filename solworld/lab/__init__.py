"""Matches between agents, their statistics, and the tuning of weights."""
