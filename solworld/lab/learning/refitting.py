"""`tune` from positions: fits the weights and tables that are written, as `learn` fits its own."""

import re
from collections.abc import Collection, Sequence
from contextlib import closing

import numpy as np
from attrs import evolve

from solworld.core.position import Position, inside
from solworld.core.rules import Rules
from solworld.dsl.source import Source
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import parse_file
from solworld.interpreter.machine import Machine
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.crew import Crew
from solworld.lab.learning.fitting import Target, natural_scale, points_in_a_logit
from solworld.lab.learning.practice import Job, Practice, Side
from solworld.lab.learning.probe import measure_states
from solworld.lab.learning.samples import Array, Plays, Sample
from solworld.lab.rewriting import heuristics_text, spelled_weight
from solworld.lab.running import Conditions, Progress
from solworld.lab.weight_space import rounded

_STAGES = 5  # in the first, scores have no known worth, so only results are labels
_JOBS_IN_A_STAGE = 8
_WHIMSY = 0.02
_MOST_ROWS = 60_000
# What is written is trusted to within this share, or to within so many logits if that is more.
_DOUBT, _LEAST_DOUBT = 0.3, 0.05
_ROWS_ALIKE = 8.0  # so many rows of one game say no more than one would
_DIAL = 1 << 32  # what `time` has above this picks an entry of a table
_WHOLE = re.compile(r"-?\s*\d+")


def refit(
    start: Position, tuned: Collection[int], games: int, nodes_a_move: int, conditions: Conditions
) -> tuple[tuple[float, ...], str, int]:
    """The weights, the heuristics file with them and its new tables, and the games played."""
    rules = inside(start).rules
    text, world = heuristics_text(rules.checked), rules.world
    plays, scale, played = _play(start, text, games, nodes_a_move, conditions)
    values = _signed_values(rules.machine, plays.states)
    written = np.array(rules.machine.weights)
    sample = Sample(plays, {}, values[:, :, 0], values @ written)
    rows = _rows_of(text)
    slopes, tabled = _slopes(rules, text, sample, tuned) if rows else ([], set())
    free = [m.heuristic.index for m in world.measures if m.heuristic.index in {*tuned} - tabled]
    columns = np.array([*sample.seen(values).T[free], *slopes]).reshape(-1, len(sample)).T / scale
    entries = [int("".join(row.value.span.text.split())) for row in rows]
    before = np.array([*written[free], *entries], float)
    spreads = columns.std(axis=0)
    doubts = np.maximum(_DOUBT * np.abs(before), _LEAST_DOUBT / np.where(spreads, spreads, np.inf))
    target = Target.of(sample, world.traits, scale)
    after = before + doubts * target.solve_near(columns * doubts, _ROWS_ALIKE)
    written[free] = [rounded(weight) for weight in after[: len(free)]]
    text = heuristics_text(rules.checked, written.tolist())
    fitted = (spelled_weight(round(entry)) for entry in after[len(free) :])
    return tuple(written.tolist()), _with_entries(text, _rows_of(text), [*fitted]), played


def _play(
    start: Position, text: str, games: int, nodes_a_move: int, conditions: Conditions
) -> tuple[Plays, float, int]:
    machine, report = inside(start).machine, conditions.get("on_progress")
    practice, scale = Practice.of(start, conditions), natural_scale(machine.world.traits)
    parts: list[Plays] = []
    played, pairs = 0, -(-games // (2 * _STAGES))
    with closing(Crew(practice, conditions, Clock(0, None), conditions.get("seed") or 0)) as crew:
        for stage in range(_STAGES):
            if report:
                report(Progress(played, games, "self-play"))
            job = Job((Side(text, scale),), 0, 0.0, pairs, nodes_a_move, _WHIMSY)
            harvests = crew.gather(crew.begin(job, min(pairs, _JOBS_IN_A_STAGE)))
            parts = [*(harvest.plays for harvest in harvests), *parts]
            played += sum(harvest.games for harvest in harvests)
            plays = Plays.joined(parts)
            if not stage and scale is None:
                scores = _signed_values(machine, plays.states) @ np.array(machine.weights)
                scale = points_in_a_logit(scores[:, 0], plays.labels[:, 0])
    assert scale is not None
    return plays[:: -(-len(plays) // _MOST_ROWS)], scale, played


def _signed_values(machine: Machine, states: Array) -> Array:
    signs = [0 if h.scores_moves else h.sign for h in machine.world.heuristics]
    signed: Array = measure_states(machine, states) * np.array(signs)
    return signed


def _tables_of(text: str) -> list[nodes.Fact]:
    """The facts whose rows are all whole numbers, with a key each."""
    facts = (s for s in parse_file(Source("<tuned>", text)).sentences if isinstance(s, nodes.Fact))
    return [
        fact
        for fact in facts
        if all(row.keys and _WHOLE.fullmatch(row.value.span.text) for row in fact.rows)
    ]


def _rows_of(text: str) -> list[nodes.Row]:
    return [row for fact in _tables_of(text) for row in fact.rows]


def _with_entries(text: str, rows: Sequence[nodes.Row], entries: Sequence[str]) -> str:
    for row, entry in zip(rows[::-1], entries[::-1], strict=True):
        span = row.value.span
        text = text[: span.start] + entry + text[span.end :]
    return text


def _slopes(
    rules: Rules, text: str, sample: Sample, tuned: Collection[int]
) -> tuple[list[Array], set[int]]:
    """How far the score moves when each entry grows by 1, and the heuristics that move with one.

    An entry that moves a heuristic which is not to be tuned is left as it is.
    """
    machine = rules.with_heuristics(Source("<tuned>", _dialled(text))).machine
    state = list(machine.unpack(machine.start))
    state[machine.world.time.index] = _DIAL
    notch = np.frombuffer(machine.pack(tuple(state)), np.int64) == _DIAL

    def values(dial: int) -> Array:
        return sample.seen(_signed_values(machine, sample.plays.states + notch * _DIAL * dial))

    slopes, tabled, count = [], set[int](), len(_rows_of(text))
    plain = values(count + 1)
    for dial in range(1, count + 1):
        change = values(dial) - plain
        moved = set(np.flatnonzero(change.any(axis=0)).tolist())
        slopes.append(change @ np.array(machine.weights) * moved.issubset(tuned))
        tabled |= moved
    return slopes, tabled


def _dialled(text: str) -> str:
    """Each table becomes a define that adds 1 to the entry which the dial picks."""
    text = re.sub(r"(?<![\w-])time(?![\w-])", f"(time mod {_DIAL})", text)
    rows = _rows_of(text)
    numbered = _with_entries(text, rows, [str(number + 1) for number in range(len(rows))])
    for fact, twin in reversed([*zip(_tables_of(text), _tables_of(numbered), strict=True)]):
        name, subject = fact.name.text, f"{fact.subject.text} " if fact.subject else ""
        heading, arguments = (
            f"({', '.join(parts)})" if fact.parameters else ""
            for parts in zip(
                *[(p.span.text, p.name.text) for p in fact.parameters] or [("", "")], strict=True
            )
        )
        written, entry = (
            f"{'its ' * bool(subject)}{name}-{s}{arguments}" for s in ("was", "entry")
        )
        define = f"define {subject}{name}{heading} is {written} + ({entry} = time div {_DIAL})."
        sentences = [_renamed(fact, f"{name}-was"), _renamed(twin, f"{name}-entry"), define]
        text = text[: fact.span.start] + "\n".join(sentences) + text[fact.span.end :]
    return text


def _renamed(fact: nodes.Fact, name: str) -> str:
    whole, old = fact.span, fact.name.span
    return evolve(whole, end=old.start).text + name + evolve(whole, start=old.end).text
