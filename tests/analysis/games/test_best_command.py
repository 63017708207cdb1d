import pytest
from game_support import GAMES

import solworld

# Stepping down ends play short of the goal; the way up only has a poor score.
CLIFF = """
    players Robot.
    state height: -1 to 9 initially 0.
    action Robot climb N in {-1, 1} if height >= 0 then height becomes height + N.
    goal Robot arrive if height = 9.
    heuristic Robot arrive 1 minimize 9 - height.
"""


@pytest.mark.parametrize(
    ("world", "agent"),
    [("connect4", "selective"), ("isolation", "alphabeta"), ("chase", "minimax")],
)
def test_the_shares_add_up_to_the_score_at_the_end_of_the_line(cli, world, agent):
    found = cli("best", world, "--agent", agent, "--depth", 3, "--json").json
    assert found["move"] == found["line"][0]
    assert (found["result"], found["plies"], found["depth"]) == (None, None, 3)
    assert sum(share["points"] for share in found["heuristics"]) == pytest.approx(found["score"])
    start = solworld.load(world)
    end = start.play(*found["line"])
    for share in found["heuristics"]:
        _, _, _, weight, direction, expression = share["source"].rstrip(".").split(" ", 5)
        value = end.ask(expression.replace("its ", f"{start.turn} "))
        assert share["value"] == pytest.approx(value)
        sign = 1 if direction == "maximize" else -1
        assert share["points"] == pytest.approx(sign * float(weight) * value)


def test_a_win_has_no_score(cli):
    found = cli("best", "tictactoe", "--moves", "b2 b1", "--depth", 5, "--json").json
    assert [found[key] for key in ("score", "result", "plies")] == [None, "win", 5]
    assert solworld.load("tictactoe").play("b2 b1", *found["line"]).outcome == ("X",)


def test_the_runner_up_is_the_best_of_the_other_moves():
    position = solworld.load("connect4").play("4 4 3")
    found = solworld.best(position, "alphabeta", depth=4, runner_up=True)
    scores = []
    for after in position.successors().values():
        reply = solworld.best(after, "minimax", depth=3)
        if reply.result is None:
            scores.append(-reply.score)
    assert [found.score, found.runner_up.score] == sorted(scores, reverse=True)[:2]
    assert found.runner_up.move != found.move


def test_the_text_names_what_the_runner_up_loses(cli):
    out = cli("best", "connect4", "--agent", "greedy").out
    assert "Runner-up: drop 3, utility -1, 1 less" in out
    assert out.endswith("-1  heuristic Player drop 1 minimize (C - 4) abs.\n")


def test_greedy_draws_each_squares_utility(cli):
    rows = [line.split() for line in cli("best", "tictactoe", "--agent", "greedy").out.splitlines()]
    # At the start, a square's utility is the number of lines through it.
    assert rows[3:6] == [["3", "+3", "+2", "+3"], ["2", "+2", "+4", "+2"], ["1", "+3", "+2", "+3"]]


def test_greedy_marks_a_square_that_wins(cli, write):
    scores = write("scores.sol", "heuristic Player win 1 maximize its open(2) size.")
    flags = ["--agent", "greedy", "--heuristics", scores, "--moves", "a1 a2 b1 b2"]
    out = cli("best", "tictactoe", *flags).out
    assert "place C1, which wins in 1 ply" in out
    assert ["1", "X", "X", "win"] in [line.split() for line in out.splitlines()]


def test_an_agent_is_explained_by_its_own_heuristics(cli, write):
    sentence = "heuristic Player win 3 maximize (its marks & {C3}) size."
    agent = f"alphabeta:depth=1,heuristics={write('corner.sol', sentence)}"
    found = cli("best", "tictactoe", "--agent", agent, "--json").json
    assert found["move"] == "place C3"
    assert found["heuristics"] == [{"source": sentence, "value": 1, "points": 3}]


@pytest.mark.parametrize("agent", ["greedy", "last-minute", "minimax", "alphabeta", "selective"])
@pytest.mark.parametrize("ending", ["", "draw if height < 0."])
def test_a_puzzles_dead_end_is_worse_than_any_score(agent, ending):
    position = solworld.load(CLIFF + ending, engine="python")
    for depth in (1, 2):
        assert solworld.best(position, agent, depth=depth).move == "climb 1"


@pytest.mark.parametrize("agent", ["random", "greedy", "last-minute", "alphabeta", "selective"])
@pytest.mark.parametrize("name", GAMES)
def test_every_agent_explains_and_finishes_odd_games(cli, write, name, agent):
    path = write("game.sol", GAMES[name])
    assert cli("best", path, "--agent", agent, "--depth", 3, "--engine", "python").code == 0
    end = solworld.play(solworld.load(path, engine="python"), f"{agent}:depth=2", seed=1)
    assert end.outcome is not None


@pytest.mark.parametrize(("moves", "expected"), [("a1 a2 b1 b2", "C1"), ("a1 b2 b1", "C1")])
def test_last_minute_wins_before_it_blocks(moves, expected):
    position = solworld.load("tictactoe").play(moves)
    chosen = {solworld.agent("last-minute", seed=seed)(position) for seed in range(10)}
    assert chosen == {f"place {expected}"}


def test_a_finished_game_is_bad_input(cli):
    run = cli("best", "tictactoe", "--moves", "a1 a2 b1 b2 c1")
    assert (run.code, run.out) == (2, "")
    assert "play is over" in run.err
