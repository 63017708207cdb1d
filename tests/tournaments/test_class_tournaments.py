"""Files of Python in their own processes, and the games that their mistakes forfeit."""

import csv
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import solworld

# Each names one number, and the higher wins. So the standings follow from the files.
HIGHER = """
players One Two.
state Player said: 0 to 20.
action Player say N in 1 to 20 then its said becomes N.
end if Two said > 0.
goal Player win by most its said.
"""
AGENT = "import os, subprocess, sys, time\ndef agent(position):\n    {}\n"
SLEEPER = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])"
BROKEN = {
    "raises": (AGENT.format("return 1 / 0"), "error", "at line 3 with ZeroDivisionError"),
    "hangs": (AGENT.format(f"{SLEEPER}; time.sleep(600)"), "time", "more than 0.3 s"),
    "exits": (AGENT.format("os._exit(3)"), "exit", "exited with 3"),
    "prints": (AGENT.format("print('hello'); return 'say 20'"), "output", "printed `hello`"),
    # As it loads: on some machines a move's time runs out before so much memory is handed over.
    "eats": ("import time\nx = b'x' * 300_000_000; time.sleep(600)", "memory", "more than 30 MB"),
    "imports": ("import no_such_thing", "import", "No module named 'no_such_thing'"),
    "cheats": (AGENT.format("return 'say 21'"), "illegal", "say 21"),
}
LIMITS = ("--time", 0.3, "--memory", 30, "--games", 2, "--opening", 0, "--seed", 1)


def write_class(write, honest):
    files = [write(f"s{n}.py", AGENT.format(f"return 'say {n}'")) for n in range(1, honest + 1)]
    return files + [write(f"{name}.py", text) for name, (text, *_) in BROKEN.items()]


def marked(mark):
    """The living processes that inherited this mark."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.pid != os.getpid() and process.environ().get("TOURNAMENT") == mark:
                found.append(process)
    return found


@pytest.fixture
def mark(tmp_path, monkeypatch):
    monkeypatch.setenv("TOURNAMENT", str(tmp_path))
    return str(tmp_path)


def keepers_and_players(mark):
    """loky's own trackers last as long as the process that ran the match."""
    return [p for p in marked(mark) if "resource_tracker" not in " ".join(p.cmdline())]


@pytest.mark.parametrize(
    ("honest", "workers"), [(1, 1), pytest.param(13, 2, marks=pytest.mark.long)]
)
def test_a_class_with_seven_broken_files(cli, write, mark, honest, workers):
    files = write_class(write, honest)
    found = cli(
        "match", write("h.sol", HIGHER), *files, *LIMITS, "--workers", workers, "--json"
    ).json
    assert keepers_and_players(mark) == []
    assert found["agents"] == [file.stem for file in files]
    # An honest file beats the lower ones and the broken; of two broken, the first to act loses.
    assert found["points"] == [2 * (below + 7) for below in range(honest)] + [6] * 7
    assert found["ranks"] == [*range(honest, 0, -1)] + [honest + 1] * 7
    assert len(found["forfeits"]) == 7 * (2 * honest + 6)
    for forfeit in found["forfeits"]:
        _, fault, words = BROKEN[found["agents"][forfeit["agent"]]]
        assert forfeit["fault"] == fault and words in forfeit["reason"]


def test_standings_on_the_terminal_and_in_a_spreadsheet(cli, write, tmp_path):
    texts = {"=1+1": "return 'say 2'", "bob": "return 'say 1'", "none": "pass"}
    files = [write(f"{name}.py", AGENT.format(text)) for name, text in texts.items()]
    sheet, record = tmp_path / "class.csv", tmp_path / "class.games"
    command = ("match", write("h.sol", HIGHER), *files, *LIMITS, "--workers", 1, "--record", record)
    shown = cli(*command, "--csv", sheet).out
    assert "none  4 games  returned None, which is not a move" in shown
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(r["rank"], r["agent"], r["points"], r["forfeits"], r["'=1+1"]) for r in rows] == [
        ("1", "'=1+1", "4", "0", ""),
        ("2", "bob", "2", "0", "0"),
        ("3", "none", "0", "4", "0"),
    ]
    assert cli(*command).out == shown  # from the record
    files[2].write_text(AGENT.format("return 'say 3'"))
    assert "differs in its files" in cli(*command).err


def test_with_secrets_a_process_holds_no_position_and_a_forfeit_does_not_pay(write):
    check = """
import gc, solworld
from solworld.core.node import Node
def agent(view):
    assert type(view) is solworld.View and view.history[:2] == ("deal ?", "deal ?")
    gc.collect()
    assert not any(isinstance(each, Node) and each.plies for each in gc.get_objects())
    return "bet"
"""
    files = write("blind.py", check), write("spins.py", AGENT.format("while True: pass"))
    kuhn = solworld.load("kuhn")
    played = solworld.match(kuhn, *map(str, files), "random", games=2, time=0.5, seed=1, workers=1)
    assert {(each.agent, each.fault) for each in played.forfeits} == {(1, "time")}
    assert played.payoffs[1] == min(payoff for game in played.games for payoff in game.payoffs) < 0


def test_files_of_one_name_keep_their_paths_and_their_neighbours(write, tmp_path):
    for folder, number in [("ann", 2), ("ben", 1)]:
        (tmp_path / folder).mkdir()
        write(f"{folder}/tools.py", f"MOVE = 'say {number}'")
        write(f"{folder}/agent.py", "import tools\ndef agent(position): return tools.MOVE")
    files = [str(tmp_path / folder / "agent.py") for folder in ("ann", "ben")]
    played = solworld.match(solworld.load(text=HIGHER), *files, games=4, opening=0, workers=1)
    assert (played.agents, played.wins, played.forfeits) == (tuple(files), (4, 0), ())


def test_a_killed_match_takes_its_agents_with_it(write, mark, tmp_path):
    sign = tmp_path / "thinking"
    file = write("slow.py", AGENT.format(f"open({str(sign)!r}, 'w'); time.sleep(600)"))
    command = ["match", write("h.sol", HIGHER), file, "random", "--time", "600", "--workers", "1"]
    deadline = time.monotonic() + 120
    with subprocess.Popen([sys.executable, "-m", "solworld", *command]) as match:
        while not sign.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        match.kill()
    while marked(mark) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert sign.exists() and marked(mark) == []
