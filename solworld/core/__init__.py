"""A loaded world and its positions."""
