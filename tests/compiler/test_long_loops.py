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
