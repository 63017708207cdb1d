# Sudoku, filling the cell with the fewest choices first.
players Me.
grid Cell 9 by 9.
state Cell digit: 0 to 9.
define Cell box is (its row - 1) div 3 * 3 + (its column - 1) div 3.
define Cell peers is Cell where each != it and (each row = its row or each column = its column or each box = its box).
define Cell options is 1 to 9 where each not in its peers digit.
define blank is Cell where each digit = 0.
define tightest is let Least be (min C in blank: C options size): (blank where each options size = Least) first.
action Me write C in tightest, N in C options then C digit becomes N.
goal Me full if blank = {}.
symbol N in 1 to 9 is each digit = N.
picture """
53..7....
6..195...
.98....6.
8...6...3
4..8.3..1
7...2...6
.6....28.
...419..5
....8..79
""".
