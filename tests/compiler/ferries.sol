# Few of the pairs of islands have a ferry.
players Sailor.
kind Island 100.
state here: Island initially Island1.
fact Island fare(To: Island) is Island1 Island50: 3, Island50 Island7: 1, Island99 Island1: 2.
action Sailor sail To in Island if here fare(To) + To fare(here) > 0 then here becomes To.
goal Sailor arrive if here = Island100.
heuristic Sailor arrive 1 minimize sum I in Island: here fare(I).
