"""A world whose own loop would run for years can still be stopped."""

import _thread
import threading

import pytest

import solworld
from solworld.interpreter import machine
from solworld.interpreter.kernel import running

ENDLESS = """
players A B. state n: 0 to 9.
action Player go if n < 9 then n becomes n + 1.
goal Player win if n = 9.
heuristic Player win 1 maximize max N in 1 to 4000000000000 * n: (N + n) mod 7.
"""
ENDLESS_GOAL = ENDLESS + "draw if some N in 1 to 4000000 * (n + 999999): N mod 7 = 8 - time.\n"


@pytest.mark.parametrize(("engine", "moves"), [("python", ""), ("native", ""), ("native", "go")])
def test_a_time_budget_ends_in_an_error_at_the_loop(engine, moves, monkeypatch):
    monkeypatch.setattr(running, "_PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(machine, "_LONGEST_QUESTION_SECONDS", 0.1)
    with pytest.raises(solworld.PlayError, match="still running") as caught:
        solworld.best(solworld.load(ENDLESS, engine=engine).play(moves), time=0.1)
    assert caught.value.diagnostic.span.text.startswith("max N in")


def test_listing_ends_at_the_limit_on_moves():
    world = "players A.\nstate n: 0 to 9 initially 9. action A pick X in 1 to n * 1000000000000."
    with pytest.raises(solworld.PlayError, match="more than 65,536 moves"):
        _ = solworld.load(world).moves


def test_ctrl_c_ends_a_single_question():
    position = solworld.load(ENDLESS_GOAL)
    assert position.turn == "A"  # compiled by now
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        _ = position.outcome


ENDLESS_WHILE = "players A.\nstate n: 0 to 1. action A go then while n < 2: n becomes 1 - n."
NESTED_WHILES = """
players A. state n: 0 to 90000. state m: 0 to 90000. state k: 0 to 90000.
action A go then while n < 2: (m becomes 0 then while m < 90000:
  (m grows by 1, k becomes 0 then while k < 90000: k grows by 1)).
"""
# Short enough for machine code to finish at once, so no call to it is watched.
HEAVY_WHILE = """
players A. state n: 0 to 99.
action A go then while n < 100: repeat N in 1 to 150: n becomes (n + N) mod 100.
"""
ALWAYS_DUE = "players A.\nstate n: 0 to 9. chance flip N in 1 to 6 then n becomes N. action A go."


@pytest.mark.parametrize("engine", ["python", "native"])
def test_an_endless_while_fails_at_its_place(engine):
    with pytest.raises(solworld.PlayError, match="100,000 passes") as caught:
        solworld.load(ENDLESS_WHILE, engine=engine).play("go")
    assert caught.value.diagnostic.span.text.startswith("while n < 2")
    assert caught.value.moves == ("go",)


@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_chance_that_is_always_due_fails_at_its_sentence(engine):
    with pytest.raises(solworld.PlayError, match="1,000 times in a row") as caught:
        solworld.count(solworld.load(ALWAYS_DUE, engine=engine), 2000)
    assert caught.value.diagnostic.span.text.startswith("chance flip")
    assert len(caught.value.moves) == 1001


@pytest.mark.parametrize("ask", [lambda p: p.play("go"), lambda p: solworld.count(p, 1)])
@pytest.mark.parametrize(
    ("world", "engine"),
    [(NESTED_WHILES, "native"), (NESTED_WHILES, "python"), (HEAVY_WHILE, "python")],
    ids=["nested-native", "nested-python", "heavy-python"],
)
def test_ctrl_c_ends_a_while(world, engine, ask):
    position = solworld.load(world, engine=engine)
    solworld.count(position, 0)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        ask(position)
    assert list(position.moves) == ["go"]
