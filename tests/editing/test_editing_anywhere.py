"""Hover and completion answer at any place in a world, however much of it has been typed."""

import random

import pytest

from solworld.dsl.checker import built_ins
from solworld.dsl.loading import shipped_worlds
from solworld.dsl.syntax.tokens import RESERVED, mark_keywords, tokenize
from solworld.editing.buffers import Buffer
from solworld.editing.completion import offers_for
from solworld.editing.glossary import BUILT_INS
from solworld.editing.meanings import meaning_at
from solworld.editing.unfinished import gap_at
from solworld.editing.workspace import Workspace

SAMPLE = 3


def opened(text):
    workspace, buffer = Workspace(), Buffer("world.sol", text)
    workspace.put(buffer)
    return workspace, buffer.source


def properties_in(source):
    """The names that follow `its` or `each`."""
    tokens = mark_keywords(tokenize(source), is_sentence=False)
    pairs = zip(tokens, tokens[1:], strict=False)
    return [b for a, b in pairs if a.type in ("its", "each") and b.type == "WORD"]


@pytest.mark.parametrize("name", shipped_worlds())
def test_what_a_world_says_is_explained_and_was_offered(name):
    text = shipped_worlds()[name].read_text(encoding="utf-8")
    workspace, source = opened(text)
    for token in properties_in(source):
        assert (
            token.text
            in meaning_at(workspace.survey(source), source.name, token.span.start).signature
        )
    for token in random.Random(name).sample(
        words := properties_in(source), min(SAMPLE, len(words))
    ):
        stop = next(
            t for t in tokenize(source) if t.type == "." and t.span.start > token.span.start
        )
        workspace, cut = opened(text[: token.span.start] + text[stop.span.end :])
        offers = offers_for(gap_at(cut, token.span.start), workspace.survey_with)
        assert token.text in [offer.text for offer in offers], token.span.source_line


def test_any_start_of_a_world_gets_answers():
    text = shipped_worlds()["connect4"].read_text(encoding="utf-8")
    offered = set()
    for end in random.Random(0).sample(range(len(text)), 60):
        workspace, source = opened(text[:end])
        assert all(found.span for found in workspace.diagnostics())
        meaning_at(workspace.survey(source), source.name, end)
        if gap := gap_at(source, end):
            offered.update(offer.text for offer in offers_for(gap, workspace.survey_with))
    assert offered & RESERVED and "discs" in offered


def test_every_built_in_is_explained():
    families = (built_ins.OF_SETS, built_ins.OF_NUMBERS, built_ins.OF_PLAYERS, built_ins.OF_SQUARES)
    families += (built_ins.FLOODS,)
    assert {name for family in families for name in family} <= set(BUILT_INS)
