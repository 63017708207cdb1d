"""The files that each field already keeps its positions in."""
