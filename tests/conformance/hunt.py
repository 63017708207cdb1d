"""Looks for a random world on which an engine and the reference interpreter disagree.

python tests/conformance/hunt.py --seed 1000 --worlds 5000 --engine python
"""

import argparse
import random
import traceback
from collections import Counter

from agreement import Comparison, Disagreement
from random_worlds import random_world
from shrinking import shrink

from solworld.dsl.diagnostics import InputError, PlayError
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

POSITIONS = 6


def random_case(rng):
    """A world, and the optimisations to leave out of it, which half the time are none."""
    share = rng.choice((0, 0, 0, 0.1, 0.3, 0.6))
    return random_world(rng), [each for each in Optimisation if rng.random() < share]


def try_world(text, without, engine):
    """The tally of a comparison. A world whose start fails has nothing to compare."""
    world = load_world(Source("random.sol", text)).world
    reference = Reference(world)
    try:
        start = reference.start()
    except PlayError:
        return Counter({"failed starts": 1})
    machine = Machine(world, start, engine, without)
    if len(world.states) % 2:  # the others are asked on quick code
        machine.warm_up()
    comparison = Comparison(reference, machine, random.Random(0))
    return comparison.play(start, POSITIONS, past_endings=True)


def symptom(error):
    """What has to stay the same while a world is cut down."""
    if isinstance(error, Disagreement):
        return error.question
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {place.name}"


def report(text, without, engine, error):
    """The smallest world found that fails in the same way, and how it fails."""
    latest = [error]

    def still_fails(text, without):
        try:
            try_world(text, without, engine)
        except Exception as other:
            if symptom(other) == symptom(error):
                latest.append(other)
                return True
        return False

    if not isinstance(error, InputError):
        text = shrink(text, lambda candidate: still_fails(candidate, without))
    for optimisation in without:
        if still_fails(text, fewer := [each for each in without if each != optimisation]):
            without = fewer
    how = "".join(traceback.format_exception(latest[-1], limit=-3))
    return f"{text}# {engine}, without {[each.name for each in without]}\n{how}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--worlds", type=int, default=1000)
    parser.add_argument("--engine", choices=["python", "native"], default="python")
    parser.add_argument("--reports", type=int, default=2, help="how many for each symptom")
    arguments = parser.parse_args()
    tally, faults = Counter(), Counter()
    for seed in range(arguments.seed, arguments.seed + arguments.worlds):
        case = random_case(random.Random(seed))
        try:
            tally += try_world(*case, arguments.engine)
        except Exception as error:
            faults[symptom(error)] += 1
            print(f"# seed {seed}: {symptom(error)}", flush=True)
            if faults[symptom(error)] <= arguments.reports:
                print(report(*case, arguments.engine, error), flush=True)
    print(f"{arguments.worlds} worlds, agreed: {dict(tally)}, faults: {dict(faults)}")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
