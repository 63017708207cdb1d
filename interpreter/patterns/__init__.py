"""Estimates that never overestimate, worked out from the rules for a `tracks` sentence."""
