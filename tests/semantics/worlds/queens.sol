# Six queens, none attacking another.
players Solver.
define n is 6.
grid Square n by n.
state queens: set of Square.

action Solver place S in Square - queens slide(Direction, {}) where each row = queens size + 1
  then queens becomes queens | S.
goal Solver done if queens size = n.
symbol "Q" is each in queens.

#= counts 6, 20, 36, 46, 40, 4
expect Solver done after "b1 d2 f3 a4 c5 e6".
