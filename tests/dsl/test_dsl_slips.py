"""What a newcomer types, and the hint that puts it right."""

import pytest

from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source

PRELUDE = """players White Black. grid Square 8 by 8. kind Man: Pawn King.
state Square owner: Player. state pile: 0 to 21.
define Player pieces is Square where each owner = it.
action Player move To in Square then To owner becomes it. goal Player win if pile = 9.
"""
SLIPS = """
players Ann and Bob.                                  => spaces separate
grid 8 by 8.                                          => name its squares' kind
grid Cell 8x8.                                        => write `by`
grid Cell 8 x 8.                                      => write `by`
grid Cell 8 8.                                        => write `by`
board Cell 8 by 8.                                    => did you mean `grid`?
initially pile becomes 3.                             => did you mean `start`?
lines of 3 in Square.                                 => name their kind first
kind Peg Left Middle Right.                           => a colon comes before
kind Disk: 5.                                         => with no colon
kind Disk 1 to 5.                                     => only the count
state Square wall: bool.                              => `truth`
state n: 0..9.                                        => `0 to 9`
state n: 0-9.                                         => `0 to 9`
state n: 0 to 9 = 3.                                  => follows `initially`
state n: 0 to 9 initially is 3.                       => follows `initially` directly
state n: Square or nothing.                           => just the kind
state n: {Pawn, King}.                                => as a `kind`
state n: list of Square.                              => `set of Kind`
state square wall: truth.                             => Capitalized kind
state Square height(M: Man): 0 to 3.                  => no parameters
define a = 3.                                         => `is` comes before
define a(N) is N.                                     => has a type
define a is 1 if pile = 0.                            => follows `when`
fact Man worth is Pawn 1, King 2.                     => a colon stands between
action take N in 1 to 3.                              => `action Player take …`
action Player take(N: 1 to 3).                        => names its choices
action Player take n in 1 to 3.                       => Capitalized
action Player take N in 1 to 3 when N <= pile.        => not chosen yet
action Player take N in 1 to 3 and M in 1 to 2.       => commas separate parameters
action Player take pile becomes 0.                    => `then` comes before
start pile becomes 1 if yes.                          => follows `when`
start pile becomes 1 when no else pile becomes 2.     => `PLACE becomes if
start for each S in Square: pile becomes 1.           => `for X in SET: EFFECT`
start for S in Square S owner becomes White.          => a colon follows the set
start owner of A1 becomes White.                      => `X owner`
goal Player if pile = 0.                              => give the goal a lower-case name
goal Player top when pile = 0.                        => follows `if`
goal Player lose if pile = 0.                         => when the other player wins
rule Player move if pile = 0.                         => follows `requires`
draw if White pieces is empty.                        => `= {}`
draw if White pieces = 0.                             => count a set with `size`
draw if White pieces count > 2.                       => count a set with `size`
draw if White pieces contains A1.                     => `X in SET`
draw if size(White pieces) > 2.                       => `(…) size`
draw if max(pile, 3) = 4.                             => `{A, B} max`
draw if all S in Square: S = A1.                      => `every X in SET
draw if any S in Square: S = A1.                      => `some X in SET
draw if no S in Square: S = A1.                       => `not some
draw if count S in Square: S = A1.                    => `(SET where COND) size`
draw if some S in Square where S = A1.                => a colon comes before the test
draw if some S in Square, T in Square: S = T.         => each name needs its own
draw if some Square: each = A1.                       => name the member and its set
draw if Square where each owner = turn size > 2.      => `(SET where COND) size > 2`
draw if A1 owner = White or Black.                    => `X in {A, B}`
draw if A1 owner is not White.                        => `!=`
draw if A1 owner = "White".                           => no quotes
draw if A1 step(Up) = A2.                             => `North`
draw if A1 step North = A2.                           => `step(…)`
draw if A1 neighbours = {}.                           => `step(Straight)`
draw if pile = 1,000.                                 => no commas
draw if random(6) = 1.                                => `chance die
heuristic Player 1 maximize pile.                     => name the goal or action
heuristic Player win pile maximize pile.              => a plain number
symbol X is each owner = White.                       => double quotes
symbol "X" is its owner = White.                      => `each`
option depth = 3.                                     => `option depth 3.`
expect pile = 0 after e2e4.                           => double quotes
"""


@pytest.mark.parametrize("case", SLIPS.strip().split("\n"), ids=lambda case: case[:50].strip())
def test_slip(case):
    text, hint = map(str.strip, case.split("=>"))
    try:
        found = load_world(Source("world.sol", PRELUDE + text)).world.warnings
    except InputError as error:
        found = error.diagnostics
    assert any(hint in one.hint and one.span.line == 5 for one in found), found
