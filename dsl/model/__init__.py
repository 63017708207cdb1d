"""The checked world: what the checker produces and every engine consumes."""
