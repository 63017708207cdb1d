"""The entries of a heuristics file's tables, and how far each one moves a score."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from attrs import evolve

from solworld.core.rules import Rules
from solworld.dsl.model.expressions import Call, Fact
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import World
from solworld.dsl.source import Source
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import parse_file
from solworld.lab.learning.probe import measure_states
from solworld.lab.learning.samples import Array

_DIAL = 1 << 32  # what `time` has above this picks an entry of a table
_WHOLE = re.compile(r"-?\s*\d+")
_NAME = "<tuned>"


class Entries:
    """Of the tables that only `tuned` heuristics read."""

    def __init__(self, rules: Rules, text: str, tuned: Collection[int]) -> None:
        readers = _readers(rules.with_heuristics(Source(_NAME, text)).world)
        self._names = {
            fact.name.text
            for fact in _tables_of(text)
            if fact.name.text in readers and readers[fact.name.text].issubset(tuned)
        }
        self.written = [int("".join(row.value.span.text.split())) for row in self._rows_of(text)]
        self.readers = {index for name in self._names for index in readers[name]}
        if self.written:
            dialled = self._dialled(_with_only(text, self.readers))
            self._machine = rules.with_heuristics(Source(_NAME, dialled)).machine

    def slopes(self, states: Array) -> Iterator[Array]:
        """For each entry, by state and player: how far the score moves when it grows by 1."""
        if not self.written:
            return
        machine = self._machine
        state = list(machine.unpack(machine.start))
        state[machine.world.time.index] = _DIAL
        notch = _DIAL * (np.frombuffer(machine.pack(tuple(state)), np.int64) == _DIAL)
        weights = np.array([h.sign * h.weight for h in machine.world.heuristics])
        plain = measure_states(machine, states + notch * (len(self.written) + 1))
        for dial in range(1, len(self.written) + 1):
            yield (measure_states(machine, states + notch * dial) - plain) @ weights

    def put_in(self, text: str, entries: Sequence[int]) -> str:
        for row, entry in zip(self._rows_of(text)[::-1], entries[::-1], strict=True):
            span = row.value.span
            text = f"{text[: span.start]}{entry}{text[span.end :]}"
        return text

    def _tables_of(self, text: str) -> list[nodes.Fact]:
        return [fact for fact in _tables_of(text) if fact.name.text in self._names]

    def _rows_of(self, text: str) -> list[nodes.Row]:
        return [row for fact in self._tables_of(text) for row in fact.rows]

    def _dialled(self, text: str) -> str:
        """Each table becomes a define that adds 1 to the entry which the dial picks."""
        text = re.sub(r"(?<![\w-])time(?![\w-])", f"(time mod {_DIAL})", text)
        numbered = self.put_in(text, range(1, len(self.written) + 1))
        for fact, twin in reversed(
            [*zip(self._tables_of(text), self._tables_of(numbered), strict=True)]
        ):
            name, subject = fact.name.text, f"{fact.subject.text} " if fact.subject else ""
            heading, arguments = (
                f"({', '.join(parts)})" if fact.parameters else ""
                for parts in zip(
                    *[(p.span.text, p.name.text) for p in fact.parameters] or [("", "")],
                    strict=True,
                )
            )
            written, entry = (
                f"{'its ' * bool(subject)}{name}-{s}{arguments}" for s in ("was", "entry")
            )
            define = f"define {subject}{name}{heading} is {written} + ({entry} = time div {_DIAL})."
            sentences = [_renamed(fact, f"{name}-was"), _renamed(twin, f"{name}-entry"), define]
            text = text[: fact.span.start] + "\n".join(sentences) + text[fact.span.end :]
        return text


def _sentences_of(text: str) -> Sequence[nodes.Sentence]:
    return parse_file(Source(_NAME, text)).sentences


def _tables_of(text: str) -> list[nodes.Fact]:
    """The facts whose rows are all whole numbers, with a key each."""
    return [
        fact
        for fact in _sentences_of(text)
        if isinstance(fact, nodes.Fact)
        and all(row.keys and _WHOLE.fullmatch(row.value.span.text) for row in fact.rows)
    ]


def _readers(world: World) -> dict[str, set[int]]:
    """By a fact's name, the goal heuristics that read it."""
    readers: dict[str, set[int]] = {}
    for measure in world.measures:
        for node in walk(measure.value, into_defines=True):
            if isinstance(node, Call) and isinstance(node.callee, Fact):
                readers.setdefault(node.callee.name, set()).add(measure.heuristic.index)
    return readers


def _with_only(text: str, heuristics: Collection[int]) -> str:
    written = [s for s in _sentences_of(text) if isinstance(s, nodes.Heuristic)]
    for index, sentence in reversed([*enumerate(written)]):
        if index not in heuristics:
            text = text[: sentence.span.start] + text[sentence.span.end :]
    return text


def _renamed(fact: nodes.Fact, name: str) -> str:
    whole, old = fact.span, fact.name.span
    return evolve(whole, end=old.start).text + name + evolve(whole, start=old.end).text
