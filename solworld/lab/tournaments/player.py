"""The process in which a file's function plays one game."""

import os
import random
import reprlib
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from solworld.core.rules import Rules
from solworld.dsl.diagnostics import InputError
from solworld.lab.tournaments.messages import Foul, Seating, with_rules

_LONGEST_TEXT = 500


def play(line: Connection, far_end: Connection, rules: Rules, seating: Seating, log: str) -> None:
    """Says None once the file has run, and then answers each position. It prints to `log`."""
    far_end.close()  # or the line would stay open when its keeper had died
    if sys.platform != "win32":
        os.setsid()  # so that whatever it starts can be ended with it
    os.dup2(os.open(log, os.O_WRONLY), 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.stdout = open(1, "w", buffering=1, encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.path.append(seating.folder)  # last, since a classmate's file may be called `random.py`
    sys.argv, sys.dont_write_bytecode = [seating.script.path], True
    random.seed(seating.seed)
    try:
        function = seating.script.function()
    except InputError as error:
        line.send(Foul("import", f"did not load: {error.diagnostics[0].message[:_LONGEST_TEXT]}"))
        return
    answer: str | Foul | None = None
    with suppress(EOFError, OSError):
        while True:
            with suppress(Exception):  # it may have closed the stream, or put another in its place
                sys.stdout.flush()
            line.send(answer)
            answer = _answer(function, with_rules(line.recv_bytes(), rules), seating)


def _answer(function: Callable[[Any], object], shown: object, seating: Seating) -> str | Foul:
    try:
        move = function(shown)
    except SystemExit as stop:
        return Foul("exit", f"called `exit({reprlib.repr(stop.code)})`")
    except BaseException as error:
        reason = f"failed{seating.script.story_of(error)}"[:_LONGEST_TEXT]
        return Foul("memory" if isinstance(error, MemoryError) else "error", reason)
    if not isinstance(move, str):
        return Foul("illegal", f"returned {reprlib.repr(move)}, which is not a move")
    return "".join(move[:_LONGEST_TEXT])  # a subclass, such as NumPy's, becomes plain
