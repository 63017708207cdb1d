"""Runs large worlds, and worlds past each limit, through the commands with memory and time capped.

    python tests/dsl/capped.py [WORD…]

Prints a table row for each case whose title holds one of the words, or for all. Needs Unix.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from attrs import frozen

MEMORY_BYTES = 2 << 30
CPU_SECONDS = 60
WORLDS = Path(__file__).with_name("worlds")
COUNTER = "players A B. state n: 0 to 9. action Player up then n becomes 1.\n"


@frozen
class Case:
    """`files` gives a text for each name. `expected` is part of a refusal, or tests the JSON."""

    title: str
    files: Callable[[], dict[str, str]]
    command: str
    expected: str | Callable[[dict], bool]


@frozen
class Result:
    code: int
    out: str
    err: str
    cpu_seconds: float
    megabytes: int


def maze(side):
    """A random maze with one way between any two rooms, and that way's length corner to corner."""
    rng, rows = random.Random(side), [["#"] * side for _ in range(side)]
    last = side - 1 - (side - 1) % 2
    path, length = [(0, 0)], 0
    rows[0][0] = "R"
    while path:
        row, column = path[-1]
        steps = [(row + r, column + c) for r, c in ((0, 2), (2, 0), (0, -2), (-2, 0))]
        steps = [
            (r, c) for r, c in steps if 0 <= min(r, c) <= max(r, c) < side and rows[r][c] == "#"
        ]
        if not steps:
            path.pop()
            continue
        r, c = rng.choice(steps)
        rows[r][c] = rows[(row + r) // 2][(column + c) // 2] = "."
        path.append((r, c))
        if (r, c) == (last, last):
            rows[r][c], length = "E", 2 * (len(path) - 1)
    return "\n".join(map("".join, rows)), length


def maze_case(side):
    return Case(
        f"{side}×{side} maze",
        lambda: {"maze.txt": maze(side)[0]},
        "solve maze --picture maze.txt",
        lambda plan: plan["cost"] == maze(side)[1],
    )


def world(text):
    return lambda: {"w.sol": text() if callable(text) else text}


def refused(title, text, message, command="check w.sol"):
    return Case(title, world(text), command, message)


def doubling(step):
    lines = [f"define d{i + 1} is {step.replace('D', f'd{i}')}." for i in range(50)]
    return COUNTER + "define d0 is n.\n" + "\n".join(lines) + "draw if d50 = 1."


def go():
    return {"w.sol": (WORLDS / "go.sol").read_text(encoding="utf-8")}


WIDE = """players A B. state n: 0 to 20000.
action Player pick X in 1 to 100, Y in 1 to 100 then n becomes X * Y.
goal Player win if n = 20000. heuristic Player win 1 maximize n."""
LONG = """players A B. state n: 0 to 5000.
action Player up Way in {East, West} then n becomes n + 1.
goal Player win if n = 5000 and turn = it."""

FITTING = [
    maze_case(324),
    maze_case(1024),
    Case("19×19 Go, counted", go, "count w.sol --depth 2", lambda r: r["counts"] == [362, 130_683]),
    Case("19×19 Go, searched", go, "best w.sol --depth 2", lambda r: r["depth"] == 2),
    Case(
        "19×19 Go, a random game",
        go,
        "play w.sol --player Black=random --player White=random --seed 1",
        lambda game: game["moves"][-2:] == ["pass", "pass"],
    ),
    Case(
        "10,000 moves a position, counted",
        world(WIDE),
        "count w.sol --depth 2",
        lambda r: r["counts"] == [10**4, 10**8],
    ),
    Case(
        "10,000 moves a position, searched",
        world(WIDE),
        "best w.sol --depth 1",
        lambda r: r["move"] == "pick 100 100",
    ),
    Case(
        "5,000-move game, played",
        world(LONG),
        "play w.sol --auto --depth 2 --max-moves 10000",
        lambda game: len(game["moves"]) == 5000 and game["winners"] == ["A"],
    ),
    Case("5,000-move game, solved", world(LONG), "solve w.sol", lambda r: r["plies"] == 5000),
]

REFUSED = [
    refused("`kind Disk 1000000000.`", COUNTER + "kind Disk 1000000000.", "limit of 4,194,304"),
    refused("100,000×100,000 grid", COUNTER + "grid S 100000 by 100000.", "limit of 4,194,304"),
    Case(
        "Include cycle",
        lambda: {"w.sol": 'include "v.sol".', "v.sol": 'include "w.sol".'},
        "check w.sol",
        "cycle",
    ),
    refused("Defines that double 50 times", doubling("D + D"), "200,000 operations"),
    refused(
        "100,000 nested brackets",
        lambda: f"{COUNTER}draw if {'(' * 100_000}yes{')' * 100_000}.",
        "limit of 120 levels",
    ),
    refused(
        "A set of squares for each of a million",
        COUNTER + "grid S 1000 by 1000. state S seen: set of S.",
        "larger than the limit",
    ),
    refused(
        "Lines of 5 on 2048×2048",
        COUNTER + "grid S 2048 by 2048. lines L of 5 in S.",
        "limit of 1,000,000",
    ),
    refused(
        "A size that takes 10¹⁰ steps",
        COUNTER + "kind Disk sum X in 1 to 99999: sum Y in 1 to 99999: 0.",
        "250,000 steps",
    ),
    refused(
        "A `start` of 10¹² steps",
        COUNTER + "grid S 1000 by 1000. start for X in S: for Y in S: n becomes 1.",
        "limit of 100,000,000",
    ),
    refused("40 MB file", lambda: "# no\n" * 8_000_000, "limit of 32 MB"),
    refused("30 MB of words", lambda: "draw if yes. " * 2_300_000, "limit of 500,000"),
    Case(
        "3,000×3,000 picture",
        lambda: {"maze.txt": ("." * 3000 + "\n") * 3000},
        "check maze --picture maze.txt",
        "limit of 4,194,304",
    ),
    refused(
        "A million moves a position",
        "players A B. action Player pick X in 1 to 1000, Y in 1 to 1000.",
        "65,536",
        "count w.sol --depth 1",
    ),
]


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def run(case):
    """With an empty cache, so that compiling counts."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in case.files().items():
            (folder / file).write_text(text, encoding="utf-8")
        with open(folder / "out", "wb") as out, open(folder / "err", "wb") as err:
            child = subprocess.Popen(
                [sys.executable, "-m", "solworld", *case.command.split(), "--json"],
                cwd=folder,
                env={**os.environ, "SOLWORLD_CACHE": str(folder / "cache")},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                preexec_fn=cap,
            )
            _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        texts = [(folder / file).read_text(encoding="utf-8") for file in ("out", "err")]
    peak = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return Result(child.returncode, *texts, usage.ru_utime + usage.ru_stime, peak)


def is_right(case, result):
    if isinstance(case.expected, str):
        return result.code == 2 and case.expected in result.err and "hint:" in result.err
    return result.code == 0 and case.expected(json.loads(result.out))


def main(words):
    failed = False
    for case in [*FITTING, *REFUSED]:
        if not words or any(word in case.title for word in words):
            result = run(case)
            command = case.command.split()[0]
            cells = [case.title, f"`{command}`", f"{result.cpu_seconds:.1f}", f"{result.megabytes}"]
            print(f"| {' | '.join(cells)} |", flush=True)
            if not is_right(case, result):
                failed = True
                print(f"WRONG: exit {result.code}\n{result.out[:300]}\n{result.err[-600:]}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
