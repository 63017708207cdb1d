"""Every world can be drawn and clicked through, from its declarations alone."""

import random
from pathlib import Path

import pytest

import solworld
from solworld.core.drawing import board_of, has_board
from solworld.core.node import past_chance
from solworld.core.position import inside
from solworld.dsl.finding import shipped_worlds
from solworld.studio.stage import Stage

OTHERS = {path.stem: path for path in Path(__file__).parent.parent.glob("semantics/worlds/*.sol")}
WORLDS = shipped_worlds() | dict(sorted(OTHERS.items()))


def drawn(stage, position):
    """Each cell's text, top row first."""
    ground = stage.description["board"]["ground"]
    floors = [ground["looks"][at]["text"] if at >= 0 else None for at in ground["squares"]]
    pieces = {cell: position["looks"][at]["text"] for cell, at in position["pieces"].items()}
    return [[pieces.get(at, floors[at]) for at in row] for row in stage.world.grid.rows_from_top()]


def expect_reference_drawing(stage, node):
    expected = [[symbol and symbol.display for symbol in row] for row in board_of(node)]
    assert drawn(stage, stage.position(node)) == expected


def gestures(name, moves=""):
    node = inside(solworld.load(WORLDS[name], engine="python").play(moves))
    squares = node.world.board and node.world.board.kind.objects
    return {
        move["name"]: [" ".join(squares[p] if squares else p for p in g) for g in move["gestures"]]
        for move in Stage(node).position(node)["moves"]
    }


@pytest.mark.parametrize("name", WORLDS)
def test_boards_are_as_the_reference_draws_them_and_moves_can_be_clicked(name):
    node = inside(solworld.load(WORLDS[name], engine="python"))
    stage, chance = Stage(node), random.Random(1)
    for _ in range(6):
        node = past_chance(node, 1)
        position = stage.position(node)
        if has_board(node):
            expect_reference_drawing(stage, node)
        assert [move["name"] for move in position["moves"]] == list(map(node.spell, node.moves))
        by_buttons = [move for move in position["moves"] if not move["gestures"]]
        assert name in ("2048", "cube", "pancakes") or all(" " not in m["name"] for m in by_buttons)
        if not node.moves:
            break
        node = node.child(chance.choice(node.moves))


def test_symbols_that_look_beyond_their_square_are_drawn_square_by_square():
    text = """include "tictactoe".
    symbol "!" is each step(North) mark = X.
    symbol "-" is each row = 3."""
    node = inside(solworld.load(text=text, engine="python").play("b2"))
    stage = Stage(node)
    assert drawn(stage, stage.position(node)) == [["-"] * 3, [None, "X", None], [None, "!", None]]


@pytest.mark.parametrize(
    "name, moves, move, expected",
    [
        ("chess", "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6", "castle East", ["E1 G1"]),
        ("connect4", "4", "drop 4", ["D2", "D1", "D3", "D4", "D5", "D6"]),
        ("eight", "", "slide North", ["B2"]),
        ("sokoban", "", "push North", ["D3"]),
        ("breakthrough", "", "go B2 -1", ["B2 A3"]),
        ("pegs", "", "jump D2 North", ["D2 D4"]),
        ("chase", "", "wait", []),
        ("pancakes", "", "flip 2", []),
        ("nim", "", "take Heap2 3", ["Heap2"]),
        ("roads", "", "drive Elm", ["Elm"]),
    ],
)
def test_what_is_clicked(name, moves, move, expected):
    assert gestures(name, moves)[move] == expected


def test_a_world_with_no_symbols_is_drawn_from_its_states():
    node = inside(solworld.load(WORLDS["breakthrough"], engine="python"))
    position = Stage(node).position(node)
    owners = {square: position["looks"][at]["player"] for square, at in position["pieces"].items()}
    assert owners == dict.fromkeys(range(12), 0) | dict.fromkeys(range(24, 36), 1)
