"""`solve` and `audit` on games."""

import functools

import pytest
from game_support import GAMES

import solworld

LATE = "b2 a1 c3"
NIM = """
    players Ann Bob.
    state pile: 0 to 9 initially 9.
    action Player take N in 1 to 3 if N <= pile then pile becomes pile - N.
    goal Player win if pile = 0 and turn != it.
"""


@functools.cache
def value(position):
    """For the player to act, in a game of two who alternate."""
    if position.outcome is not None:
        return -len(position.outcome)
    return max(-value(after) for after in position.successors().values())


def test_solve_json(cli):
    run = cli("solve", "tictactoe", "--moves", "b2 b1", "--json")
    assert [run.json[key] for key in ("status", "result", "plies")] == ["solved", "win", 5]
    assert run.code == 0
    assert value(solworld.load("tictactoe").play("b2 b1", run.json["move"])) == -1


def test_a_limit_says_what_was_proved(cli):
    run = cli("solve", "connect4", "--depth", 6)
    assert run.code == 3
    assert "Neither side can force a win within 6 plies" in run.out


def test_a_worlds_own_horizon_does_not_stop_the_solver(cli, write):
    path = write("nim.sol", NIM + "option max-time-ahead 2.")
    assert cli("solve", path, "--engine", "python", "--json").json["plies"] == 5
    assert solworld.solve(solworld.load(path, engine="python")).plies == 5
    assert cli("solve", path, "--engine", "python", "--max-time-ahead", 2).code == 3


def test_three_players_are_told_of_the_alliance(cli, write):
    run = cli("solve", write("three.sol", GAMES["three-players"]), "--engine", "python")
    assert "together against Ann" in run.out


def test_audit_finds_exactly_the_positions_that_an_agent_spoils():
    start = solworld.load("tictactoe").play(LATE)
    positions, expected = [start], set()
    for position in positions:
        successors = position.successors()
        positions += {after for after in successors.values() if after not in positions}
        if successors and -value(successors[position.moves[0]]) < value(position):
            expected.add(position)
    audit = solworld.audit(start, agent=lambda position: position.moves[0])
    assert {blunder.position for blunder in audit.blunders} == expected != set()
    assert audit.exhaustive
    assert audit.positions == sum(position.outcome is None for position in positions)
    for blunder in audit.blunders:
        assert start.play(*blunder.moves) == blunder.position
        assert -value(blunder.position.play(blunder.better)) == value(blunder.position)


@pytest.mark.parametrize(("agent", "code"), [("alphabeta:depth=9", 0), ("greedy", 1)])
def test_a_blunder_is_a_finding(cli, agent, code):
    run = cli("audit", "tictactoe", "--moves", LATE, "--agent", agent, "--json")
    assert (run.code, bool(run.json["blunders"])) == (code, bool(code))


@pytest.mark.parametrize("name", ["extra-turns", "three-players"])
def test_a_full_search_has_no_blunders_in_odd_games(name):
    start = solworld.load(GAMES[name], engine="python").play("take 2, take 2")
    assert not solworld.audit(start, agent="alphabeta:depth=30").blunders
    assert solworld.audit(start, agent="random", seed=1).blunders


def test_a_large_game_is_sampled_and_says_so(cli):
    run = cli("audit", "connect4", "--agent", "random", "--samples", 20, "--seed", 1)
    assert run.code == 1
    assert "Of 20 sampled positions" in run.out
    assert "not that there is none" in run.out
