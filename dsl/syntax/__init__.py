"""From text to an untyped tree of sentences."""
