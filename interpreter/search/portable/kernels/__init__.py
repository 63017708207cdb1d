"""Kernel code. Each search offers a host the same two functions.

`begin(thinker, search)` sets it on the game's last state. `go_on(thinker, search, nodes)` searches
at most that many nodes more, writes the best answer so far, and says whether to call it again.
A search is used once: the next starts from a new copy of its memory.
"""
