import pytest

from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.notation import match_move, split_moves
from solworld.interpreter.reference import Reference

WORLD = load_world(
    Source(
        "notation",
        """
        players Ann Bo.
        grid Square 12 by 12.
        kind Man: Knight King Queen Bob Épée.
        kind Case: Ab AB.
        action Player move From in {E7}, To in {E8, D8}, New in Man when To = E8.
        action Player place S in {A10, B1, B10, C12}.
        action Player drop N in {1, 2, 12, -3}.
        action Player take M in {1, 11}, N in {3, 13}.
        action Player choose C in Case.
        action Player pass.
        goal Player win if no.
        """,
    )
).world
MOVES = Reference(WORLD).moves(Reference(WORLD).start())


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("move E7 E8 Queen", "move E7 E8 Queen"),
        ("  MOVE e7\te8 queen ", "move E7 E8 Queen"),
        ("movee7e8queen", "move E7 E8 Queen"),
        ("e7e8q", "move E7 E8 Queen"),
        ("e7 e8 kn", "move E7 E8 Knight"),
        ("e7e8E\u0301P", "move E7 E8 Épée"),
        ("e7d8", "move E7 D8"),
        ("b1", "place B1"),
        ("b10", "place B10"),
        ("12", "drop 12"),
        ("-3", "drop -3"),
        ("1 13", "take 1 13"),
        ("11 3", "take 11 3"),
        ("choose AB", "choose AB"),
        ("choose Ab", "choose Ab"),
        ("PASS", "pass"),
    ],
)
def test_a_move_is_read(text, spelling):
    assert str(match_move(text, MOVES, WORLD)) == spelling


@pytest.mark.parametrize(
    ("text", "message", "hint"),
    [
        ("e7e8k", "could be 2 moves", "move E7 E8 Knight, move E7 E8 King"),
        ("113", "could be 2 moves", "take 1 13, take 11 3"),
        ("choose ab", "could be 2 moves", "choose Ab, choose AB"),
        ("e7e8", "not a legal move", "move E7 E8 Queen"),
        ("a1", "not a legal move", "place A10"),  # A1 is a square, though not one on offer
        ("e7e8bo", "not a legal move", "move E7 E8 Bob"),  # Bo is a player
        ("pas", "not a legal move", "pass"),
        ("e 7d8", "not a legal move", "move E7 D8"),
        ("", "not a legal move", "more"),
        ("\x1b[2J", r"`\x1b[2J`", "the moves are"),
    ],
)
def test_a_move_is_refused(text, message, hint):
    with pytest.raises(InputError) as caught:
        match_move(text, MOVES, WORLD)
    (diagnostic,) = caught.value.diagnostics
    assert message in diagnostic.message
    assert hint in diagnostic.hint


def test_a_finished_world_takes_no_move():
    with pytest.raises(InputError, match="play is over"):
        match_move("pass", [], WORLD)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        (" ", []),
        ("e7 d8", ["e7 d8"]),
        ("e7d8 b1\npass", ["e7d8", "b1", "pass"]),
        ("drop 1, take 1 3,", ["drop 1", "take 1 3"]),
        ("1 2", ["1", "2"]),  # not `drop 12`
        ("1 3", ["1 3"]),
        ("pass pass", ["pass", "pass"]),
        ("move E7 E5", ["move E7 E5"]),
    ],
)
def test_a_text_is_split(text, pieces):
    assert split_moves(text, MOVES, WORLD) == pieces
