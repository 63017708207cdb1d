"""Whole plays that a player thinks possible, drawn from what that player knows."""
