"""What `tracks` gives in the shipped puzzles, what it refuses, and how its tables are kept."""

import pickle
import threading
from collections import Counter

import pytest
from pattern_kit import estimate, plan_costs, require_admissible, tracking

import solworld
from solworld.analysis.puzzles.deriving import derive_heuristics
from solworld.core.position import inside
from solworld.dsl.cache import folder
from solworld.dsl.diagnostics import InputError
from solworld.dsl.model.tracking import DEAD_END
from solworld.interpreter.patterns import tables as tables_module
from solworld.interpreter.search.puzzles.findings import STRATEGIES

PANCAKES = "5 3 8 1 6 4 2 7\n"
CORNERED = "#####\n#$ .#\n# @ #\n#####\n"
BY_A_WALL = "########\n#. $  .#\n#   $  #\n#   @  #\n########\n"


@pytest.mark.parametrize(
    ("world", "tables", "given", "worlds"),
    [
        ("eight", "tile in 1 to 4, tile in 5 to 8 with gap", {}, 181_440),
        ("hanoi", "peg of {Disk1, Disk2}, peg of Disk where each number > 2", {}, 243),
        ("pancakes", "cake in 1 to 4, cake in 5 to 8", {"picture": PANCAKES}, 40_320),
    ],
)
def test_audit_proves_them_admissible(world, tables, given, worlds):
    found = solworld.audit(tracking(world, tables, **given))
    assert (found.admissible, found.consistent, found.worlds) == (True, True, worlds)
    assert found.expanded < found.expanded_blind


@pytest.mark.long
def test_audit_proves_the_cubes_admissible():
    start = tracking("cube", "colour in {Yellow, Blue}, colour in White")
    found = solworld.audit(start, nodes=4_000_000, memory=6000)
    assert (found.admissible, found.worlds) == (True, 3_674_160)


def test_one_table_for_each_tile_is_manhattan_distance():
    ours = tracking("eight", ", ".join(f"tile in {tile}" for tile in range(1, 9)))
    theirs = solworld.load("eight")
    for move in ["w", "n", "e", "s", "e", "n", "n", "w"]:
        ours, theirs = ours.play(move), theirs.play(move)
        assert estimate(ours) == estimate(theirs)


def test_tables_add_up_only_where_no_move_serves_two():
    assert (
        estimate(tracking("hanoi", "peg of {Disk1, Disk2}, peg of {Disk3, Disk4, Disk5}")) == 3 + 7
    )
    assert estimate(tracking("hanoi", "peg of {Disk1, Disk2, Disk3}, peg of {Disk3, Disk4}")) == 7
    both = estimate(tracking("pancakes", "cake in 1 to 4, cake in 5 to 8", picture=PANCAKES))
    each = [
        tracking("pancakes", f"cake in {run}", picture=PANCAKES) for run in ("1 to 4", "5 to 8")
    ]
    assert both == max(map(estimate, each))


def test_tracking_everything_gives_the_true_cost():
    assert estimate(tracking("hanoi", "peg", set={"disks": 9})) == 2**9 - 1  # more than a byte
    assert estimate(tracking("roads", "town")) == 8.5
    assert estimate(tracking("sokoban", "boxes and position")) <= 15


def test_a_table_too_large_for_wide_entries_counts_up_to_a_byte(monkeypatch, tmp_path):
    monkeypatch.setenv("SOLWORLD_CACHE", str(tmp_path))
    monkeypatch.setattr(tables_module, "_in_use", {})
    monkeypatch.setattr(tables_module, "_MOST_WIDE_ENTRIES", 10)
    assert estimate(tracking("hanoi", "peg", set={"disks": 8}, engine="python")) == 254


def test_the_cube_is_solved_with_few_worlds():
    plan = solworld.solve(tracking("cube", "colour in {Yellow, Blue}"))
    assert (plan.cost, plan.optimal) == (7, "proved")
    assert plan.expanded < 200


@pytest.mark.parametrize("engine", ["native", "python"])
def test_the_estimate_of_pushes_against_the_reference(engine):
    rules, tally = inside(solworld.load("sokoban-pushes", engine=engine)).rules, Counter()
    require_admissible(rules, plan_costs(rules, 1000), tally)
    assert min(tally.values()) > 0


def test_dead_ends():
    assert estimate(tracking("sokoban-pushes", "any 1 of boxes", picture=CORNERED)) == DEAD_END
    assert estimate(tracking("sokoban", "any 1 of boxes", picture=CORNERED)) == DEAD_END
    starts = [tracking("sokoban-pushes", f"any {n} of boxes", picture=BY_A_WALL) for n in (1, 2)]
    assert [estimate(start.play("push E3 North")) for start in starts] == [4, DEAD_END]


@pytest.mark.parametrize("strategy", ["astar", "idastar", "greedy"])
def test_a_search_goes_no_further_from_a_dead_end(strategy):
    plan = solworld.solve(tracking("sokoban", "any 1 of boxes", picture=CORNERED), strategy)
    assert (plan.status, plan.expanded) == ("unsolvable", 0)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_finds_pushes_whose_lurd_solves_the_level(strategy):
    start = solworld.load("sokoban-pushes", engine="python")
    plan = solworld.solve(start, strategy)
    assert solworld.load("sokoban").play(plan.lurd).ask("Keeper tidy")
    assert sum(map(str.isupper, plan.lurd)) == len(plan.moves)
    assert start.play(plan.lurd) == start.play(plan.lurd.lower()) == plan.end


@pytest.mark.parametrize(("line", "cause"), [("rr", "pushes no box"), ("lUrrrr", "step 4 of")])
def test_lurd_that_is_no_line_of_pushes(line, cause):
    with pytest.raises(InputError, match=cause):
        solworld.load("sokoban-pushes").play(line)


def test_a_scaled_estimate_claims_no_proof():
    text = "heuristic Keeper tidy {} tracks any 1 of boxes.\n"
    starts = [solworld.load("sokoban-pushes", heuristics=text.format(w)) for w in (0.5, 1, 2)]
    assert [solworld.solve(s).optimal for s in starts] == ["proved", "proved", "if-admissible"]


def test_other_commands_take_it(cli):
    best = cli("best", "sokoban-pushes", "--depth", "2", "--json").json
    after = solworld.load("sokoban-pushes").play(best["move"])
    assert solworld.solve(pickle.loads(pickle.dumps(after))).cost == 4


@pytest.mark.parametrize(
    ("world", "tables", "cause"),
    [
        ("eight", "tiel in 1", "did you mean `tile`"),
        ("eight", "target in 1", "only a `state` can be tracked"),
        ("eight", "time", "only a `state` can be tracked"),
        ("eight", "tile in 7 to 9", "`tile` is never 9"),
        ("eight", "tile in {A1}", "is a set of Square"),
        ("eight", "tile in gap tile", "must be constant"),
        ("eight", "tile of {}", "is empty"),
        ("eight", "gap in {A1}", "takes no `in` or `of`"),
        ("eight", "any 2 of tile", "`any` needs a set"),
        ("eight", "tile in 1 to 3 and tile in 3", "already tracks"),
        ("eight", "tile 1 to 3", "write `tile in 1 to 4`"),
        ("eight", "gap. heuristic Solver order 1 tracks gap", "count moves twice"),
        ("eight", "tile in 0", "may make a new 0 in `tile`, by `gap step.D. tile becomes 0`"),
        ("fifteen", "tile in 1 to 15", "entries, past the limit"),
        ("sokoban", "wall", "no action changes `wall`"),
        ("sokoban", "any 0 of boxes", "from 1 to 32"),
        ("sokoban", "position with any 1 of boxes", "cannot follow `with`"),
        ("tictactoe", "mark", "only a puzzle's heuristic"),
    ],
)
def test_refusals(world, tables, cause):
    with pytest.raises(InputError, match=cause) as raised:
        inside(tracking(world, tables, engine="python")).machine.tables.check()
    assert raised.value.diagnostics[0].span.source.name == "<heuristics>"


def test_rules_with_endless_cases_are_refused():
    text = """players P. state n: 0 to 3. goal P win if n = 3.
        action P go then while time > 5: n becomes 1. heuristic P win 1 tracks n."""
    with pytest.raises(InputError, match="more than the limit"):
        solworld.solve(solworld.load(text=text, engine="python"))


def test_its_words_are_still_names():
    text = """players P. kind Pot 2. state tracks: 0 to 2. state Pot with: truth. state any: truth.
        state Pot of: truth. action P go then tracks grows by 1, Pot with becomes yes,
        any becomes yes, Pot of becomes yes. goal P win if tracks = 2.
        heuristic P win 1 tracks tracks and any, Pot with of {Pot1} with of of Pot."""
    assert estimate(solworld.load(text=text, engine="python")) == 2


def test_another_heuristic_beside_it_is_warned_of():
    text = 'include "eight.sol". heuristic Solver order 1 tracks gap.'
    (warning,) = inside(solworld.load(text=text, engine="python")).world.warnings
    assert "may be too high" in warning.message


def test_tables_keep_within_memory_and_are_built_only_for_scores(monkeypatch):
    monkeypatch.setattr(tables_module, "_Builder", None)
    start = tracking("fifteen", "tile in 1 to 7", engine="python")
    with pytest.raises(InputError, match="need 147 MB of memory, not 100"):
        solworld.solve(start, memory=100)
    assert solworld.solve(start, "bfs", nodes=5).limit == "nodes"


def test_a_build_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    assert not inside(tracking("fifteen", "tile in 2 to 7")).machine.tables.build(cancel=cancel)


def test_tables_are_cached_and_a_damaged_one_is_built_again(monkeypatch, tmp_path):
    monkeypatch.setenv("SOLWORLD_CACHE", str(tmp_path))

    def first_estimate(**given):
        monkeypatch.setattr(tables_module, "_in_use", {})
        return estimate(tracking("hanoi", "peg", engine="python", **given))

    assert first_estimate() == 31
    (file,) = (folder() / "tables").iterdir()
    whole = file.read_bytes()
    file.write_bytes(whole[:-20] + bytes(20))
    assert first_estimate() == 31
    assert file.read_bytes() == whole
    monkeypatch.setattr(tables_module, "_Builder", None)
    assert first_estimate(start="Disk5 peg becomes Right") == 15


def test_a_derived_file_loads_and_is_worth_what_it_says():
    derived = derive_heuristics(solworld.load("sokoban-pushes", engine="python"))
    ((source, worth),) = derived.heuristics
    assert source == "heuristic Keeper tidy 1 tracks any 2 of boxes."
    plan = solworld.solve(solworld.load("sokoban-pushes", heuristics=derived.text))
    assert f"astar expands {plan.expanded}," in worth


def test_nothing_is_derived_where_tables_cannot_help():
    text = (
        "players P. state lit: truth. action P go then lit becomes not lit. goal P win if time > 3."
    )
    assert derive_heuristics(solworld.load(text=text, engine="python")).text == ""
