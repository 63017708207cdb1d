"""`solworld export`: what it writes, and what it refuses."""

import pytest

import solworld
from solworld.exporting import exporting


def test_it_replaces_its_own_page_and_keeps_another(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = tmp_path / "tictactoe.html"
    page.write_text("mine")
    told = cli("export", "tictactoe", "--json").json
    assert told == {"output": "tictactoe.html", "bytes": page.stat().st_size}
    first = page.read_text("utf-8")
    assert first == solworld.export(solworld.load("tictactoe"))
    cli("export", "tictactoe", "--moves", "b2")
    assert page.read_text("utf-8") != first
    assert sorted(path.name for path in tmp_path.iterdir()) == ["tictactoe.1.html", page.name]
    assert (tmp_path / "tictactoe.1.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["tictactoe", "--output", "game.sol"], "end the name in"),
        (["tictactoe", "--output", "nowhere/game.html"], "cannot write"),
        (["tictactoe", "--moves", "a1, b1, a2, b2, a3"], "play has ended"),
        (["sokoban-pushes"], "and a page holds -1"),
        (["connect4"], "has 42 cells, and a page holds 40"),
    ],
)
def test_refusals_give_the_reason_and_write_nothing(cli, tmp_path, monkeypatch, arguments, reason):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(exporting, "MOST_CELLS", 40 if "connect4" in arguments else 400)
    monkeypatch.setattr(exporting, "MOST_TABLE_MEGABYTES", -1)
    run = cli("export", *arguments)
    assert run.code == 2
    assert reason in run.err
    assert list(tmp_path.iterdir()) == []


def test_a_view_is_refused():
    with pytest.raises(solworld.InputError, match="takes a position"):
        solworld.export(solworld.load("kuhn").view("First"))
