import gc
import threading

import pytest
from attrs import evolve
from puzzle_kit import ROADS, SWAPPED_EIGHT, TRAP, puzzle

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.search.puzzles import depth_first
from solworld.interpreter.search.puzzles.findings import STRATEGIES
from solworld.interpreter.search.puzzles.run import Run

SWAPPED_FIFTEEN = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 _"
ROOM = "\n".join(["." * 11 + "E"] + ["." * 12] * 10 + ["R" + "." * 11])
WALLED_IN = ROOM.replace(".E\n" + "." * 12, "#E\n" + "." * 11 + "#")
COUNTER = """
players Counter.
state count: 0 to 5.
action Counter up if count < 5 then count becomes count + 1.
action Counter down if count > 0 then count becomes count - 1.
"""


@pytest.mark.parametrize(
    ("strategy", "optimal"),
    [
        ("bfs", "proved"),
        ("iddfs", "proved"),
        ("astar", "if-admissible"),
        ("idastar", "if-admissible"),
    ],
)
def test_the_hardest_eight_puzzle_takes_31_moves(strategy, optimal):
    eight = puzzle("eight")
    finding = eight.find(strategy)
    assert (finding.cost, finding.optimal) == (31, optimal)
    assert eight.replay(finding.line) == 31


@pytest.mark.parametrize("strategy", ["bfs", "dfs", "iddfs", "greedy", "astar", "idastar"])
def test_two_swapped_tiles_are_proved_unsolvable(strategy):
    finding = puzzle("eight", picture=SWAPPED_EIGHT).find(strategy)
    assert (finding.status, finding.cost) == ("unsolvable", None)
    if strategy in ("bfs", "dfs", "astar"):
        assert finding.expanded == 181_440


@pytest.mark.parametrize("strategy", ["bfs", "dfs", "greedy", "astar", "prune", "reorder"])
def test_a_swapped_fifteen_puzzle_runs_out_of_memory(strategy):
    finding = puzzle("fifteen", picture=SWAPPED_FIFTEEN).find(strategy, memory_mb=4)
    assert (finding.status, finding.limit) == ("limit", "memory")


def test_idastar_goes_on_when_its_table_is_full():
    finding = puzzle("eight").find("iddfs", memory_mb=1, nodes=2_000_000)
    assert (finding.status, finding.limit, finding.expanded) == ("limit", "nodes", 2_000_000)
    assert puzzle("eight").find("idastar", memory_mb=1).cost == 31


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_budgets_end_in_limit(strategy):
    eight = puzzle("eight")
    finding = eight.find(strategy, nodes=10)
    assert (finding.status, finding.limit, finding.expanded) == ("limit", "nodes", 10)
    assert eight.find(strategy, depth=8).limit == "depth"
    cancel = threading.Event()
    cancel.set()
    assert eight.find(strategy, cancel=cancel).limit == "time"


@pytest.mark.parametrize("strategy", ["astar", "idastar"])
def test_an_inconsistent_heuristic_still_gives_the_cheapest_plan(strategy):
    roads = puzzle(ROADS)
    finding = roads.find(strategy)
    assert roads.spell(finding.line) == ["drive B", "drive C", "drive D"]
    assert (finding.cost, finding.optimal) == (9, "if-admissible")


def test_claims_of_the_cheapest_plan_are_honest():
    roads = puzzle(ROADS)
    claims = {strategy: roads.find(strategy) for strategy in ("bfs", "iddfs", "dfs", "greedy")}
    assert {finding.optimal for finding in claims.values()} == {"no"}
    assert claims["bfs"].cost == claims["iddfs"].cost == 10
    assert roads.find(weight=2).optimal == "no"
    assert roads.find(weight=0).optimal == "proved"
    short = roads.find(depth=1)
    assert (short.cost, short.optimal) == (10, "no")


def test_a_weight_trades_cost_for_work():
    eight = puzzle("eight")
    hasty = eight.find(weight=3)
    assert 31 <= eight.replay(hasty.line) <= 93
    assert hasty.expanded < eight.find().expanded


def test_bounded_dfs_finds_a_plan_exactly_when_one_fits():
    room = puzzle("maze", picture=ROOM)
    assert room.replay(room.find("dfs", depth=22).line) == 22
    assert room.find("dfs", depth=21).status == "limit"
    assert puzzle("maze", picture=WALLED_IN).find("dfs", depth=40).status == "unsolvable"


@pytest.mark.parametrize("strategy", ["iddfs", "idastar", "reorder"])
def test_the_many_paths_across_a_room_are_not_all_tried(strategy):
    finding = puzzle("maze", picture=WALLED_IN).find(strategy, max_time_ahead=1, nodes=100_000)
    assert finding.status == "unsolvable"


def test_rounding_reopens_no_world():
    finding = puzzle("grid", picture=WALLED_IN).find()
    assert (finding.status, finding.expanded) == ("unsolvable", 12 * 12 - 4 + 1)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_engines_agree(strategy):
    for world, picture in [("maze", TRAP), ("eight", "4 1 3\n7 2 6\n5 _ 8"), (ROADS, None)]:
        native, python = (
            evolve(puzzle(world, engine, picture=picture).find(strategy, nodes=1500), seconds=0)
            for engine in ("native", "python")
        )
        assert native == python


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_start_that_is_finished(strategy):
    won = puzzle(COUNTER + "goal Counter done if count = 0.", "python").find(strategy)
    assert (won.status, won.line, won.cost, won.optimal) == ("solved", (), 0, "proved")
    lost = puzzle(COUNTER + "goal Counter done if count = 5. draw if count = 0.", "python")
    assert lost.find(strategy).status == ("not-found" if strategy == "prune" else "unsolvable")


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    ("fault", "moves"),
    [
        ("draw if 1 div (count - 3) = 7.", 3),
        ("rule Counter up requires 1 div (count - 2) != 7.", 2),
        ("state small: 0 to 2. rule Counter up then small becomes count.", 3),
        ("action Counter leap if count = 3 costs 0 - count then count becomes 5.", 4),
    ],
)
def test_a_run_time_error_names_the_moves_that_led_there(strategy, fault, moves):
    counter = puzzle(COUNTER + "goal Counter done if count = 5.\n" + fault, "python")
    if "leap" in fault:
        counter = puzzle(
            COUNTER.replace("count < 5", "count < 3") + "goal Counter done if count = 5.\n" + fault,
            "python",
        )
    with pytest.raises(PlayError) as raised:
        counter.find(strategy)
    assert len(raised.value.moves) == moves
    assert raised.value.moves[:2] == ("up", "up")


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_goal_needs_no_estimate(strategy):
    text = (
        COUNTER
        + "goal Counter done if count = 5. heuristic Counter done 1 minimize 1 / (5 - count)."
    )
    assert puzzle(text, "python").find(strategy).cost == 5


def test_moves_of_higher_utility_are_tried_first():
    text = """
    players Robot. kind Door 3. state opened: Door.
    action Robot open D in Door then opened becomes D.
    goal Robot done if opened != nothing.
    heuristic Robot open 1 maximize D = Door2.
    """
    doors = puzzle(text, "python")
    for strategy in ("dfs", "bfs", "astar"):
        assert doors.spell(doors.find(strategy).line) == ["open Door2"]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_goal_that_needs_a_repetition(strategy):
    counter = puzzle(COUNTER + "goal Counter done if count = 2 and repetitions = 2.", "python")
    finding = counter.find(strategy)
    if strategy in ("bfs", "iddfs", "astar", "idastar"):
        assert (counter.replay(finding.line), finding.optimal) == (4, "proved")
    else:
        assert finding.status == "not-found"


def test_a_room_at_the_end_of_a_long_passage():
    """The passage makes the table look useless, and the room has 10**10 shortest ways across."""
    room = ["." * 20] * 18 + ["." * 19 + "#", "." * 18 + "#E"]
    rows = ["R" + "." * 4200 + room[0], *("#" * 4201 + row for row in room[1:])]
    finding = puzzle("maze", picture="\n".join(rows)).find("idastar", nodes=10_000_000)
    assert finding.status == "unsolvable"


TOLLS = """
players Walker.
state code: 0 to 999999 initially 1.
action Walker turn N in 1 to 3 costs N mod 3 then code becomes (code * 31 + N) mod 999983.
goal Walker done if code = 4242.
draw if code mod 7 = 0.
"""


def test_the_engines_sweep_alike():
    native, python = (puzzle(TOLLS, e).find("idastar", nodes=9000) for e in ("native", "python"))
    assert evolve(native, seconds=0) == evolve(python, seconds=0)


def test_the_table_takes_over_a_sweep_that_grows_too_fast(monkeypatch):
    monkeypatch.setattr(depth_first, "_MOST_GROWTH", 2)
    tolls = puzzle(TOLLS)
    assert tolls.replay(tolls.find("idastar").line) == tolls.find("astar").cost


def test_sweeps_pay_costs_and_stop_at_dead_ends():
    tolls = puzzle(TOLLS)
    finding = tolls.find("idastar")
    assert tolls.replay(finding.line) == finding.cost == tolls.find("astar").cost
    fewest = len(tolls.find("bfs").line)
    assert len(tolls.find("iddfs").line) == fewest
    assert tolls.find("iddfs", depth=fewest - 1).limit == "depth"


@pytest.mark.parametrize(
    "fault",
    [
        "draw if 1 div (code - 4243) = 7.",
        "rule Walker turn requires 1 div (code - 4243) != 7.",
    ],
)
def test_a_run_time_error_in_a_sweep_names_its_moves(fault):
    tolls = puzzle(TOLLS.replace("4242", "999999") + fault)
    with pytest.raises(PlayError) as raised:
        tolls.find("iddfs")
    code = 1
    for move in raised.value.moves:
        code = (code * 31 + int(move[-1])) % 999983
    assert code == 4243


def test_a_stopped_search_frees_its_tables_at_once():
    gc.collect()
    gc.disable()
    try:
        puzzle("eight").find("reorder", nodes=10)
        faulty = COUNTER + "goal Counter done if 1 div (count - 3) = 7."
        with pytest.raises(PlayError) as kept:
            puzzle(faulty, "python").find("reorder")
        assert kept.value.moves == ("up",) * 3
        assert not any(isinstance(each, Run) for each in gc.get_objects())
    finally:
        gc.enable()


# Each with the length of its shortest plan, which can be counted on one's fingers.
NEW_FORMS = {
    "end": (
        """players Walker. state n: 0 to 9.
        action Walker hop N in 1 to 2 if n + N <= 6 then n grows by N.
        end if n = 2 or n = 4. goal Walker arrive if n = 6.""",
        4,
    ),
    "loops": (
        """players Walker. state n: 0 to 99 initially 1.
        action Walker add if n < 90 then n grows by 1.
        action Walker fill then while n mod 7 != 0: n grows by 1.
        goal Walker arrive if n = 15.""",
        4,
    ),
    "hexagons": (
        """players Walker. grid rhombus Cell 4 by 4. state here: Cell initially A1.
        action Walker move D in Direction if here step(D) != nothing then here becomes here step(D).
        goal Walker arrive if here = D3.
        heuristic Walker arrive 1 minimize here manhattan(D3).""",
        5,
    ),
}


@pytest.mark.parametrize("form", NEW_FORMS)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_loops_endings_and_hexagons(form, strategy):
    text, fewest = NEW_FORMS[form]
    world = puzzle(text, "python")
    finding = world.find(strategy)
    assert finding.status == "solved" and world.replay(finding.line) == finding.cost
    if strategy in ("bfs", "iddfs", "astar", "idastar"):
        assert finding.cost == fewest
