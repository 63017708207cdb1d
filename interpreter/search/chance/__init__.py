"""Searches that average over chance, and the solver of expected payoffs."""
