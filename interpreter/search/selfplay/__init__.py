"""Whole games between searches, played in compiled code."""
