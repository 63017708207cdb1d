"""The `uci` agent, with made-up engines, with our own, and with Stockfish where there is one."""

import os
import shlex
import shutil
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

import solworld
from solworld.agents import outside, process
from solworld.agents.table import make_agent
from solworld.interpreter.search.budget import Budget

# It logs what it hears, and runs its last argument at each `go`.
MOCK = """
import os, sys
log = open(sys.argv[1], "w", buffering=1)
print(os.getpid(), file=log)
for line in sys.stdin:
    log.write(line)
    word = line.split()[0]
    if word == "uci":
        print("option name Skill Level type spin default 20 min 0 max 20")
        print("option name Style type combo default Solid var Solid var Very Risky")
        print("option name UCI_Chess960 type check default false")
        print("uciok")
    elif word == "isready":
        print("readyok")
    elif word in ("go", "stop"):
        exec(open(sys.argv[2]).read())
"""
PLAYS_E4 = "word == 'go' and print('info depth 7 score cp 31 pv e2e4 e7e5 zz\\nbestmove e2e4')"

needs_stockfish = pytest.mark.skipif(
    not shutil.which("stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games"),
    reason="Stockfish is not installed",
)


@pytest.fixture
def mock(write):
    log = write("log", "")

    def spec(action):
        files = [write("an engine.py", MOCK), log, write("action", action)]
        return f"uci:command={shlex.join(map(str, [sys.executable, '-uS', *files]))}"

    yield spec
    for pid in log.read_text().split()[:1]:
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)  # it ignores `quit`, and is gone all the same


def test_what_the_engine_is_told_and_what_it_says(mock, tmp_path):
    start = solworld.load("chess")
    spec = f"{mock(PLAYS_E4)},skill-level=3,Style=very risky,depth=7"
    with closing(make_agent(spec)) as agent:
        thought = agent.choose(start)
        agent.choose(start.play("Nf3 Nf6"))
        agent.choose(solworld.load("chess", fen="4k2r/8/8/8/8/8/4P3/4K3 b k - 0 9").play("O-O"))
    assert (thought.line, thought.depth, thought.score) == (("move E2 E4", "move E7 E5"), 7, 31)
    heard = [line for line in (tmp_path / "log").read_text().splitlines() if line != "isready"]
    assert heard[1:12] == [
        "uci",
        "setoption name Skill Level value 3",
        "setoption name Style value Very Risky",
        "ucinewgame",
        "position startpos",
        "go depth 7",
        "position startpos moves g1f3 g8f6",
        "go depth 7",
        "ucinewgame",
        "position fen 4k2r/8/8/8/8/8/4P3/4K3 b k - 0 9 moves e8g8",
        "go depth 7",
    ]


@pytest.mark.parametrize(
    ("action", "keys", "words"),
    [
        ("print('bestmove e2e5')", "", "played `e2e5`, which is not legal"),
        ("print('bestmove 0000')", "", "says that it has no move here"),
        ("print('bestmove')", "", "which is not legal"),
        (
            "print('out of cheese'); sys.exit(7)",
            "",
            "exit code 7\n  hint: its last words were `out",
        ),
        (PLAYS_E4, ",Skil Level=1", "did you mean `Skill Level`?"),
        (PLAYS_E4, ",Skill Level=21", "from 0 to 20"),
        (PLAYS_E4, ",Style=Odd", "give `Solid` or `Very Risky`"),
    ],
)
def test_a_bad_engine_or_option(cli, mock, action, keys, words):
    run = cli("best", "chess", "--agent", mock(action) + keys)
    assert run.code == 2 and words in run.err


def test_free_text_is_not_read_for_keywords(mock):
    lines = ["info depth 7 score cp 31 pv e2e4 string mate 1", "info string depth 2 mate 3 pv e2e4"]
    with closing(
        make_agent(mock(f"word == 'go' and print(*{lines}, 'bestmove e2e4', sep='\\n')"))
    ) as agent:
        thought = agent.choose(solworld.load("chess"))
    assert (thought.depth, thought.score, thought.result) == (7, 31, None)


def test_an_engine_has_time_to_save_after_quit(mock, tmp_path):
    saved = tmp_path / "learnt"
    save = (
        f"import time; time.sleep(0.3); print('bye\\n' * 50000); open({str(saved)!r}, 'w').close()"
    )
    make_agent(mock(save)).close()
    assert saved.exists()


def test_castling_as_the_king_taking_its_rook(mock, tmp_path):
    start = solworld.load("chess", fen="r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1")
    spec = mock("word == 'go' and print('bestmove e8a8')") + ",UCI_Chess960=true"
    with closing(make_agent(spec)) as agent:
        assert agent.choose(start.play("O-O")).move == "castle West"
    assert "moves e1h1\n" in (tmp_path / "log").read_text()


def test_a_windows_command_may_have_arguments(monkeypatch):
    program = r"C:\Program Files\O'Neill\lc0.exe"
    path = SimpleNamespace(
        expanduser=str, isfile=program.__eq__, exists=program.__eq__, abspath=str
    )
    windows = SimpleNamespace(name="nt", path=path, pathsep=";", get_exec_path=list)
    monkeypatch.setattr(process, "os", windows)
    arguments = process._arguments(rf'"{program}" --weights="D:\my nets\a.pb" -t 2')
    assert arguments == [program, r"--weights=D:\my nets\a.pb", "-t", "2"]
    assert process._arguments(program) == [program]


def test_an_engine_that_never_moves(mock, monkeypatch):
    with closing(make_agent(mock("import time; time.sleep(60)") + ",time=0.01")) as agent:
        monkeypatch.setattr(outside, "PATIENCE_SECONDS", 0.05)
        monkeypatch.setattr(process, "SECONDS_TO_QUIT", 0.05)
        with pytest.raises(solworld.InputError, match="gave no move"):
            agent(solworld.load("chess"))


def test_a_program_that_is_no_engine(cli, write, monkeypatch):
    monkeypatch.setattr(outside, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(process, "SECONDS_TO_QUIT", 0.05)
    chatter = write("chatter.py", "while True: print('hello')")
    for command, words in [
        ("no-such-engine", "there is no engine `no-such-engine`"),
        (chatter, "cannot start"),
        (shlex.join([sys.executable, str(chatter)]), "did not say `uciok`"),
    ]:
        run = cli("best", "chess", "--agent", f"uci:command={command}")
        assert run.code == 2 and words in run.err


def test_cancelling_stops_the_engine(mock):
    cancel = threading.Event()
    cancel.set()
    with closing(make_agent(mock("word == 'stop' and print('bestmove d2d4')"))) as agent:
        thought = agent.choose(solworld.load("chess"), Budget(depth=99, cancel=cancel))
    assert thought.move == "move D2 D4"


def test_the_engine_ends_when_its_agent_is_dropped(mock):
    assert solworld.agent(mock(PLAYS_E4))(solworld.load("chess")) == "move E2 E4"


def test_our_own_engine_can_be_seated():
    spec = f"uci:command={shlex.quote(sys.executable)} -m solworld uci chess,Hash=1,depth=4"
    found = solworld.best(solworld.load("chess", fen="7k/8/8/8/8/8/R7/1R2K3 w"), spec)
    assert (found.result, found.plies) == ("win", 3)


@needs_stockfish
def test_stockfish_beats_random_in_worker_processes(cli):
    flags = ["--games", 2, "--workers", 2, "--seed", 1, "--json"]
    result = cli("match", "chess", "uci:command=stockfish,depth=4,Hash=1", "random", *flags).json
    wins = result["wins"]
    assert list(wins.values() if isinstance(wins, dict) else wins) == [2, 0]
