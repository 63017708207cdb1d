"""Counts of move sequences and of distinct worlds.

The figures for the shipped worlds come from Stockfish, OpenSpiel and other independent programs.
"""

import threading

import pytest
from native_support import ENGINES, machine_for, states_along

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.counting.counters import SequenceCounter, WorldCounter

KIWIPETE = "r...k..r\np.ppqpb.\nbn..pnp.\n...PN...\n.p..P...\n..N..Q.p\nPPPBBPPP\nR...K..R"
TICTACTOE = (9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872)
EIGHT_BY_DISTANCE = (
    *(2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529),
    *(10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2),
)

# A ring with a goal, a draw by repetition, and a way out that opens only late.
RING = """
    players Walker.
    state spot: 0 to 6.
    action Walker hop N in {1, 3} if spot < 4 then spot becomes (spot + N) mod 4.
    action Walker leave if time >= 3 and spot in {0, 4, 5} then spot becomes {spot + 1, 4} max.
    rule Walker hop requires afterwards (spot != 2 or time > 2).
    goal Walker out if spot = 5.
    draw if repetitions >= 3.
"""


def count(counter, machine, depth, budget=None, **options):
    return counter(machine, machine.start, depth, budget or Budget(), **options).run()


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("tictactoe", None, (*TICTACTOE, 0, 0)),
        ("connect4", None, (7, 49, 343, 2401, 16807, 117649, 823536, 5673234)),
        ("othello", None, (4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288)),
        ("kalah", None, (6, 35, 185, 942, 4690, 23233, 114430, 563055)),
        ("kuhn", None, (3, 6, 12, 24, 12, 0)),  # an outcome is a ply
        ("pig", None, (2, 8, 20)),
        ("isolation", None, (49, 2352, 11280, 52672, 232416)),
        ("chess", None, (20, 400, 8902, 197281)),
        ("chess", KIWIPETE, (48, 2039, 97862)),
    ],
)
def test_perft(name, rows, expected):
    tally = count(SequenceCounter, machine_for(name, rows=rows), len(expected))
    assert (tally.counts, tally.limit) == (expected, None)


def test_distinct_worlds():
    assert 1 + sum(count(WorldCounter, machine_for("tictactoe"), 9).counts) == 5478
    solved = machine_for("eight", rows="1 2 3\n4 5 6\n7 8 _")
    assert count(WorldCounter, solved, 33, ignored="endings").counts == (*EIGHT_BY_DISTANCE, 0, 0)
    assert count(WorldCounter, solved, 2).counts == (0, 0)


def lines_by_length(reference, line, depth, ignored):
    """By the reference interpreter. RING's worlds are equal when their spots are."""
    spot = [state.name for state in reference.world.states].index("spot")
    levels = [[line]]
    for _ in range(depth):
        levels.append([])
        for states in levels[-2]:
            repetitions = sum(state[spot] == states[-1][spot] for state in states)
            outcome = reference.outcome(states[-1], repetitions)
            if ignored == "endings" or outcome is None or (ignored and not outcome):
                moves = reference.moves(states[-1])
                levels[-1] += [[*states, reference.play(states[-1], move)] for move in moves]
    return [[states[-1][spot] for states in level] for level in levels]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("ignored", [None, "draws", "endings"])
@pytest.mark.parametrize("opening", [(), ("hop 1", "hop 3"), ("hop 1", "hop 3") * 2])
def test_counts_heed_clocks_repetitions_and_history(engine, ignored, opening):
    machine = machine_for(RING, engine)
    *history, root = states = states_along(machine, *opening)
    levels = lines_by_length(
        Reference(machine.world), list(map(machine.unpack, states)), 9, ignored
    )
    options = {"history": history, "ignored": ignored}
    sequences = SequenceCounter(machine, root, 9, Budget(), **options).run()
    assert sequences.counts == tuple(map(len, levels[1:]))
    new = [len(set(levels[length]).difference(*levels[:length])) for length in range(1, 10)]
    assert WorldCounter(machine, root, 9, Budget(), **options).run().counts == tuple(new)


def test_divide_splits_the_last_length_by_first_move():
    machine = machine_for("chess")
    tally = count(SequenceCounter, machine, 3, divide=True)
    split = {
        str(machine.describe(machine.start, move)): n for move, n in tally.by_first_move.items()
    }
    assert (len(split), sum(split.values()), tally.counts) == (20, 8902, (20, 400, 8902))
    assert (split["move E2 E4"], split["move A2 A3"], split["move G1 F3"]) == (600, 380, 440)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("counter", [SequenceCounter, WorldCounter])
@pytest.mark.parametrize(
    ("sentence", "depth", "moves"),
    [
        ("", 3, ("add 1", "add 1", "add 1")),
        ("", 5, ("add 1", "add 1", "add 1")),
        ("goal Adder done if 6 div (2 - pile) = 7.", 5, ("add 1", "add 1")),
        ("rule Adder add requires 6 div (1 - pile) > 0.", 5, ("add 1",)),
    ],
)
def test_an_error_comes_with_its_moves(engine, counter, sentence, depth, moves):
    text = f"""
        players Adder.
        state pile: 0 to 2.
        action Adder add N in {{1}} then pile becomes pile + N.
        goal Adder done if pile < 0.
        {sentence}
    """
    with pytest.raises(PlayError) as caught:
        count(counter, machine_for(text, engine), depth)
    # The move that fails may be named or not.
    assert caught.value.moves in (moves, moves[:-1] if not sentence else moves)


@pytest.mark.parametrize("counter", [SequenceCounter, WorldCounter])
def test_a_spent_budget_leaves_the_lengths_that_were_finished(counter):
    machine = machine_for("connect4")
    whole = count(counter, machine, 6).counts
    tally = count(counter, machine, 40, Budget(nodes=5000))
    assert (tally.limit, tally.counts) == ("nodes", whole[: len(tally.counts)])
    assert len(tally.counts) >= 4
    assert count(counter, machine, 40, Budget(seconds=0.02)).limit == "time"
    cancel = threading.Event()
    cancel.set()
    assert count(counter, machine, 40, Budget(cancel=cancel)).counts == ()


def test_memory_bounds_a_count():
    tally = count(WorldCounter, machine_for("connect4"), 40, Budget(memory_mb=1))
    assert (tally.limit, tally.counts[:5]) == ("memory", (7, 49, 238, 1120, 4263))
    endless = machine_for("players A. action A wait. goal A done if no.")
    assert count(SequenceCounter, endless, 100_000).counts == (1,) * 100_000
    assert count(SequenceCounter, endless, 100_000, Budget(memory_mb=1)).limit == "memory"
