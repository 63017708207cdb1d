"""Adversarial search: choosing moves in games, and solving them."""
