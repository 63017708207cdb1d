# A game that is nothing but its tree: Max picks B, C or D, and Min then picks a leaf.
#
#   solworld tree examples/textbook/alphabeta.sol
#
# For another tree, change the three lists.

players Max Min.
kind Node: A B C D B1 B2 B3 C1 C2 C3 D1 D2 D3.
fact Node below is A: {B, C, D}, B: {B1, B2, B3}, C: {C1, C2, C3}, D: {D1, D2, D3}.
fact Node worth is B1: 3, B2: 12, B3: 8, C1: 2, C2: 4, C3: 6, D1: 14, D2: 5, D3: 2.

state node: Node initially A.
action Player go To in node below then node becomes To.

# Play ends at a leaf, since no move is left. What Max gains, Min loses.
goal Player gain maximize if it = Max then node worth else -(node worth).

expect Max gain = 3 after "B B1".
