"""A long compile shows on a terminal, and nowhere else."""

import json
import sys

import pytest

from solworld.dsl import progress


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_compile_shows_only_on_a_terminal(cli, monkeypatch, tmp_path, is_terminal):
    monkeypatch.setenv("SOLWORLD_CACHE", str(tmp_path))
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(
        "solworld.cli.output.is_terminal", lambda stream=None: is_terminal and stream is sys.stderr
    )
    result = cli("count", "tictactoe", "--depth", "1", "--engine", "python", "--json")
    assert json.loads(result.out)["counts"] == [9]
    assert ("compiling the moves" in result.err) == is_terminal
    assert result.err.endswith("\r\x1b[2m\x1b[0m\x1b[K") == is_terminal
