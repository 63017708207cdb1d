"""Rows for the wait from an edit of chess to its first move, in wall time, beside the last release.

Each edit is new to the cache, which holds all that the world before it needed.
"""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import time
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import release
from harness import Options, Row, Sample, Side, Skipped, run_program

# A passage of chess.sol, and what replaces it, with a place for a number.
_EDITS = {
    "comment": ("# Checkmate.", "# Checkmate, take {}.\n#"),
    "heuristic": ("centralized-pieces size.", "centralized-pieces size * {} div 100."),
    "ending": ("quiet >= 100", "quiet >= {}"),
    "rule": ("abs = 1 then", "abs = 1 and quiet < {} then"),  # of a pawn's double step
}

# Gives the time at which the page first shows a move beside a sentence with this text.
_WATCH_FOR_A_MOVE = """text => {
  window.shown = new Promise((resolve) => {
    const isShown = () =>
      document.querySelector("#thinking:not(.old) #effort")?.textContent.startsWith("depth") &&
      document.body.textContent.includes(text);
    const observer = new MutationObserver(() => {
      if (isShown()) resolve(Date.now(), observer.disconnect());
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}"""
_POLL_SECONDS = 0.3  # saves are spread over it, since a page may ask only so often


class _Desk:
    """A copy of chess and a cache, for the solworld of one folder."""

    def __init__(self, folder: Path, edit: str | None, options: Options) -> None:
        own = options.scratch / folder.name
        own.mkdir()
        self.world = own / "my-chess.sol"
        self.variables = {"SOLWORLD_CACHE": str(own / "cache"), "PYTHONPATH": str(folder)}
        self._text = (folder / "worlds" / "chess.sol").read_text(encoding="utf-8")
        self._old, self._new = _EDITS[edit] if edit else ("", "")
        assert self._old in self._text
        self._numbers = itertools.count(101)
        self.world.write_text(self._text, encoding="utf-8")
        # As an installed copy has, whatever PYTHONDONTWRITEBYTECODE says.
        if folder == release.HERE:
            sources = [folder / name for name in ("dsl", "interpreter", "solworld")]
            run_program([sys.executable, "-m", "compileall", "-q", *sources])

    def command(self, name: str, *flags: str) -> list[str]:
        return [sys.executable, "-P", "-m", "solworld", name, str(self.world), *flags]

    def next_edit(self) -> tuple[str, Callable[[], object]]:
        """The new passage, and a function that saves it."""
        passage = self._new.format(next(self._numbers))
        text = self._text.replace(self._old, passage, 1)
        return passage, partial(self.world.write_text, text, encoding="utf-8")


def _best(desk: _Desk) -> Side:
    def run() -> Sample:
        started = time.perf_counter()
        run_program(desk.command("best", "--depth", "1"), **desk.variables)
        return Sample(1, time.perf_counter() - started)

    def side() -> Sample:
        desk.next_edit()[1]()
        return run()

    run()
    return side


def _desks(edit: str | None, options: Options) -> list[_Desk]:
    return [_Desk(folder, edit, options) for folder in (release.HERE, release.checkout())]


def _whole_process(edit: str | None, options: Options) -> list[Side]:
    return [_best(desk) for desk in _desks(edit, options)]


def _studio(options: Options) -> list[Side]:
    """In a browser. The servers and the browser end with the row."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise Skipped("it needs playwright") from None
    if not (program := shutil.which("chromium")):
        raise Skipped("it needs chromium on PATH")
    with ExitStack() as stack:
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program)
        sides = [_page(desk, browser.new_page(), stack) for desk in _desks("heuristic", options)]
        weakref.finalize(sides[0], stack.pop_all().close)
    return sides


def _page(desk: _Desk, page, stack: ExitStack) -> Side:
    command = desk.command("studio", "--no-browser", "--json", "--port", "0", "--time", "0.1")
    variables = {**os.environ, **desk.variables, "PYTHONUNBUFFERED": "1"}
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, env=variables))
    stack.callback(server.terminate)
    page.goto(json.loads(server.stdout.readline())["url"])
    page.wait_for_selector("#effort:has-text('depth')")

    def side() -> Sample:
        passage, save = desk.next_edit()
        page.evaluate(_WATCH_FOR_A_MOVE, passage)
        time.sleep(random.uniform(0, _POLL_SECONDS))
        saved = time.time()
        save()
        seconds = page.evaluate("window.shown") / 1000 - saved
        page.wait_for_selector("#thinking[aria-busy=false]")
        return Sample(1, seconds)

    page.wait_for_selector("#thinking[aria-busy=false]")
    side()
    return side


_PEER = "the last release"
ROWS = [
    Row("startup-rule", None, _PEER, 2, partial(_whole_process, "rule")),
    Row("startup-ending", None, _PEER, 2, partial(_whole_process, "ending")),
    Row("startup-heuristic", None, _PEER, 3, partial(_whole_process, "heuristic")),
    Row("startup-comment", None, _PEER, None, partial(_whole_process, "comment")),
    Row("startup-unchanged", None, _PEER, None, partial(_whole_process, None)),
    Row("startup-studio", None, _PEER, 5, _studio),
]
