"""What a row of the benchmark is, and how its two sides are timed."""

import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from solworld.dsl.loading import Checked, PictureRows, find_world, load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference


class Skipped(Exception):
    """A row lacks its data or its peer."""


@dataclass(frozen=True)
class Sample:
    """One run. Where both sides give an `answer`, the two must be equal."""

    work: float
    seconds: float
    answer: object = None


Side: TypeAlias = Callable[[], Sample]


@dataclass(frozen=True)
class Options:
    data: Path | None
    scratch: Path

    def file(self, name: str) -> Path:
        if self.data is None or not (self.data / name).is_file():
            raise Skipped(f"it needs {name} in the folder given by --data")
        return self.data / name


@dataclass(frozen=True)
class Row:
    """`set_up` gives our side, then the peer's if there is one. With no `unit`, times are shown.

    `target` is the least ratio of our rate to the peer's, or with no peer the most seconds.
    """

    name: str
    unit: str | None
    peer: str | None
    target: float | None
    set_up: Callable[[Options], Sequence[Side]]
    most_repeats: int | None = None


@dataclass(frozen=True)
class Medians:
    rates: list[float]  # work a second, by side
    ratio: float | None  # the median of those of the runs that were side by side


def measure(row: Row, options: Options, repeats: int) -> Medians:
    sides = row.set_up(options)
    rounds = []
    for _ in range(min(repeats, row.most_repeats or repeats)):
        samples = [side() for side in sides]
        answers = [sample.answer for sample in samples if sample.answer is not None]
        if any(answer != answers[0] for answer in answers):
            raise AssertionError(f"{row.name}: the answers differ: {answers}")
        rounds.append([sample.work / sample.seconds for sample in samples])
    rates = [statistics.median(side) for side in zip(*rounds, strict=True)]
    ratio = statistics.median(ours / peer for ours, peer in rounds) if len(sides) > 1 else None
    return Medians(rates, ratio)


def timed(run: Callable[[], tuple[float, object]]) -> Side:
    """Times a function that gives its work and its answer, in this process's CPU time."""

    def side() -> Sample:
        started = time.process_time()
        work, answer = run()
        return Sample(work, time.process_time() - started, answer)

    return side


def run_program(
    command: Sequence[str | Path], text: str = "", folder: Path | None = None, **variables: str
) -> tuple[str, float]:
    """Its output and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = {**os.environ, **variables}
    done = subprocess.run(
        command, input=text, cwd=folder, env=environment, capture_output=True, text=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-500:]}{done.stderr[-2000:]}")
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compiled(checked: Checked) -> Machine:
    machine = Machine(checked.world, Reference(checked.world).start())
    machine.warm_up()
    return machine


def shipped(
    name: str, rows: Sequence[Sequence[str]] = (), heuristics: str | None = None
) -> Machine:
    return compiled(
        load_world(
            find_world(name),
            picture=PictureRows("benchmark", tuple(rows)) if rows else None,
            heuristics=None if heuristics is None else Source("benchmark", heuristics),
        )
    )
