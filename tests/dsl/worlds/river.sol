# Four people and a torch cross a bridge: a puzzle with costs and no board.
players Crew.
kind Person: Ann Bob Cy Dee.
fact Person pace is Ann: 1, Bob: 2, Cy: 5, Dee: 10.
state across: set of Person.
state torch-across: truth.
define here is if torch-across then across else Person - across.
action Crew cross P in here, Q in here where each number >= P number costs {P, Q} pace max
  then across becomes if torch-across then across - {P, Q} else across | {P, Q}, torch-across becomes not torch-across.
goal Crew done if across = Person.
heuristic Crew done 1 minimize (Person - across) pace max.
