"""Runs solworld beside its peers, on one thread and turn about, and prints medians and ratios."""

import argparse
import statistics
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import api_rows
import environment_rows
import game_rows
import large_rows
import playout_rows
import poker_rows
import puzzle_rows
import release
import startup_rows
from harness import Medians, Options, Row, Sample, Side, Skipped, measure

ROWS = [*startup_rows.ROWS, *game_rows.ROWS, *playout_rows.ROWS, *puzzle_rows.ROWS]
ROWS += [*poker_rows.ROWS, *api_rows.ROWS, *environment_rows.ROWS, *large_rows.ROWS]


def _figure(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}"


def _speed(rate: float, unit: str | None) -> str:
    if unit is None:
        return f"{_figure(1 / rate)} s" if rate < 10 else f"{_figure(1000 / rate)} ms"
    scale, prefix = (1e6, "M") if rate >= 1e6 else (1e3, "k") if rate >= 1e3 else (1, "")
    return f"{_figure(rate / scale)}{prefix} {unit}" + "/s" * ("/" not in unit)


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


def _mean_of_playouts(ratios: dict[str, float | None]) -> list[str] | None:
    """The cells for their geometric mean, once every one of those rows has a ratio."""
    found = [ratio for row in playout_rows.ROWS if (ratio := ratios.get(row.name))]
    if len(found) < len(playout_rows.ROWS):
        return None
    mean, target = statistics.geometric_mean(found), playout_rows.MEAN_TARGET
    verdict = f"{target}×" + ("" if mean >= target else ", missed")
    return ["", playout_rows.ROWS[0].peer or "", "", f"{_figure(mean)}×", verdict]


def _beside(row: Row, commit: str, stack: ExitStack) -> Row:
    """The row with that commit as its peer. Each side has a process of its own."""

    def side_in(folder: Path, options: Options) -> Side:
        data = options.data.resolve() if options.data else ""
        script = release.HERE / "benchmarks" / "serve_row.py"
        process = stack.enter_context(release.python_in(folder, script, row.name, data))

        def side() -> Sample:
            print(file=process.stdin, flush=True)
            work, _, seconds = process.stdout.readline().partition(" ")
            if work == "skipped":
                raise Skipped(seconds.strip())
            return Sample(float(work), float(seconds))

        return side

    def set_up(options: Options) -> list[Side]:
        return [side_in(folder, options) for folder in (release.HERE, release.checkout(commit))]

    return replace(row, peer=commit, target=0.95, set_up=set_up)


def _arguments() -> argparse.Namespace:
    names = ", ".join(row.name for row in ROWS)
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"The rows: {names}.")
    parser.add_argument("rows", nargs="*", help="names of rows, or their starts (default: all)")
    parser.add_argument(
        "--data", type=Path, help="a folder with the public connect4/, fifteen/ and movingai/ files"
    )
    parser.add_argument("--repeats", type=int, default=5, help="runs of each side (default: 5)")
    parser.add_argument("--beside", metavar="COMMIT", help="compare with a commit, not the peers")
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
    failures, ratios = 0, dict[str, float | None]()
    for row in ROWS:
        if not row.name.startswith(tuple(arguments.rows) or ""):
            continue
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
            if arguments.beside:
                row = _beside(row, arguments.beside, stack)
            try:
                options = Options(arguments.data, Path(scratch))
                medians = measure(row, options, arguments.repeats)
                cells, ratios[row.name] = _cells(row, medians), medians.ratio
            except Skipped as reason:
                cells = [f"skipped: {reason}", "", "", "", ""]
            except (AssertionError, RuntimeError) as error:
                print(error, file=sys.stderr)
                cells = ["FAILED", "", "", "", ""]
                failures += 1
        print(f"| {row.name} | {' | '.join(cells)} |", flush=True)
    if not arguments.beside and (mean := _mean_of_playouts(ratios)):
        print(f"| playouts, geometric mean | {' | '.join(mean)} |")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
