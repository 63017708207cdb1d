# Sokoban for solving real levels: a move is a push, and the walk before it is left unsaid.
#
# `push C3 East` pushes the box on C3. Plans also print as LURD, which `sokoban` plays step by step.
# Shows `follow`, and a heuristic that `tracks`. `--picture FILE --level N` takes any XSB collection.

players Keeper.
grid Square.

state Square wall: truth.
state Square store: truth.
state boxes: set of Square.
state Keeper position: Square.

define stores is Square where each store.
define free is (Square where not each wall) - boxes.
define Keeper reach is (its position & free) follow(each step(Straight) & free).

action Keeper push B in boxes, D in Straight
  if B step(D) in free and B step(D opposite) in its reach
  then its position becomes B, boxes shrinks by B, boxes grows by B step(D).
goal Keeper tidy if boxes within stores.
start requires boxes size <= stores size.

# The level is solved beforehand for every two boxes alone. That gives an estimate that is never too
# high, and the dead ends: a box in a corner, or two side by side along a wall.
heuristic Keeper tidy 1 tracks any 2 of boxes.

symbol "#" is each wall.
symbol "*" is each in boxes and each store.
symbol "$" is each in boxes.
symbol "+" is Keeper position = each and each store.
symbol "@" is Keeper position = each.
symbol "." is each store.
symbol " " is yes.
picture """
  #######
  #.    #
  # $$# #
  #  @ .#
  #######
  """.

expect Keeper tidy after "D3 South, C3 North, C4 West, D2 East, E2 East".
