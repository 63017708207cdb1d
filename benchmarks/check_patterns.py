"""Checks pattern tables against public puzzle sets, which are not part of the project.

    python benchmarks/check_patterns.py DATA_FOLDER [korf] [microban] [audits] [--only FIRST LAST]

The folder holds fifteen/korf100.txt with korf100_optimal.tsv (Richard Korf's fifteen puzzles) and
sokoban/microban_155.xsb (David W. Skinner's Microban). Tables are built afresh, in a cache of this
run's own. Times are CPU seconds, and a level's 10 cover loading, tables and search.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import solworld
from solworld.analysis.puzzles.deriving import derive_heuristics
from solworld.core.position import inside

FIFTEEN_TABLES = Path(__file__).parents[1] / "examples" / "patterns" / "fifteen.sol"
LEVEL_SECONDS = 10
LEVEL_NODES = 3_500_000  # about what 10 s allow, so that a busy machine gives the same answers
LEAST_LEVELS = 150
AUDITED = {
    "eight": {},
    "hanoi": {"set": {"disks": 12}},
    "pancakes": {"picture": "5 3 8 1 6 4 2 7\n"},
    "cube": {},
}


def korf(data: Path, chosen: slice) -> bool:
    boards = (data / "fifteen" / "korf100.txt").read_text("ascii").strip().splitlines()[chosen]
    rows = (data / "fifteen" / "korf100_optimal.tsv").read_text("ascii").splitlines()[1:][chosen]

    def load(board: str) -> solworld.Position:
        settings = {"gap-place": 1}
        return solworld.load(
            "fifteen", set=settings, picture=board + "\n", heuristics=FIFTEEN_TABLES
        )

    started = time.process_time()
    tables = inside(load(boards[0])).machine.tables  # held, so that the others share them
    assert tables is not None and tables.build()
    built = time.process_time()
    plans = [solworld.solve(load(board), "astar", time=600) for board in boards]
    right = sum(plan.cost == int(row.split()[1]) for plan, row in zip(plans, rows, strict=True))
    expanded = statistics.mean(plan.expanded for plan in plans)
    generated = statistics.mean(plan.generated for plan in plans)
    print(
        f"korf: tables in {built - started:.1f} s; {right} of {len(plans)} at their listed length"
        f" in {time.process_time() - built:.1f} s;"
        f" mean {expanded:,.0f} expanded, {generated:,.0f} generated"
    )
    return right == len(plans) and generated < 1e6 and built - started < 180


def microban(data: Path, chosen: slice) -> bool:
    path, levels = data / "sokoban" / "microban_155.xsb", range(1, 156)[chosen]
    seconds, missed = {}, []
    for level in levels:
        started = time.process_time()
        start = solworld.load("sokoban-pushes", picture=path, level=level)
        plan = solworld.solve(start, nodes=LEVEL_NODES)
        spent = time.process_time() - started
        if plan.lurd is None or spent > LEVEL_SECONDS:
            missed.append(level)
            continue
        seconds[level] = spent
        steps = solworld.load("sokoban", picture=path, level=level, engine="python")
        if not steps.play(plan.lurd).ask("Keeper tidy"):
            sys.exit(f"the plan for level {level} does not solve it: {plan.lurd}")
    slowest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:3]
    print(
        f"microban: {len(seconds)} of {len(levels)} solved and replayed in"
        f" {sum(seconds.values()):.1f} s; missed {missed};"
        f" slowest {[(level, round(seconds[level], 1)) for level in slowest]}"
    )
    return len(missed) <= 155 - LEAST_LEVELS


def audits(_data: Path, chosen: slice) -> bool:
    verdicts = []
    for world, given in list(AUDITED.items())[chosen]:
        started = time.process_time()
        derived = derive_heuristics(solworld.load(world, **given), seconds=20)
        start = solworld.load(world, **given, heuristics=derived.text)
        found = solworld.audit(start, nodes=4_000_000, memory=6000)
        print(
            f"{world}: admissible {found.admissible}, consistent {found.consistent},"
            f" {found.worlds:,} worlds, {found.informed or 0:.0%} informed,"
            f" {time.process_time() - started:.1f} s\n  {derived.heuristics[0][0]}"
        )
        verdicts.append(found.admissible is True)
    return all(verdicts)


def main() -> int:
    checks = {check.__name__: check for check in (korf, microban, audits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=list(checks))
    parser.add_argument("--only", nargs=2, type=int, default=(1, None), metavar=("FIRST", "LAST"))
    arguments = parser.parse_args()
    chosen = slice(arguments.only[0] - 1, arguments.only[1])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SOLWORLD_CACHE"] = folder
        passed = [checks[name](arguments.data, chosen) for name in arguments.sets]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
