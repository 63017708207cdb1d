"""The flags and the progress bar that the commands of many games share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from solworld.cli import flags, output
from solworld.dsl.hints import counted
from solworld.lab.running import MAX_MOVES, MAX_MOVES_ALONE, Conditions, Progress

_OPENING = "random moves before each pair of games (default: up to 6; with chance, none)"
_BAR_WIDTH = 20
_SECONDS_BETWEEN_DRAWINGS = 0.1


def add_conditions(
    parser: ArgumentParser, without: Sequence[str] = (), opening: str = _OPENING
) -> None:
    add = parser.add_argument_group("games").add_argument
    add("--opening", metavar="N", type=flags.whole(), help=opening)
    longest = f"a game this long is cut off (default: {MAX_MOVES}; alone, {MAX_MOVES_ALONE})"
    add("--max-moves", metavar="N", type=flags.whole(1), help=longest)
    add("--record", metavar="FILE", type=Path, help="keep each game there, and go on from there")
    add("--workers", metavar="N", type=flags.whole(1), help="processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    flags.add_budget(parser, without)


@contextmanager
def conditions_from(args: Namespace) -> Iterator[Conditions]:
    """While it lasts, a terminal shows progress, and Ctrl-C says how far the run had come."""
    with output.status_line() as draw:
        bar = _Bar(draw)
        names = Conditions.__annotations__.keys() - {"on_progress"}
        given = {name: getattr(args, name) for name in names}
        try:
            yield Conditions(on_progress=bar.show, **given)  # type: ignore[typeddict-item]
        except KeyboardInterrupt:
            draw("")
            if (last := bar.latest) and last.played:
                output.note(f"after {counted(last.played, 'game')}: {last.stage}")
                if args.record:
                    output.note(f"the same command goes on from {args.record}")
            raise


class _Bar:
    def __init__(self, draw: Callable[[str], None]) -> None:
        self.latest: Progress | None = None
        self._draw = draw
        self._blocks = ("█", "░") if output.can_show("█░", sys.stderr) else ("#", ".")
        self._drawn_at = 0.0
        self._first: tuple[float, int] | None = None

    def show(self, progress: Progress) -> None:
        self.latest, now = progress, monotonic()
        if now < self._drawn_at + _SECONDS_BETWEEN_DRAWINGS:
            return
        # The pace is taken from the second drawing on, after start-up and any recorded games.
        if self._drawn_at and not self._first:
            self._first = now, progress.played
        self._drawn_at = now
        done, left = self._blocks
        bar = (done * (_BAR_WIDTH * progress.played // progress.planned)).ljust(_BAR_WIDTH, left)
        parts = [f"{bar} {progress.played:,}/{progress.planned:,}", progress.stage]
        if self._first and progress.played > self._first[1]:
            pace = (now - self._first[0]) / (progress.played - self._first[1])
            minutes, seconds = divmod(round(pace * (progress.planned - progress.played)), 60)
            parts.append(f"{minutes}:{seconds:02} left")
        self._draw("  ".join(parts))
