"""Errors and warnings as data."""

from typing import Literal

from attrs import frozen

from solworld.dsl.source import Span

_LONGEST_EXCERPT = 240


@frozen
class Diagnostic:
    message: str
    span: Span | None = None
    hint: str | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        lines = [f"{self.severity}: {self.message}"]
        if span := self.span:
            lines[0] = f"{span.source.name}:{span.line}:{span.column}: {lines[0]}"
            lines.append(f"  {_excerpt(span)}")
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


def _excerpt(span: Span) -> str:
    """The source line, or of a very long one the part round the span's start."""
    line = span.source_line
    if len(line) <= _LONGEST_EXCERPT:
        return line
    start = max(span.column - _LONGEST_EXCERPT // 2, 0)
    end = start + _LONGEST_EXCERPT
    return "..." * (start > 0) + line[start:end] + "..." * (end < len(line))


class SolError(Exception):
    """The root of every error that solworld raises on purpose."""


class InputError(SolError):
    """A world, file, flag or move that cannot be accepted."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class PlayError(SolError):
    """A world's run-time error: the sentence that failed, and the moves that led there."""

    def __init__(self, diagnostic: Diagnostic, moves: tuple[str, ...] = ()) -> None:
        super().__init__(diagnostic, moves)
        self.diagnostic = diagnostic
        self.moves = moves

    def after(self, *earlier_moves: str) -> "PlayError":
        """The same error, seen from a position further back."""
        return PlayError(self.diagnostic, earlier_moves + self.moves)

    def __str__(self) -> str:
        where = f"after the moves: {', '.join(self.moves)}" if self.moves else "at the start"
        return f"{self.diagnostic}\n  {where}"
