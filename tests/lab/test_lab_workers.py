"""Real processes, and a real Dask cluster that listens on loopback alone."""

import json
import os
import signal
import socket
import sys
from contextlib import ExitStack
from functools import partial

import pytest
from lab_support import COINS, PATIENCE, count_games, is_gone, recorded, started, wait_until

import solworld

GAMES = 120
AGENTS = ("alphabeta:nodes=30", "last-minute")
LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")
DASK = """
import os, sys

def keep_to_loopback(event, details):
    if event in ("socket.bind", "socket.connect") and details[1][0] != "127.0.0.1":
        print("beyond loopback:", event, details[1], file=sys.stderr, flush=True)
        os._exit(1)

sys.addaudithook(keep_to_loopback)
from dask.__main__ import main
main()
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


def match_command(record, *extra, world=COINS):
    flags = ("--games", GAMES, "--seed", 1, "--record", record, "--json")
    return ("-m", "solworld", "match", world, *AGENTS, *flags, *extra)


def workers_of(process):
    return [child for child in process.children() if "--process-name" in child.cmdline()]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    record = tmp_path_factory.mktemp("alone") / "games"
    solworld.match(solworld.load(COINS), *AGENTS, games=GAMES, seed=1, workers=1, record=record)
    return recorded(record)


def test_two_workers_play_the_same_games_though_one_is_killed(expected, tmp_path):
    record = tmp_path / "games"
    with started(*match_command(record, "--workers", 2)) as process:
        wait_until(lambda: count_games(record))
        workers_of(process)[0].kill()
        assert count_games(record) < GAMES
        assert process.communicate(timeout=PATIENCE)[1] == "" and process.returncode == 0
    assert recorded(record) == expected


def test_a_killed_match_leaves_no_worker_and_goes_on(expected, tmp_path, cli):
    record = tmp_path / "games"
    with started(*match_command(record, "--workers", 2)) as process:
        wait_until(lambda: count_games(record))
        workers = workers_of(process)
        process.kill()
    wait_until(lambda: all(map(is_gone, workers)))
    assert len(workers) == 2 and count_games(record) < GAMES
    assert cli(*match_command(record, "--workers", 1)[2:]).json["games"] == GAMES
    assert recorded(record) == expected


def test_ctrl_c_ends_games_that_would_take_for_ever(tmp_path):
    script = f"""
import pathlib, time, solworld

def ponder(position):
    pathlib.Path({str(tmp_path / "thinking")!r}).touch()
    time.sleep(10_000)

solworld.match(solworld.load({str(COINS)!r}), ponder, ponder, workers=2)
"""
    with started("-c", script) as process:
        wait_until((tmp_path / "thinking").exists)
        workers = workers_of(process)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=PATIENCE)[1]
    assert errors.count("KeyboardInterrupt") == 1
    assert len(workers) == 2 and all(map(is_gone, workers))


def test_a_game_that_kills_every_worker_is_an_error():
    with pytest.raises(solworld.SolError, match="3 workers in a row died"):
        solworld.match(solworld.load(COINS), lambda _: os._exit(7), "random", games=1, workers=2)


@pytest.fixture
def own_agent(tmp_path, monkeypatch):
    """A function of one module of the user's, which calls another."""
    (folder := tmp_path / "mine").mkdir()
    (folder / "my_tools.py").write_text("def last(moves): return moves[-1]")
    (folder / "my_agent.py").write_text("import my_tools\ndef f(p): return my_tools.last(p.moves)")
    monkeypatch.syspath_prepend(folder)
    yield __import__("my_agent").f
    del sys.modules["my_agent"], sys.modules["my_tools"]


def test_an_error_that_cannot_be_pickled_still_tells_its_story():
    class Stubborn(Exception):
        def __init__(self, first, second):
            super().__init__("out of ideas")

    def give_up(position):
        raise Stubborn(1, 2)

    with pytest.raises(RuntimeError, match="Stubborn: out of ideas"):
        solworld.match(solworld.load(COINS), give_up, "random", games=1, workers=2)


def test_a_dask_cluster_plays_the_same_games_with_no_files(expected, tmp_path, own_agent):
    distributed = pytest.importorskip("distributed")
    world, details = tmp_path / "coins.sol", tmp_path / "scheduler.json"
    world.write_text(COINS.read_text())
    coins = solworld.load(world)
    world.unlink()

    def address_of_scheduler():
        text = details.read_text() if details.exists() else ""
        return text.endswith("}") and json.loads(text)["address"]

    with ExitStack() as stack:

        def dask(*arguments):
            command = ("-c", DASK, *arguments, *LOOPBACK)
            return stack.enter_context(started(*command, stdout=None, stderr=None, cwd=tmp_path))

        scheduler = dask("scheduler", "--port", 0, "--scheduler-file", details)
        address = wait_until(address_of_scheduler)
        flags = ("--no-nanny", "--nthreads", 1, "--local-directory", tmp_path)
        doomed, _ = (dask("worker", address, *flags) for _ in range(2))
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, PATIENCE)

        def play(victim, record):
            def on_progress(progress):
                if progress.played == 10:
                    victim.kill()

            conditions = {"scheduler": address, "record": record, "on_progress": on_progress}
            solworld.match(coins, *AGENTS, games=GAMES, seed=1, **conditions)

        play(doomed, tmp_path / "games")
        assert recorded(tmp_path / "games") == expected

        own = partial(solworld.match, coins, own_agent, "random", games=2, seed=1)
        assert own(scheduler=address) == own()

        tuning = {"games": 8, "test_games": 2, "seed": 1}
        tuned = solworld.tune(coins, "greedy", scheduler=address, **tuning)
        assert tuned == solworld.tune(coins, "greedy", workers=1, **tuning)

        with pytest.raises(solworld.SolError, match="lost the Dask scheduler"):
            play(scheduler, tmp_path / "cut-short")
        assert 10 <= count_games(tmp_path / "cut-short") < GAMES


@pytest.mark.parametrize("is_listening", [False, True])
def test_an_unreachable_scheduler_is_one_clear_error(cli, monkeypatch, is_listening):
    pytest.importorskip("distributed")
    monkeypatch.setattr("solworld.lab.cluster._SECONDS_TO_CONNECT", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        address = f"tcp://127.0.0.1:{mute.getsockname()[1]}"
        if not is_listening:
            mute.close()
        run = cli("match", COINS, *AGENTS, "--scheduler", address)
    assert (run.code, run.out, len(run.err.splitlines())) == (2, "", 2)
    assert f"cannot reach a Dask scheduler at `{address}`" in run.err
