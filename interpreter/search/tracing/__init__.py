"""The puzzle searches, paused after each step so that their own tables can be read."""
