# Sudoku, filled in square order.
players Solver.
grid Square 9 by 9.
state Square digit: 0 to 9.
define Square box is ((its row - 1) div 3) * 3 + (its column - 1) div 3.
define Square peers is Square where each != it and (each row = its row or each column = its column or each box = its box).
define next-cell is (Square where each digit = 0) first.
action Solver write N in 1 to 9 if next-cell != nothing and every P in next-cell peers: P digit != N
  then next-cell digit becomes N.
goal Solver done if every S in Square: S digit != 0.
expect Solver mobility = 6 after "1 2 3".
