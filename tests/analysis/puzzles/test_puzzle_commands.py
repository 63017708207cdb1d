import pickle
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from puzzle_kit import ROADS, SWAPPED_EIGHT, TRAP

import solworld
from solworld.cli import puzzle_reports
from solworld.cli.puzzle_play import play_puzzle
from solworld.interpreter.search import allowance
from solworld.interpreter.search.budget import Budget

FILES = Path(__file__).parents[2] / "formats" / "files"
DOUBLED = "heuristic Robot escape 2 minimize its position manhattan(exit).\n"
EIGHT_BY_DISTANCE = [
    *(2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529),
    *(10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2),
]


def test_the_eight_puzzle_by_distance(cli, write):
    goal = write("goal.txt", "1 2 3 4 5 6 7 8 0")
    flags = "--depth", 31, "--distinct", "--ignore-endings", "--json"
    counted = cli("count", "eight", "--picture", goal, *flags).json
    assert (counted["counts"], counted["total"]) == (EIGHT_BY_DISTANCE, 181_440)


def test_a_plan_as_json(cli, write):
    run = cli("solve", write("roads.sol", ROADS), "--json")
    assert run.code == 0
    assert run.json["moves"] == ["drive B", "drive C", "drive D"]
    assert [run.json[key] for key in ("status", "cost", "optimal")] == [
        "solved",
        9,
        "if-admissible",
    ]
    assert {"expanded", "generated", "seconds"} <= run.json.keys()
    assert "rounds" not in run.json


def test_each_way_of_failing_has_its_exit_code(cli, write):
    swapped = cli("solve", "eight", "--picture", write("swapped.txt", SWAPPED_EIGHT))
    assert (swapped.code, swapped.out[:16]) == (1, "There is no plan")
    trap = "--picture", write("trap.txt", TRAP), "--max-time-ahead", 1
    missed = cli("solve", "maze", "--strategy", "prune", *trap, "--json")
    assert (missed.code, missed.json["status"]) == (1, "not-found")
    assert cli("solve", "maze", "--strategy", "prune,reorder", *trap).code == 0
    full = cli("solve", "eight", "--strategy", "bfs", "--memory", 1)
    assert full.code == 3
    assert "raise --memory" in full.out


def test_a_long_search_shows_its_progress(cli, monkeypatch):
    monkeypatch.setattr(puzzle_reports, "_SECONDS_BETWEEN_NOTES", 0)
    run = cli("solve", "fifteen", "--strategy", "idastar", "--weight", 0, "--time", 0.5)
    assert run.code == 3
    assert run.err.startswith("idastar: ") and " expanded" in run.err


def test_the_rounds_of_prune(cli):
    rounds = cli("solve", "maze", "--strategy", "prune", "--json").json["rounds"]
    assert [each["time"] for each in rounds] == [3, 6, 9]
    assert [each["committed"] for each in rounds] == ["move North", "move North", None]
    assert rounds[0]["worlds"] == 5
    told = cli("solve", "maze", "--strategy", "prune").out.splitlines()
    assert told[0] == "Round 1, time 3: 5 possible worlds, with Robot position A2 A4 B1 B3 C2"
    assert told[1].startswith("  pick: B3, by move North, move North, move East")
    assert told[2] == "  certain: move North"


@pytest.mark.parametrize(
    "arguments",
    [
        ["roads", "--strategy", "bfs,astar"],
        ["roads", "--strategy", "bfs", "--strategy", "astar"],
        ["--strategy", "bfs", "astar", "roads"],
    ],
)
def test_several_strategies_give_a_table(cli, arguments):
    rows = [line.split()[:5] for line in cli("solve", *arguments).out.splitlines()]
    assert rows[1:] == [
        ["bfs", "solved", "1", "12", "maybe"],
        ["astar", "solved", "4", "8.5", "if"],
    ]


def test_all_the_strategies_as_json(cli):
    found = cli("solve", "maze", "--strategy", "all", "--json").json
    assert (found["cost"], found["optimal"], len(found["results"])) == (9, "proved", 8)


def test_a_world_may_name_its_strategy():
    start = solworld.load(text='include "maze.sol". option strategy bfs.')
    assert solworld.solve(start).strategy == "bfs"
    assert solworld.solve(start, "dfs").strategy == "dfs"


def test_sokoban_plans_are_given_in_lurd(cli):
    level = "sokoban", "--picture", FILES / "levels.xsb"
    assert cli("solve", *level, "--json").json["lurd"] == "R"
    assert "LURD: R\n" in cli("solve", *level).out


def test_every_level_of_a_file(cli):
    scenarios = "grid", "--picture", FILES / "yard.map.scen"
    run = cli("solve", *scenarios, "--levels", "all")
    assert (run.code, run.out.splitlines()[-1]) == (
        0,
        "Solved 3 of 3 levels, 3 at the listed cost.",
    )
    results = cli("solve", *scenarios, "--levels", "all/2", "--json").json["results"]
    assert [each["level"] for each in results] == [1, 3]
    assert cli("solve", *scenarios, "--levels", "1-2", "--nodes", 0).code == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "maze", "--strategy", "astra"], "did you mean `astar`?"),
        (["solve", "maze", "--strategy", "bfs", "--weight", 2], "--weight is for astar"),
        (["solve", "maze", "--keep", 2], "--keep is for prune"),
        (["solve", "maze", "--levels", "all"], "add `--picture FILE`"),
        (["solve", "grid", "--picture", FILES / "yard.map", "--levels", "2-9"], "holds 3 levels"),
        (["solve", "grid", "--picture", FILES / "yard.map", "--levels", "3-1"], "not a list"),
        (["solve", "tictactoe", "--strategy", "bfs"], "is for puzzles"),
        (["solve", "--strategy", "bfs"], "WORLD"),
        (["audit", "maze", "--agent", "greedy"], "is for games"),
        (["audit", "maze", "--against", "missing.sol"], "missing.sol"),
        (["ask", "maze", "Robot positon", "--at-time", 99], "did you mean `position`?"),
    ],
)
def test_bad_input(cli, arguments, message):
    run = cli(*arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_asking_at_a_time(cli):
    def values(expression, time):
        return cli("ask", "maze", expression, "--at-time", time, "--json").json["value"]

    assert values("Robot position", 3) == ["A2", "A4", "B1", "B3", "C2"]
    assert values("Robot position", 0) == ["A1"]
    assert values("time * repetitions", 3) == [3]
    assert values("Robot position step(West)", 1) == [None, "A1"]
    assert values("Robot position", 99) == []
    assert cli("ask", "maze", "Robot position", "--at-time", 3).out == "A2 A4 B1 B3 C2\n"
    assert cli("ask", "maze", "time", "--at-time", 3, "--nodes", 1).code == 3
    failed = cli("ask", "maze", "1 div (Robot position row - 4)", "--at-time", 3)
    assert failed.code == 2
    assert "move North, move North, move North" in failed.err


def test_an_admissible_heuristic_that_is_not_consistent(cli, write):
    run = cli("audit", write("roads.sol", ROADS), "--json")
    assert (run.code, run.json["admissible"], run.json["consistent"]) == (1, True, False)
    (example,) = run.json["counterexamples"]
    assert example["estimate"] > example["cost"] + example["next_estimate"]
    assert (example["moves"], example["onward"]) == ([], ["drive C"])


def test_an_overestimate_is_drawn_with_its_moves(cli, write):
    doubled = write("doubled.sol", DOUBLED)
    run = cli("audit", "maze", "--heuristics", doubled)
    assert run.code == 1
    assert "Not admissible, after 8 moves" in run.out
    assert "6 . . . R E" in run.out
    assert "The estimate is 2, but the cheapest plan from here costs 1" in run.out


def test_a_second_heuristics_file():
    audit = solworld.audit(solworld.load("maze"), against=DOUBLED)
    assert (audit.admissible, audit.consistent, audit.against.admissible) == (True, True, False)
    assert (audit.comparison.higher, audit.comparison.equal) == (0, 1)  # both are 0 at the exit
    assert audit.comparison.lower == audit.worlds - 1 == 22


def test_a_sample_can_only_refute(cli):
    sound = cli("audit", "eight", "--nodes", 2000, "--json")
    assert (sound.code, sound.json["admissible"], sound.json["exhaustive"]) == (0, None, False)
    assert "can only refute" in cli("audit", "eight", "--nodes", 2000).out
    unstarted = cli("audit", "eight", "--nodes", 0, "--json")
    assert (unstarted.code, unstarted.json["limit"]) == (3, "nodes")
    start = solworld.load("maze", heuristics=DOUBLED)
    (example, *_) = solworld.audit(start, nodes=12).counterexamples
    assert start.play(*example.moves, *example.onward).outcome == ("Robot",)
    assert example.estimate > len(example.onward)


def test_games_take_the_same_functions():
    start = solworld.load("tictactoe").play("a1 b1 b2")
    assert solworld.solve(start).result == "loss"
    assert solworld.audit(start, agent="alphabeta", depth=9).blunders == ()


def test_results_are_values():
    plan = solworld.solve(solworld.load("maze"), "prune")
    assert pickle.loads(pickle.dumps(plan)) == plan
    first = plan.rounds[0]
    assert first.start.play(*first.pick) == first.picked
    assert first.picked in first.possible


@pytest.mark.parametrize("strategy", ["prune", "reorder"])
def test_a_puzzle_is_played_step_by_step(capsys, strategy):
    text = f'include "maze.sol". option strategy {strategy}.'
    start = solworld.load(text=text, picture=TRAP)
    end, plan = play_puzzle(start, Budget(max_time_ahead=1))
    told = capsys.readouterr().out
    if strategy == "prune":
        assert (end.ask("Robot position"), plan.status) == ("C1", "not-found")
        assert told.index("Round 1") < told.index("1. Robot: move East") < told.index("Round 2")
        assert "dead end" in told
    else:
        assert (end.outcome, len(end.history)) == (("Robot",), 8)
        assert "dropped branch" in told


def test_a_maze_of_a_million_squares():
    side = 1024
    rows = ["R" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "E"]
    plan = solworld.solve(solworld.load("maze", picture="\n".join(rows)), "bfs")
    assert (plan.cost, plan.expanded) == (2 * (side - 1), side * side - 1)


def test_solve_draws_the_final_position(cli):
    rows = [line.split()[1:] for line in cli("solve", "eight").out.splitlines()[-4:-1]]
    assert rows == [["1", "2", "3"], ["4", "5", "6"], ["7", "8", "_"]]


def test_the_memory_allowance_on_windows_is_what_is_free(monkeypatch):
    free = SimpleNamespace(available=64 * 2**30)
    monkeypatch.setitem(sys.modules, "psutil", SimpleNamespace(virtual_memory=lambda: free))
    monkeypatch.setattr(allowance, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(allowance, "_free_bytes", allowance._free_bytes.__wrapped__)
    assert allowance.memory_allowance(16_000) == 16_000 * 2**20
