# Whole numbers, decimals, truths and runs of numbers. The operands are states that an action
# changes, so that an engine cannot work the answers out beforehand.
players Solver.
state seven: -100 to 100 initially 7.
state two: -100 to 100 initially 2.
state lit: truth initially yes.
action Solver flip then seven becomes -seven, two becomes -two, lit becomes not lit.
goal Solver done if no.

expect seven + two * 3 = 13 and (seven + two) * 3 = 27 and seven - two - 1 = 4.
expect -seven + two = -5 and - seven abs = -7.
expect seven * two div 4 = 3 and seven div two * 4 = 12 and 100 div seven div two = 7.
expect seven / two = 3.5 and 8 / two = 4 and seven / two / two = 1.75.

# The quotient is floored, so the remainder takes the divisor's sign.
expect seven div two = 3 and seven mod two = 1.
expect -seven div two = -4 and -seven mod two = 1.
expect seven div -two = -4 and seven mod -two = -1.
expect -seven div -two = 3 and -seven mod -two = -1.
expect -seven div 4 = -2 and -seven mod 4 = 1 and -8 * two div 4 = -4.

expect (two - seven) abs = 5 and (0.5 - two) abs = 1.5.
expect (seven + two) abs sqrt = 3 and (two * two / 16) sqrt = 0.5 and (two abs - 2) sqrt = 0.
expect seven < 8 and seven <= 7 and seven > 6.5 and seven >= 7.0 and seven != 7.5.

# All 64 bits are there, and a decimal is an IEEE double.
expect 9223372036854775800 + seven = 9223372036854775807.
expect -9223372036854775801 - seven < -9223372036854775807.
expect (9007199254740991 + two) mod 2 = 1.
expect two / 20 + 0.2 != 0.3 and two / 20 + 0.2 + 0.3 != two / 20 + (0.2 + 0.3).
expect {two / 20, 0.2, 0.3} sum = 0.1 + 0.2 + 0.3.

# A truth counts as 1 or 0.
expect lit + lit = 2 and 5 * (not lit) = 0 and (seven > two) - (seven < two) = 1.
expect lit + lit = 0 after "flip".

expect (1 to seven) sum = 28 and (two to seven) min = 2 and (two to seven) max = 7.
expect {3, 3, seven} sum = 13 and {3, -seven} min = -7 and {0.5, two} max = 2.
expect (seven to two) sum = 0 and (seven to two) min = 0 and (seven to two) max = 0.
expect {-seven, -two} max = -2 and {seven, two} min = 2.
expect seven in 1 to 7 and two in 2 to 3 and two not in 3 to seven and seven in {1, 7}.
expect seven in 1 to two + 5.
expect 999999999999 - seven in 1 to 1000000000000 and -seven not in 1 to 1000000000000.
expect (1 to seven where each mod two = 1) sum = 16 and ({3, 3, 5} where each < seven - 3) sum = 6.

expect (sum N in 1 to 3: N * seven) = 42 and (sum N in {two, two}: N) = 4.
expect (min N in 1 to 3: (seven - N)) = 4 and (max N in 1 to 3: -N * two) = -2.
expect (min N in seven to two: 5) = 0 and (max N in seven to two: -5) = 0.
expect (sum N in 1 to seven: (N > two)) = 5 and (sum N in 1 to two: N / 4) = 0.75.
expect (some N in 1 to seven: N * N = 49) and not (some N in seven to two: yes).
expect (every N in two to seven: N > 1) and (every N in seven to two: no).

expect (if lit then seven else 0.5) = 7 and (if not lit then 1 else 2 + 3) = 5.
expect (let N be seven + 1: let M be N * N: M - N) = 56.
expect 1 + (if lit then 1 else 2 * 100) = 2.

# `and` binds more tightly than `or`, `not` more tightly still, and comparisons most of all.
expect (lit or lit and no) and not (not lit and no or no) and not seven = two.

# Evaluation stops once the answer is known.
expect two != 0 or seven div (two - two) = 0.
expect not (two = 0 and seven div (two - two) = 0).
expect (if two != 0 then 1 else seven div (two - two)) = 1.
expect some N in {1, 0}: seven div N = seven.
expect not (every N in {1, 0}: seven div N = 100).
