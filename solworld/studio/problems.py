"""Errors and warnings as the page shows them."""

from pathlib import Path
from typing import Any

from solworld.dsl.diagnostics import Diagnostic, InputError, PlayError, SolError

_MOST_AROUND = 200  # characters of a line


def diagnostics_of(error: SolError) -> tuple[Diagnostic, ...]:
    if isinstance(error, PlayError):
        return (error.diagnostic,)
    return error.diagnostics if isinstance(error, InputError) else (Diagnostic(str(error)),)


def problems_of(error: SolError) -> list[dict[str, Any]]:
    moves = error.moves if isinstance(error, PlayError) else None
    return [problem(diagnostic) | {"moves": moves} for diagnostic in diagnostics_of(error)]


def veiled_problems_of(error: PlayError) -> list[dict[str, Any]]:
    """Only its place, as its moves and the values in its message may be others' secrets."""
    words = {"message": "a run-time error happened here", "hint": "the terminal has the details"}
    return [problem(error.diagnostic) | words]


def problem(diagnostic: Diagnostic) -> dict[str, Any]:
    found = {
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
    }
    if (span := diagnostic.span) is None:
        return found
    line, start = span.source_line, span.column - 1
    end = start + span.end - span.start
    return found | {
        "path": span.source.name,
        "file": Path(span.source.name).name,
        "line": span.line,
        "column": span.column,
        "before": line[:start][-_MOST_AROUND:],
        "marked": line[start:end][:_MOST_AROUND],
        "after": line[end:][:_MOST_AROUND],
    }
