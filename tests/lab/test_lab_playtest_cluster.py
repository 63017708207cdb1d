"""Playtests and tournaments on a Dask cluster that listens on loopback alone."""

import json
from contextlib import ExitStack

import pytest
from lab_support import THREE_PLAYERS, started, wait_until
from test_lab_workers import DASK, LOOPBACK

import solworld


@pytest.mark.long
def test_a_cluster_plays_the_same_playtest_and_tournament(write, tmp_path):
    game, details = solworld.load(text=THREE_PLAYERS), tmp_path / "scheduler.json"
    file = str(write("two.py", "def agent(position): return 'take 2'"))
    runs = [
        lambda **where: solworld.playtest(game, games=8, nodes=16, seed=1, **where).played,
        lambda **where: solworld.match(game, file, "random", games=6, seed=1, **where).games,
    ]
    with ExitStack() as stack:

        def dask(*arguments):
            command = ("-c", DASK, *arguments, *LOOPBACK)
            stack.enter_context(started(*command, stdout=None, stderr=None, cwd=tmp_path))

        dask("scheduler", "--port", 0, "--scheduler-file", details)
        wait_until(lambda: details.exists() and details.read_text().endswith("}"))
        address = json.loads(details.read_text())["address"]
        dask("worker", address, "--no-nanny", "--nthreads", 2, "--local-directory", tmp_path)
        for run in runs:
            assert run(scheduler=address) == run(workers=1)
