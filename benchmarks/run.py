"""Runs solworld beside its peers, on one thread and turn about, and prints medians and ratios."""

import argparse
import sys
import tempfile
from pathlib import Path

import game_rows
import puzzle_rows
import startup_rows
from harness import Medians, Options, Row, Skipped, measure

ROWS = [*startup_rows.ROWS, *game_rows.ROWS, *puzzle_rows.ROWS]


def _figure(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}"


def _speed(rate: float, unit: str | None) -> str:
    if unit is None:
        return f"{_figure(1 / rate)} s" if rate < 10 else f"{_figure(1000 / rate)} ms"
    scale, prefix = (1e6, "M") if rate >= 1e6 else (1e3, "k") if rate >= 1e3 else (1, "")
    return f"{_figure(rate / scale)}{prefix} {unit}/s"


def _cells(row: Row, medians: Medians) -> list[str]:
    ours, *others = (_speed(rate, row.unit) for rate in medians.rates)
    if medians.ratio is None:
        ratio, target = "", f"{row.target} s"
        is_met = row.target is None or 1 / medians.rates[0] <= row.target
    else:
        ratio, target = f"{_figure(medians.ratio)}×", f"{row.target}×"
        is_met = row.target is None or medians.ratio >= row.target
    verdict = "" if row.target is None else target + ("" if is_met else ", missed")
    return [ours, row.peer or "", "".join(others), ratio, verdict]


def _arguments() -> argparse.Namespace:
    names = ", ".join(row.name for row in ROWS)
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"The rows: {names}.")
    parser.add_argument("rows", nargs="*", help="names of rows, or their starts (default: all)")
    parser.add_argument(
        "--data", type=Path, help="a folder with the public connect4/, fifteen/ and movingai/ files"
    )
    parser.add_argument("--repeats", type=int, default=5, help="runs of each side (default: 5)")
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    for wanted in arguments.rows:
        if not any(row.name.startswith(wanted) for row in ROWS):
            parser.error(f"no row starts with {wanted}; the rows are {names}")
    return arguments


def main() -> int:
    arguments = _arguments()
    print("| Row | solworld | Peer | Peer's speed | Ratio | Target |\n|---|---|---|---|---|---|")
    failures = 0
    for row in ROWS:
        if not row.name.startswith(tuple(arguments.rows) or ""):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            try:
                options = Options(arguments.data, Path(scratch))
                cells = _cells(row, measure(row, options, arguments.repeats))
            except Skipped as reason:
                cells = [f"skipped: {reason}", "", "", "", ""]
            except (AssertionError, RuntimeError) as error:
                print(error, file=sys.stderr)
                cells = ["FAILED", "", "", "", ""]
                failures += 1
        print(f"| {row.name} | {' | '.join(cells)} |", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
