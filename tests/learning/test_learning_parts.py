"""Symmetries, and that the sentences which are written mean what was fitted."""

import random

import numpy as np
import pytest

import solworld
from solworld.core.position import inside
from solworld.dsl.source import Source
from solworld.lab.learning.fitting import Design
from solworld.lab.learning.model import Model
from solworld.lab.learning.probe import Prober
from solworld.lab.learning.samples import Plays
from solworld.lab.learning.symmetry import symmetries_of
from solworld.lab.learning.tabling import Tabler
from solworld.lab.learning.terms import all_terms
from solworld.lab.learning.vocabulary import Vocabulary, unread_properties


def random_states(game, games=4):
    dice, states = random.Random(1), []
    for _ in range(games):
        node, line = inside(game), []
        while node.moves:
            line.append(node := node.child(dice.choice(node.moves)))
        states += [step.packed for step in (line[-1], *dice.sample(line, 3))]
    return states


@pytest.mark.parametrize(
    "name, settings, keeping, swapping",
    [
        ("tictactoe", {}, 8, 8),
        ("connect4", {}, 2, 2),
        ("hex", {"side": 4}, 2, 2),  # a reflection swaps the players' edges
        pytest.param("kalah", {}, 1, 1, marks=pytest.mark.long),
        pytest.param("2048", {}, 8, 0, marks=pytest.mark.long),
    ],
)
def test_symmetries_are_those_of_the_rules(name, settings, keeping, swapping):
    game = solworld.load(name, set=settings)
    machine = inside(game).machine
    found = symmetries_of(machine, machine.world.board, random_states(game))
    assert sorted(s.keeps_seats for s in found) == [False] * swapping + [True] * keeping


def test_defines_that_only_heuristics_use_are_not_read():
    assert unread_properties(inside(solworld.load("tictactoe")).world) == {"open"}


def test_every_form_and_table_scores_in_sol_as_it_did_in_the_fit():
    game = solworld.load("tictactoe")
    node, states = inside(game), random_states(game, 12)
    world, words = node.world, Vocabulary(game, set(), 10.0)
    tabler = Tabler(words, world.board, symmetries_of(node.machine, world.board, states[:8]))
    marks = words.pieces[0]
    tables = [*tabler.by_square(marks), *tabler.by_pattern()]
    rows = np.frombuffer(bytearray().join(states), np.int64).reshape(len(states), -1)
    plays = Plays(rows, np.zeros((len(rows), 2)), np.zeros(len(rows)), np.zeros(len(rows)))
    phrases = [marks.size, *(phrase for table in tables for phrase in table.phrases)]
    sample = Prober(game, "").sample(phrases, plays)
    features = [*all_terms(marks.size, world.traits, sample, 5), *tables]
    assert len(features) > 15
    design, dice = Design.of(features, sample), np.random.default_rng(0)
    weights = dice.integers(1, 60, design.matrix.shape[1]).astype(float)
    for table, span in zip(tables, design.spans[-len(tables) :], strict=True):
        weights[span.start] = 60 if table.is_by_square else 999  # so that nothing is rounded
    model = Model(tuple(features), tuple(map(tuple, design.split(weights))))
    machine = node.rules.with_heuristics(Source("<learnt>", model.text(world, ""))).machine
    scores = list(map(machine.score, states, sample.viewers.tolist()))
    assert scores == pytest.approx(design.matrix @ weights, abs=1e-3)
