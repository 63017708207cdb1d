"""Kernel code for expectimax and for value iteration."""
