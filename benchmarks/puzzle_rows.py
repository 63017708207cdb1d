"""Rows for puzzles."""

import itertools
import math
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import peers
from harness import Options, Row, Sample, Side, compiled, run_program, shipped, timed

from solworld.dsl.decoding import read_source
from solworld.dsl.loading import PictureRows, find_world, load_world
from solworld.formats import movingai
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.solving import find_plan

HARDEST_EIGHT = [8, 6, 7, 2, 5, 4, 3, 0, 1]
KORF_EASIEST = [12, 19, 31, 42, 48, 55, 73, 79, 85, 94]  # by the nodes that IDA* generates
MAZE_SCENARIOS = 10  # spread evenly over the file, which is sorted by length

_SLIDING_DOMAIN = """
(define (domain sliding)
  (:predicates (on ?tile ?cell) (empty ?cell) (beside ?cell ?other))
  (:action slide :parameters (?tile ?from ?to)
    :precondition (and (on ?tile ?from) (empty ?to) (beside ?from ?to))
    :effect (and (on ?tile ?to) (empty ?from) (not (on ?tile ?from)) (not (empty ?to)))))
"""

_Point = tuple[int, int]


def _tile_rows(tiles: Sequence[int]) -> list[list[str]]:
    side = math.isqrt(len(tiles))
    return [[str(tile or "_") for tile in tiles[at : at + side]] for at in range(0, side**2, side)]


def _solve(machine: Machine, strategy: str, nodes: int | None = None) -> Finding:
    return find_plan(machine, machine.start, strategy, Budget(seconds=3600, nodes=nodes))


def _our_eight() -> Side:
    machine = shipped("eight", _tile_rows(HARDEST_EIGHT), heuristics="")
    _solve(machine, "astar", nodes=1)

    def solve() -> tuple[int, int]:
        finding = _solve(machine, "astar")
        return finding.expanded, len(finding.line)

    return timed(solve)


def _write_eight_in_pddl(folder: Path) -> list[Path]:
    facts = [
        f"(on t{tile} c{at})" if tile else f"(empty c{at})" for at, tile in enumerate(HARDEST_EIGHT)
    ]
    facts += [
        f"(beside c{a} c{b})"
        for a, b in itertools.permutations(range(9), 2)
        if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1
    ]
    objects = [f"t{tile}" for tile in range(1, 9)] + [f"c{cell}" for cell in range(9)]
    goals = [f"(on t{tile} c{tile - 1})" for tile in range(1, 9)]
    domain, problem = folder / "sliding.pddl", folder / "eight.pddl"
    domain.write_text(_SLIDING_DOMAIN)
    problem.write_text(
        f"(define (problem eight) (:domain sliding) (:objects {' '.join(objects)})"
        f" (:init {' '.join(facts)}) (:goal (and {' '.join(goals)})))"
    )
    return [domain, problem]


def _planner(arguments: Sequence[str | Path], expanded: str, options: Options) -> Side:
    """Both planners report their own search time, which leaves out reading and grounding."""

    def side() -> Sample:
        command = [sys.executable, *arguments]
        output, _ = run_program(command, folder=options.scratch, PYTHONPATH=str(peers.FOLDER))
        patterns = (expanded, r"Search time: ([\d.e+]+)", r"Plan length: (\d+)")
        work, seconds, length = (float(re.findall(pattern, output)[-1]) for pattern in patterns)
        return Sample(work, seconds, length)

    return side


def _fast_downward(options: Options) -> list[Side]:
    driver = peers.package_folder("up_fast_downward") / "downward" / "fast-downward.py"
    arguments = [driver, *_write_eight_in_pddl(options.scratch), "--search", "astar(blind())"]
    return [_our_eight(), _planner(list(map(str, arguments)), r"Expanded (\d+) state", options)]


def _pyperplan(options: Options) -> list[Side]:
    peers.package_folder("pyperplan")
    files = _write_eight_in_pddl(options.scratch)
    arguments = ["-m", "pyperplan", "-s", "astar", "-H", "blind", *map(str, files)]
    return [_our_eight(), _planner(arguments, r"(\d+) Nodes expanded", options)]


def _korf(options: Options) -> list[Side]:
    lines = options.file("fifteen/korf100.txt").read_text().splitlines()
    boards = [lines[number - 1] for number in KORF_EASIEST]
    baseline = options.scratch / "fifteen"
    run_program([peers.program("gcc"), "-O2", "-o", baseline, Path(__file__).parent / "fifteen.c"])
    machines = []
    for board in boards:
        picture = PictureRows("korf100", tuple(_tile_rows(list(map(int, board.split())))))
        world = load_world(find_world("fifteen"), settings={"gap-place": "1"}, picture=picture)
        machines.append(compiled(world))
        _solve(machines[-1], "idastar", nodes=1)

    def peer() -> Sample:
        output, seconds = run_program([baseline], "\n".join(boards))
        return Sample(1, seconds, [int(line.split()[0]) for line in output.splitlines()])

    return [timed(lambda: (1, [len(_solve(each, "idastar").line) for each in machines])), peer]


def _octile(a: _Point, b: _Point) -> float:
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return max(across, down) + (math.sqrt(2) - 1) * min(across, down)


def _map_as_graph(networkx: Any, path: Path) -> Any:
    rows = path.read_text().splitlines()[4:]
    floor = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in ".GS"}
    graph = networkx.Graph()
    for (x, y), (across, down) in itertools.product(floor, [(1, 0), (0, 1), (1, 1), (1, -1)]):
        if {(x + across, y + down), (x + across, y), (x, y + down)} <= floor:
            graph.add_edge((x, y), (x + across, y + down), weight=math.hypot(across, down))
    return graph


def _maze(options: Options) -> list[Side]:
    """Neither side's time includes reading the map."""
    scenarios = options.file("movingai/maze512-32-9.map.scen")
    networkx = peers.module("networkx")
    graph = _map_as_graph(networkx, options.file("movingai/maze512-32-9.map"))
    lines = scenarios.read_text().splitlines()
    machines, journeys = [], []
    for share in range(1, MAZE_SCENARIOS + 1):
        level = share * (len(lines) - 1) // MAZE_SCENARIOS
        x, y, goal_x, goal_y = map(int, lines[level].split()[-5:-1])
        journeys.append(((x, y), (goal_x, goal_y)))
        picture = movingai.posed(movingai.scenarios_in(read_source(scenarios))[level - 1])
        machines.append(compiled(load_world(find_world("grid"), picture=picture)))
        _solve(machines[-1], "astar", nodes=1)

    def ours() -> tuple[int, list[float]]:
        return 1, [round(_solve(machine, "astar").cost or 0, 4) for machine in machines]

    def peer() -> tuple[int, list[float]]:
        return 1, [round(networkx.astar_path_length(graph, *ends, _octile), 4) for ends in journeys]

    return [timed(ours), timed(peer)]


ROWS = [
    Row("astar-eight", "expansions", "Fast Downward", 5, _fast_downward),
    Row("astar-eight-pyperplan", "expansions", "pyperplan", None, _pyperplan, most_repeats=1),
    Row("idastar-fifteen", None, "plain C IDA*", 0.9, _korf),
    Row("astar-maze512", None, "networkx", 30, _maze, most_repeats=3),
]
