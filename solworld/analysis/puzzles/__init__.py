"""Plans for worlds with one player, and tests of the heuristics that guide them."""
