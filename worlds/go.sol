# Go: surround more of the board than your opponent, with area scoring and the simple ko rule.
#
# Shows groups found by `spread`, a rule that looks ahead, and a game that is won on points.

players Black White.
define side is 9.       # try `--set side=5`, or 19
define komi is 7.5.     # White's points for going second; try `playtest go --vary komi=0.5,7.5`
grid Point side by side.
state Point stone: Player.
state ko: Point.        # where a lone stone was just taken, and may not be taken back at once
state passes: 0 to 2.

define empty is Point where each stone = nothing.
define Player stones is Point where each stone = it.

# A stone lives if a chain of its own colour joins it to one beside an empty point.
define airy is empty step(Straight).
define Player chains(From: set of Point) is From spread(Straight, its stones).
define Player dead is its stones - its chains(airy).

# `afterwards` forbids suicide. After `then`, effects read the board with the new stone on it.
action Player place P in empty - ko if afterwards its chains(P) meets airy
  then P stone becomes it, passes becomes 0
  then let Taken be its opponent dead: Taken stone becomes nothing,
    ko becomes (if Taken size = 1 and P step(Straight) within its opponent stones
                then Taken first else nothing).
action Player pass then passes grows by 1, ko becomes nothing.

# An empty point is yours if only your stones can reach it.
define Player reached is its stones step(Straight) spread(Straight, empty).
define Player area is (its stones | (its reached - its opponent reached)) size.

end if passes = 2 or time >= 2 * Point size.
goal Player win by most its area + (if it = White then komi else 0).

# Area means little until the walls are closed, so count stones and the room next to them.
define Player room is (its stones step(Straight) & empty) size.
heuristic Player win 2 maximize its stones size - its opponent stones size.
heuristic Player win 1 maximize its room - its opponent room.

symbol "X" as "●" is each stone = Black.
symbol "O" as "○" is each stone = White.

expect White stones = {} after "a2 a1 b1".
expect White win after "pass pass".
