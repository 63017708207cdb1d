"""From `.sol` text to a checked, typed, immutable world."""
