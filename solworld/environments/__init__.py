"""A world as an environment for learning, and as a game of OpenSpiel."""
