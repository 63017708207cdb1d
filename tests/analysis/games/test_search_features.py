"""Each feature of the selective search finds what it is for."""

import pytest
from game_support import chess, game

import solworld
from solworld.core.position import inside
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import make_searcher

# Well-known mates: the game so far, and the move that starts the mate.
MATES = {
    "reti": ("e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nf6 Qd3 e5 dxe5 Qa5+ Bd2 Qxe5 O-O-O Nxe4", "move D3 D8"),
    "evergreen": (
        "e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Ba5 d4 exd4 O-O d3 Qb3 Qf6 e5 Qg6 Re1 Nge7 Ba3 b5 Qxb5 "
        "Rb8 Qa4 Bb6 Nbd2 Bb7 Ne4 Qf5 Bxd3 Qh5 Nf6+ gxf6 exf6 Rg8 Rad1 Qxf3 Rxe7+ Nxe7",
        "move A4 D7",
    ),
    "lasker": (
        "d4 e6 Nf3 f5 Nc3 Nf6 Bg5 Be7 Bxf6 Bxf6 e4 fxe4 Nxe4 b6 Ne5 O-O Bd3 Bb7 Qh5 Qe7 Qxh7+ Kxh7",
        "move E4 F6",
    ),
}
NARROWING = ["reductions", "shallow-first"]

# In every world the last move listed is the best, and only a search can tell.
LAST_IS_BEST = """
    players Ann Bob. state Player purse: 0 to 999.
    action Player take N in 1 to 12 then its purse grows by N.
    goal Player win if its purse > 900.
    heuristic Player win 1 maximize its purse - its opponent purse.
"""

# Bob's urgent grab gains 5, though its utility calls it poor.
POOR_GRAB = """
    players Ann Bob. state Player purse: 0 to 999.
    action Ann wait. action Bob wait. action Bob grab then its purse grows by 5.
    goal Player win if its purse > 900.
    heuristic Player win 1 maximize its purse - its opponent purse.
    heuristic Bob grab 1 maximize UTILITY. urgent Bob grab if yes. option null-move yes.
"""

# The same few worlds come again and again, with clocks that differ.
CLOCKED_RING = """
    players Ann Bob. state spot: 0 to 6. clock idle.
    action Player hop N in 1 to 4 then spot becomes (spot + N) mod 7, idle becomes 0 when N = 1.
    goal Player win if no. draw if idle > 90 or time > 90.
    heuristic Player win 1 maximize spot * 3 mod 7.
"""


def search(world, without=(), **budget):
    searcher = make_searcher(world.machine, without=without)
    return searcher.search(world.machine.start, (), Budget(**budget))


def sees_mate(name, without, **budget):
    moves, key = MATES[name]
    node = inside(solworld.load("chess-strong").play(moves))
    searcher = make_searcher(node.machine, without=without)
    choice = searcher.search(node.packed, node.history, Budget(**budget))
    return (choice.result, node.spell(choice.move)) == ("win", key)


@pytest.mark.parametrize(
    ("feature", "name", "nodes"),
    [
        ("pvs", "evergreen", 3500),
        ("futility", "lasker", 6000),
        ("shallow-first", "lasker", 6000),
        ("late-moves", "lasker", 6000),
        ("exchanges", "lasker", 4400),
        ("null-move", "lasker", 3500),
        ("reductions", "lasker", 3492),
        ("small-gains", "evergreen", 2793),
    ],
)
def test_what_it_saves_brings_a_mate_within_the_budget(feature, name, nodes):
    assert sees_mate(name, [], nodes=nodes)
    assert not sees_mate(name, [feature], nodes=nodes)


def test_extensions_follow_checks_to_a_mate_beyond_the_depth():
    assert sees_mate("reti", [], depth=3)
    assert not sees_mate("reti", ["extensions"], depth=3)


def test_early_repetition_sees_a_perpetual_check_from_its_first_return():
    world = chess("6k1/6p1/8/7Q/8/8/rq6/7K")
    assert search(world, depth=5).score == 0
    assert search(world, ["early-repetition"], depth=5).score < 0


def test_history_learns_an_order_nearly_as_good_as_being_told():
    told = game(LAST_IS_BEST + "heuristic Player take 1 maximize N.", "python")
    least = search(told, NARROWING, depth=5).nodes
    world = game(LAST_IS_BEST, "python")
    assert search(world, NARROWING, depth=5).nodes < 1.5 * least
    assert search(world, [*NARROWING, "history"], depth=5).nodes > 2.5 * least


@pytest.mark.parametrize(
    ("utility", "without", "score"), [(-1, [], 0), (-1, ["poor-moves"], -5), (1, [], -5)]
)
def test_only_poor_urgent_moves_are_left_out_at_the_horizon(utility, without, score):
    machine, depths = game(POOR_GRAB.replace("UTILITY", str(utility)), "python").machine, []
    searcher = make_searcher(machine, without=without)
    searcher.search(machine.start, (), Budget(nodes=20), progress=depths.append)
    assert (depths[0].depth, depths[0].score) == (1, score)


def test_clock_sharing_knows_a_world_again_at_another_time():
    world = game(CLOCKED_RING, "python")
    shared, apart = (
        search(world, [*NARROWING, *off], nodes=3000) for off in ([], ["clock-sharing"])
    )
    assert shared.depth >= 1.5 * apart.depth


def test_aspiration_finds_the_same_score_within_a_budget_too_small_for_a_full_window():
    world = game("chess-strong")
    plain = [*NARROWING, "null-move", "futility", "small-gains", "pvs"]
    wide = search(world, [*plain, "aspiration"], depth=6)
    narrow = search(world, plain, depth=6, nodes=wide.nodes * 19 // 20)
    assert (narrow.depth, narrow.score) == (6, wide.score)


def test_remembered_scores_change_nothing():
    world = game("chess-strong")
    usual, forgetful = (search(world, off, depth=7) for off in ([], ["score-memory"]))
    assert (usual.line, usual.score, usual.nodes) == (
        forgetful.line,
        forgetful.score,
        forgetful.nodes,
    )


def test_a_score_that_reads_a_clock_is_not_remembered():
    """The two worlds come again and again, and each time they are worth more."""
    world = game(
        """players Ann Bob. action Player wait. action Player leave if no.
        urgent Player leave if yes. goal Player win if no.
        heuristic Player win 1 maximize time.""",
        "python",
    )
    assert search(world, ["clock-sharing"], depth=5).score == 5
