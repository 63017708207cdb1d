"""A cache of the tests' own, and a way to run commands in this process."""

import gc
import io
import json
import os
import shutil
import signal
import sys
import tempfile
from dataclasses import dataclass

import pytest

from solworld.cli.main import main


def pytest_configure(config):
    """Parallel workers inherit the folder, so each world is compiled about once.

    `SOLWORLD_TEST_CACHE` names one that is kept from run to run.
    """
    if not hasattr(config, "workerinput"):
        # A shell's background job ignores Ctrl-C, and the tests of Ctrl-C would wait for ever.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        folder = tempfile.mkdtemp(prefix="solworld-tests-")
        os.environ["SOLWORLD_CACHE"] = os.environ.get("SOLWORLD_TEST_CACHE", folder)
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


def pytest_collection_finish():
    """Spares each garbage collection a walk over all the tests and all that they import."""
    gc.freeze()
    gc.set_threshold(20_000)


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """`cli("ask", "maze", "time", "--json", stdin="")` gives a `Run`."""

    def run(*arguments, stdin=""):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        code = main([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def browser():
    """One Chromium for all the tests of pages."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if program is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def write(tmp_path):
    """`write("nim.sol", text)` gives the new file's path."""

    def write_file(name, text):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return path

    return write_file
