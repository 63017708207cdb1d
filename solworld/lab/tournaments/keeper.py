"""A process that starts a player's process for each game, and holds it to its limits.

It has solworld imported and the world loaded, and runs no agent's code. Where the system can fork,
a game therefore starts in milliseconds, and nothing of one game is left for the next.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic
from typing import IO, Any

import psutil

from solworld.core.node import Node, past_chance
from solworld.core.position import Position
from solworld.core.rules import Rules
from solworld.dsl.diagnostics import SolError
from solworld.dsl.hints import quoted
from solworld.interpreter.search.games.searcher import make_searcher
from solworld.lab.tournaments import player
from solworld.lab.tournaments.messages import Foul, Seating

SECONDS_TO_LOAD = 20.0

_SECONDS_BETWEEN_LOOKS = 0.01
_GRACE = 0.05  # seconds, for the position to arrive and for the clocks' coarseness
_MOST_WAITING = 10  # times the limit, however busy the machine
_SECONDS_TO_DIE = 1.0
_LONGEST_QUOTE = 200
_MEGABYTE = 1 << 20
_CONTEXT: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


class Watch:
    """Over one player's process."""

    def __init__(self, rules: Rules, seating: Seating, match: psutil.Process | None) -> None:
        self._seating, self._match = seating, match
        descriptor, log = tempfile.mkstemp(prefix="solworld-printed-")
        os.close(descriptor)
        self._log = Path(log)
        self._line, far_end = _CONTEXT.Pipe()
        arguments = far_end, self._line, rules, seating, log
        self._child = _CONTEXT.Process(target=player.play, args=arguments)
        self._child.start()
        far_end.close()
        self._process = psutil.Process(self._child.pid)
        self._most_bytes = psutil.Process().memory_info().rss + seating.memory_mb * _MEGABYTE

    def loaded(self) -> str | Foul | None:
        return self._answer(max(SECONDS_TO_LOAD, self._seating.seconds), "to load")

    def ask(self, shown: bytes) -> str | Foul | None:
        with suppress(OSError):  # its death is found next
            self._line.send_bytes(shown)
        return self._answer(self._seating.seconds, "over a move")

    def _answer(self, seconds: float, task: str) -> str | Foul | None:
        try:
            clock = _Clock(self._process)
            while True:
                is_ready = self._line.poll(_SECONDS_BETWEEN_LOOKS)
                answer: str | Foul | None = self._line.recv() if is_ready else None
                if foul := answer if isinstance(answer, Foul) else self._excess():
                    return foul
                if clock.is_past(seconds + _GRACE):
                    return Foul("time", f"took more than {seconds:g} s {task}")
                if is_ready:
                    return answer
                if not (self._child.is_alive() or self._line.poll()):
                    return self._death()
                if not (self._match and self._match.is_running()):
                    raise SystemExit
        except (EOFError, OSError, psutil.Error):
            return self._death()

    def _excess(self) -> Foul | None:
        if self._log.stat().st_size:
            with self._log.open(encoding="utf-8", errors="replace") as file:
                return Foul("output", f"printed {quoted(file.read(_LONGEST_QUOTE))}")
        if self._process.memory_info().rss > self._most_bytes:
            return Foul("memory", f"used more than {self._seating.memory_mb:,} MB")
        return None

    def _death(self) -> Foul:
        self._child.join(_SECONDS_TO_DIE)
        if (code := self._child.exitcode) is None:
            return Foul("exit", "closed its line to the match")
        return Foul("exit", f"was ended by signal {-code}" if code < 0 else f"exited with {code}")

    def close(self) -> None:
        end_descendants(self._process)
        if sys.platform != "win32":
            with suppress(OSError):  # those whose parents have gone
                os.killpg(self._process.pid, signal.SIGKILL)
        self._child.kill()
        self._child.join()
        self._child.close()
        self._line.close()
        self._log.unlink(missing_ok=True)


class _Clock:
    """Counts the time that a process works or sleeps, and not that in which it waits for a core."""

    def __init__(self, process: psutil.Process) -> None:
        self._process, self._asleep = process, 0.0
        self._started = self._latest = monotonic()
        self._worked_before, self._was_asleep = self._worked(), False

    def _worked(self) -> float:
        times = self._process.cpu_times()
        return float(times.user + times.system)

    def is_past(self, seconds: float) -> bool:
        now, is_asleep = monotonic(), self._process.status() != psutil.STATUS_RUNNING
        if is_asleep and self._was_asleep:
            self._asleep += now - self._latest
        self._latest, self._was_asleep = now, is_asleep
        passed, used = now - self._started, self._asleep + self._worked() - self._worked_before
        return min(passed, used) > seconds or passed > _MOST_WAITING * (seconds + 1)


def end_descendants(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        for descendant in process.children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()


def serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    """Takes the rules, and then one game after another. It answers each request but the rules."""

    def tell(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    match = psutil.Process().parent()
    rules: Rules = pickle.load(requests)
    _warm_up(rules)
    while True:
        with closing(Watch(rules, pickle.load(requests), match)) as watch:
            tell(watch.loaded())
            while (shown := pickle.load(requests)) is not None:
                tell(watch.ask(shown))
        tell(None)


def _warm_up(rules: Rules) -> None:
    """So that no agent is charged for compiling what every agent uses."""
    rules.machine.warm_up()
    if not (rules.world.traits.secrets or rules.world.traits.chance):
        make_searcher(rules.machine).warm_up()  # or it would be tuned in the middle of a move
    with suppress(SolError):
        position = Position(past_chance(Node(rules, rules.machine.start), 0))
        position.play(*position.moves[:1])
        if rules.world.traits.secrets:
            position.view(position.turn).sample(0)


def main() -> None:
    """The match's pipes leave the standard streams, which an agent may read or write."""
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    with suppress(EOFError, OSError):
        serve(requests, answers)
