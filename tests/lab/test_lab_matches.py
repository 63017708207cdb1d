import os
import shutil
import sys
from collections import Counter

import psutil
import pytest
from lab_support import COINS, THREE_PLAYERS

import solworld

HERE = {"workers": 1, "seed": 1}
QUICK = ("--workers", 1, "--seed", 1)
WASTEFUL = "heuristic Player win 1 minimize its wealth.\n"


@pytest.fixture(scope="module")
def coins():
    return solworld.load(COINS)


def richest(position):
    return position.moves[-1]


def poorest(position):
    return position.moves[0]


def test_seats_swap_on_each_opening_and_games_replay(coins):
    played = solworld.match(coins, "greedy", "random", games=11, opening=3, **HERE)
    assert [game.seats for game in played.games] == ([(0, 1), (1, 0)] * 6)[:11]
    openings = [game.moves[:3] for game in played.games]
    assert openings[0:10:2] == openings[1::2] and len(set(openings)) == 6
    wins = Counter()
    for game in played.games:
        assert coins.play(*game.moves).outcome == game.winners
        wins[game.seats[coins.players.index(*game.winners)]] += 1
    assert played.wins == (wins[0], wins[1])


def test_the_seed_decides_the_games(coins):
    def games(seed):
        return solworld.match(coins, "random", "random", games=6, workers=1, seed=seed)

    unseeded = games(None)
    assert games(unseeded.seed) == unseeded
    assert games(1).games != games(2).games
    assert len({game.moves for game in games(1).games}) == 6


def test_functions_play_here_unless_workers_are_asked_for(coins):
    processes = set()

    def watched(position):
        processes.add(os.getpid())
        print("this must not disturb a worker")
        return richest(position)

    here = solworld.match(coins, watched, poorest, games=4, opening=0, seed=1)
    assert (here.agents, here.wins, processes) == (("watched", "poorest"), (4, 0), {os.getpid()})
    assert solworld.match(coins, watched, poorest, games=4, opening=0, seed=1, workers=2) == here
    with pytest.raises(ZeroDivisionError):
        solworld.match(coins, lambda position: 1 / 0, "random", workers=2)


def test_each_agent_has_its_own_heuristics(coins, write):
    wasteful = f"greedy:heuristics={write('wasteful.sol', WASTEFUL)}"
    played = solworld.match(coins.play("coin5"), "greedy", wasteful, games=2, opening=0, **HERE)
    assert [game.moves[:2] for game in played.games] == [
        ("take Coin1", "take Coin10"),
        ("take Coin10", "take Coin1"),
    ]


def test_three_players_share_the_seats_evenly():
    played = solworld.match(solworld.load(THREE_PLAYERS), "last-minute", "random", games=60, **HERE)
    assert Counter(seat for game in played.games for seat in enumerate(game.seats)) == {
        (seat, agent): 30 for seat in range(3) for agent in range(2)
    }
    assert len({game.seats for game in played.games}) == 6
    assert played.wins[0] > played.wins[1] and sum(played.wins) == 60


def test_an_endless_game_is_cut_off_as_a_draw(cli, write):
    world = write("wait.sol", "players A B. action Player wait. goal Player win if time < 0.")
    run = cli("match", world, "random", "random", "--games", 2, "--max-moves", 30, *QUICK)
    assert "2 games reached `--max-moves`" in run.out
    played = solworld.match(solworld.load(world), "random", "random", games=1, **HERE)
    assert (played.draws, played.games[0].winners, len(played.games[0].moves)) == (1, None, 1000)


def test_an_opening_never_ends_the_game(coins):
    played = solworld.match(coins, "random", "random", games=2, opening=99, **HERE)
    assert played.games[0].moves == played.games[1].moves and played.wins == (1, 1)


def test_all_wins_print_a_bound(cli, write):
    agents = ["greedy", f"greedy:heuristics={write('wasteful.sol', WASTEFUL)}"]
    arguments = ("--games", 20, "--opening", 0, *QUICK)
    assert "at least +" in cli("match", COINS, *agents, *arguments).out
    assert "at most -" in cli("match", COINS, *agents[::-1], *arguments).out
    found = cli("match", COINS, *agents, *arguments, "--json").json
    assert (found["agents"], found["wins"], found["draws"]) == (agents, [20, 0], 0)
    assert found["elo"] is found["elo_interval"][1] is None and found["elo_interval"][0] > 0


def test_a_round_robin_has_a_cross_table(cli):
    arguments = ("match", COINS, "greedy", "random", "last-minute", "--games", 8, *QUICK)
    found = cli(*arguments, "--json").json
    assert found["games"] == sum(found["wins"]) + found["draws"] == 24
    table = found["table"]
    assert table[0][0] is None and table[0][2]["wins"] == table[2][0]["losses"]
    assert found["wins"][0] == table[0][1]["wins"] + table[0][2]["wins"]
    assert "{wins}-{draws}-{losses}".format(**table[1][2]) in cli(*arguments).out


@pytest.mark.parametrize(
    ("arguments", "verdict", "code"),
    [
        (["greedy", "random"], "better", 0),
        (["random", "greedy"], "not-better", 1),
        (["random", "random", "--games", 4], "undecided", 3),
    ],
)
def test_sprt_stops_once_the_answer_is_clear(cli, arguments, verdict, code):
    run = cli("match", COINS, *arguments, "--sprt", "--bounds", 0, 100, "--json", *QUICK)
    assert (run.json["sprt"]["verdict"], run.code) == (verdict, code)
    assert run.json["games"] < 60


def test_ablation_tells_a_useful_sentence_from_an_idle_one(cli, tmp_path):
    plot = tmp_path / "worth.svg"
    run = cli("match", COINS, "greedy", "--ablate", "--games", 40, "--plot", plot, "--json", *QUICK)
    useful, idle = run.json["heuristics"]
    assert "wealth" in useful["source"] and useful["elo_interval"][0] > 100
    assert "time" in idle["source"] and idle["elo"] == 0
    assert "maximize time" in plot.read_text()


def test_a_plot_is_drawn_even_of_all_wins(cli, tmp_path):
    plot = tmp_path / "course.png"
    run = cli(
        "match", COINS, "greedy", "random", "--games", 4, "--opening", 0, "--plot", plot, *QUICK
    )
    assert "at least" in run.out and plot.read_bytes().startswith(b"\x89PNG")


def test_a_terminal_shows_a_progress_bar(cli, monkeypatch):
    monkeypatch.setattr("solworld.cli.output.is_terminal", lambda stream=None: stream is sys.stderr)
    run = cli("match", COINS, "random", "random", "--games", 4, "--json", *QUICK)
    assert "░ 0/4" in run.err and run.json["games"] == 4


def test_a_world_error_in_a_worker_names_its_sentence(cli, write):
    world = write("over.sol", THREE_PLAYERS.replace(" if N <= pile", ""))
    run = cli("match", world, "random", "random", "--workers", 2, "--opening", 0, "--seed", 1)
    assert run.code == 2 and "over.sol:5:" in run.err and "after the moves: take" in run.err


def test_outside_engines_are_closed():
    engine = shutil.which("stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not engine:
        pytest.skip("Stockfish is not installed")
    before = psutil.Process().children()
    chess, spec = solworld.load("chess"), f"uci:command={engine},depth=1"
    played = solworld.match(chess, spec, "random", games=1, opening=0, max_moves=4, **HERE)
    assert len(played.games[0].moves) == 4 and psutil.Process().children() == before


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["maze", "random", "random"], "this world is a puzzle"),
        ([COINS, "random"], "two agents or more"),
        ([COINS, "random", "human"], "`human` cannot play"),
        ([COINS, "random", "gredy"], "did you mean `greedy`"),
        ([COINS, "random", "random", "--games", 0], "from 1 up"),
        ([COINS, "random", "random", "random", "--sprt"], "compares two agents"),
        ([COINS, "random", "random", "--bounds", 5, 5], "cannot bound"),
        ([COINS, "random", "random", "--bounds", 0, "nan"], "cannot bound"),
        ([COINS, "random", "random", "--plot", "elo.txt"], "`.png`"),
        ([COINS, "random", "random", "--plot", "absent/elo.png"], "cannot write"),
        ([COINS, "random", "random", "--record", "absent/games"], "cannot write"),
        ([COINS, "random", "random", "--scheduler", ""], "not a host and a port"),
        ([COINS, "random", "random", "--scheduler", "127.0.0.1:abc"], "not a host and a port"),
        ([COINS, "random", "random", "--scheduler", "http://127.0.0.1"], "not a host and a port"),
        ([COINS, "greedy", "greedy", "--ablate"], "one agent"),
        ([COINS, "random", "--ablate"], "pays no heed"),
    ],
)
def test_bad_input_is_explained(cli, arguments, complaint):
    run = cli("match", *arguments)
    assert (run.code, run.out) == (2, "") and complaint in run.err


def test_a_missing_extra_is_named_before_any_game(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    run = cli("match", COINS, "random", "random", "--plot", tmp_path / "elo.png")
    assert (run.code, run.out) == (2, "") and "pip install matplotlib" in run.err


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_a_plot_replaces_only_an_earlier_plot(cli, write, tmp_path, suffix):
    plot = write(f"elo.{suffix}", "my drawing")
    for games in (2, 4):
        cli("match", COINS, "random", "random", "--games", games, "--plot", plot, *QUICK)
    assert sorted(tmp_path.iterdir()) == [tmp_path / f"elo.1.{suffix}", plot]
    assert (tmp_path / f"elo.1.{suffix}").read_text() == "my drawing"
