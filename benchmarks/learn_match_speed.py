"""Times one `match` here and at the last release, and checks that both give the same result."""

import argparse
import json
import os
import time
from pathlib import Path

import release


def timed(folder: Path, command: list[str]) -> tuple[float, float, object]:
    """Seconds by the clock and of the processor, start-up included, and the result."""
    started, before = time.perf_counter(), os.times()
    answer, _ = release.python_in(folder, "-m", "solworld", *command).communicate()
    seconds, after, played = time.perf_counter() - started, os.times(), json.loads(answer)
    return seconds, sum(after[2:4]) - sum(before[2:4]), (played["wins"], played["draws"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    command = [
        "match",
        "othello",
        "selective",
        "selective",
        "--depth",
        "2",
        "--seed",
        "1",
        "--json",
    ]
    command += ["--workers", str(args.workers), "--games"]
    rows = {}
    for name, folder in [("now", release.HERE), (release.LAST_RELEASE, release.checkout())]:
        timed(folder, [*command, "2"])  # fills the cache
        rows[name] = seconds, processor, result = timed(folder, [*command, str(args.games)])
        print(f"{name:8} {seconds:7.2f} s, {processor:7.2f} s of processor, wins, draws {result}")
    now, then = rows.values()
    print(f"{then[0] / now[0]:.1f} times as fast; {then[1] / now[1]:.1f} by processor time")
    if now[2] != then[2]:
        raise SystemExit("the results differ")


if __name__ == "__main__":
    main()
