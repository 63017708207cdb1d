"""Small worlds for the lab's tests, and a way to watch a command in a process of its own."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

COINS = Path(__file__).with_name("coins.sol")
PATIENCE = 120

THREE_PLAYERS = """
players North East West.
state pile: 0 to 12 initially 12.
state last: Player.
action Player take N in 1 to 3 if N <= pile then pile becomes pile - N, last becomes it.
goal Player win if pile = 0 and last = it.
"""


def recorded(path):
    """A record's games, in an order that does not depend on which ended first."""
    _, *games = map(json.loads, path.read_text().splitlines())
    return sorted(games, key=lambda game: (game["series"], game["pair"], game["seats"]))


def count_games(path):
    return max(path.read_bytes().count(b"\n") - 1, 0) if path.exists() else 0


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def started(*arguments, **options):
    """Python with these arguments, which is killed if it outlasts the block."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with psutil.Popen([sys.executable, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()
