"""`solworld play`: seats, the prompt, endings and exit codes."""

import pytest

import solworld

PEOPLE = ("--player", "X=human", "--player", "O=human")
ENDLESS = """
players A B.
state lit: truth.
action Player flip then lit becomes not lit.
goal Player win if no.
"""


def test_perfect_players_draw_tictactoe(cli):
    run = cli("play", "tictactoe", "--depth", 9, "--json")
    assert (run.code, run.err) == (0, "")
    assert (run.json["winners"], run.json["status"], len(run.json["moves"])) == ([], "finished", 9)


def test_piped_play_is_plain(cli):
    run = cli("play", "tictactoe", *PEOPLE, stdin="a1\nb1\na2\nb2\na3\n")
    assert run.out.endswith(
        "5. X: place A3\n\n  3 X . .\n  2 X O .\n  1 X O .\n    A B C\n\nX wins, after 5 moves.\n"
    )
    assert "\x1b" not in run.out + run.err


def test_the_same_seed_gives_the_same_game(cli):
    def game(seed):
        seats = ("--player", "red=random", "--player", "yellow=alphabeta:depth=2")
        return cli("play", "connect4", *seats, "--seed", seed, "--json").json["moves"]

    assert game(1) == game(1) != game(2)


@pytest.mark.parametrize("typed", ["zz", "b2", "place", "b", "\x1b[A", "/", "a1 a2", "x" * 5000])
def test_a_mistyped_move_is_asked_again(cli, typed):
    run = cli("play", "tictactoe", *PEOPLE, "--json", stdin=f"b2\n{typed}\n\nC 3\nc3\n")
    assert (run.code, run.json["moves"]) == (0, ["place B2", "place C3"])
    assert "hint:" in run.err
    assert "\x1b" not in run.err


def test_a_mistyped_command_is_recognised(cli):
    assert "did you mean the command `undo`?" in cli("play", "tictactoe", *PEOPLE, stdin="udno").err


@pytest.mark.parametrize("ending", ["", "quit\nc3\n"])
def test_stopping_tells_how_to_go_on(cli, ending):
    run = cli("play", "tictactoe", *PEOPLE, stdin=f"b2\na1\n{ending}")
    assert run.code == 0
    assert run.out.endswith('--moves "place B2, place A1"\n')


def test_undo_takes_back_the_reply_too(cli):
    typed = "undo\nb2\nundo\na1\n"
    run = cli("play", "tictactoe", "--player", "X=human", "--depth", 2, "--json", stdin=typed)
    assert run.json["moves"] == ["place A1", "place B2"]
    assert "no move to take back" in run.err
    assert "Took back 2 moves." in run.err


def test_hint_why_moves_and_help(cli):
    typed = "hint\nwhy\nmoves\nboard\nhelp\n"
    out = cli("play", "tictactoe", *PEOPLE, "--moves", "a1 b1 a2 b2", "--depth", 3, stdin=typed).out
    assert "Try place A3  (" in out
    assert "place A3, which wins in 1 ply" in out
    assert "place C1, place C2, place A3, place B3, place C3\n" in out
    assert out.count("  1 X O .") == 2
    assert "save FILE" in out


def test_a_move_named_like_a_command_is_a_move(cli, write):
    world = write("w.sol", ENDLESS.replace("flip", "quit"))
    run = cli("play", world, "--player", "A=human", "--depth", 1, "--json", stdin="quit\n/quit\n")
    assert (run.json["moves"], run.json["status"]) == (["quit", "quit"], "quit")


def test_chess_moves_as_players_write_them(cli):
    seats = ("--player", "White=human", "--player", "Black=human")
    run = cli("play", "chess", *seats, "--moves", "1. f3 e7e5", stdin="g4\nQh4#\n")
    assert "4. Black: move D8 H4  (Qh4#)" in run.out
    assert run.out.endswith("Black wins, after 4 moves.\n")


def test_a_fen_alone_means_chess(cli):
    run = cli("play", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "--depth", 2, "--json")
    assert (run.json["moves"], run.json["winners"]) == (["move A1 A8"], ["White"])


def test_threads_go_to_the_seats_that_search(cli):
    run = cli("play", "tictactoe", "--threads", 2, "--player", "O=random", "--depth", 2)
    assert run.out.startswith("tictactoe (X: auto:threads=2, O: random)")


@pytest.mark.parametrize("seats", [(), ("--player", "A=random", "--max-moves", 50)])
def test_an_endless_game_is_stopped(cli, write, seats):
    run = cli("play", write("w.sol", ENDLESS), *seats, "--depth", 2, "--json")
    assert (run.code, run.json["status"], run.json["winners"]) == (3, "limit", [])


def test_a_finished_position_is_just_reported(cli):
    run = cli("play", "tictactoe", *PEOPLE, "--moves", "a1 b1 a2 b2 a3")
    assert (run.code, run.out.splitlines()[-1]) == (0, "X wins, after 5 moves.")


@pytest.mark.parametrize(
    ("world", "strategy", "length"), [("maze", "prune", 9), ("hanoi", "astar", 2**5 - 1)]
)
def test_the_computer_solves_a_puzzle_step_by_step(cli, world, strategy, length):
    out = cli("play", world).out
    assert strategy in out.splitlines()[0]
    assert f"\n{length}. " in out
    result = cli("play", world, "--json").json
    assert len(result["moves"]) == length
    assert list(solworld.load(world).play(*result["moves"]).outcome) == result["winners"] != []


def test_a_person_tries_a_puzzle(cli):
    typed = "hint\nwhy\n" + "north north north east east east north north east".replace(" ", "\n")
    run = cli("play", "maze", "--player", "Robot=human", stdin=typed)
    assert "(a plan of 9 moves)" in run.out
    assert "5.657" in run.out  # from A2 to E6 is the root of 32
    assert (run.code, run.out.splitlines()[-1]) == (0, "Solved in 9 moves.")


def test_a_puzzle_with_no_plan(cli, write):
    walled = ("play", "maze", "--picture", write("walled.txt", "R . # E\n"))
    assert cli(*walled).code == 1
    assert "No plan reaches" in cli(*walled, "--player", "Robot=human", stdin="hint\n").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "no world was given"),
        (("tictactoe", "--player", "human"), "not PLAYER=AGENT"),
        (("tictactoe", "--player", "Z=human"), "the players are `X` and `O`"),
        (("tictactoe", "--player", "X=alphabta"), "did you mean `alphabeta`?"),
        (("tictactoe", "--moves", "b2 b2"), "--moves:1:4: error: `b2` is not a legal move"),
        (("tictactoe", "--time", "soon"), "not a number"),
        (("tictactoe", "--fen", "8/8/8/8/8/8/8/8 w - - 0 1"), "is for chess"),
    ],
)
def test_bad_flags(cli, arguments, words):
    run = cli("play", *arguments)
    assert (run.code, run.out) == (2, "")
    assert words in run.err
