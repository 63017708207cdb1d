"""A game played in compiled code is the game that its agents play."""

import random

import pytest
from lab_support import THREE_PLAYERS

import solworld
from solworld.core.position import inside
from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.search.selfplay.kernels import twister
from solworld.lab import arena


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize("seed", [0, 7, 2**32, 2**63 + 12345, 2**64 - 1])
def test_the_twister_draws_as_python_does(engine, seed):
    kernel = inside(solworld.load("tictactoe", engine=engine)).machine.load(twister)
    words, expected = allocate_words(twister.TWISTER_WORDS), random.Random(seed)
    kernel.seed_twister(words, seed - 2**64 * (seed >= 2**63))
    for bound in range(1, 800):
        assert kernel.twisted_below(words, bound) == expected.randrange(bound)


def both_ways(monkeypatch, *arguments, **conditions):
    compiled, play = [], arena.play_compiled

    def watched(*given):
        compiled.append(play(*given))
        return compiled[-1]

    matches = []
    for way in (watched, lambda *given: None):
        monkeypatch.setattr(arena, "play_compiled", way)
        matches.append(solworld.match(*arguments, games=4, seed=5, workers=1, **conditions))
    assert matches[0].games == matches[1].games
    return all(compiled)


@pytest.mark.parametrize(
    "world, agents, conditions",
    [
        ("connect4", ("auto", "selective:nodes=3000"), {"nodes": 300}),
        ("connect4", ("alphabeta", "minimax:depth=2"), {"depth": 3, "max_moves": 12}),
        ("pig", ("auto", "expectimax:nodes=40"), {"depth": 2, "max_moves": 60}),
        pytest.param("chess", ("auto", "auto"), {"nodes": 400}, marks=pytest.mark.long),
        pytest.param("kalah", ("auto", "alphabeta"), {"depth": 5}, marks=pytest.mark.long),
        pytest.param("2048", ("auto",), {"depth": 1, "max_moves": 50}, marks=pytest.mark.long),
    ],
)
def test_compiled_games_are_the_agents_own(monkeypatch, world, agents, conditions):
    assert both_ways(monkeypatch, solworld.load(world), *agents, **conditions)


def test_three_players_and_agents_with_their_own_heuristics(monkeypatch, tmp_path):
    (tmp_path / "world.sol").write_text(THREE_PLAYERS)
    (tmp_path / "own.sol").write_text("heuristic Player win 1 maximize pile mod 3.")
    agents = "selective", f"selective:heuristics={tmp_path / 'own.sol'}"
    assert both_ways(monkeypatch, solworld.load(tmp_path / "world.sol"), *agents, depth=2)


def test_an_agent_that_is_not_compiled_plays_its_own_game(monkeypatch):
    assert not both_ways(monkeypatch, solworld.load("tictactoe"), "random", "selective", depth=2)
