"""Runs solworld's side of one row once for each line of input, in whichever commit is imported."""

import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from harness import Options, Skipped
from run import ROWS


def serve(name: str, data: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        options = Options(Path(data) if data else None, Path(scratch))
        with redirect_stdout(sys.stderr):
            sides = [row.set_up(options)[0] for row in ROWS if row.name == name]
        if not sides:
            raise Skipped("that commit has no such row")
        for _ in sys.stdin:
            sample = sides[0]()
            print(sample.work, sample.seconds, flush=True)


if __name__ == "__main__":
    try:
        serve(*sys.argv[1:])
    except Skipped as reason:
        print(f"skipped {reason}", flush=True)
