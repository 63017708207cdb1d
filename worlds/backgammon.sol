# Backgammon, with no doubling cube: race fifteen men home, and be first to bear them all off.
#
# Each die is a move of its own, as in `move P13 P8`. A player must use both dice if there is a way
# to, and else the larger if that can be used. Shows dice, and rules that look one move ahead.

players White Black.

# White runs from P24 down to P1, and Black the other way.
kind Point: BlackBar P1 P2 P3 P4 P5 P6 P7 P8 P9 P10 P11 P12 P13 P14 P15 P16 P17 P18 P19 P20 P21 P22
  P23 P24 WhiteBar WhiteOff BlackOff.
fact Player bar is White: WhiteBar, Black: BlackBar.
fact Player tray is White: WhiteOff, Black: BlackOff.
fact Point setting is P24: 2, P13: 5, P8: 3, P6: 5, P1: -2, P12: -5, P17: -3, P19: -5.

state Point men: 0 to 15 initially its setting abs.
state Point owner: Player    # men that are borne off have none
  initially if its setting > 0 then White else if its setting < 0 then Black else nothing.

# The dice still to play. Once one of two is used, `high` and `low` both show the other.
state high: 0 to 6.
state low: 0 to 6.
state left: 0 to 4.
state begun: truth.

# Each player throws one die, again if they are alike, and the higher starts with both.
chance open P in Player, High in 2 to 6, Low in 1 to High - 1 if not begun
  then do throw(High, Low), turn becomes P, begun becomes yes.
chance roll High in 1 to 6, Low in 1 to High if left = 0 weighted by (if High = Low then 1 else 2)
  then do throw(High, Low).
effect throw(High: 1 to 6, Low: 1 to 6) is
  high becomes High, low becomes Low, left becomes (if High = Low then 4 else 2).

define Player pips(P: Point) is if it = White then P number - 1 else 26 - P number.
define Player landing(P: Point, Die: 0 to 6) is
  if its pips(P) <= Die then its tray
  else Point at(if it = White then P number - Die else P number + Die).
define Player points is Point where each owner = it.
define Player walls is its points where each men > 1.
define Player home is Point where its pips(each) <= 6.

# Of the points Held, those from which a die can be played. A man on the bar must enter first. Men
# bear off once all are home, and with too large a die only from the farthest point.
define Player starts(Held: set of Point, Die: 0 to 6) is
  let Farthest be (if it = White then Held last else Held first):
  (if its bar in Held then its bar else Held) where
    if its pips(each) > Die then its landing(each, Die) not in its opponent walls
    else Held within its home and (its pips(each) = Die or each = Farthest).

# The points that a player would hold after a move, and the starts that leave the other die a play.
define Player held(From: Point, Die: 0 to 6) is
  (if From men = 1 then its points - From else its points) | (its landing(From, Die) - its tray).
define Player openers(Die: 0 to 6, Other: 0 to 6) is
  its starts(its points, Die) where its starts(its held(each, Die), Other) != {}.

define Player sources(Die: 0 to 6, Other: 0 to 6) is
  if Die = Other then its starts(its points, Die)
  else if its openers(high, low) | its openers(low, high) != {} then its openers(Die, Other)
  else if Die = high or its starts(its points, high) = {} then its starts(its points, Die)
  else {}.

action Player move From in its sources(high, low) | its sources(low, high),
    To in {if From in its sources(high, low) then its landing(From, high) else nothing,
           if From in its sources(low, high) then its landing(From, low) else nothing}
  then do its opponent hit(To) when To owner = its opponent,
    From men shrinks by 1, From owner becomes nothing when From men = 1,
    To men grows by 1, To owner becomes it when To != its tray,
    do its use(if To = its landing(From, low) then high else low).
action Player pass if its starts(its points, high) | its starts(its points, low) = {}
  then do finish.

effect Player hit(Blot: Point) is
  Blot men shrinks by 1, its bar men grows by 1, its bar owner becomes it.
effect Player use(Kept: 0 to 6) is
  (high becomes Kept, low becomes Kept, left shrinks by 1, turn becomes it) when left > 1,
  do finish when left = 1.
effect finish is high becomes 0, low becomes 0, left becomes 0.

goal Player win if its tray men = 15.

define Player race is sum P in its points: P men * its pips(P).
define Player doors is its walls & its home.
define Player blots is its points - its walls - its bar.
heuristic Player win 1 maximize its opponent race - its race.
heuristic Player win 3 maximize its walls size - its opponent walls size.
heuristic Player win 3 maximize its doors size - its opponent doors size.
heuristic Player win 3 minimize its blots size - its opponent blots size.

# White's home is at the bottom right. White's men show as 1 to 15, and Black's as -1 to -15.
define Point inward is {White pips(it), Black pips(it)} min.
layout Point is
  (if it in Player bar then 7 else if it in Player tray then 15
    else 14 - its inward - (its inward > 6))
  by (if it = WhiteOff or its number <= 13 then 1 else 3).
define Point signed is if its owner = Black or it = BlackOff then -its men else its men.
symbol N in -15 to 15 where each != 0 is each signed = N.

expect White race = 167 and Black race = 167.
expect P5 men = 2 and turn = Black after "open White 3 1, move P8 P5, move P6 P5".
expect WhiteBar men = 1 and P18 owner = Black
  after "open White 6 1, move P24 P18, move P6 P5, roll 6 2, move P12 P18".
