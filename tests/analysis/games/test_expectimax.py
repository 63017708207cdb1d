"""Expectimax, and the other answers about worlds with chance."""

import random

import pytest
from dice_games import TooLarge, dice_game, plain_expectimax
from game_support import game
from random_worlds import random_world

import solworld
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.chance.expectimax import ExpectimaxSearcher

WAYS = [(), ("pruning",), ("table",), ("pruning", "table")]

# A sure point, or a coin's toss for three.
WAGER = """
    players Ann. state purse: 0 to 9. state over: truth.
    action Ann keep then purse becomes 1, over becomes yes.
    action Ann risk then over becomes yes.
    chance coin N in {0, 3} after risk then purse becomes N.
    end if over. goal Ann play maximize purse.
"""


def decisions(world, seed, count):
    """Worlds from random play in which a player acts."""
    machine, rng, found = world.machine, random.Random(seed), []
    for _ in range(count):
        state = machine.start
        for _ in range(20):
            if machine.outcome(state) is not None:
                break
            found += [] if machine.is_chance(state) else [state]
            state = machine.play(state, rng.choice(machine.moves(state)))
    return list(dict.fromkeys(found))[:count]


def check_against_plain(text, seed, engine, depths=(3, 1, 2), most_worlds=10**6):
    world = game(text, engine)
    machine, reference = world.machine, world.reference
    searchers = [ExpectimaxSearcher(machine, without) for without in WAYS]
    for state in decisions(world, seed, 3):
        plain, me = machine.unpack(state), machine.turn(state)
        for depth in depths:
            room = iter(range(most_worlds))
            expected = {
                str(move): plain_expectimax(
                    reference, reference.play(plain, move), me, depth - 1, room
                )
                for move in reference.moves(plain)
            }
            for searcher in searchers:
                choice = searcher.search(state, (), Budget(depth=depth, memory_mb=1))
                assert choice.value == pytest.approx(max(expected.values()), rel=1e-9, abs=1e-12)
                assert expected[world.spell(state, choice.move)] == pytest.approx(choice.value)


@pytest.mark.parametrize("seed", range(24))
def test_agrees_with_a_plain_recursion_however_it_prunes(seed):
    check_against_plain(dice_game(seed), seed, "native" if seed < 2 else "python")


@pytest.mark.long
@pytest.mark.parametrize("seed", range(24, 400))
def test_agrees_with_a_plain_recursion_on_many_more(seed):
    check_against_plain(dice_game(seed), seed, "native" if seed % 10 == 0 else "python")


@pytest.mark.long
@pytest.mark.parametrize("seed", range(45))
def test_agrees_with_a_plain_recursion_on_worlds_of_the_whole_language(seed):
    text = random_world(random.Random(seed), chance=True, secrets=False)
    try:
        if game(text, "python").machine.program.constants["READS_REPETITIONS"]:
            pytest.skip("the plain recursion keeps no history")
        check_against_plain(text, seed, "python", (1, 2), most_worlds=3000)
    except (solworld.PlayError, TooLarge, RecursionError):
        pytest.skip("this world fails in play, or is too much for the plain recursion")


def test_pruning_and_the_table_each_reach_the_same_value_sooner():
    world = game("pig")
    state, history = world.after("roll, die 6, roll, die 6")
    both, unpruned, untabled, plain = (
        ExpectimaxSearcher(world.machine, without).search(state, history, Budget(depth=6))
        for without in WAYS
    )
    assert [both.value, unpruned.value, untabled.value] == pytest.approx([plain.value] * 3)
    assert both.nodes < unpruned.nodes < plain.nodes
    assert both.nodes < untabled.nodes < plain.nodes


def test_takes_a_gamble_that_pays_on_average_and_knows_that_it_has_seen_the_end():
    found = solworld.best(solworld.load(WAGER, engine="python"), "expectimax", runner_up=True)
    assert (found.move, found.value, found.proved, found.depth) == ("risk", 1.5, True, 1)
    assert (found.runner_up.move, found.runner_up.value) == ("keep", 1)


@pytest.mark.parametrize(("agent", "score"), [("greedy", 1.5), ("expectimax:depth=1", 1.5)])
def test_the_sentences_are_averaged_as_the_score_is(agent, score):
    found = solworld.best(solworld.load(WAGER, engine="python"), agent)
    (share,) = found.heuristics
    assert (found.score, share.source) == (score, "goal Ann play maximize purse.")
    assert share.points == pytest.approx(score, abs=0.3)


def test_the_averages_do_not_depend_on_what_the_table_kept():
    position = solworld.load("pig").play("roll, die 5")
    kept, lost = (
        solworld.best(position, f"expectimax:depth=3{off}") for off in ("", ",without=table")
    )
    assert kept.heuristics == lost.heuristics


def test_a_lone_player_prefers_a_poor_score_to_a_dead_end():
    text = """players Ann. state spot: 0 to 99.
        action Ann step if spot < 50. action Ann jump if spot < 50 then spot becomes 50.
        chance die N in 1 to 2 after step then spot grows by N.
        goal Ann win if spot = 49. heuristic Ann win 1 minimize 49 - spot."""
    assert solworld.best(solworld.load(text, engine="python"), "expectimax", depth=2).move == "step"


def test_a_chance_that_may_come_again_is_followed_only_so_far():
    text = """players Ann. state die: 0 to 6 initially 1. state over: truth.
        action Ann throw then die becomes 6, over becomes yes.
        chance again N in 1 to 6 if die = 6 then die becomes N.
        end if over and die < 6. goal Ann play maximize die."""
    start = solworld.load(text, engine="python")
    assert solworld.best(start, "expectimax", depth=1).value == pytest.approx(3, abs=1e-6)
    assert solworld.solve(start).value == (3,)


def test_max_time_ahead_counts_actions_alone():
    found = solworld.best(solworld.load("pig"), "expectimax", max_time_ahead=3)
    assert found.depth == len([move for move in found.line if not move.startswith("die")]) == 3


@pytest.mark.parametrize("nodes", [0, 1, 5, 40])
def test_any_budget_gives_a_legal_move(nodes):
    found = solworld.best(solworld.load("pig"), "expectimax", nodes=nodes)
    assert found.move in ("roll", "hold")
    assert found.nodes <= nodes


def test_a_run_time_error_names_the_outcome_that_led_to_it():
    start = solworld.load(WAGER.replace("0 to 9", "0 to 2"), engine="python")
    for ask in (lambda: solworld.best(start, "expectimax"), lambda: solworld.solve(start)):
        with pytest.raises(solworld.PlayError) as raised:
            ask()
        assert raised.value.moves == ("risk", "coin 3")


@pytest.mark.parametrize("seed", range(8))
def test_the_tree_has_the_searchs_value_and_each_chance_adds_up(seed):
    start = solworld.load(dice_game(seed), engine="python")
    root = solworld.tree(start, 2).root
    assert root.score == pytest.approx(solworld.best(start, "expectimax", depth=2).value)
    for node in root.walk():
        if node.chance and node.children:
            assert sum(child.odds for child in node.children) == pytest.approx(1)
            average = sum(child.odds * child.score for child in node.children)
            assert (node.player, node.score) == (None, pytest.approx(average))


def test_every_drawing_shows_the_odds():
    tree = solworld.tree(solworld.load("pig"), 1)
    assert [drawn.count("odds 1/6") for drawn in (tree.text(), tree.dot(), tree.svg())] == [6] * 3


@pytest.mark.parametrize("agent", ["minimax", "alphabeta", "selective"])
def test_a_search_that_cannot_average_says_which_can(cli, agent):
    run = cli("best", "pig", "--agent", agent)
    assert run.code == 2
    assert "has chance" in run.err and "expectimax" in run.err


def test_best_says_how_to_name_the_outcome_that_is_due(cli):
    run = cli("best", "pig", "--moves", "roll")
    assert (run.code, '--moves "die 1"' in run.err) == (2, True)


def test_last_minute_takes_a_sure_win_and_no_gamble_that_can_lose():
    text = """players Ann Bob. state spot: 0 to 9.
        action Player wait. action Player roll.
        action Player finish if spot = 5 then spot becomes 9.
        chance die N in {1, 9} after roll then spot becomes N.
        goal Ann win if spot = 9. goal Bob win if spot = 1."""
    start = solworld.load(text, engine="python")
    near = solworld.load(text, start="spot becomes 5", engine="python")
    for seed in range(4):
        assert solworld.agent("last-minute", seed=seed)(start) == "wait"
        assert solworld.agent("last-minute", seed=seed)(near) == "finish"
