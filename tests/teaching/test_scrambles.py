import pickle

import pytest

import solworld

SOLVED = "1 2 3\n4 5 6\n7 8 _\n"


def test_a_solved_puzzle_is_scrambled_by_the_moves():
    assert solworld.load("eight", picture=SOLVED).moves == ()
    start = solworld.load("eight", picture=SOLVED, scramble="slide North, slide South, slide West")
    assert start == solworld.load("eight", picture="1 2 3\n4 5 6\n7 _ 8\n")
    assert (start.history, start.ask("time"), solworld.solve(start).cost) == ((), 0, 1)
    assert pickle.loads(pickle.dumps(start)) == start


def test_a_random_scramble_follows_its_seed_and_never_turns_back():
    starts = [solworld.load("eight", picture=SOLVED, scramble=6, seed=n) for n in (1, 1, 2, 3)]
    assert starts[0] == starts[1] and len(set(starts)) > 1
    # The shortest cycle of the eight puzzle has twelve moves.
    assert {solworld.solve(start).cost for start in starts} == {6}


def test_outcomes_of_chance_are_drawn_and_not_counted():
    start = solworld.load("pig", scramble=3, seed=1, engine="python")
    assert (start.chances, start.history) == ({}, ())


def test_a_scramble_with_no_seed_says_how_to_get_it_again(cli):
    first = cli("draw", "eight", "--scramble", 30, "--json")
    again = cli("draw", "eight", "--scramble", 30, "--json", "--seed", first.err.split()[-1])
    assert (again.json, again.err) == (first.json, "")


def test_a_record_keeps_the_moves_of_a_random_scramble(cli, tmp_path):
    record, seats = tmp_path / "game.txt", ["--player", "X=human", "--player", "O=human"]
    played = cli("play", "tictactoe", "--scramble", 3, *seats, "--record", record, stdin="quit\n")
    (line,) = [line for line in record.read_text().splitlines() if line.startswith("scramble: ")]
    seed, moves = int(played.err.split("--seed ")[1].split()[0]), line.removeprefix("scramble: ")
    assert solworld.load("tictactoe").play(moves) == solworld.load(
        "tictactoe", scramble=3, seed=seed
    )
    resumed = cli("play", "--resume", record, stdin="quit\n")
    assert resumed.out.count("X") == played.out.count("X") and line in record.read_text()
    assert "--scramble cannot go" in cli("play", "--resume", record, "--scramble", 1).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["eight", "--scramble", "slide Up"], "--scramble:1:"),
        (["eight", "--scramble", "10001"], "from 0 to 10,000"),
        (["eight", "--scramble", "-1"], "from 0 to 10,000"),
        (["tictactoe", "--scramble", "10"], "no move is left after 9 moves"),
        (["kuhn", "--scramble", "1"], "a scramble is for worlds without secrets"),
    ],
)
def test_refusals(cli, arguments, message):
    run = cli("draw", *arguments)
    assert run.code == 2 and message in run.err
