"""Hover, definitions, completion and colours for chance, secrets, effects and boards."""

import pytest
from pygments.token import Keyword, Name

from solworld.editing.buffers import Buffer
from solworld.editing.completion import offers_for
from solworld.editing.lexer import SolLexer
from solworld.editing.meanings import meaning_at
from solworld.editing.unfinished import gap_at
from solworld.editing.workspace import Workspace

GAME = """players North South.
kind Rank: Jack Queen.
kind Suit: Clubs Hearts.
kind Card of Rank by Suit.
kind Pit 4.
state Player hand: set of Card seen by it.
state Pit seeds: 0 to 9.
state pot: 0 to 9.
# Takes some out.
effect Pit lift(N: number) is its seeds shrinks by N.
effect reset is pot becomes 0.
action Player roll.
chance die N in 1 to 6 after roll then pot becomes N.
goal Player profit maximize pot.
"""
ACT = "action Player sow P in Pit then "


def at_cursor(marked, world=GAME):
    workspace, buffer = Workspace(), Buffer("world.sol", world + marked.replace("‸", ""))
    workspace.put(buffer)
    return workspace, buffer.source, len(world) + marked.index("‸")


def meaning(marked, world=GAME):
    workspace, source, offset = at_cursor(marked, world)
    return meaning_at(workspace.survey(source), source.name, offset)


def offered(marked, world=GAME):
    workspace, source, offset = at_cursor(marked, world)
    return {offer.text for offer in offers_for(gap_at(source, offset), workspace.survey_with)}


@pytest.mark.parametrize(
    ("text", "signature", "declared_by"),
    [
        (ACT + "do P li‸ft(2).", "effect Pit lift(N: number)", "effect Pit lift"),
        (ACT + "do P next li‸ft(2).", "effect Pit lift(N: number)", "effect Pit lift"),
        (ACT + "do P ne‸xt lift(2).", "next: object", None),
        (ACT + "do re‸set.", "effect reset", "effect reset"),
        (ACT + "do ‸P lift(2).", "P: Pit", "action Player sow"),
        (ACT + "repeat Q in Pit: ‸Q seeds grows by 1.", "Q: Pit", "action Player sow"),
        (ACT + "pot gr‸ows by 1.", "PLACE grows by EXPR", None),
        (ACT + "wh‸ile pot > 0: pot shrinks by 1.", "while COND: EFFECT", None),
        (ACT + "d‸o reset.", "do SUBJECT NAME(ARGUMENTS)", None),
        ("effect fill(N: 1 to 3) is pot becomes ‸N.", "N: 1 to 3", "effect fill"),
        ("effect fi‸ll(N: 1 to 3) is pot becomes N.", "effect fill(N: 1 to 3)", "effect fill"),
        ("chance de‸al C in Card seen by it.", "chance deal C: Card seen by it", "chance deal"),
        ("chance deal C in Card weighted by ‸C number.", "C: Card", "chance deal"),
        ("chance deal C in Card weig‸hted by 1.", "weighted by EXPR", None),
        ("chance gust after ro‸ll.", "action Player roll", "action Player roll"),
        ("end if North ha‸nd = {}.", "state Player hand: set of Card seen by it", "state Player"),
        ("end if JackClubs su‸it = Hearts.", "fact Card suit: Suit", "kind Card of"),
        ("end if Jack‸Clubs suit = Hearts.", "JackClubs: Card", "kind Card of"),
        ("end if North pro‸fit > 1.", "goal Player profit: ", "goal Player profit"),
        ("end if Pit1 follow(ea‸ch next) = {}.", "each: Pit", None),
        ("end if 2 pow‸er(3) = 8.", "power(N: number): whole number", None),
        ("layout Pit is its num‸ber by 1.", "number: whole number", None),
        ("links P‸it is its next.", "kind Pit:", "kind Pit"),
        ("grid hexa‸gon Cell 3.", "grid hexagon Cell 5.", None),
        ("start requires p‸ot = 0.", "state pot: 0 to 9", "state pot"),
        ("state seen: truth. end if se‸en.", "state seen: truth", "state seen"),
    ],
)
def test_hover_and_definition(text, signature, declared_by):
    found = meaning(text)
    assert found.signature.startswith(signature)
    lines = [span.source_line[: len(declared_by or "")] for span in found.declarations]
    assert lines == ([declared_by] if declared_by else [])


@pytest.mark.parametrize(
    ("text", "some", "absent"),
    [
        (ACT + "‸", "do, repeat, while, P, pot", "reset"),
        (ACT + "do ‸", "reset, P, Pit, pot", "lift"),
        (ACT + "do P ‸", "lift, next", "reset, becomes"),
        (ACT + "do P lift(‸", "P, pot", "lift"),
        (ACT + "pot ‸", "becomes, grows by, shrinks by", "grows"),
        (ACT + "pot grows ‸", "by", "pot"),
        (ACT + "pot grows by P ‸", "seeds", "lift"),
        (ACT + "while P ‸", "seeds, follow, distance", "lift"),
        ("chance deal C in Card ‸", "if, weighted by, after, seen by, then", "costs"),
        ("chance deal C in Card weighted by C ‸", "rank, suit", "seeds"),
        ("chance gust after ‸", "roll", "die, pot"),
        ("state Player bid: Card seen by ‸", "it, Player", "lift"),
        ("goal Player win ‸", "if, by, maximize, minimize", "most"),
        ("goal Player win by ‸", "most, least", "pot"),
        ("goal Player bonus maximize its ‸", "hand, profit", "seeds"),
        ("kind Tile of Rank by ‸", "Suit, Pit", "Jack"),
        ("layout ‸", "Pit", "North"),
        ("layout Pit is its ‸", "number", "hand"),
        ("grid Square 2 by 2.\nsymbol N in 1 to 3 as ‸", "N", "abs"),
        ("start ‸", "requires, pot", "if"),
        ("grid ‸", "rhombus, triangle, hexagon", "pot"),
        ("grid hexagon Cell 3. end if ‸", "NorthEast, East", "Straight, Diagonal"),
        ("grid hexagon Cell 3. end if C3 ‸", "step, manhattan", "leap, chebyshev"),
        ("state do: 0 to 1.\n" + ACT + "do becomes ‸", "P", "reset"),
        ("cha‸", "chance, end, effect, layout, links", "pot"),
    ],
)
def test_completion(text, some, absent):
    found = offered(text)
    assert set(some.split(", ")) <= found and not set(absent.split(", ")) & found


def test_a_phrase_is_coloured_and_a_name_that_looks_like_one_is_not():
    def colours(text, word):
        return [colour for colour, found in SolLexer().get_tokens(text) if found == word]

    assert colours("state seen: truth seen by it.", "seen") == [Name, Keyword]
    assert colours("start do reset, do becomes 1.", "do") == [Keyword, Name]
    assert colours("goal Player win by most most.", "most") == [Keyword, Name]
    assert colours("grid hexagon Cell hexagon.", "hexagon") == [Keyword, Name]
    assert colours("chance chance.", "chance") == [Keyword.Declaration, Name]
    assert colours("end if A1 follow(each next) = {}.", "follow") == [Name.Builtin]


TILES = """players P. kind Cell 3. state Cell tile: 0 to 2 initially its number - 1.
action P wipe C in Cell then C tile becomes 0. goal P win if Cell tile sum = 0.
heuristic P win 1 """


def test_what_a_heuristic_tracks():
    assert meaning("tracks ti‸le in 1.", TILES).signature.startswith("state Cell tile")
    assert "never too high" in meaning("tra‸cks tile in 1.", TILES).notes[0]
    assert "tracks" in offered("‸", TILES)
    assert "tile" in offered("tracks tile in 1, ‸", TILES)
    (error,) = at_cursor("tracks tile in 0.‸", TILES)[0].diagnostics()
    assert "may make a new 0" in error.message
