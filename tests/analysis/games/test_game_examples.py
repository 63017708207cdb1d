import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def table(capsys, monkeypatch):
    """The rows that an example prints, split into words."""

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return [line.split() for line in capsys.readouterr().out.splitlines()]

    return run


def margin(cell):
    wins, _, losses = map(int, cell.split("-"))
    return wins - losses


def test_top_moves(table):
    _, utility, one_ply, _, nine_plies = table("tictactoe/top_moves.py")
    assert utility[-3:] == ["224", "0", "24"]
    assert int(one_ply[-2]) > 0 == int(nine_plies[-2])


def test_looking_further_plays_better(table):
    random, two, nine = table("tictactoe/look_ahead.py", "30")[2:]
    assert nine[-1] == "0-30-0"
    for column in (-2, -1):
        assert margin(random[column]) < margin(two[column]) <= margin(nine[column])
    assert margin(two[-1]) < 0


def test_connect_fours_heuristics_beat_the_baselines(table):
    *_, deepest = table("connect4/baselines.py", "10")
    assert min(margin(cell) for cell in deepest[1:]) >= 6


def test_every_game_of_isolation_has_a_winner(table):
    wins = [row[1:4] for row in table("isolation/round_robin.py", "6")[2:]]
    for first, second in [(0, 1), (0, 2), (1, 2)]:
        assert int(wins[first][second]) + int(wins[second][first]) == 6
