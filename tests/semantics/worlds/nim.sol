# Nim: whoever takes the last match wins.
players First Second.
kind Heap 3.
state Heap matches: 0 to 7 initially 2 * its number + 1.

action Player take H in Heap, N in 1 to H matches then H matches becomes H matches - N.
goal Player win if its opponent stuck.

define bit(Place: number) is (sum H in Heap: H matches div Place mod 2) mod 2.
heuristic Player win 1 maximize (turn = it) = (some Place in {1, 2, 4}: bit(Place) = 1).

expect First win after "heap1 3, heap2 5, heap3 7".
# After taking n of a heap's k, 15 - n moves are left: 225 - (6 + 15 + 28).
#= counts 15, 176
#= score First: 1
