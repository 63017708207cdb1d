"""Rows for start-up: the wall time of a whole `solworld best` that searches one move deep."""

import itertools
import sys
import time
from functools import partial

from harness import Options, Row, Sample, Side, run_program

from solworld.dsl.loading import find_world


def _start_up(is_changed: bool, options: Options) -> list[Side]:
    world = options.scratch / "my-chess.sol"
    text = find_world("chess").read_text(encoding="utf-8")
    limits = itertools.count(101) if is_changed else itertools.repeat(100)

    def side() -> Sample:
        # A change to a rule, so that all the code is compiled again.
        world.write_text(f"{text}\ndraw if time >= {next(limits)}00.\n", encoding="utf-8")
        command = [sys.executable, "-m", "solworld", "best", str(world), "--depth", "1"]
        started = time.perf_counter()
        run_program(command, SOLWORLD_CACHE=str(options.scratch / "cache"))
        return Sample(1, time.perf_counter() - started)

    side()
    return [side]


ROWS = [
    Row("startup-changed", None, None, 2, partial(_start_up, True)),
    Row("startup-unchanged", None, None, 0.5, partial(_start_up, False)),
]
