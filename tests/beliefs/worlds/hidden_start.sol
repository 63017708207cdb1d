# A secret that the start sets is known from the rules, until secret moves disturb it.
players Hider Seeker.
kind Cup 3.
state ball: Cup initially Cup2 seen by Hider.
state found: truth.

action Hider shift C in Cup where (each number - ball number) abs <= 1 seen by it then ball becomes C.
action Seeker lift C in {Cup1, Cup2} then found becomes ball = C.
goal Seeker win if found.
goal Hider win if time = 6 and not found.
