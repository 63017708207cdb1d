"""Every flag that writes does so whole or not at all, and loses nothing that was there."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from solworld.dsl.diagnostics import InputError
from solworld.support.files import Destination, locked

MINE = "# My own work.\n"
PEOPLE = ("--player", "X=human", "--player", "O=human")
MATCH = "match tictactoe random random --workers 1 --seed 1"
TUNE = "tune tictactoe --games 8 --test-games 2 --workers 1 --seed 1 --depth 1"
PLAYTEST = "playtest tictactoe --games 8 --nodes 20 --no-skill --workers 1 --seed 1"
WRITERS = [
    "play tictactoe --auto --depth 1 --record out.txt",
    "tree tictactoe --depth 1 --output out.svg",
    *(
        pytest.param(command, marks=pytest.mark.long)
        for command in [
            "play chess --auto --depth 1 --max-moves 2 --record out.pgn",
            "play hanoi --set disks=2 --record out.txt",
            f"{MATCH} --games 2 --plot out.png",
            f"{TUNE} --record tune.games --output out.sol",
            f"{MATCH} --games 2 --csv out.csv",
            "solve kuhn --within 0.1 --output out.json",
            "solve roads --trace out.html",
            "draw tictactoe --output out.svg",
            "export tictactoe --output out.html",
            f"{PLAYTEST} --output out.html",
            "learn hanoi --set disks=3 --minutes 0 --seed 1 --output out.sol",
        ]
    ),
]
# No file may grow past so many bytes. Beyond, the system refuses the write, or kills the writer.
CRAMPED = """
import resource, signal, sys
from solworld.cli.main import run
room, handler = int(sys.argv.pop(1)), getattr(signal, sys.argv.pop(1))
signal.signal(signal.SIGXFSZ, handler)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
run()
"""

needs_limits = pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on files' size")
mishaps = pytest.mark.parametrize("is_killed", [False, True], ids=["full", "killed"])


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def run_cramped(command, room, is_killed):
    arguments = [str(room), "SIG_DFL" if is_killed else "SIG_IGN", *command.split()]
    run = subprocess.run(
        [sys.executable, "-Bc", CRAMPED, *arguments], capture_output=True, text=True, timeout=300
    )
    assert run.returncode == (-signal.SIGXFSZ if is_killed else 2), run.stderr
    assert is_killed or run.stderr.count("cannot write") == 1


@needs_limits
@mishaps
@pytest.mark.parametrize("command", WRITERS)
def test_a_mishap_in_mid_write_leaves_the_old_file(cli, command, is_killed):
    path = Path(command.split()[-1])
    path.write_text(MINE)
    spare = path.with_stem("out.1")
    assert spare.name in cli(*command.split()).err  # which also fills the cache
    assert spare.read_text() == MINE != path.read_text("latin-1")
    spare.replace(path)
    before = files()
    run_cramped(command, 40, is_killed)
    new = {name: data for name, data in files().items() if name not in before and data}
    assert before.items() <= files().items()
    assert [len(data) for data in new.values()] == [40] * is_killed  # the draft, cut short


@needs_limits
@mishaps
def test_a_mishap_leaves_no_half_of_a_new_world(cli, is_killed):
    run_cramped("new tictactoe mine.sol", 40, is_killed)
    assert not Path("mine.sol").exists()


@needs_limits
@mishaps
@pytest.mark.long
@pytest.mark.parametrize("command", [f"{MATCH} --games 8", f"{TUNE} --output /dev/null", PLAYTEST])
def test_a_mishap_loses_no_game_of_a_run(cli, command, is_killed):
    command, path = f"{command} --record run.games", Path("run.games")
    cli(*command.split())
    whole = path.read_bytes()
    begun = b"".join(whole.splitlines(keepends=True)[:3])
    path.write_bytes(begun)
    run_cramped(command, len(begun) + 20, is_killed)
    assert path.read_bytes().startswith(begun)
    assert cli(*command.split()).code == 0
    assert sorted(path.read_bytes().splitlines()) == sorted(whole.splitlines())


@pytest.mark.parametrize("command", WRITERS)
def test_a_place_that_cannot_be_written_is_found_first(cli, command):
    run = cli(*command.replace(" out.", " no/out.").split())
    assert (run.code, run.out) == (2, "") and "cannot write no/out." in run.err
    assert not any(files().values())


def test_a_disk_that_fills_ends_no_game_but_is_no_success(cli, monkeypatch):
    writes = iter(range(3))

    def fsync(descriptor):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    run = cli("play", "tictactoe", "--auto", "--depth", 9, "--record", "game.txt")
    assert (run.code, run.err.count("cannot write")) == (2, 1)
    assert "A draw, after 9 moves" in run.out and "the whole play is: --moves" in run.err
    assert list(files()) == ["game.txt"] and "move:" in Path("game.txt").read_text()


def test_two_plays_cannot_share_a_record(cli):
    with locked("game.txt"):
        run = cli("play", "tictactoe", *PEOPLE, "--record", "./game.txt")
        assert run.code == 2 and "another run is writing" in run.err
        assert "another run" in cli("play", "tictactoe", *PEOPLE, stdin="save game.txt\n").err
    assert files() == {}


def test_a_record_does_not_take_the_place_of_its_world(cli):
    cli("new", "tictactoe", "mine.sol")
    before = files()
    assert cli("play", "mine.sol", "--auto", "--record", "mine.sol").code == 2
    assert files() == before


def test_only_a_flags_own_output_is_replaced_and_never_a_world(capsys):
    for name in ("tree.txt", "tree.sol"):
        Path(name).write_text("ours 1")
        destination = Destination(name, lambda held: held.startswith(b"ours"))
        destination.write("ours 2")
        destination.write("ours 3")
    Path("tree.sol").write_text("edited meanwhile")
    destination.write("ours 4")
    kept = {"tree.1.sol": b"ours 1", "tree.2.sol": b"edited meanwhile"}
    assert files() == {"tree.txt": b"ours 3", "tree.sol": b"ours 4"} | kept
    assert capsys.readouterr().err.count("is now in") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are for POSIX")
def test_links_and_modes_stay_and_a_read_only_file_is_refused():
    real = Path("real.txt")
    real.touch(0o600)
    Path("link.txt").symlink_to(real)
    Destination("link.txt").write("new")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)
    real.chmod(0o400)
    for name, words in [("link.txt", "read-only"), (".", "folder")]:
        with pytest.raises(InputError, match=words):
            Destination(name)
