# Minesweeper: a few moves show many numbers, all of which the mines must fit at once.
players Sweeper.
grid Square 8 by 8.
state mines: set of Square seen by nothing.
state opened: set of Square.
state Square near: 0 to 8.

chance lay S in Square - mines if mines size < 10 then mines grows by S.
define clear is Square - mines - mines step(Direction).
action Sweeper dig S in Square - opened
  then let Zeros be S spread(Direction, clear) & clear:
    for T in S | (if S in clear then Zeros | Zeros step(Direction) else {}):
      (opened grows by T, T near becomes (T step(Direction) & mines) size).
end if opened meets mines or opened | mines = Square.
goal Sweeper cleared maximize (opened - mines) size.
