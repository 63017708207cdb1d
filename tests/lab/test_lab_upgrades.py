"""Records in `released/` were written by solworld 0.1.0, with the commands below."""

import json
import shutil
from pathlib import Path

import pytest
from lab_support import recorded

from solworld.dsl import finding

RELEASED = Path(__file__).with_name("released")
COMMANDS = {
    "match": "match tictactoe alphabeta:depth=2 last-minute random --games 4",
    "ablate": "match connect4 --ablate --nodes 60 --games 2",
    "tune": "tune connect4 --output tuned.sol --nodes 60 --games 8 --test-games 2",
}


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shared = ("--seed", 5, "--workers", 1, "--record", "games", "--json")
    return lambda name, *extra: cli(*COMMANDS[name].split(), *shared, *extra)


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Changes the text of the shipped games."""
    folder = shutil.copytree(finding._SHIPPED, tmp_path / "shipped")

    def change(edit=lambda text: text + "# Reworded.\n"):
        for world in (folder / "tictactoe.sol", folder / "connect4.sol"):
            world.write_text(edit(world.read_text(encoding="utf-8")), encoding="utf-8")
        monkeypatch.setattr(finding, "_SHIPPED", folder)

    return change


@pytest.mark.parametrize("name", COMMANDS)
def test_a_seed_gives_the_released_games(run, name):
    assert run(name).code == 0
    assert recorded(Path("games")) == recorded(RELEASED / f"{name}.games")


@pytest.mark.parametrize("is_changed", [False, True])
@pytest.mark.parametrize("name", COMMANDS)
def test_a_released_record_goes_on(run, upgrade, name, is_changed):
    whole = (RELEASED / f"{name}.games").read_text().splitlines(keepends=True)
    Path("games").write_text("".join(whole[:4]))
    if is_changed:
        upgrade()
    done = run(name)
    assert done.code == 0 and ("has changed" in done.err or not is_changed)
    assert Path("games").read_text().splitlines(keepends=True) == whole


@pytest.mark.parametrize("is_released", [False, True])
def test_an_upgrade_excuses_nothing_of_the_users(run, upgrade, is_released):
    shutil.copy(RELEASED / "match.games", "games") if is_released else run("match")
    before = Path("games").read_bytes()
    upgrade()
    assert "sentences or position" in run("match", "--start", "turn becomes O").err
    assert run("match").json["wins"] == [7, 3, 0]
    upgrade(lambda text: text + "draw if time = 3.\n")
    assert "no longer hold" in run("match", "--opening", 1).err
    assert Path("games").read_bytes() == before


def test_other_heuristics_are_told_from_an_upgrade(run, upgrade, write):
    mine = write("mine.sol", "heuristic Player win 1 maximize time.")
    assert run("ablate", "--heuristics", mine).code == 0
    upgrade()
    assert run("ablate", "--heuristics", mine).code == 0
    write("mine.sol", "heuristic Player win 2 maximize time.")
    assert "sentences or position" in run("ablate", "--heuristics", mine).err
    assert "variations" in json.loads(Path("games").read_text().splitlines()[0])


def test_a_released_match_of_chess_strong_goes_on_with_its_new_heuristics(cli, tmp_path):
    record = shutil.copy(RELEASED / "chess-strong.games", tmp_path / "games")
    command = "match chess-strong greedy random --games 4 --max-moves 12 --workers 1 --json"
    done = cli(*command.split(), "--record", record)
    assert done.json["games"] == 4 and "its games still hold" in done.err
    assert record.read_text().startswith((RELEASED / "chess-strong.games").read_text())
