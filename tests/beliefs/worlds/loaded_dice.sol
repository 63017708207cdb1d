# One player is shown the sum of two loaded dice, and may ask whether the first is odd.
players Guesser.
state one: 0 to 4 seen by nothing.
state other: 0 to 4 seen by nothing.
state total: 0 to 8.
state is_odd: truth.
state guessed: 0 to 4.

chance throw N in 1 to 4 if one = 0 weighted by N then one becomes N.
chance again N in {1, 1, 2, 3, 4} if other = 0 and N != one then other becomes N, total becomes one + N.
action Guesser ask if time = 0 then is_odd becomes one mod 2 = 1.
action Guesser guess N in 1 to 2 then guessed becomes N.
end if guessed > 0.
goal Guesser points maximize if guessed = one then 1 else 0.
