"""An outside program that is spoken to in lines."""

import os
import queue
import shlex
import shutil
import subprocess
import threading
import weakref
from contextlib import suppress
from typing import IO, NoReturn

from solworld.dsl.hints import fail, quoted

# Where Debian installs engines, which is not on every user's PATH.
_GAME_FOLDERS = ("/usr/games", "/usr/local/games")
_LONGEST_LINE = 1 << 16
_MOST_LINES_WAITING = 1 << 10
_POLL_SECONDS = 0.1

SECONDS_TO_QUIT = 5.0  # an engine may have a table to free, or what it has learnt to save


class Process:
    """It ends at `close`, or else when it is collected or Python exits."""

    def __init__(self, command: str) -> None:
        self.name = f"the engine {quoted(command)}"
        try:
            self._process = subprocess.Popen(
                _arguments(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C is for us, and we may want to play on after it.
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or str(error)
            fail(f"cannot start {self.name}: {reason.lower()}", None, "name a UCI chess engine")
        self._lines: queue.Queue[str | None] = queue.Queue(_MOST_LINES_WAITING)
        self._last_words = ""
        closing = threading.Event()
        arguments = self._process.stdout, self._lines, closing
        threading.Thread(target=_read, args=arguments, name="solworld-pipe", daemon=True).start()
        self.close = weakref.finalize(self, _end, self._process, closing, os.getpid())

    def send(self, *lines: str) -> None:
        """A program that has died is reported by the next `receive`."""
        assert self._process.stdin
        with suppress(OSError, ValueError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def receive(self, seconds: float) -> str | None:
        """The next line, or None if there was none in time."""
        try:
            line = self._lines.get(timeout=seconds) if self.close.alive else None
        except queue.Empty:
            return None
        if line is None:
            self._report_death()
        self._last_words = line or self._last_words
        return line

    def _report_death(self) -> NoReturn:
        self.close()
        code = self._process.returncode
        how = f"was ended by signal {-code}" if code < 0 else f"ended with exit code {code}"
        hint = f"its last words were {quoted(self._last_words)}" if self._last_words else ""
        fail(f"{self.name} {how}", None, hint or "run it by itself, and type `uci`")


def _arguments(command: str) -> list[str]:
    """A path may hold spaces; any other command is split as a shell would, but run by none."""
    folders = os.pathsep.join([*os.get_exec_path(), *_GAME_FOLDERS])
    whole = os.path.expanduser(command)
    is_one = os.path.isfile(whole) or shutil.which(whole, path=folders)
    program, *rest = [command] if is_one else _words_of(command) or [command]
    program = os.path.expanduser(program)
    found = shutil.which(program, path=folders)
    if found is None and not os.path.exists(program):
        hint = "give its path in `command=`; on Debian, `apt install stockfish` installs one"
        fail(f"there is no engine {quoted(program)}", None, hint)
    return [found or os.path.abspath(program), *rest]


def _words_of(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.name == "nt":  # where a backslash parts folders, and an apostrophe is a letter
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


def _read(stream: IO[bytes], lines: queue.Queue[str | None], closing: threading.Event) -> None:
    def put(line: str | None) -> None:
        while not closing.is_set():
            with suppress(queue.Full):
                return lines.put(line, timeout=_POLL_SECONDS)
        return None

    with stream:
        while data := stream.readline(_LONGEST_LINE):  # to the end, or last words would kill it
            put(data.decode(errors="replace").strip())
    put(None)


def _end(process: subprocess.Popen[bytes], closing: threading.Event, owner: int) -> None:
    if os.getpid() != owner:  # a forked copy of the parent
        return
    closing.set()
    assert process.stdin
    with suppress(OSError), process.stdin:
        process.stdin.write(b"stop\nquit\n")
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(SECONDS_TO_QUIT)
    finally:
        process.kill()
        process.wait()
