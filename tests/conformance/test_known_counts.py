"""The dice, card and sowing worlds give the counts that OpenSpiel does, and follow its games."""

import pytest

import solworld
from solworld.core.position import inside

KALAH = [6, 35, 185, 942, 4690, 23233, 114430, 563055, 2763490]
# The distinct positions that each roll can reach from backgammon's start.
OPENINGS = {21: 15, 31: 16, 32: 17, 41: 14, 42: 18, 43: 17, 51: 8, 52: 8, 53: 9, 54: 9, 61: 10}
OPENINGS |= {62: 14, 63: 14, 64: 14, 65: 7, 11: 42, 22: 75, 33: 73, 44: 52, 55: 4, 66: 11}


def test_kalahs_move_sequences():
    assert list(solworld.count(solworld.load("kalah"), len(KALAH)).counts) == KALAH


def test_backgammons_first_turns():
    start, found = solworld.load("backgammon", start="begun becomes yes"), {}
    for roll in OPENINGS:
        level = [inside(start.play(f"roll {roll // 10} {roll % 10}"))]
        while level[0].actor == 0:
            level = [*{(c := n.child(move)).packed: c for n in level for move in n.moves}.values()]
        found[roll] = len(level)
    assert found == OPENINGS


@pytest.mark.parametrize(
    ("roll", "men", "moves"),
    [
        # Either die can be played, but not both: the larger must be.
        ("6 5", "P24", ["move P24 P18"]),
        # With a second man, any first move leaves a play for the other die.
        ("6 5", "{P24, P7}", ["move P7 P1", "move P7 P2", "move P24 P18", "move P24 P19"]),
        # Only a man on the farthest point bears off with too large a die.
        ("6 2", "{P3, P4}", ["move P3 P1", "move P4 P2", "move P4 WhiteOff"]),
    ],
)
def test_backgammons_use_of_the_dice(roll, men, moves):
    start = f"""Point men becomes 0, Point owner becomes nothing, begun becomes yes
        then {men} men becomes 1, {men} owner becomes White,
        P13 men becomes 2, P13 owner becomes Black"""
    assert list(solworld.load("backgammon", start=start).play(f"roll {roll}").moves) == moves


@pytest.mark.parametrize(
    ("world", "plays", "information_states"), [("kuhn", 30, 6), ("leduc", 5520, 468)]
)
def test_pokers_plays_and_information_states(world, plays, information_states):
    start = inside(solworld.load(world))
    reference, ends, known = start.rules.reference, 0, [set(), set()]
    waiting = [(start.state, ((), ()))]
    while waiting:
        state, seen = waiting.pop()
        actor = reference.actor(state)
        if actor in (0, 1):
            known[actor].add(seen[actor])
        for move in reference.moves(state):
            after = reference.play(state, move)
            if reference.actor(after) is None:
                ends += 1
                continue
            news = [(*seen[p], reference.observe(p, after, state, move)) for p in (0, 1)]
            waiting.append((after, news))
    assert (ends, [len(each) for each in known]) == (plays, [information_states] * 2)


@pytest.mark.parametrize(
    ("world", "games"),
    [("kuhn", 30), ("leduc", 10), ("kalah", 3), ("pig", 1), ("2048", 1), ("backgammon", 1)],
)
def test_random_games_follow_openspiel(world, games):
    pytest.importorskip("pyspiel")
    from check_openspiel import ADAPTERS, follow

    assert follow(ADAPTERS[world], range(games)) > games
