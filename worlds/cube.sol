# The pocket cube: twist a 2 by 2 by 2 cube until each face has one colour.
#
# Shows named effects, and `repeat`. The cube is drawn unfolded: Up, then Left, Front, Right and
# Back, then Down. `twist Right 1` is a quarter turn clockwise, 2 a half turn, and 3 turns back.

players Solver.
grid Sticker 8 by 6.
kind Colour: White Yellow Green Blue Red Orange.
state Sticker colour: Colour.

# Twisting the other three faces would only do the same to a cube that is held another way.
kind Face: Up Front Right.

# Effects joined by commas all read the world as it was, so no colour is lost on the way round.
effect cycle(P: Sticker, Q: Sticker, R: Sticker, S: Sticker) is
  Q colour becomes P colour, R colour becomes Q colour,
  S colour becomes R colour, P colour becomes S colour.

# A face's own four stickers, then the eight round its rim.
effect Face spin is
  (do cycle(C6, D6, D5, C5), do cycle(C4, A4, G4, E4), do cycle(D4, B4, H4, F4)) when it = Up,
  (do cycle(C4, D4, D3, C3), do cycle(C5, E4, D2, B3), do cycle(D5, E3, C2, B4)) when it = Front,
  (do cycle(E4, F4, F3, E3), do cycle(D4, D6, G3, D2), do cycle(D3, D5, G4, D1)) when it = Right.

action Solver twist F in Face, Quarters in 1 to 3 then repeat N in 1 to Quarters: do F spin.

# A seam lies between two stickers of one face that differ in colour.
define seams is
  (Sticker where each column mod 2 = 1 and each colour != each step(East) colour) size
  + (Sticker where each row mod 2 = 1 and each colour != each step(North) colour) size.
goal Solver finish if seams = 0.

# A twist closes at most eight seams, so this is never too high.
heuristic Solver finish 1 minimize (seams + 7) div 8.

start requires every C in Colour: (Sticker where each colour = C) size = 4.

symbol "W" as "⬜" is each colour = White.
symbol "Y" as "🟨" is each colour = Yellow.
symbol "G" as "🟩" is each colour = Green.
symbol "B" as "🟦" is each colour = Blue.
symbol "R" as "🟥" is each colour = Red.
symbol "O" as "🟧" is each colour = Orange.
picture """
  . . W R . . . .
  . . O O . . . .
  B W B G W W G R
  O Y G B Y Y O B
  . . R R . . . .
  . . Y G . . . .
  """.

expect Solver finish after "up 1, front 2, right 1, up 3, front 1, up 2, right 3".
