"""`check`, `worlds`, `new`, the overview, and missing extras."""

import sys
import tomllib
from pathlib import Path

import pytest

import solworld
from solworld.cli.main import COMMANDS
from solworld.support.extras import EXTRAS, require

ROOT = Path(__file__).parents[2]
SHIPPED = sorted(path.stem for path in ROOT.glob("worlds/*.sol"))
COUNTER = """players Me.
state n: 0 to 3.
action Me add then n becomes n + 1.
goal Me done if n = 2.
"""
ISLANDS = """players Me.
grid Square 20 by 20.
state land: set of Square.
action Me raise S in Square - land then land becomes land | S.
goal Me done if some S in land: S spread(Straight, land) size > 5.
"""


@pytest.mark.parametrize("world", SHIPPED)
def test_each_shipped_world_checks_cleanly(cli, world):
    run = cli("check", world)
    assert (run.code, run.err) == (0, "")


def test_a_failed_expect_exits_with_1(cli, write):
    path = write("w.sol", COUNTER + 'expect n = 1 after "add".\nexpect n = 2 after "add".\n')
    run = cli("check", path, "--json")
    assert (run.code, run.json["ok"], run.json["expects"]) == (1, False, 2)
    assert [entry["line"] for entry in run.json["failed"]] == [6]
    assert "1 of 2 expects failed" in cli("check", path).out


def test_errors_are_in_the_json_too(cli, write):
    run = cli("check", write("w.sol", COUNTER.replace("if n", "if m")), "--json")
    assert (run.code, run.json["ok"]) == (2, False)
    assert [(entry["line"], entry["column"]) for entry in run.json["errors"]] == [(4, 17)]


def test_slow_loops_are_counted_and_shown(cli, write):
    path = write("w.sol", ISLANDS)
    assert "slow loop" in cli("check", path).out
    run = cli("check", path, "--slow")
    assert run.code == 0
    assert f"{path}:5:" in run.err


def test_worlds_lists_each_with_a_description(cli):
    worlds = cli("worlds", "--json").json["worlds"]
    assert [world["name"] for world in worlds] == SHIPPED
    assert all(world["description"] for world in worlds)


def test_new_copies_but_never_replaces(cli, tmp_path):
    path = tmp_path / "mine.sol"
    assert cli("new", "maze", path).code == 0
    assert path.read_bytes() == (ROOT / "worlds/maze.sol").read_bytes()
    assert cli("new", "chess", path).code == 2
    assert solworld.load(path).players == ("Robot",)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(cli, command):
    run = cli(command, "--help")
    assert run.code == 0
    assert run.out.startswith(f"usage: solworld {command}")
    assert f"\n  {command} " in cli().out


def test_a_mistyped_command(cli):
    assert "did you mean `solve`?" in cli("slove", "maze").err
    assert "try `solworld play mine.sol`" in cli("mine.sol").err


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(solworld.InputError) as error:
        require("studio")
    assert "`uvicorn` is not installed" in str(error.value)
    assert "pip install starlette uvicorn" in str(error.value)
    assert 'pip install ".[studio]"' in str(error.value)


def test_the_advice_matches_the_packaging():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    extras = declared["project"]["optional-dependencies"]
    assert extras.keys() - EXTRAS.keys() == {"all", "test", "dev"}
    for extra, (_, packages) in EXTRAS.items():
        assert tuple(line.partition(">=")[0] for line in extras[extra]) == packages
        assert (extra in extras["all"][0]) != (extra == "openspiel")  # which is a large download
