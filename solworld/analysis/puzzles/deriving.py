"""Writes a puzzle's heuristics file: tries `tracks` sentences, and keeps the best informed."""

import random
import textwrap
import threading
from collections.abc import Callable, Iterator

from attrs import evolve, frozen

from solworld.analysis.puzzles.plans import NEEDS
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import fail
from solworld.dsl.model.tracking import DEAD_END
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.patterns.designs import analysing
from solworld.interpreter.patterns.proposals import proposals
from solworld.interpreter.patterns.puzzle import Puzzle
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.solving import find_plan

_TABLE_SIZES = (2_000, 40_000, 600_000, 6_000_000)
_TRIAL_NODES = {"native": 300_000, "python": 3_000}
_WALKS, _WALK_LENGTH = 10, 30
# A sentence must be better informed by this much to displace one that came first, and is smaller.
_LEAST_GAIN = 1.005
_WIDTH = 98


@frozen
class Derived:
    """`text` is empty if no sentence helped."""

    text: str
    heuristics: tuple[tuple[str, str], ...]  # each sentence in it, and its worth in words
    interrupted: bool = False


@frozen
class _Trial:
    source: str
    estimates: list[float]  # of the sample
    search: Finding

    def information(self, dead_end: float) -> float:
        return sum(min(estimate, dead_end) for estimate in self.estimates)

    @property
    def worth(self) -> str:
        alive = [estimate for estimate in self.estimates if estimate < DEAD_END]
        dead = len(self.estimates) - len(alive)
        parts = [f"a mean estimate of {sum(alive) / len(alive):.1f}"] if alive else []
        parts += [f"{dead:,} dead ends"] if dead else []
        sample = f"{' and '.join(parts)} in {len(self.estimates):,} sampled worlds"
        return f"{sample}; astar expands {_effort(self.search)}"


def derive_heuristics(
    position: Position,
    *,
    sentences: int = 12,
    seconds: float = 300.0,
    keep: bool = False,
    memory: int | None = None,
    seed: int | None = None,
    on_progress: Callable[[str], None] | None = None,
) -> Derived:
    """Estimates do not add up, so the file has one sentence, and the runners-up as comments."""
    node = inside(position)
    NEEDS.require(node.world)
    if keep:
        message = "a puzzle's derived estimate cannot be added to others: the sum could be too high"
        fail(message, None, "leave out `--keep`, and compare the two with `audit --against`")
    out_of_time = threading.Event()
    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), out_of_time.set)
    unhurried = Budget(nodes=_TRIAL_NODES[node.machine.engine], memory_mb=memory)
    budget = evolve(unhurried, cancel=out_of_time)
    trials: list[_Trial] = []
    blind, interrupted = None, False
    timer.start()
    try:
        with node.locating_faults():
            sample = _sample(node, random.Random(seed or 0))
            blind = find_plan(node.machine, node.packed, "astar", unhurried, weight=0.0)
            # The smallest tables are tried however short the time is.
            for place, source in enumerate(_sentences(node)):
                if place and out_of_time.is_set():
                    break
                if on_progress:
                    on_progress(f"trying {source}")
                trials += _try(node, source, sample, budget if place else unhurried)
    except KeyboardInterrupt:
        interrupted = True
    finally:
        timer.cancel()
    if not (blind and (ranked := _ranked(trials)[:sentences])):
        return Derived("", (), interrupted)
    worth = f"{ranked[0].worth}, and {_effort(blind)} with no heuristic"
    return Derived(_file(node, ranked, worth), ((ranked[0].source, worth),), interrupted)


def _sample(node: Node, chance: random.Random) -> list[Packed]:
    machine, worlds = node.machine, [node.packed]
    for _ in range(_WALKS):
        state = node.packed
        for _ in range(_WALK_LENGTH):
            if machine.outcome(state) is not None:
                break
            worlds.append(state := machine.play(state, chance.choice(machine.moves(state))))
    return worlds


def _sentences(node: Node) -> Iterator[str]:
    """The smaller tables first."""
    world, machine = node.world, node.machine
    if not world.goals:
        return
    sizes = _TABLE_SIZES if machine.engine == "native" else _TABLE_SIZES[:1]

    def propose() -> list[str]:
        puzzle = Puzzle(world, machine.unpack(machine.start))
        return [tables for size in sizes for tables in proposals(puzzle, size)]

    for tables in dict.fromkeys(analysing(propose, world.span)):
        yield f"heuristic {world.players.objects[0]} {world.goals[0].name} 1 tracks {tables}."


def _try(node: Node, source: str, sample: list[Packed], budget: Budget) -> list[_Trial]:
    """None, if it passes a limit or the time runs out."""
    try:
        machine: Machine = node.rules.with_heuristics(Source("<derived>", source)).machine
        if not (machine.tables and machine.tables.build(budget.memory_mb, budget.cancel)):
            return []
    except InputError:
        return []
    search = find_plan(machine, node.packed, "astar", budget)
    estimates = [-machine.score(state, 0) for state in sample]
    return [] if search.limit == "time" else [_Trial(source, estimates, search)]


def _ranked(trials: list[_Trial]) -> list[_Trial]:
    """Those that were the best so far when they were tried, the last first."""
    finite = [estimate for trial in trials for estimate in trial.estimates if estimate < DEAD_END]
    dead_end = 2 * max(finite, default=0.0) + 1
    ranked: list[_Trial] = []
    for trial in trials:
        best = ranked[0].information(dead_end) if ranked else 0.0
        if trial.information(dead_end) > best * _LEAST_GAIN:
            ranked.insert(0, trial)
    return ranked


def _effort(search: Finding) -> str:
    return f"{'over ' * (search.status == 'limit')}{search.expanded:,}"


def _file(node: Node, ranked: list[_Trial], worth: str) -> str:
    def wrapped(text: str, first: str, later: str) -> str:
        return textwrap.fill(
            text,
            _WIDTH,
            initial_indent=first,
            subsequent_indent=later,
            break_on_hyphens=False,
            break_long_words=False,
        )

    lines = [f"# Derived from the rules of {node.rules.name}. It never overestimates.", ""]
    lines += [wrapped(f"Worth: {worth}.", "# ", "# "), wrapped(ranked[0].source, "", "  ")]
    if ranked[1:]:
        lines += [
            "",
            "# Each of these could stand in its place. They know less, and most are smaller.",
        ]
    for trial in ranked[1:]:
        lines += ["#", wrapped(f"Worth: {trial.worth}.", "# ", "# ")]
        lines.append(wrapped(trial.source, "#   ", "#     "))
    return "\n".join(lines) + "\n"
