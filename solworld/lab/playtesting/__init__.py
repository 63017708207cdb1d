"""What many games say of a world: its balance, its dead sentences, and how much skill counts."""
