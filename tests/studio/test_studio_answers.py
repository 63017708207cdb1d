"""What the server says of a position and a search, held against the commands."""

import json
import re
import shlex
from pathlib import Path

import pytest

import solworld
from solworld.analysis.scenes import DRAWING
from solworld.core.position import inside
from solworld.studio.stage import Stage


def position(world, moves=""):
    node = inside(solworld.load(world, engine="python").play(moves))
    return Stage(node).position(node)


@pytest.mark.parametrize(
    "world, agent, moves",
    [
        ("connect4", "auto", ["drop 4"]),
        ("connect4", "alphabeta", ["drop 4"]),
        ("connect4", "mcts", []),
        ("pig", "expectimax", ["roll", "die 5"]),
    ],
)
def test_the_command_repeats_a_timed_hint(studio, cli, write, monkeypatch, world, agent, moves):
    served = studio(world)
    weights = [3 + at for at, _ in enumerate(served.question("think")["weights"])]
    download = write(f"{world}-heuristics.sol", served.ask("heuristics", weights=weights)["text"])
    monkeypatch.chdir(Path(download).parent)
    shown, scores = served.hint(agent, moves=moves, weights=weights, seconds=0.1)
    again = json.loads(cli(*shlex.split(shown["command"]["text"])[1:], "--json").out)
    keys = ("move", "score", "depth", "nodes", "line")
    assert [again[key] for key in keys] == [shown[key] for key in keys]
    open_scores = [each["score"] for each in scores.values() if not each["result"]]
    assert scores[shown["move"]]["score"] == max(open_scores)


def test_the_command_repeats_a_plan(studio, cli):
    served = studio("hanoi", "--set", "disks=3")
    plan = served.ask("plan", agent="dfs", moves=["move Left Middle"], seconds=10)["plan"]
    again = json.loads(cli(*shlex.split(plan["command"]["text"])[1:], "--json").out)
    assert again["moves"] == plan["moves"]


def test_a_tree_that_is_grown_further_keeps_its_player(studio):
    served, moves = (
        studio("tictactoe"),
        ["place A1", "place B1", "place A2", "place B2", "place C3"],
    )
    values = [served.ask("tree", moves=moves, treeDepth=1, player=at)["tree"] for at in (0, 1)]
    assert [tree["value"] for tree in values] == ["loss in 1", "win in 1"]


def test_luck_comes_from_the_seed_and_the_tree_has_its_odds(studio, cli):
    served = studio("pig", "--seed", 5)
    drawn = served.ask("position", moves=["roll"], draws=True)["drawn"]
    seats = ("--player", "First=greedy", "--player", "Second=greedy")
    run = cli("play", "pig", "--seed", 5, "--moves", "roll", "--max-moves", 1, *seats, "--json")
    assert drawn == json.loads(run.out)["moves"][1:2]
    tree = served.ask("tree", moves=["roll"], treeDepth=1)["tree"]
    assert [child["way"] for child in tree["children"]] == ["odds 1/6"] * 6


@pytest.mark.parametrize(
    "world, moves, why",
    [
        ("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "`repetitions >= 3` holds."),
        ("chess", "f3 e5 g4 Qh4", "Checkmate."),
        ("tictactoe", "b2 a1 c1 a3 a2 c2 b1 b3 c3", "O has no move."),
    ],
)
def test_an_ending_says_why(world, moves, why):
    assert position(world, moves)["why"] == why


def test_check_and_the_counts_that_decide():
    assert position("chess", "e4 f5 Qh5")["check"] == 60  # E8
    assert position("othello", "d3")["counts"]["values"] == [4, 1]
    assert position("kalah", "pit3")["counts"]["values"] == [24, 24]
    assert position("tictactoe")["counts"] is None


def test_default_tokens_differ():
    told = position("""players Me. grid Square 4 by 1. kind Pet: Cat Cow.
    state Pet place: Square initially Square at(its number).
    state key: Square initially C1. state kettle: Square initially D1.
    action Me tidy then Pet place becomes A1, key becomes A1, kettle becomes A1.
    goal Me win if time > 3.""")
    assert len({look["text"] for look in told["looks"]}) == 4


def test_what_draws_a_board_knows_no_server():
    for path in DRAWING.glob("*.js"):
        text = path.read_text(encoding="utf-8")
        assert all(name.startswith("./") for name in re.findall(r'from "(.*)"', text)), path
        assert "fetch(" not in text


def test_cards_have_the_faces_that_the_world_gives_them():
    told = position("leduc", "deal Card1, deal Card6, call, call, flop Card3")
    hands = [figure["cards"] for figure in told["figures"] if figure["shape"] == "cards"]
    assert [card["words"] for (card,) in hands] == [["Jack"], ["King"], ["Queen"]]


def test_a_winning_chain_is_lit_and_a_mating_slide_is_not():
    node = inside(solworld.load("hex", set={"side": 3}, engine="python").play("b1 a1 b2 a2 b3"))
    assert Stage(node).position(node)["decisive"] == [1, 4, 7]  # column B
    assert position("chess", "f3 e5 g4 Qh4")["decisive"] == []
