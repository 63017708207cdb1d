"""A puzzle search step by step, with its open and closed lists."""
