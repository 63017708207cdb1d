"""What the reference interpreter tells each player, and its words on moves and starts."""

import pickle

import pytest

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.loading import load_world, shipped_worlds
from solworld.dsl.source import Source
from solworld.interpreter.notation import match_move
from solworld.interpreter.reference import Reference
from solworld.interpreter.reference.leaks import find_leak
from solworld.interpreter.values import CHANCE, HIDDEN

COINS = """
players Left Right.
kind Side: Heads Tails.
state Player coin: Side seen by (if shown then Player else it).
state shown: truth.
action Player hide S in Side seen by it then its coin becomes S.
action Player bluff seen by nothing.
action Player show then shown becomes yes.
action Player spin.
chance toss S in Side after spin seen by its opponent.
end if time = 3.
"""


def reference_of(world):
    source = shipped_worlds().get(world) or Source("world.sol", world)
    return Reference(load_world(source).world)


def played(reference, line):
    """Each state, the one before it, and the move between."""
    steps = [(reference.start(), None, None)]
    for text in filter(None, line.split(", ")):
        before = steps[-1][0]
        move = match_move(text, reference.moves(before))
        steps.append((reference.play(before, move), before, move))
    return steps


def knowledge(reference, player, line):
    return tuple(reference.observe(player, *step) for step in played(reference, line))


@pytest.mark.parametrize(
    ("one", "other", "who_can_tell"),
    [
        ("hide Heads", "hide Tails", [0]),
        ("hide Heads", "bluff", [0]),
        ("hide Heads", "show", [0, 1]),
        ("hide Heads, show", "hide Tails, show", [0, 1]),
        ("spin, toss Heads", "spin, toss Tails", [1]),
        ("hide Heads, bluff, hide Tails", "hide Tails, bluff, hide Tails", [0]),
        ("hide Heads, bluff, bluff", "hide Tails, bluff, bluff", [0, 1]),
    ],
)
def test_who_can_tell_two_plays_apart(one, other, who_can_tell):
    reference = reference_of(COINS)
    differ = [knowledge(reference, p, one) != knowledge(reference, p, other) for p in (0, 1)]
    assert [player for player in (0, 1) if differ[player]] == who_can_tell


def test_a_deal_tells_its_name_and_shows_a_player_only_their_own_card():
    reference = reference_of("kuhn")
    last = knowledge(reference, 0, "deal King, deal Jack")[-1]
    assert (last.mover, last.words, last.moves) == (CHANCE, ("deal",), ("pass", "bet"))
    assert last.state[2] == (2, HIDDEN)
    assert pickle.loads(pickle.dumps(last)) == last


def test_legal_moves_that_give_a_secret_away_are_found():
    reference = reference_of(COINS + "action Player call if its opponent coin = Heads.")
    leak = find_leak(reference, reference.start())
    assert leak.severity == "warning" and "`call` is legal after" in leak.message
    assert "hide Heads" in leak.message and leak.span.text.startswith("action Player call")


@pytest.mark.parametrize("world", [COINS, "kuhn", "tictactoe"], ids=["coins", "kuhn", "open"])
def test_a_sound_world_has_no_leak(world):
    reference = reference_of(world)
    assert find_leak(reference, reference.start()) is None


@pytest.mark.parametrize(
    ("world", "line", "text", "reason"),
    [
        ("chess", "", "e2e5", "E5 is not in `From reach - its pieces` (chess.sol:"),
        ("chess", "", "move e7 e5", "E7 is not in `its pieces`"),
        ("chess", "e2e4, e7e5, d1h5", "f7f6", "it needs `afterwards"),
        ("hanoi", "left right", "left right", "it needs `To top = nothing or From top number"),
        ("connect4", "", "drop 8", "8 is not in `1 to 7`"),
        ("pig", "", "die 3", "the chance `die` is not due"),
        ("pig", "roll", "hold", "the chance `die` comes first"),
        ("players A B. action A up. action B down.", "", "down", "A, who has no `down`"),
        (COINS + "rule Player show requires its opponent coin = Heads.", "", "show", "rules of"),
    ],
    ids=range(9),
)
def test_an_illegal_move_names_what_forbids_it(world, line, text, reason):
    reference = reference_of(world)
    assert reason in reference.reason_against(played(reference, line)[-1][0], text)


@pytest.mark.parametrize("text", ["e2e4", "castle now", "", "e2" * 5000])
def test_a_legal_move_or_nonsense_has_no_reason_against_it(text):
    reference = reference_of("chess")
    assert reference.reason_against(reference.start(), text) is None


def test_a_start_is_tested_after_every_start_sentence():
    world = "players A. state n: 0 to 9. start requires n = 2. start requires n = 1."
    reference = reference_of(world + " start n becomes 2.")
    (unmet,) = reference.unmet_requirements(reference.start())
    assert unmet.span.text == "start requires n = 1."


def test_a_chance_that_stays_due_stops_play():
    reference = reference_of("players A. chance rain.")
    state = reference.start()
    with pytest.raises(PlayError, match="1,000 chances in a row"):
        for _ in range(1001):
            state = reference.play(state, *reference.moves(state))
