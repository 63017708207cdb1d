"""Agents in worlds with secrets: what they find, and that they use only what their player knows."""

import random

import pytest
from attrs import evolve

import solworld
from solworld.agents.table import AGENTS, make_agent

PENNIES = """
players Left Right.
kind Side: Heads Tails.
state Player coin: Side seen by it.
action Player show S in Side seen by it then its coin becomes S.
end if Right coin != nothing.
goal Player gain maximize if (Left coin = Right coin) = (it = Left) then 1 else -1.
"""


def late_in_a_hand_of_whist():
    position, luck = solworld.load("whist"), random.Random(1)
    while len(position.history) < 26 + 17:
        position = position.play(luck.choice(position.moves))
    return position


def twins(world):
    """Positions that differ only in what the player to act cannot know."""
    if world == "kuhn":
        start = solworld.load("kuhn")
        return [start.play(f"deal {card}, deal Queen, bet") for card in ("Jack", "King")]
    position = late_in_a_hand_of_whist()
    return [position, *(position.view(position.turn).sample(seed) for seed in (1, 2))]


def explanation(position, spec):
    """Or the refusal, from an agent that does not play with secrets."""
    try:
        found = solworld.best(position, spec, nodes=300, seed=7, runner_up=True)
    except solworld.SolError as error:
        return str(error)
    return evolve(
        found, seconds=0, runner_up=found.runner_up and evolve(found.runner_up, seconds=0)
    )


@pytest.mark.parametrize("world", ["kuhn", "whist"])
def test_equal_views_get_one_answer_from_every_agent(world):
    first, *others = positions = twins(world)
    assert len(set(positions)) > 1
    assert len({position.view(first.turn) for position in positions}) == 1
    answered = set()
    for spec in sorted({*AGENTS, "mcts:threads=2"} - {"human", "uci"}):
        if (spec, world) == ("equilibrium", "whist"):
            continue  # too large to solve
        answer = explanation(first, spec)
        assert [explanation(other, spec) for other in others] == [answer] * len(others), spec
        if not isinstance(answer, str):
            answered.add(spec)
    assert answered >= {"auto", "mcts", "mcts:threads=2", "random"}


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize(("card", "move", "value"), [("King", "bet", 2), ("Jack", "pass", -1)])
def test_it_calls_with_a_king_and_folds_a_jack(engine, card, move, value):
    position = solworld.load("kuhn", engine=engine).play(f"deal Queen, deal {card}, bet")
    thought = make_agent("mcts:nodes=200", 1).choose(position)
    assert (thought.move, thought.policy) == (move, ((move, 1.0),))
    assert thought.value == pytest.approx(value)


def test_it_expects_the_opponent_to_act_on_their_own_card():
    # A bet on a queen is called by a king and not by a jack: (-2 + 1) / 2.
    agent = make_agent("mcts:nodes=20000", 1)
    agent.choose(solworld.load("kuhn").play("deal Queen, deal Jack"))
    values = {thought.move: thought.value for thought in agent.ranking}
    assert values["bet"] == pytest.approx(-0.5, abs=0.25)


def test_a_secret_move_is_not_answered(tmp_path):
    (path := tmp_path / "pennies.sol").write_text(PENNIES)
    thoughts = [make_agent("mcts:nodes=2000", at).choose(solworld.load(path)) for at in range(12)]
    assert {thought.move for thought in thoughts} == {"show Heads", "show Tails"}
    assert max(abs(thought.value) for thought in thoughts) < 0.2  # a peeking Right would make it -1
