"""Rows for large worlds: a whole process with an empty cache, from the text to its first answer.

Each shape is set beside a tenth of itself, in CPU time and in peak memory, and at 1,000 beside the
last release.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import release
from harness import Options, Row, Sample, Side, run_program
from large_worlds import large_world

# What grows, and to what size.
_SHAPES = {
    "roads": ("towns", 10_000),
    "signposts": ("towns", 10_000),
    "switches": ("actions", 1000),
    "recipes": ("actions", 1000),
    "spells": ("actions", 1000),
    "patterns": ("heuristics", 1000),
    "features": ("heuristics", 1000),
}
_PUZZLES = ("roads", "signposts", "switches", "recipes")
_IN_PROPORTION = 0.83  # ten times the size, in no more than twelve times the time or memory
_MOST_SECONDS = 45  # the last release is then stopped, so its ratio is a lower bound

# A process's peak memory starts from its parent's, so a small one starts it.
_LAUNCHER = f"""
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_CPU, ({_MOST_SECONDS}, {_MOST_SECONDS}))
code = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(max(code, 0))
"""


def _run(folder: Path, shape: str, world: Path) -> tuple[float, float, float | None]:
    """Seconds, megabytes, and the plan's cost or the move's score, unless it was stopped."""
    question, key = (["solve"], "cost") if shape in _PUZZLES else (["best", "--depth=1"], "score")
    command = [sys.executable, "-P", "-m", "solworld", *question, world, "--json"]
    with tempfile.TemporaryDirectory() as cache:
        output, seconds = run_program(
            [sys.executable, "-S", "-c", _LAUNCHER, *command],
            PYTHONPATH=str(folder),
            SOLWORLD_CACHE=cache,
        )
    answer, _, kilobytes = output.strip().rpartition("\n")
    if not answer and folder == release.HERE:
        raise RuntimeError(f"{world.name} gave no answer")
    return seconds, int(kilobytes) / 1024, round(json.loads(answer)[key], 6) if answer else None


def _written(shape: str, size: int, options: Options) -> Path:
    # As an installed copy has, whatever PYTHONDONTWRITEBYTECODE says.
    sources = [release.HERE / name for name in ("dsl", "interpreter", "solworld")]
    run_program([sys.executable, "-m", "compileall", "-q", *sources])
    world = options.scratch / f"{shape}-{size}.sol"
    world.write_text(large_world(shape, size), encoding="utf-8")
    return world


def _beside_a_tenth(shape: str, is_memory: bool, options: Options) -> list[Side]:
    def sample(size: int, world: Path) -> Sample:
        seconds, megabytes, _ = _run(release.HERE, shape, world)
        return Sample(size, megabytes if is_memory else seconds)

    sizes = _SHAPES[shape][1], _SHAPES[shape][1] // 10
    return [partial(sample, size, _written(shape, size, options)) for size in sizes]


def _beside_the_release(shape: str, options: Options) -> list[Side]:
    def sample(folder: Path) -> Sample:
        seconds, _, answer = _run(folder, shape, world)
        return Sample(1, seconds, answer)

    world = _written(shape, 1000, options)
    return [partial(sample, folder) for folder in (release.HERE, release.checkout())]


def _rows(shape: str) -> list[Row]:
    things, tenth = _SHAPES[shape][0], "a tenth of the size"
    time, memory = (partial(_beside_a_tenth, shape, is_memory) for is_memory in (False, True))
    peer = f"the last release, stopped at {_MOST_SECONDS} s"
    return [
        Row(f"large-time-{shape}", things, tenth, _IN_PROPORTION, time, 3),
        Row(f"large-memory-{shape}", f"{things}/MB", tenth, _IN_PROPORTION, memory, 1),
        Row(f"large-release-{shape}", None, peer, 5, partial(_beside_the_release, shape), 1),
    ]


ROWS = [row for shape in _SHAPES for row in _rows(shape)]
