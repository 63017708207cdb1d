# Objects, sets, and properties taken of sets.
players Solver.
kind Fruit: Apple Banana Cherry Date.
kind Colour: Red Yellow.
kind Bead 70.
state bowl: set of Fruit initially {Cherry, Apple}.
state pick: Fruit initially Banana.
state none: Fruit.
state Fruit colour: Colour initially if it in {Apple, Cherry} then Red else Yellow.
state Fruit price: 1 to 9 initially its number * 2.
state Fruit ripe: truth initially it != Apple.
state Fruit pals: set of Fruit initially its next | its previous.
state string: set of Bead initially Bead where each number mod 32 = 1.
action Solver upset
  then bowl becomes {}, pick becomes Date, none becomes Apple, string becomes Bead - string,
    Fruit price becomes 1, Date colour becomes nothing, Date ripe becomes no, Date pals becomes {}.
goal Solver done if no.

expect Fruit = {Apple, Banana, Cherry, Date} and Fruit size = 4 and {Apple, Apple} size = 1.
expect bowl | pick = Fruit - Date and bowl & {Apple, Date} = Apple and bowl - Apple = {Cherry}.
expect Fruit - bowl | Apple = Fruit - Cherry and Fruit - (bowl | Apple) = {Banana, Date}.
expect bowl | pick & Date = bowl and (bowl | pick) & Date = {}.
expect bowl within Fruit and bowl within bowl and {} within bowl and not Fruit within bowl.
expect bowl meets Apple and not bowl meets pick and not bowl meets {}.
expect Apple in bowl and pick not in bowl.
expect bowl first = Apple and bowl last = Cherry and bowl at(1) = Apple and bowl at(2) = Cherry.
expect bowl at(0) = nothing and bowl at(3) = nothing and bowl at(-1) = nothing.
expect bowl first = nothing and bowl last = nothing and bowl size = 0 after "upset".
expect string = {Bead1, Bead33, Bead65} and string at(3) = Bead65 and string last number = 65.
expect string size = 67 and string at(63) = Bead66 and string last = Bead70 after "upset".

expect pick number = 2 and pick next = Cherry and pick previous = Apple.
expect pick next = nothing and Apple previous = nothing after "upset".
expect (bowl next | {}) = {Banana, Date} and (bowl previous | {}) = Banana.

# `nothing` serves as the empty set, is in no set, and has empty properties: 0 even out of range.
expect bowl | none = bowl and {none, pick} size = 1 and none not in Fruit and none within bowl.
expect none price = 0 and none colour = nothing and not none ripe and none pals = {}.
expect none number = 0 and none next = nothing and none previous = nothing.

# `where` runs as far right as it can, and the innermost `each` counts.
expect (Fruit where each ripe and each price < 8 or each = Apple) = Fruit - Date.
expect (Fruit - Date where each ripe) = {Banana, Cherry}.
expect (Fruit where (each pals where each in bowl) size = 2) = Banana.

# Of a set: sets are united, numbers and truths stay one a member, objects fold where need be.
expect bowl pals = {Banana, Date} and Fruit pals size = 4.
expect Fruit price sum = 20 and bowl price min = 2 and bowl price max = 6.
expect Fruit price sum = 4 and bowl price max = 0 after "upset".
expect Fruit ripe sum = 3 and Fruit ripe min = 0 and Fruit ripe max = 1.
expect Fruit colour number sum = 6 and Fruit colour size = 2 and bowl colour size = 1.
expect bowl colour within Red and Fruit colour meets Yellow.
expect Date colour = nothing and {Date, pick} colour size = 0 after "upset".
expect Fruit pals price sum = 20.

expect (some F in bowl: F ripe) and not (every F in bowl: F ripe).
expect (every F in bowl: no) and not (some F in bowl: yes) after "upset".
expect (union F in bowl: F pals) = {Banana, Date} and (union F in bowl: F) = bowl.
expect (sum F in bowl: F price) = 8 and (max F in Fruit: F pals size) = 2.
expect (sum F in pick: F price) = 4 and (sum F in none: 1) = 0.

# Branches take the wider type.
expect (if pick ripe then pick else bowl) size = 1 and (if pick = Apple then pick else bowl) = bowl.
