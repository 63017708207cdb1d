# A tree with chance nodes: Max picks a coin, the coin falls, and Min picks a leaf.
#
#   solworld tree examples/textbook/expectiminimax.sol

players Max Min.
kind Node: A B C B1 B2 C1 C2 B1a B1b B2a B2b C1a C1b C2a C2b.
fact Node below is
  A: {B, C}, B: {B1, B2}, C: {C1, C2},
  B1: {B1a, B1b}, B2: {B2a, B2b}, C1: {C1a, C1b}, C2: {C2a, C2b}.
fact Node worth is B1a: 2, B1b: 4, B2a: 7, B2b: 4, C1a: 6, C1b: 0, C2a: 5, C2b: 8.

# A node whose children have odds is a chance node. B is a fair coin, and C a bent one.
fact Node odds is B1: 1, B2: 1, C1: 1, C2: 3.

state node: Node initially A.
action Player go To in node below then node becomes To.
chance fall To in node below weighted by To odds then node becomes To.

goal Player gain maximize if it = Max then node worth else -(node worth).

expect Max gain = 5 after "go C, fall C2, go C2a".
