"""The sampler gives plays that fit all that a player knows, at their odds, and knows no more."""

import random
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from native_support import machine_for

from solworld.interpreter.reference import Reference
from solworld.interpreter.search.beliefs import beliefs
from solworld.interpreter.search.beliefs.beliefs import Beliefs, NoPossibleWorld
from solworld.interpreter.search.beliefs.clues import clues_of


def machine_of(name, engine="native"):
    path = Path(__file__).parent / "worlds" / f"{name}.sol"
    return machine_for(path.read_text(encoding="utf-8") if path.exists() else name, engine)


def information_states(machine):
    """By the reference: for each player and all that they know, each play and its odds."""
    reference, found = Reference(machine.world), defaultdict(dict)

    def visit(state, packed, line, odds, known):
        for player, observations in enumerate(known):
            found[player, observations][line] = odds
        if reference.outcome(state) is None:
            moves = reference.moves(state)
            chances = reference.chances(state) or dict.fromkeys(moves, 1 / len(moves))
            for move, code in zip(moves, machine.moves(packed), strict=True):
                after = reference.play(state, move)
                more = [(*k, reference.observe(p, after, state, move)) for p, k in enumerate(known)]
                visit(after, machine.play(packed, code), (*line, code), odds * chances[move], more)

    visit(reference.start(), machine.start, (), 1.0, [()] * machine.world.players.size)
    return found


def random_play(machine, seed):
    generator, packed, line = random.Random(seed), machine.start, []
    while machine.outcome(packed) is None:
        line.append(generator.choice(machine.moves(packed)))
        packed = machine.play(packed, line[-1])
    return line


def last_world(machine, line):
    packed = machine.start
    for move in line:
        packed = machine.play(packed, move)
    return packed


def assert_true_odds(counts, odds):
    """Within five standard deviations of each, which chance passes once in two million."""
    assert counts.keys() == odds.keys()
    total = counts.total()
    for thing, weight in odds.items():
        share = weight / sum(odds.values())
        assert abs(counts[thing] - total * share) <= 5 * (total * share * (1 - share)) ** 0.5 + 1e-6


@pytest.mark.parametrize(
    ("name", "most_states"),
    [
        *[(name, 8) for name in ("kuhn", "leduc", "loaded_dice", "discards", "hidden_start")],
        *[pytest.param(name, 1500, marks=pytest.mark.long) for name in ("kuhn", "leduc")],
    ],
)
def test_every_possible_play_is_sampled_at_its_true_odds(name, most_states):
    machine = machine_of(name)
    doubtful = [pair for pair in information_states(machine).items() if len(pair[1]) > 1]
    for (player, _), plays in random.Random(0).sample(doubtful, min(most_states, len(doubtful))):
        clues = {clues_of(machine, machine.start, line, player) for line in plays}
        assert len(clues) == 1
        sampler = Beliefs(machine, clues.pop(), 1)
        worlds = Counter()
        for line, odds in plays.items():
            worlds[last_world(machine, line)] += odds
        assert_true_odds(Counter(sampler.worlds(30_000)[::20]), worlds)


def test_the_first_play_of_each_seed_has_its_true_odds():
    machine = machine_of("discards")
    (player, _), plays = max(information_states(machine).items(), key=lambda pair: len(pair[1]))
    clues = clues_of(machine, machine.start, min(plays), player)
    assert_true_odds(Counter(Beliefs(machine, clues, seed).play() for seed in range(500)), plays)


@pytest.mark.parametrize("name", ["kuhn", "loaded_dice", "discards", "hidden_start"])
def test_clues_differ_just_where_what_a_player_knows_does(name):
    machine = machine_of(name)
    states = information_states(machine)
    pairs = {
        (known, clues_of(machine, machine.start, line, known[0]))
        for known, plays in states.items()
        for line in plays
    }
    assert len(pairs) == len(states) == len({clues for _, clues in pairs})


def suits_lacked(machine, line):
    """Read from the moves' spellings alone: the suits that each player has failed to follow."""
    lacked, packed, trick = defaultdict(set), machine.start, []
    for code in line:
        move = machine.describe(packed, code)
        if not machine.is_chance(packed):
            trick.append(move.arguments[0] // 13)
            if trick[-1] != trick[0]:
                lacked[machine.turn(packed)].add(trick[0])
            if len(trick) == machine.world.players.size:
                trick = []
        packed = machine.play(packed, code)
    return lacked


@pytest.mark.parametrize(
    ("name", "deals"),
    [("whist", 25), ("four_hands", 4), pytest.param("whist", 1000, marks=pytest.mark.long)],
)
def test_no_player_is_given_a_suit_that_they_have_shown_to_lack(name, deals):
    machine, voids = machine_of(name), 0
    hand = next(state for state in machine.world.states if state.name == "hand")
    for deal in range(deals):
        play, player = random_play(machine, deal), deal % machine.world.players.size
        for cards_left in (16, 6):
            line = play[:-cards_left]
            clues, lacked = (
                clues_of(machine, machine.start, line, player),
                suits_lacked(machine, line),
            )
            sampler = Beliefs(machine, clues, deal)
            assert clues_of(machine, machine.start, sampler.play(), player) == clues
            true_hands = machine.unpack(last_world(machine, line))[hand.index]
            for world in set(sampler.worlds(60)):
                hands = machine.unpack(world)[hand.index]
                assert hands[player] == true_hands[player]
                assert list(map(len, hands)) == list(map(len, true_hands))
                for other, suits in lacked.items():
                    assert not suits & {card // 13 for card in hands[other]}
                    voids += other != player
    assert voids > deals


def test_a_batch_has_many_different_worlds():
    machine = machine_of("whist")
    clues = clues_of(machine, machine.start, random_play(machine, 0)[:30], 0)
    assert len(set(Beliefs(machine, clues, 0).worlds(1000))) > 300


def test_mines_are_laid_to_fit_every_number_shown():
    machine = machine_of("mines")
    for seed in range(6):
        line = random_play(machine, seed)[:-1]
        clues = clues_of(machine, machine.start, line, 0)
        assert clues_of(machine, machine.start, Beliefs(machine, clues, seed).play(), 0) == clues


def test_one_seed_gives_one_series_on_both_engines():
    def series(engine, seed):
        machine = machine_of("discards", engine)
        clues = clues_of(machine, machine.start, random_play(machine, 3)[:4], 1)
        sampler = Beliefs(machine, clues, seed)
        return sampler.play(), sampler.worlds(30), sampler.play()

    assert series("native", 1) == series("python", 1) != series("native", 2)


def test_a_search_that_finds_no_play_says_so(monkeypatch):
    monkeypatch.setitem(beliefs.MOST_STEPS_REPLAYED, "native", 10)
    machine = machine_of("whist")
    clues = clues_of(machine, machine.start, random_play(machine, 0)[:48], 0)
    with pytest.raises(NoPossibleWorld, match="no way that play could have gone"):
        Beliefs(machine, clues, 0).play()
