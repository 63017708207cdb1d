"""The command, and what its server refuses."""

import json
import signal
import subprocess
import sys
import threading
import time
import urllib.request

import pytest

from solworld.formats.origin import Origin
from solworld.studio.questions import Desk, Settings
from solworld.studio.starting import Start
from solworld.studio.watching import Watcher


def test_only_its_own_host_and_origin_are_answered(studio):
    served = studio("tictactoe")
    assert served.server.socket.getsockname()[0] == "127.0.0.1"
    own = f"localhost:{served.port}"
    for headers, status in [
        ({}, 200),
        ({"Host": own, "Origin": f"http://{own}"}, 200),
        ({"Host": "example.test"}, 403),
        ({"Host": f"localhost.example.test:{served.port}"}, 403),
        ({"Host": "example.test", "Origin": "http://example.test"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": own, "Origin": f"http://localhost:{served.port + 1}"}, 403),
    ]:
        for path, body in [("/", None), ("/static/main.js", None), ("/ask", '{"ask": "world"}')]:
            with served.request(path, body, headers) as response:
                assert response.status == status, (headers, path)
                assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_no_other_file_is_served(studio):
    served = studio("tictactoe")
    for path in ["/static/../app.py", "/static/..%2Fapp.py", "/static/..", "/tictactoe.sol"]:
        with served.request(path) as response:
            assert response.status == 404, path


def test_a_seat_starts_no_program_and_reads_no_file(studio):
    served = studio("tictactoe")
    for agent, refusal in [
        ("uci:command=true", "cannot seat `uci`"),
        ("human", "cannot seat `human`"),
        ("greedy:heuristics=other.sol", "cannot have the key `heuristics`"),
        ("greedy:depth=1, heuristics =other.sol", "cannot have the key `heuristics`"),
    ]:
        assert refusal in served.ask("think", agent=agent)["problems"][0]["message"]


def test_every_agent_thinks_and_scores_each_move(studio):
    served = studio("tictactoe", "--nodes", 2000, "--seed", 1)
    moves = ["place A1", "place B1", "place A2", "place B2"]
    for agent in served.answers({"ask": "world"})[0]["world"]["agents"]:
        if agent != "equilibrium":
            chosen, scores = served.hint(agent, moves=moves)
            assert chosen["move"] == "place A3" or agent == "random"
            assert agent in ("random", "last-minute") or len(scores) == 5


def test_a_senseless_question_gets_a_plain_refusal(studio):
    served = studio("tictactoe")
    for body, headers, status in [
        ("{", {}, 400),
        ("[]", {}, 400),
        ("{}", {"Content-Type": "text/plain"}, 415),
    ]:
        with served.request("/ask", body, headers) as response:
            assert response.status == status
    for details in [
        {"weights": [1]},
        {"weights": [float("nan")] * 6},
        {"weights": [10**400] * 6},
        {"moves": [3]},
        {"seconds": -1},
        {"depth": "2"},
    ]:
        (problem,) = served.ask("think", agent="selective", **details)["problems"]
        assert problem["hint"], details
    assert served.ask("position", version="an old one") == {"stale": True}


def test_a_tree_that_is_no_longer_wanted_is_not_grown():
    watcher, told, cancel = Watcher(Start(Origin("tictactoe"))), [], threading.Event()
    message = {"ask": "tree", "version": watcher.latest.version, "treeDepth": 1}
    message |= {"moves": [], "weights": [1] * 6}
    desk = Desk(watcher, Settings())
    desk.answer(message, told.append, cancel)
    cancel.set()
    desk.answer(message, told.append, cancel)
    assert [len(each["tree"]["children"]) for each in told] == [9]


def test_a_search_ends_when_its_request_is_closed(studio):
    served = studio("connect4")
    question = served.question("think", agent="selective", seconds=3600, isHint=True)
    with served.request("/ask", json.dumps(question)) as response:
        assert json.loads(response.readline())["thought"]["depth"] == 1
        assert served.server.jobs.running
    deadline = time.monotonic() + 90
    while served.server.jobs.running:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["nowhere.sol"], "neither a file nor a shipped world"),
        (["tictactoe", "--port", 70000], "there is no port 70000"),
        (["tictactoe", "--moves", "z9"], "not a legal move"),
        (["hanoi", "--set", "rings=3"], "rings"),
        (["tictactoe", "--player", "O=uci:command=true"], "cannot seat `uci`"),
        (["pig", "--player", "First=alphabeta"], "is for worlds without chance"),
        (["maze", "--player", "Robot=minimax"], "there is no strategy"),
    ],
)
def test_bad_flags_are_refused(cli, arguments, message):
    run = cli("studio", *arguments, "--no-browser")
    assert run.code == 2 and message in run.err


def test_a_port_in_use_is_named(cli, studio):
    port = studio("tictactoe").port
    run = cli("studio", "tictactoe", "--port", port, "--no-browser")
    assert run.code == 2 and f"cannot listen on port {port}" in run.err


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    run = cli("studio", "tictactoe")
    assert run.code == 2 and "pip install starlette uvicorn" in run.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_until_ctrl_c():
    command = [sys.executable, "-m", "solworld", "studio", "maze", "--no-browser", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--port", "0"], **pipes) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
                assert b"solworld studio" in page.read()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=90) == ("", "interrupted\n")
        finally:
            process.kill()
    assert process.returncode == 130
