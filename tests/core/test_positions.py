"""`load` and `Position`, as a Python user meets them."""

import pickle
from xml.etree import ElementTree

import chess
import pytest

import solworld

MARKUP = """
players A B.
grid Square 2 by 1.
state Square full: truth.
action Player fill S in Square where not each full then S full becomes yes.
goal Player win if no.
symbol "x" as "<script>&\x1b" is each full.
"""


def texts_of(position):
    return list(ElementTree.fromstring(position._repr_svg_()).itertext())


def test_transpositions_are_equal_and_pickle():
    start = solworld.load("tictactoe")
    one, other = start.play("a1 b2 c3"), solworld.load("tictactoe").play("c3", "b2", "a1")
    assert one == other != start
    assert len({one, other}) == 1
    copy = pickle.loads(pickle.dumps(one))
    assert (copy, copy.history, copy.previous) == (one, one.history, start.play("a1 b2"))


def test_branches_of_one_play_keep_their_own_histories():
    trunk = solworld.load("tictactoe").play("b2")
    left, right = trunk.play("a1 c3"), trunk.play("c1")
    for _ in range(2):
        assert trunk.history == ("place B2",)
        assert left.history == ("place B2", "place A1", "place C3")
        assert right.history == ("place B2", "place C1")


def test_a_picture_reads_back():
    position = solworld.load("maze").play("north north")
    assert solworld.load("maze", picture=position.picture + "\n") == position


@pytest.mark.parametrize(
    "moves",
    [
        "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O",
        "1. e4 e5 2.Nf3 Nc6 3. Bc4 Bc5 4. 0-0",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "move E2 E4, e5, Nf3, Nc6, Bc4, Bc5, castle East",
    ],
)
def test_every_chess_notation_gives_one_position(moves):
    board = chess.Board()
    for move in ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O"]:
        board.push_san(move)
    assert solworld.load("chess").play(moves) == solworld.load("chess", fen=board.fen())


def test_a_pgn_is_a_file_or_a_text_or_a_picture(write):
    text = '[Event "?"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'
    path = write("game.pgn", text)
    for given in [{"pgn": text}, {"pgn": path}, {"picture": path}]:
        assert solworld.load("chess", **given).outcome == ("Black",)
    with pytest.raises(solworld.InputError, match="keep one"):
        solworld.load("chess", pgn=path, picture=path)


def test_jupyter_draws_the_board_with_coordinates():
    position = solworld.load("tictactoe").play("b2")
    assert texts_of(position) == ["X", "A", "B", "C", "1", "2", "3", "O to move"]
    assert position._repr_svg_().count('class="changed"') == 1


def test_jupyter_lists_states_where_there_is_no_board():
    position = solworld.load("hanoi", set={"disks": 1})
    assert texts_of(position) == ["peg: Disk1 Left", "Monk to move"]


def test_jupyter_shows_markup_as_text():
    assert "<script>&\\x1b" in texts_of(solworld.load(text=MARKUP).play("a1"))


def test_jupyter_falls_back_to_text_on_a_huge_board():
    picture = "R" + "." * 198 + "E\n" + ("." * 200 + "\n") * 100
    assert solworld.load("maze", picture=picture)._repr_svg_() is None
