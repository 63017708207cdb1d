# Secret actions that hang on a secret deal. How many choices a hand leaves bears on its odds.
players Holder Watcher.
kind Card 4.
state hand: set of Card seen by Holder.
state buried: Card seen by Holder.
state shown: Card.

chance deal C in Card - hand if time = 0 and hand size < 2 then hand grows by C.
action Holder bury C in hand if time = 0 seen by it then hand shrinks by C, buried becomes C.
action Holder hold if time = 0 and Card1 in hand seen by it.
action Holder show C in hand if time = 2 then shown becomes C.
action Watcher wait.
action Watcher pounce if buried = Card4.
draw if time = 4.
