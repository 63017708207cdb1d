"""What a move is said to add to a puzzle's estimate is what the reference finds after making it."""

import random

import pytest

from solworld.dsl.loading import find_world, load_world
from solworld.dsl.source import Source
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.kernel import world as world_kernel
from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.solving import find_plan

EFFECTS = [
    "A load becomes B load, B load becomes A load",
    "A load becomes 1, B load becomes 3 - A load",
    "A next load becomes B load, hand becomes B next",
    "(A load becomes 0, hand becomes A) when A load > B load, B lit becomes not A lit",
    "let C be B previous: (C load becomes hand load, hand becomes C, A lit becomes yes)",
]
KEPT = [
    "sum P in Pile: P load * P number",
    "sum P in Pile - hand: (P load - P number) abs",
    "(Pile where each lit or each load = 2) size",
    "sum P in (Pile where each != hand and each load > 0): P worth(P load)",
    "tidy size",
]
ADDED_AFRESH = [
    "sum P in Pile: P load * P next load",
    "sum P in Pile: P load * hand number",
    "sum P in Pile: P load * time",
    "sum P in Pile: 6 div P load",
    "sum P in Pile: P load / 2",
]


def piles(effect, estimate, more=""):
    return Source(
        "piles.sol",
        f"""
        players Mover. kind Pile 5. state Pile load: 0 to 3 initially its number mod 4.
        state Pile lit: truth. state hand: Pile.
        define Pile worth(N: 0 to 3) is if its lit then N * its number else -1.
        define tidy is Pile where each load = each number.
        action Mover shift A in Pile, B in Pile then {effect}.
        goal Mover finish if every P in Pile: P lit and P load = 3.
        heuristic Mover finish 1 minimize {estimate}. {more}
        """,
    )


def compiled(source, engine="python", without=(), **options):
    world = load_world(source, **options).world
    return Machine(world, Reference(world).start(), engine, without=without)


def assert_rated_rightly(machine, steps):
    assert machine.program.constants["KEEPS_SUM"]
    reference, rng = Reference(machine.world), random.Random(1)
    w, rated = machine.workspace(), allocate_words(machine.max_moves)
    packed = machine.start
    for _ in range(steps):
        moves = machine.moves(packed)
        after = [machine.play(packed, move) for move in moves]
        before, *sums = (reference.measures(machine.unpack(s), 0)[0] for s in [packed, *after])
        base = int(before) << world_kernel.RATING_SHIFT
        count = machine.load(world_kernel).rated_candidates(w, words_of(packed), base, rated)
        found = [divmod(word, 1 << world_kernel.RATING_SHIFT) for word in rated[:count]]
        assert found == list(zip(sums, moves, strict=True))
        packed = rng.choice(after)


@pytest.mark.parametrize("estimate", KEPT)
@pytest.mark.parametrize("effect", EFFECTS)
def test_a_kept_sum_is_the_references(effect, estimate):
    assert_rated_rightly(compiled(piles(effect, estimate)), 12)


@pytest.mark.parametrize("name", ["eight", "fifteen"])
def test_the_sliding_puzzles_keep_their_distance(name):
    assert_rated_rightly(compiled(find_world(name)), 60)


@pytest.mark.parametrize(
    "source",
    [
        *[piles(EFFECTS[2], estimate) for estimate in ADDED_AFRESH],
        piles("A load becomes B load + 1", KEPT[0]),
        piles("A load becomes 1 then B load becomes A load", KEPT[0]),
        piles(EFFECTS[0], KEPT[0], "rule Mover shift requires afterwards Pile1 load > 0."),
        piles(EFFECTS[0], KEPT[0], "heuristic Mover shift 1 maximize A number."),
    ],
)
def test_no_sum_is_kept_where_an_unmade_move_could_hide_something(source):
    assert not compiled(source).program.constants["KEEPS_SUM"]


@pytest.mark.parametrize("weight", [1, 0.99, 1.1])
def test_idastar_goes_the_same_way_with_a_kept_sum(weight):
    machines = [compiled(find_world("fifteen"), "native", off) for off in ([], [Optimisation.KEEP])]
    kept, afresh = (
        find_plan(each.with_weights([weight]), each.start, "idastar", Budget(nodes=3_000_000))
        for each in machines
    )
    assert (kept.status, kept.line) == (afresh.status, afresh.line)
    assert kept.status == "solved"


def test_the_engines_sweep_alike_with_a_kept_sum():
    machines = [compiled(find_world("fifteen"), engine) for engine in ("native", "python")]
    native, python = (find_plan(m, m.start, "idastar", Budget(nodes=9000)) for m in machines)
    assert (native.expanded, native.generated) == (python.expanded, python.generated)
