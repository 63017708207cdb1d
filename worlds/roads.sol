# A road map, on which the cheapest route is not the one with the fewest roads.
#
# Shows tables of facts and moves with costs. Compare `--strategy bfs`, which counts moves, with
# the default A*, which adds up their costs.

players Driver.
kind Town: Ash Birch Cedar Dale Elm.
state Driver town: Town initially Ash.

# A fact with a parameter has two keys in a row. A pair that is not listed gets 0.
fact Town road(To: Town) is
  Ash Birch: 2, Ash Elm: 12, Birch Cedar: 3, Birch Dale: 7, Cedar Dale: 2, Dale Elm: 1.5.
fact Town as-the-crow-flies is Ash: 7, Birch: 6, Cedar: 3, Dale: 1.

# Each road is listed once and runs both ways.
define Town distance(To: Town) is its road(To) + To road(it).

action Driver drive To in Town where its town distance(each) > 0
  costs its town distance(To)
  then its town becomes To.
goal Driver arrive if its town = Elm.

# No road is shorter than the crow's flight, so this never overestimates. `solworld audit roads`
# checks that.
heuristic Driver arrive 1 minimize its town as-the-crow-flies.

expect Driver arrive after "Birch Cedar Dale Elm".
expect Elm distance(Dale) = 1.5.
