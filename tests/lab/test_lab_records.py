import json
import os
from contextlib import closing
from pathlib import Path

import pytest
from lab_support import COINS, recorded

from solworld.storage.journal import Journal

VERSION_1 = Path(__file__).with_name("version1.games")


@pytest.fixture
def record(tmp_path):
    return tmp_path / "match.games"


@pytest.fixture
def play(cli, record):
    def run(*extra, world=COINS, agents=("random", "last-minute"), games=6):
        flags = ("--games", games, "--workers", 1, "--record", record, "--json")
        return cli("match", world, *agents, *flags, *extra)

    return run


def test_a_record_cut_anywhere_is_completed_to_the_same_bytes(play, record):
    wins = play("--seed", 4).json["wins"]
    whole = record.read_bytes()
    ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    for size in {0, 5, 40, *(end + step for end in ends for step in (-9, 0, 1))}:
        record.write_bytes(whole[:size])
        assert play("--seed", 4).json["wins"] == wins
        assert record.read_bytes() == whole


def test_a_match_with_no_seed_goes_on_and_can_be_lengthened(play, record):
    seed = play(games=3).json["seed"]
    assert play(games=8).json["seed"] == seed
    lengthened = recorded(record)
    assert play(games=2).json["games"] == 2 and recorded(record) == lengthened
    record.unlink()
    play("--seed", seed, games=8)
    assert recorded(record) == lengthened and len(lengthened) == 8


@pytest.mark.parametrize(
    "resaved",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n",
        lambda data: data + data.splitlines(keepends=True)[-1],
        lambda data: data + b"\0" * 50,
    ],
)
def test_version_1_is_read_and_no_game_is_played_or_counted_twice(
    play, record, monkeypatch, resaved
):
    monkeypatch.delattr("solworld.lab.arena.Arena.play")
    record.write_bytes(resaved(VERSION_1.read_bytes()))
    games = recorded(VERSION_1)
    wins = sum(game["winners"] == [["Ann", "Bob"][game["seats"].index(0)]] for game in games)
    assert play().json["wins"] == [wins, 6 - wins]


def test_another_match_is_refused_and_the_record_kept(play, record, write):
    record.write_bytes(VERSION_1.read_bytes())
    changed = write("coins.sol", COINS.read_text().replace("win 0.5", "win 0.6"))
    for run, difference in [
        (play("--seed", 99), "seed"),
        (play("--nodes", 5), "budget"),
        (play("--opening", 0), "opening"),
        (play("--moves", "coin1", "--opening", 2), "sentences or position"),
        (play(world=changed), "sentences or position"),
        (play(agents=("last-minute", "random")), "agents"),
    ]:
        assert run.code == 2 and f"differs in its {difference}\n" in run.err
    assert record.read_bytes() == VERSION_1.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: text.replace("\n", "\r"), "CR alone"),
        (lambda text: "my notes", "not a record"),
        (lambda text: json.dumps({"notes": 1}) + "\n", "not a record"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "upgrade solworld"),
        (lambda text: text.replace('"pair": 1,', '"pair": 1', 1), "match.games:4:1"),
        (lambda text: text.replace('"winners": ["', '"winners": ["Z', 1), "match.games:2:1"),
        (lambda text: text.replace('"seats": [0, 1]', '"seats": 0', 1), "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(play, record, spoil, complaint):
    record.write_bytes(data := spoil(VERSION_1.read_text()).encode())
    run = play()
    assert run.code == 2 and complaint in run.err and record.read_bytes() == data


def test_two_runs_cannot_share_a_record(play, record):
    with closing(Journal(record)):
        assert "another run is writing" in play().err


@pytest.mark.parametrize("room", [20, 900])
def test_a_full_disk_leaves_whole_lines_or_no_file(play, record, monkeypatch, room):
    def write(descriptor, data, write=os.write):
        if not (left := room - os.fstat(descriptor).st_size):
            raise OSError(28, "No space left on device")
        return write(descriptor, data[:left])

    play(games=1)  # compiles
    record.unlink()
    monkeypatch.setattr(os, "write", write)
    run = play()
    assert run.code == 2 and "no space left" in run.err
    assert recorded(record) if room > 100 else not list(record.parent.iterdir())
