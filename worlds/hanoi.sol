# The towers of Hanoi: move a stack of disks, never a larger onto a smaller.
#
# A world needs no board. This one is only kinds of object and a state that links them.

players Monk.
define disks is 5.            # try `--set disks=8`; n disks take 2^n - 1 moves
kind Disk disks.              # Disk1, the smallest, to Disk5
kind Peg: Left Middle Right.
state Disk peg: Peg initially Left.

# The disks on a peg are always in order of size, so the first of them is on top.
define Peg top is (Disk where each peg = it) first.

# A parameter's set may use the ones before it. `number` is an object's place in its kind.
action Monk move From in Peg, To in Peg - From
  if From top != nothing and (To top = nothing or From top number < To top number)
  then From top peg becomes To.
goal Monk finish if every D in Disk: D peg = Right.

# Each disk that is not yet home needs at least one more move.
heuristic Monk finish 1 minimize (Disk where each peg != Right) size.

expect Monk mobility = 2.
expect Right top = Disk1 after "move Left Right".
