"""Every strategy against plain Dijkstra, on random road maps.

A map is held in states that the impossible `rebuild` could change, so all maps share one machine.
"""

import heapq
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzle_kit import puzzle

from solworld.interpreter.search.puzzles.audit import Subject, audit
from solworld.interpreter.search.puzzles.findings import STRATEGIES

TOWNS = 7
DEADLINE = 9
MAP = f"""
players Driver.
kind Town {TOWNS}.
kind Road 16.
state Road source: Town.
state Road target: Town.
state Road toll: 0 to 9.
state Road opens: 0 to 9.
state Town guess: 0 to 99.
state Town swamp: truth.
state here: Town initially Town1.
action Driver drive R in Road where each source = here costs R toll / 2 then here becomes R target.
heuristic Driver arrive 1 minimize here guess / 2.
draw if here swamp.
action Driver rebuild if here = nothing
  then Road source becomes here, Road target becomes here, Road toll becomes 0,
    Road opens becomes 0, Town guess becomes 0, Town swamp becomes no.
"""
VARIANTS = {
    "plain": f"goal Driver arrive if here = Town{TOWNS}.",
    "timed": f"""goal Driver arrive if here = Town{TOWNS}.
        rule Driver drive requires time >= R opens. draw if time >= {DEADLINE}.""",
}

towns = st.integers(1, TOWNS)
roads = st.lists(
    st.tuples(
        st.integers(1, TOWNS - 1), towns, st.sampled_from([0, 0, 1, 2, 3, 9]), st.integers(0, 3)
    ),
    min_size=6,
    max_size=16,
)
swamps = st.sets(st.integers(2, TOWNS - 1), max_size=1)
guesses = st.lists(st.integers(0, 12), min_size=TOWNS, max_size=TOWNS)


def cheapest(roads, swamps, start, timed=False, depth=None):
    frontier, seen = [(0, start, 0)], set()
    while frontier:
        paid, town, time = heapq.heappop(frontier)
        if town == TOWNS:
            return paid
        if (town, time) in seen or town in swamps or time >= (depth or DEADLINE):
            continue
        seen.add((town, time))
        for source, target, toll, opens in roads:
            if source == town and (not timed or time >= opens):
                heapq.heappush(frontier, (paid + toll / 2, target, time + bool(timed or depth)))
    return None


def load(variant, roads, swamps, guesses):
    effects = [f"Town{town} swamp becomes yes" for town in swamps]
    effects += [f"Town{town} guess becomes {guess}" for town, guess in enumerate(guesses, 1)]
    for number, (source, target, toll, opens) in enumerate(roads, 1):
        values = {
            "source": f"Town{source}",
            "target": f"Town{target}",
            "toll": toll,
            "opens": opens,
        }
        effects += [f"Road{number} {name} becomes {value}" for name, value in values.items()]
    return puzzle(MAP + VARIANTS[variant]).after(", ".join(effects))


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(roads, swamps, guesses, st.integers(1, 3))
def test_plans_replay_and_claims_match_dijkstra(variant, roads, swamps, guesses, ahead):
    truths = [cheapest(roads, swamps, town) for town in range(1, TOWNS + 1)]
    admissible = [
        g if t is None else min(g, int(2 * t)) for g, t in zip(guesses, truths, strict=True)
    ]
    world = load(variant, roads, swamps, admissible)
    best = cheapest(roads, swamps, 1, variant == "timed")
    for strategy in STRATEGIES:
        finding = world.find(strategy, max_time_ahead=ahead)
        if finding.status == "solved":
            assert world.replay(finding.line) == finding.cost
            assert finding.optimal == "no" or finding.cost == best
            assert finding.optimal != "no" or strategy not in ("astar", "idastar")
        elif strategy == "prune":
            assert finding.status == "not-found"
        else:
            assert (finding.status, best) == ("unsolvable", None)


@pytest.mark.parametrize("seed", range(3))
def test_a_depth_hides_no_plan_within_it(seed):
    """Short hops are cheap and long ones dear, so that the cheapest way is seldom the shortest."""
    random = Random(seed)
    for _ in range(40):
        pairs = [(town, town + 1) for town in range(1, TOWNS)]
        pairs += [(random.randint(1, TOWNS - 1), random.randint(1, TOWNS - 1)) for _ in range(4)]
        random.shuffle(pairs)
        roads = [(a, b, min(9, random.randint(0, 1) + 3 * abs(b - a - 1)), 0) for a, b in pairs]
        truths = [cheapest(roads, (), town) for town in range(1, TOWNS + 1)]
        world = load("plain", roads, (), [random.randint(0, int(2 * t)) for t in truths])
        depth = random.randint(2, 5)
        best = cheapest(roads, (), 1, depth=depth)
        for strategy in set(STRATEGIES) - {"prune"}:
            finding = world.find(strategy, depth=depth, max_time_ahead=1)
            if best is None:
                assert finding.limit == "depth"
                continue
            assert finding.status == "solved", (strategy, roads, depth)
            assert len(finding.line) <= depth and world.replay(finding.line) == finding.cost
            assert finding.cost == best or strategy not in ("astar", "idastar")


@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(roads, swamps, guesses)
def test_the_audit_matches_the_definitions(roads, swamps, guesses):
    reached = {1}
    for _ in range(TOWNS):
        reached |= {road[1] for road in roads if road[0] in reached - swamps}
    guess = {town: guesses[town - 1] / 2 for town in reached - swamps}
    truths = {town: cheapest(roads, swamps, town) for town in guess}
    too_high = [t for town, t in truths.items() if t is not None and guess[town] > t]
    drops = [
        (a, b)
        for a, b, toll, _ in roads
        if {a, b} <= guess.keys() and guess[a] > toll / 2 + guess[b]
    ]
    world = load("plain", roads, swamps, guesses)
    verdict = audit(Subject(world.machine, world.root))
    assert (verdict.complete, verdict.worlds) == (True, len(reached))
    assert (verdict.overestimates, verdict.drops) == (len(too_high), len(drops))
    assert verdict.cost_sum == sum(truth or 0 for truth in truths.values())
    if too_high:
        assert verdict.overestimate.cost == min(too_high)
