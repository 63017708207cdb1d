players Robot.
grid Square.
state Robot position: Square.
state exit: Square.
define stride is 2.
action Robot move D in Straight if stride = 1 and its position step(D) in Square
  then its position becomes its position step(D).
goal Robot escape if its position = exit.
symbol "R" is Robot position = each.
symbol "E" is exit = each.
picture """
  R E
  """.
