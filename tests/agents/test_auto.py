"""The agent `auto`: what it picks, and that it keeps the answers of the agent that it picks."""

import pytest
from attrs import evolve

import solworld
from solworld.agents.base import Thought
from solworld.agents.table import make_agent
from solworld.agents.timetable import Timetable
from solworld.core.budgets import budget_for
from solworld.core.position import inside
from solworld.interpreter.search.budget import Budget


@pytest.fixture(scope="module")
def unaided(tmp_path_factory):
    """Loads a shipped world without its heuristics."""
    (path := tmp_path_factory.mktemp("heuristics") / "none.sol").write_text("# none\n")
    return lambda name: solworld.load(name, heuristics=path)


def think(position, spec, seed=1, **bounds):
    budget = budget_for(inside(position).world, **bounds)
    return evolve(make_agent(spec, seed).choose(position, budget), seconds=None)


def assert_answers_as(name, words, position, **bounds):
    thought = think(position, "auto", **bounds)
    assert (thought.agent, words in thought.reason) == (name, True)
    assert evolve(thought, agent=None, reason=None) == think(position, name, **bounds)


@pytest.mark.parametrize("seed", [None, 4])
def test_goal_heuristics_bring_the_selective_search(seed):
    position = solworld.load("connect4")
    assert_answers_as("selective", "goal heuristics", position, nodes=5000, seed=seed)


@pytest.mark.parametrize("bound", ["depth", "max_time_ahead"])
def test_so_does_a_depth(unaided, bound):
    assert_answers_as("selective", "depth", unaided("connect4"), **{bound: 3})


@pytest.mark.parametrize(("moves", "result"), [("4 4 3 3", "win"), ("4 4 3 3 5", "loss")])
def test_a_proof_is_kept(unaided, moves, result):
    position = unaided("connect4").play(moves)
    assert_answers_as("selective", "end of the game", position, nodes=5000)
    assert think(position, "auto", time=600).result == result


def test_without_heuristics_it_samples(unaided):
    assert_answers_as("mcts", "no goal heuristics", unaided("connect4"), nodes=5000)
    assert solworld.best(unaided("connect4"), nodes=5000, seed=1).move == "drop 4"


def test_it_drops_a_move_that_the_probe_sees_losing(tmp_path):
    # After `dare`, B wins by one line in a thousand, and A by all the others.
    (path := tmp_path / "trap.sol").write_text(
        """
        players A B.
        state dared: truth.
        state right: 0 to 3.
        state steps: 0 to 60.
        action A dare if time = 0 then dared becomes yes.
        action A wait N in 1 to 2 if time = 0 or not dared then steps grows by N.
        action B wait N in 1 to 2 if not dared then steps grows by N.
        action B guess N in 1 to 10 if dared then right grows by 1 when N = 1, turn becomes B.
        goal B win if right = 3.
        goal A win if dared and time = 4 and right < 3.
        draw if time = 30.
        """
    )
    position = solworld.load(path)
    blind = "without=rave+mast+decisive"
    assert think(position, f"mcts:{blind}", nodes=120).move == "dare"
    thought = think(position, f"auto:{blind}", nodes=120)
    assert thought.move.startswith("wait")
    assert "would lose" in thought.reason


def test_a_deepening_search_keeps_the_first_move_of_an_order_that_does_not_lose(unaided):
    def chosen(moves, columns):
        node = inside(unaided("connect4").play(moves))
        order = [node.read_move(column) for column in columns]
        return make_agent("selective").search(node, Budget(nodes=3000), order=order).move

    assert chosen("4", "6172534") == "drop 6"
    # Only a disc at either end of the two keeps them from becoming an open three.
    assert chosen("4 4 3", "7524361") == "drop 5"
    assert chosen("4 4 3", "7254361") == "drop 2"


def test_heuristics_do_not_overrule_the_mcts_that_a_world_asks_for(tmp_path):
    (path := tmp_path / "misled.sol").write_text(
        """
        option search mcts.
        players A B.
        state lead: -99 to 99.
        action A add N in 1 to 3 then lead grows by N.
        action B add N in 1 to 3 then lead shrinks by N.
        goal A win if time = 40 and lead > 0.
        goal B win if time = 40 and lead <= 0.
        heuristic A win 1 minimize lead.
        """
    )
    assert_answers_as("mcts", "asks for it", solworld.load(path), nodes=500)


def test_time_left_unused_is_passed_on_but_an_overrun_is_not():
    for taken, left in [(0.1, 0.9), (0.25, 0.75), (3.0, 0.75)]:
        timetable = Timetable(Budget(seconds=1.0))
        timetable.until(0.25)
        timetable.charge(Thought("wait", seconds=taken))
        assert (timetable.until(1.0).seconds, timetable.spent) == (pytest.approx(left), taken)


def test_only_in_a_hurry_is_a_deepening_search_counted_in_nodes():
    assert Timetable(Budget(seconds=0.01)).paced(0.5, 2e6).nodes == 10_000
    assert Timetable(Budget(seconds=0.1)).paced(0.5, 2e6).nodes is None


def test_points_serve_as_a_heuristic_where_a_lead_in_them_lasts(unaided, tmp_path):
    (path := tmp_path / "points.sol").write_text(
        "heuristic Player win 1 maximize (its houses | its store) seeds sum"
        " - (its opponent houses | its opponent store) seeds sum."
    )
    written = think(solworld.load("kalah", heuristics=path), "selective", nodes=3000)
    thought = think(unaided("kalah"), "auto", nodes=3000)
    assert "points" in thought.reason
    assert evolve(thought, agent=None, reason=None) == written


@pytest.mark.parametrize("points", ["its points", "1 / (time - 4)"])
def test_they_do_not_where_it_is_fleeting_or_cannot_be_counted(tmp_path, points):
    (path := tmp_path / "fleeting.sol").write_text(
        f"""
        players A B.
        state Player points: 0 to 9.
        action Player claim N in 0 to 9 then its points becomes N.
        end if time = 8.
        goal Player win by most {points}.
        """
    )
    assert think(solworld.load(path), "auto", nodes=30).agent == "mcts"


def test_chance_brings_expectimax_only_with_heuristics(unaided):
    assert_answers_as("expectimax", "goal heuristics", solworld.load("pig"), nodes=2000)
    assert_answers_as("mcts", "no goal heuristics", unaided("pig"), nodes=300)


def test_secrets_bring_an_equilibrium_where_one_is_quickly_found():
    position = solworld.load("kuhn").play("deal King, deal Jack")
    assert_answers_as("equilibrium", "small enough", position, nodes=100)
    position = solworld.load("whist")
    while position.chances:
        position = position.play(position.moves[0])
    assert_answers_as("mcts", "cannot be solved", position, nodes=100)


def test_progress_names_the_pick_and_hides_the_probe(unaided):
    seen = []
    agent = make_agent("auto:nodes=3000", 1, seen.append)
    agent.choose(unaided("connect4"))
    assert {thought.agent for thought in seen} <= {"mcts"}
    agent.choose(solworld.load("connect4"))
    assert seen[-1].agent == agent.acting.setup.name == "selective"


@pytest.mark.parametrize("spec", ["auto:without=rav", "mcts:without=pvs", "mcts:threads=0"])
def test_a_bad_key_is_refused_at_once(spec):
    with pytest.raises(solworld.SolError, match="feature|threads"):
        solworld.agent(spec)
