"""The environments, judged by each library's own checker and by the reference interpreter."""

import copy
import pickle
import random
import re
import runpy
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, seed_test

import solworld
from solworld import batch_env, encoding, gymnasium_env, openspiel_game, pettingzoo_env

ROOT = Path(__file__).resolve().parents[2]
QUICK = ["tictactoe", "kuhn", "2048", "maze"]
WORLDS = [
    pytest.param(path.stem, marks=() if path.stem in QUICK else pytest.mark.long)
    for path in sorted((ROOT / "worlds").glob("*.sol"))
]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("world", WORLDS)
def test_the_libraries_own_checks_pass(world):
    start = solworld.load(world)
    api_test(pettingzoo_env(start, max_moves=60), num_cycles=70)
    seed_test(lambda: pettingzoo_env(start), num_cycles=20)
    check_env(gymnasium_env(start, render_mode="ansi"))
    game = openspiel_game(start, max_moves=40)
    pyspiel.random_sim_test(game, num_sims=1, serialize=world in QUICK, verbose=False)


@pytest.mark.parametrize("world", WORLDS)
def test_each_entry_is_what_its_name_says(world):
    position, generator = solworld.load(world), random.Random(1)
    code = encoding(position)
    for _ in range(12):
        if position.moves and not position.chances:
            legal = np.flatnonzero(code.mask(position))
            assert sorted(code.actions[at] for at in legal) == sorted(position.moves)
        position = position.play(generator.choice(position.moves)) if position.moves else position
    entries, view = code.observe(position), position.view(position.turn)
    shown = np.flatnonzero(entries).tolist()
    for at in {*generator.sample(range(len(entries)), min(len(entries), 25)), *shown[::3][:25]}:
        name = code.features[at]
        if name.startswith("observer") or not name:
            assert entries[at] == (name == f"observer = {position.turn}")
            continue
        try:
            answer = view.ask(re.sub("(.*) has (.*)", r"\2 in \1", name.removesuffix(" is hidden")))
        except solworld.InputError as error:
            assert "does not see" in str(error)
            assert entries[at] == name.endswith("is hidden")
        else:
            answer = False if name.endswith("is hidden") else answer
            assert (
                entries[at] == answer if type(answer) is bool else bool(entries[at]) == bool(answer)
            )


def test_planes_look_like_the_board():
    position = solworld.load("tictactoe").play("a3 b2")
    code = encoding(position)
    assert code.plane_names == ("Square mark = X", "Square mark = O")
    crosses, noughts = code.planes(code.observe(position))
    assert (crosses + 2 * noughts).tolist() == [[1, 0, 0], [0, 2, 0], [0, 0, 0]]
    assert code.vector(code.observe(position, "O")).tolist() == [1, 0, 0, 1]


def test_a_wide_number_is_scaled_over_its_range():
    text = "players A.\nstate n: -50 to 50.\naction Player add then n grows by 25.\n"
    position = solworld.load(text=text + "goal Player win if n = 50.\nclock c.\n")
    code, value = encoding(position), position.play("add").ask("n")
    assert code.observe(position.play("add")).tolist() == [(value + 50) / 100]


@pytest.mark.parametrize("world", ["kuhn", pytest.param("leduc", marks=pytest.mark.long)])
def test_equal_views_give_equal_observations_and_information_states(world):
    game, seen = openspiel_game(solworld.load(world)), {}
    states = [game.new_initial_state()]
    for state in states:
        states += map(state.child, state.legal_actions())
        for seat, player in enumerate(state.position.players):
            given = state.observation_tensor(seat), state.information_state_string(seat)
            assert seen.setdefault(state.position.view(player), given) == given
    assert len({text for _, text in seen.values()}) == len(seen) < 2 * len(states)


@pytest.mark.parametrize(
    ("world", "engine"),
    [("tictactoe", "python"), ("connect4", "native"), ("hanoi", "native"), ("chess", "native")],
)
def test_a_batch_plays_as_positions_do(world, engine):
    start, generator = solworld.load(world, engine=engine), np.random.default_rng(1)
    env, positions = batch_env(start, 5, max_moves=20), [start] * 5
    code, steps = env.encoding, env.reset()
    for _ in range(45):
        actions = (generator.random(steps.masks.shape) + steps.masks).argmax(axis=1)
        steps = env.step(actions)
        for at, action in enumerate(actions):
            after = positions[at].play(code.actions[action])
            is_cut = after.outcome is None and len(after.history) == 20
            assert (steps.done[at], steps.truncated[at]) == (is_cut or not after.moves, is_cut)
            assert tuple(steps.rewards[at]) == (after.payoffs or (0,) * len(start.players))
            if steps.done[at]:
                last = [code.observe(after, player) for player in start.players]
                assert np.array_equal(steps.final_observations[at], last)
            positions[at] = here = start if steps.done[at] else after
            assert np.array_equal(steps.observations[at], code.observe(here))
            assert np.array_equal(steps.masks[at], code.mask(here))
            assert start.players[steps.players[at]] == here.turn


def test_later_steps_leave_a_kept_slice_alone():
    env = batch_env(solworld.load("tictactoe"), 2)
    env.reset()
    kept = env.encoding.planes(env.step([0, 1]).observations)[1]
    before = kept.copy()
    for action in (2, 3, 4):
        env.step([action, action])
    assert before.any() and np.array_equal(kept, before)


def test_a_batch_counts_repetitions_from_before_its_start():
    start = solworld.load("chess").play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6")
    env, line = batch_env(start, 1), start.play("Ng1 Ng8").history[-2:]
    env.reset()
    assert [env.step([env.encoding.actions.index(m)]).done[0] for m in line] == [False, True]


def test_a_batch_deals_fairly_and_by_its_seed():
    env = batch_env(solworld.load("kuhn"), 3000, seed=1)
    first = env.reset()
    kings = first.observations[:, env.encoding.features.index("First card = King")]
    assert kings.mean() == pytest.approx(1 / 3, abs=0.035)
    env.step(np.ones(3000, int))
    twin, last = pickle.loads(pickle.dumps(env)), env.step(np.ones(3000, int))
    assert last.done.all() and (last.rewards[kings == 1] == [2, -2]).all()
    assert np.array_equal(twin.step(np.ones(3000, int)).observations, last.observations)
    assert np.array_equal(env.reset(seed=1).observations, first.observations)


def test_a_lone_players_rewards_add_up_to_the_payoff():
    env, total, is_over = gymnasium_env(solworld.load("2048")), 0, False
    _, info = env.reset(seed=1)
    while not is_over:
        _, reward, is_over, _, info = env.step(info["action_mask"].argmax())
        total += reward
    assert total == env.position.payoffs[0] > 0


def test_an_illegal_action_forfeits_a_single_play_and_is_refused_in_a_batch():
    start = solworld.load("tictactoe").play("a1")
    single, cycle, batch = gymnasium_env(start), pettingzoo_env(start), batch_env(start, 2)
    for env in (single, cycle, batch):
        env.reset()
    assert single.step(0)[1:4] == (-1, True, False)
    cycle.step(0)
    assert cycle.rewards == {"X": 0, "O": -1} and all(cycle.terminations.values())
    with pytest.raises(solworld.InputError, match="`place A1`.*play 1"):
        batch.step([1, 0])
    assert batch.step([1, 1]).masks.sum() == 14


def test_a_run_time_error_stops_a_batch_until_it_is_reset():
    text = "players A.\nstate n: 0 to 1.\naction Player add then n grows by 1.\n"
    env = batch_env(solworld.load(text=text + "goal Player win if n = 7.\n", engine="python"), 2)
    env.reset()
    env.step([0, 0])
    with pytest.raises(solworld.PlayError, match="(?s)outside the range.*a batch"):
        env.step([0, 0])
    with pytest.raises(solworld.InputError, match="reset"):
        env.step([0, 0])


def test_copies_go_on_as_their_originals_do():
    env = gymnasium_env(solworld.load("pig"), player="Second")
    env.reset(seed=3)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin) * 8:
        each.step(each.action_masks().argmax())
    assert env.position.history == twin.position.history
    state = openspiel_game(solworld.load("kuhn")).new_initial_state().child(2)
    for other in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state)):
        assert other.position.history == ("deal King",)


def test_too_many_moves_are_refused_with_the_action():
    text = "players A.\nstate n: 0 to 999.\naction Player rest then n becomes 0.\n"
    text += "action Player pick X in 1 to 400, Y in 1 to 400 then n becomes X + Y.\n"
    with pytest.raises(solworld.InputError, match="`pick` has 400 × 400"):
        encoding(solworld.load(text=text + "goal Player win if n = 9.\n"))


def test_open_spiels_tree_search_beats_random_at_connect_four():
    game, luck = openspiel_game(solworld.load("connect4")), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 60, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    state = game.new_initial_state()
    while not state.is_terminal():
        is_bots = state.current_player() == 0
        state.apply_action(bot.step(state) if is_bots else luck.choice(state.legal_actions()))
    assert state.returns() == [1, -1]


def example(name):
    return runpy.run_path(str(ROOT / "examples" / "environments" / f"{name}.py"))["main"]


def test_the_trained_agent_beats_random():
    wins, losses = example("train_tictactoe")()
    assert wins > 0.75 and losses < 0.1


def test_open_spiels_cfr_finds_the_value_of_kuhn_poker():
    value, exploitability = example("solve_kuhn")()
    assert value == pytest.approx(-1 / 18, abs=1e-3) and exploitability < 0.002
