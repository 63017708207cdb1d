"""The examples in the language reference load, and their `expect`s hold."""

import re
from pathlib import Path

import pytest

from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.dsl.syntax.tokens import RESERVED
from solworld.interpreter.notation import match_move, split_moves
from solworld.interpreter.reference import Reference

MANUAL = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```sol\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(text):
    world = load_world(Source("example.sol", text)).world
    assert not world.warnings
    reference = Reference(world)
    for expectation in world.expectations:
        state = reference.start()
        for spelling in split_moves(expectation.moves, reference.moves(state), world):
            state = reference.play(state, match_move(spelling, reference.moves(state), world))
        assert reference.evaluate(expectation.condition, state), expectation.span.text


def test_reserved_words_are_those_listed():
    listed = set(re.search(r"Reserved: `(.*?)`", MANUAL, re.DOTALL)[1].split())
    assert listed | {"maximise", "minimise"} == RESERVED
