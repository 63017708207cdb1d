import json
from pathlib import Path

import pytest
import textbook

import solworld

ROMANIA = Path(__file__).parents[2] / "examples/textbook/romania.sol"
STRATEGIES = ["bfs", "dfs", "iddfs", "greedy", "astar", "idastar", "prune", "reorder"]


@pytest.fixture
def traced(tmp_path):
    def trace(position, strategy, trace_steps=2000, **settings):
        path = tmp_path / "trace.json"
        plan = solworld.solve(position, strategy, trace=path, trace_steps=trace_steps, **settings)
        assert plan == solworld.solve(position, strategy, **settings)
        return json.loads(path.read_text())

    return trace


def steps_of(trace):
    def node(entry):
        return textbook.Node(*map(entry.get, textbook.Node._fields))

    return [
        (s["event"], node(s["taken"]), [*map(node, s["open"])], [*map(node, s["closed"])])
        for s in trace["steps"][1:]
    ]


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.long) for n in range(8, 200))]
)
def test_a_trace_is_the_textbooks(traced, seed):
    graph = textbook.random_graph(seed, 9 + seed % 6)
    start = solworld.load(textbook.graph_world(graph), engine="python")
    for strategy in ("bfs", "greedy", "astar"):
        assert steps_of(traced(start, strategy)) == [*textbook.best_first(graph, strategy)]
    for weight in (0, 3):
        expected = [*textbook.best_first(graph, "astar", weight)]
        assert steps_of(traced(start, "astar", weight=weight)) == expected
    for strategy in ("dfs", "iddfs", "idastar"):
        assert steps_of(traced(start, strategy)) == [*textbook.depth_first(graph, strategy)]
    for strategy in ("prune", "reorder"):
        expected = [*textbook.hill_climbing(graph, strategy == "reorder")]
        assert steps_of(traced(start, strategy, max_time_ahead=1))[:2] == expected


def test_a_world_is_reopened_by_a_cheaper_way(traced):
    roads = {"T0": {"T1": 1, "T2": 3}, "T1": {"T2": 1}, "T2": {"T3": 9}, "T3": {}}
    graph = textbook.Graph(roads, {"T0": 0, "T1": 6, "T2": 0, "T3": 0}, "T3")
    steps = steps_of(traced(solworld.load(textbook.graph_world(graph), engine="python"), "astar"))
    assert [taken.world for _, taken, _, _ in steps] == ["T0", "T2", "T1", "T2", "T3"]
    assert steps == [*textbook.best_first(graph, "astar")]


def test_the_road_from_arad(traced):
    steps = steps_of(traced(solworld.load(ROMANIA, engine="python"), "astar"))
    assert [(taken.world, taken.f) for _, taken, _, _ in steps] == [
        *[("Arad", 366), ("Sibiu", 393), ("Rimnicu", 413)],
        *[("Fagaras", 415), ("Pitesti", 417), ("Bucharest", 418)],
    ]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_it_has_each_expansion_of_the_search_on_both_engines(traced, strategy):
    native, python = (
        traced(solworld.load("maze", engine=e), strategy) for e in ("native", "python")
    )
    events = [step["event"] for step in native["steps"]]
    assert native == python and native["complete"]
    assert (events.count("expanded"), events[-1]) == (native["plan"]["expanded"], "goal")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_search_goes_on_past_the_last_step(traced, strategy):
    start = solworld.load("maze", engine="python")
    short, whole = traced(start, strategy, 3), traced(start, strategy)
    assert short["steps"] == whole["steps"][:4]
    assert (short["complete"], short["plan"]) == (False, whole["plan"])
    stopped = traced(start, strategy, nodes=4)
    assert [step["event"] for step in stopped["steps"]].count("expanded") == 4
    assert (stopped["complete"], stopped["plan"]["limit"]) == (True, "nodes")


def test_successors_that_wait_to_be_hashed_are_on_the_open_list(traced):
    start = solworld.load(
        "eight", picture="1 2 3\n4 5 6\n7 8 _\n", scramble=6, seed=1, engine="python"
    )
    queue, last = [start], traced(start, "bfs")["steps"][-1]
    for at, position in enumerate(queue):  # noqa: B007
        if position.outcome:
            break
        queue += [each for each in position.successors().values() if each not in queue]
    assert (last["closed_size"], last["open_size"]) == (at + 1, len(queue) - at - 1)
    names = [each.picture.replace("\n", " / ") for each in queue[at + 1 :]]
    assert [entry["world"] for entry in last["open"]] == names[:50]


def test_of_two_searches_it_is_the_one_that_gave_the_answer(traced):
    trace = traced(solworld.load("roads", engine="python"), "astar", depth=3)
    assert trace["steps"][-1]["taken"]["g"] == trace["plan"]["cost"] == 10.5


def test_an_estimate_that_the_strategy_never_reads_may_fail(traced):
    text = """players Ann. state n: 0 to 3. action Ann step then n grows by 1.
        goal Ann win if n = 3. heuristic Ann win 1 minimize 6 div (1 - n)."""
    for strategy in ("bfs", "dfs"):
        steps = steps_of(traced(solworld.load(text, engine="python"), strategy))
        assert [taken.h for _, taken, _, _ in steps[:2]] == [6, None]


def test_pattern_tables_are_read_only_where_the_search_reads_them(tmp_path):
    path = tmp_path / "trace.txt"
    for strategy, start, has_dead_ends in [("bfs", "h ?, f 0", False), ("astar", "h 5, f 5", True)]:
        solworld.solve(solworld.load("sokoban-pushes"), strategy, trace=path, trace_steps=9)
        text = path.read_text("utf-8")
        assert (f"(g 0, {start})" in text, "∞" in text) == (True, has_dead_ends)


@pytest.mark.parametrize("suffix", ["txt", "json", "html"])
def test_it_replaces_only_a_trace_without_keeping_it(cli, write, suffix):
    path = write(f"trace.{suffix}", "mine")
    for strategy in ("bfs", "dfs"):
        assert cli("solve", "maze", "--strategy", strategy, "--trace", path, "--json").json["moves"]
    (kept,) = [other for other in path.parent.iterdir() if other != path]
    assert kept.read_text() == "mine" and "dfs" in path.read_text("utf-8")


@pytest.mark.parametrize("suffix", ["txt", "json", "html"])
def test_a_start_that_is_known_to_have_no_plan_has_no_steps(tmp_path, suffix):
    text = "players Ann. state n: 0 to 3. action Ann step then n grows by 1. goal Ann win if n = 3."
    path = tmp_path / f"trace.{suffix}"
    solworld.solve(solworld.load(f"{text}\nstart requires n = 1.", engine="python"), trace=path)
    assert "start requires n = 1" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("maze --trace t.png", "`.txt`, `.json` or `.html`"),
        ("maze --trace t.txt --strategy all", "--trace follows one search"),
        ("maze --trace t.txt --trace-steps 2001", "give 1 to 2,000"),
        ("maze --trace-steps 5", "add `--trace FILE`"),
        ("maze --trace no/t.txt", "cannot write no/t.txt"),
        ("tictactoe --trace t.txt", "`--trace` is for puzzles"),
    ],
)
def test_refusals(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    run = cli("solve", *arguments.split())
    assert (run.code, list(tmp_path.iterdir())) == (2, []) and message in run.err
