"""Learns heuristics from a game's rules: it proposes sentences, fits them, and tests them."""
