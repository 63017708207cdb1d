"""Checks solworld against public level sets, which are not part of the project.

    python benchmarks/check_levels.py DATA_FOLDER [microban] [arena] [maze512]

The folder holds sokoban/microban_155.xsb (David W. Skinner's Microban) and, from Nathan
Sturtevant's grid benchmarks, movingai/arena.map and movingai/maze512-32-9.map with their `.scen`.
"""

import argparse
import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import solworld
from solworld.formats.lurd import to_lurd

MICROBAN_FEWEST_MOVES = {1: 33, 2: 16, 3: 41, 4: 23, 6: 107, 8: 97, 9: 30, 10: 89}

Results = Iterator[tuple[str, bool]]


def microban_redraws(data: Path) -> Results:
    path = data / "sokoban" / "microban_155.xsb"
    boards = re.findall(r"(?:^[ *]*#.*\n?)+", path.read_text(encoding="utf-8"), re.MULTILINE)
    for level, board in enumerate(boards, 1):
        drawn = solworld.load("sokoban", picture=path, level=level, engine="python").picture
        yield f"level {level}", trimmed(drawn) == trimmed(board)


def trimmed(picture: str) -> list[str]:
    rows = [row.rstrip() for row in picture.splitlines()]
    margin = min(len(row) - len(row.lstrip()) for row in rows)
    return [row[margin:] for row in rows]


def microban_solves(data: Path) -> Results:
    for level, fewest in MICROBAN_FEWEST_MOVES.items():
        start = solworld.load("sokoban", picture=data / "sokoban" / "microban_155.xsb", level=level)
        lurd = to_lurd(solworld.solve(start).moves) or ""
        yield f"level {level}: {lurd}", len(lurd) == fewest and bool(start.play(lurd).outcome)


def scenarios(path: Path, most: int) -> Results:
    """Spread evenly from the first, which is among the shortest, to the last."""
    lengths = [float(line.split()[-1]) for line in path.read_text("ascii").splitlines()[1:]]
    for index in sorted({step * (len(lengths) - 1) // (most - 1) for step in range(most)}):
        cost = solworld.solve(solworld.load("grid", picture=path, level=index + 1)).cost
        # Some files give six significant digits.
        is_right = cost is not None and math.isclose(cost, lengths[index], rel_tol=1e-5)
        yield f"level {index + 1}: {cost}, not {lengths[index]}", is_right


CHECKS: dict[str, Callable[[Path], Results]] = {
    "microban levels that load and redraw": microban_redraws,
    "microban levels solved in their fewest moves": microban_solves,
    "arena scenarios at their optimal length": lambda data: scenarios(
        data / "movingai" / "arena.map.scen", 160
    ),
    "maze512 scenarios at their optimal length": lambda data: scenarios(
        data / "movingai" / "maze512-32-9.map.scen", 100
    ),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=["microban", "arena", "maze512"])
    arguments = parser.parse_args()
    failures = 0
    for title, check in CHECKS.items():
        if title.split()[0] in arguments.sets:
            started = time.process_time()
            results = list(check(arguments.data))
            wrong = [name for name, is_right in results if not is_right]
            seconds = time.process_time() - started
            print(f"{title}: {len(results) - len(wrong)} of {len(results)}, {seconds:.1f} CPU s")
            sys.stdout.writelines(f"  wrong: {name}\n" for name in wrong)
            failures += len(wrong)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
