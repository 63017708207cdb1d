"""The studio: a local page on which to play a world and watch the computer think.

The page keeps the moves, seats and weights, and sends them with each question. The server keeps
the last good loading of the world and, where there are secrets, what each of the page's steps is.
"""
