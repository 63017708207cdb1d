"""Deletes, doubles or swaps each token of each shipped world, and sees what becomes of it.

A mutant must be refused with a place and a hint, or else play alike on the reference interpreter
and the engines, where it may stop with a run-time error that has a place. To run them all:

    python tests/dsl/mutation.py --log mutants.log

A run that was stopped goes on from its log. It tries the failures again, and any changed world.
"""

import argparse
import hashlib
import os
import random
import sys
import traceback
from collections import Counter
from pathlib import Path

from attrs import frozen

from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import InputError, PlayError
from solworld.dsl.loading import load_world, shipped_worlds
from solworld.dsl.source import Source
from solworld.dsl.syntax.tokens import tokenize
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

sys.path.append(str(Path(__file__).parents[1] / "conformance"))
from agreement import Comparison

POSITIONS = 12
FATES = ("refused", "stopped", "played")


@frozen
class Mutant:
    """`original` with the characters `start` up to `end` replaced."""

    original: Source
    change: str
    start: int
    end: int
    replacement: str

    @property
    def source(self):
        text = self.original.text
        return Source(self.original.name, text[: self.start] + self.replacement + text[self.end :])

    @property
    def key(self):
        return hashlib.sha256(self.source.text.encode()).hexdigest()[:16]

    def __str__(self):
        return f"{Path(self.original.name).stem}-{self.change}-{self.start}"


def mutants(paths):
    for source in map(read_source, paths):
        spans = [token.span for token in tokenize(source)]
        for span, following in zip(spans, [*spans[1:], None], strict=True):
            yield Mutant(source, "delete", span.start, span.end, " ")
            yield Mutant(source, "double", span.start, span.end, f"{span.text} {span.text}")
            if following:
                gap = source.text[span.end : following.start] or " "
                swapped = f" {following.text}{gap}{span.text} "
                yield Mutant(source, "swap", span.start, following.end, swapped)


def require_helpful(error):
    assert error.diagnostics
    for diagnostic in error.diagnostics:
        span = diagnostic.span
        assert span and 0 <= span.start <= span.end <= len(span.source.text), diagnostic
        assert diagnostic.hint, diagnostic
        assert str(diagnostic)


def fate(source, engines, positions=POSITIONS):
    """What became of a world. Raises if it is nothing that a user should meet."""
    try:
        world = load_world(source).world
    except InputError as error:
        require_helpful(error)
        return "refused"
    reference = Reference(world)
    try:
        start = reference.start()
    except PlayError as error:
        assert error.diagnostic.span
        return "stopped"
    tally = Counter()
    for engine in engines:
        comparison = Comparison(reference, Machine(world, start, engine), random.Random(0))
        tally += comparison.play(start, positions)
    return "stopped" if tally["errors met"] or tally["errors missed"] else "played"


def reported_fate(mutant, engines):
    try:
        return fate(mutant.source, engines)
    except Exception:
        text = mutant.source.text
        line = text.split("\n")[text.count("\n", 0, mutant.start)]
        print(f"{mutant}: {line}\n{traceback.format_exc(limit=-3)}", flush=True)
        return "FAILED"


def run(paths, engines, log_path):
    """Counts the mutants' fates. Each line of the log is a mutant's key and its fate."""
    tally = Counter()
    with open(log_path, "a+", buffering=1) as log:
        log.seek(0)
        known = dict(line.split() for line in log if len(line.split()) == 2)
        for path in paths:
            for mutant in mutants([path]):
                found = known.get(mutant.key)
                if found not in FATES:
                    found = reported_fate(mutant, engines)
                    log.write(f"{mutant.key} {found}\n")
                tally[found] += 1
            print(f"after {path.stem}: {dict(tally)}", flush=True)
    return tally


def main():
    engines = ["python", "native"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", type=Path, default=shipped_worlds().values())
    parser.add_argument("--engines", nargs="*", choices=engines, default=engines)
    parser.add_argument("--log", type=Path, default=os.devnull)
    arguments = parser.parse_args()
    return 1 if run(arguments.worlds, arguments.engines, arguments.log)["FAILED"] else 0


if __name__ == "__main__":
    sys.exit(main())
