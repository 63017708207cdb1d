"""The command as a real process: terminals, pipes, encodings and Ctrl-C."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

pty = pytest.importorskip("pty")

SOLWORLD = [sys.executable, "-m", "solworld"]
PATIENCE = 60  # seconds; only a hang comes near it
MARKUP = """
players Zoë 黑.
grid Square 2 by 1.
state Square mark: Player.
action Player fill S in Square where each mark = nothing then S mark becomes it.
goal Player win if no.
symbol "z" as "[red]" is each mark = Zoë.
symbol "k" as "\x1b[2J\x1b]0;title\x07" is each mark = 黑.
"""


def run(*arguments, stdin=b"", **variables):
    command, env = [*SOLWORLD, *map(str, arguments)], os.environ | variables
    return subprocess.run(command, input=stdin, env=env, capture_output=True, timeout=PATIENCE)


class Terminal:
    def __init__(self, screen, process):
        self.screen, self.process, self.shown, self._read = screen, process, "", 0

    def wait_for(self, text):
        deadline, data = time.monotonic() + PATIENCE, self.shown.encode(errors="surrogateescape")
        while text not in self.shown[self._read :]:
            left = max(0, deadline - time.monotonic())
            assert select.select([self.screen], [], [], left)[0], self.shown
            data += os.read(self.screen, 65536)
            self.shown = data.decode(errors="surrogateescape")
        self._read = self.shown.index(text, self._read) + len(text)

    def type(self, text):
        os.write(self.screen, text.encode())


@contextmanager
def terminal(*arguments, **variables):
    screen, line = pty.openpty()
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    env |= {"TERM": "xterm-256color", "COLUMNS": "100", "PYTHONUTF8": "1", **variables}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], line)
    command = [*SOLWORLD, *map(str, arguments)]
    process = subprocess.Popen(command, env=env, **streams)
    try:
        yield Terminal(screen, process)
    finally:
        process.kill()
        process.wait()
        os.close(screen)
        os.close(line)


def test_a_terminal_seats_a_person_at_a_coloured_board():
    with terminal("play", "connect4", "--time", 600) as seen:
        seen.wait_for("Red: human, Yellow: auto")
        seen.wait_for("Red> ")
        papers = set(re.findall(r"48;5;\d+", seen.shown))
        seen.type("4\n")
        seen.wait_for("thinking: depth")
        assert len(set(re.findall(r"48;5;\d+", seen.shown)) - papers) == 1  # the last move's
        seen.process.send_signal(signal.SIGINT)
        seen.wait_for('--moves "drop 4"')
        assert seen.process.wait(PATIENCE) == 130


def test_ctrl_c_at_the_prompt():
    with terminal("play", "tictactoe") as seen:
        seen.wait_for("X> ")
        time.sleep(0.3)  # readline sees a signal only once it waits for a key
        seen.process.send_signal(signal.SIGINT)
        seen.wait_for("interrupted")
        assert seen.process.wait(PATIENCE) == 130


def test_a_worlds_text_stays_text_in_a_terminal(write):
    with terminal("play", write("w.sol", MARKUP), "--auto") as seen:
        seen.wait_for("A draw")
    assert "[red]" in seen.shown
    assert "\\x1b[2J\\x1b]0;title\\x07" in seen.shown
    assert not re.search("\x1b\\[2J|\x1b]|\x07", seen.shown)


def test_a_worlds_text_stays_text_in_an_error(write):
    with terminal("check", write("[bold]w.sol", MARKUP.replace("= 黑", "= 白"))) as seen:
        seen.wait_for("hint")
    assert "[bold]w.sol:8" in seen.shown
    assert "\x1b[2J" not in seen.shown


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_is_not_utf8(write, encoding):
    seats = ("--player", "White=human", "--max-moves", 1)
    done = run("play", "chess", *seats, stdin=b"\xff\x81\ne4\n", PYTHONIOENCODING=encoding)
    assert b"  1 R N B Q K B N R\n" in done.stdout
    assert b"1. White: move E2 E4" in done.stdout
    done = run("play", write("é.sol", MARKUP), PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"2. \\u9ed1: fill B1" in done.stdout


@pytest.mark.parametrize(
    "arguments",
    ["worlds", "--help", "play tictactoe --depth 1", "count maze --depth 3 --json"],
)
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*SOLWORLD, *arguments.split()]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=PATIENCE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="it counts a process's threads")
@pytest.mark.parametrize(
    "arguments",
    [
        "best connect4 --time 600",
        "best connect4 --agent mcts --time 600",
        "best connect4 --agent minimax --depth 30 --engine python",
        "solve connect4 --memory 100",
        "solve hanoi --set disks=20 --strategy iddfs",
        "count connect4 --depth 30",
    ],
)
def test_ctrl_c_stops_a_search(arguments):
    command = [*SOLWORLD, *arguments.split()]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            while len(os.listdir(f"/proc/{process.pid}/task")) < 2:  # the search has its own
                assert process.poll() is None
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, b"interrupted\n")


def test_without_llvmlite_it_plays_and_says_so(write):
    missing = write("llvmlite.py", "raise ImportError")
    done = run("play", "maze", PYTHONPATH=os.pathsep.join([str(missing.parent), *sys.path]))
    assert b"Solved in 9 moves" in done.stdout
    assert b"llvmlite is missing" in done.stderr
