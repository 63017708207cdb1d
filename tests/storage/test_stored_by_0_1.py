"""Files that version 0.1 wrote. Never write them again: they stand for those that users keep."""

import pickle
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "files" / "0.1"


@pytest.mark.parametrize(
    ("name", "history", "moves", "last_row", "typed", "spelled"),
    [
        ("tictactoe", ("place B2", "place A1"), 7, "O..", "c3", "place C3"),
        ("chess", ("castle East", "castle West"), 18, ".....RK.", "Rf8", "move F1 F8"),
        ("sokoban", ("walk East",), 2, "######", "R", "push East"),
        ("fifteen", ("slide West", "slide North"), 2, "1415711", "e", "slide East"),
        ("hanoi", ("move Left Right",), 3, "Disk3Left", "Left Middle", "move Left Middle"),
    ],
)
def test_a_pickled_position_plays_on(name, history, moves, last_row, typed, spelled):
    position = pickle.loads((FILES / f"{name}.pickle").read_bytes())
    assert (position.history, len(position.moves)) == (history, moves)
    assert position.picture.replace(" ", "").endswith(last_row)
    assert position.play(typed).history[-1] == spelled
    assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("sokoban.txt", ["walk East", "walk East", "walk North", "walk North"]),
        ("eight.txt", ["slide West", "slide North"]),
        ("fifteen.txt", ["slide West", "slide North"]),
        ("connect4.txt", ["drop 4", "drop 4"]),
        ("chess.pgn", ["move E2 E4", "move C7 C5"]),
    ],
)
def test_a_saved_play_resumes_in_the_world_as_it_ships(cli, name, moves):
    assert cli("play", "--resume", FILES / name, "--max-moves", 0, "--json").json["moves"] == moves
