"""Everything that commands print goes through here, so a world's text stays text."""

import io
import json
import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, TextIO

from solworld.support.text import padded, printable, printable_lines, width_of

if TYPE_CHECKING:
    from rich.console import Console

    from solworld.dsl.diagnostics import Diagnostic, SolError

_LONGEST_SOURCE_LINE = 160
_MOST_MOVES_IN_AN_ERROR = 200


class Exit(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    OUT_OF_BUDGET = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141  # what a shell reports of a program that SIGPIPE ended


def prepare_streams() -> None:
    """Whatever the console's encoding, no character raises an error."""
    for name, errors in [("stdin", "replace"), ("stdout", None), ("stderr", None)]:
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors or "backslashreplace")


def is_terminal(stream: TextIO | None = None) -> bool:
    """Whether to use colour and to redraw."""
    return (stream or sys.stdout).isatty() and os.environ.get("TERM") != "dumb"


def can_show(text: str, stream: TextIO | None = None) -> bool:
    try:
        text.encode((stream or sys.stdout).encoding or "utf-8")
    except UnicodeError:
        return False
    return True


def console(stream: TextIO | None = None) -> "Console":
    """It reads no markup. Give it only `printable` text."""
    from rich.console import Console

    return Console(file=stream or sys.stdout, markup=False, highlight=False, emoji=False)


def say(text: str = "", style: str | None = None, stream: TextIO | None = None) -> None:
    """Lines for standard output. `style`, in Rich's words, applies on a terminal."""
    stream = stream or sys.stdout
    text = printable_lines(text)
    if not can_show(text, stream):
        text = text.translate(_IN_ASCII)
    if style and is_terminal(stream):
        console(stream).print(text, style=style, soft_wrap=True)
    else:
        print(text, file=stream, flush=True)


_IN_ASCII = str.maketrans(
    {"…": "...", "→": "->", "·": "-", "×": "x", "±": "+/-", "−": "-", "–": "-", "≥": ">="}
    | {"≤": "<=", "│": "|", "├": "|", "└": "`", "─": "-"}
)


def note(text: str, style: str | None = None) -> None:
    """Lines for standard error."""
    say(text, style, sys.stderr)


def say_json(value: Mapping[str, object]) -> None:
    print(json.dumps(finite(value), allow_nan=False), flush=True)


def finite(value: object) -> object:
    """JSON has no infinity, so that is null."""
    if isinstance(value, Mapping):
        return {key: finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def say_table(
    headings: Sequence[str] | None, rows: Iterable[Sequence[str]], align: str = ""
) -> None:
    """`align` has an `l` or an `r` for each column; left is the default."""
    cells = [[printable(cell) for cell in row] for row in [*filter(None, [headings]), *rows]]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        line = (padded(cell, widths[at], align[at : at + 1] == "r") for at, cell in enumerate(row))
        say("  ".join(line).rstrip(), "bold" if headings and number == 0 else None)


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that redraws one passing line, if standard error is a terminal."""
    if not is_terminal(sys.stderr):
        yield lambda text: None
        return
    from shutil import get_terminal_size

    def draw(text: str) -> None:
        fitted, room = printable(text), get_terminal_size().columns - len("^C ")
        fitted = fitted[: room - (width_of(fitted[:room]) - len(fitted[:room]))]
        print(f"\r\x1b[2m{fitted}\x1b[0m\x1b[K", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        draw("")


def report(error: "SolError") -> None:
    from solworld.dsl.diagnostics import InputError, PlayError

    if isinstance(error, InputError):
        for diagnostic in error.diagnostics:
            report_diagnostic(diagnostic)
    elif isinstance(error, PlayError):
        report_diagnostic(error.diagnostic)
        moves, skipped = error.moves, len(error.moves) - _MOST_MOVES_IN_AN_ERROR
        if skipped > 0:
            moves = (f"({skipped:,} earlier moves)", *moves[skipped:])
        note(f"  after the moves: {', '.join(moves)}" if moves else "  at the start")
    else:
        note(f"error: {error}")


def report_diagnostic(diagnostic: "Diagnostic") -> None:
    span = diagnostic.span
    place = f"{printable(span.source.name)}:{span.line}:{span.column}: " if span else ""
    colour = "bold red" if diagnostic.severity == "error" else "bold yellow"
    note(f"{place}{diagnostic.severity}: {diagnostic.message}", colour)
    if span and span.source_line.strip():
        note(_underlined(span.source_line, span.column - 1, span.end - span.start))
    if diagnostic.hint:
        note(f"  hint: {diagnostic.hint}", "cyan")


def _underlined(line: str, start: int, length: int) -> str:
    room = _LONGEST_SOURCE_LINE
    first = max(0, start - room // 2) if len(line) > room else 0
    before = ("..." if first else "") + printable_lines(line[first:start])
    marked = printable_lines(line[start : min(start + length, first + room)])
    after = printable_lines(line[start + length : first + room])
    ending = "..." if len(line) > first + room else ""
    marks = " " * width_of(before) + "^" * max(1, width_of(marked))
    return f"  {before}{marked}{after}{ending}\n  {marks}"
