"""An edit compiles what it changed, and quick code gives way to tuned code that answers alike."""

import gc
import re

import pytest

import solworld
from solworld.interpreter.compiler import writing
from solworld.interpreter.native import jit, tiers

PILES = """\
players Ann Bob.
kind Pile: Low High.
state Pile stones: 0 to 30 initially 13.
define Pile share is 60 div (its stones - 2).
action Player take P in Pile, N in 1 to 3 if N <= P stones then P stones becomes P stones - N.
goal Player win if its opponent stuck.
draw if time >= 50.
heuristic Player win 1 maximize Low share when turn = it.
heuristic Player take 1 maximize N.
"""


class Work:
    """What the compiler and LLVM were asked for."""

    def __init__(self):
        self.parts, self.quick, self.tuned = [], set(), set()

    def of(self, text, **budget):
        self.__init__()
        gc.collect()  # so that only the folder remembers
        return solworld.best(solworld.load(text=text), **(budget or {"depth": 2}))


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLWORLD_CACHE", str(tmp_path))
    monkeypatch.setattr(tiers, "PATIENCE_SECONDS", 1e9)
    monkeypatch.setattr("solworld.interpreter.native.libraries._objects", {})
    work, write_part, compile_ir = Work(), writing.write_part, jit.compile_ir

    def writing_part(part, *more):
        work.parts.append(part.name.lower())
        return write_part(part, *more)

    def compiling(ir, is_tuned):
        (work.tuned if is_tuned else work.quick).update(re.findall(r'dso_local .*\.(\w+)"', ir))
        return compile_ir(ir, is_tuned)

    monkeypatch.setattr(writing, "write_part", writing_part)
    monkeypatch.setattr(jit, "compile_ir", compiling)
    return work


def answer(found):
    return found.move, found.score, found.nodes, found.line


def test_an_edit_compiles_only_what_it_changed(work):
    work.of(PILES)
    assert work.parts == ["moves", "endings", "utilities", "scores"]
    assert {"step", "make", "score"} <= work.quick
    assert not work.tuned
    for old, new, parts, functions in [
        ("players", "# A comment.\n\nplayers", [], set()),
        (" then", "  # within a sentence\n  then", [], set()),
        ("win 1", "win 2.5", [], set()),
        ("symbol", "expect time = 0.", [], set()),
        ("Low share", "High share", ["scores"], {"score"}),
        ("maximize N", "maximize N * N", ["utilities"], {"utility"}),
        (">= 50", ">= 51", ["endings"], {"ending"}),
    ]:
        edited = PILES.replace(old, new) if old in PILES else PILES + new
        found = work.of(edited)
        assert (work.parts, work.quick, work.tuned) == (parts, functions, set()), new
        by_python = solworld.best(solworld.load(text=edited, engine="python"), depth=2)
        assert answer(found) == answer(by_python)

    work.of(PILES + "heuristic Player win 1 maximize High stones.")
    assert (work.parts, work.quick) == (["utilities", "scores"], {"utility", "score"})
    work.of(PILES.replace("stones - N", "stones - 1"))
    assert "make" in work.quick
    assert not work.quick & {"step", "score"}


def test_an_error_names_its_line_after_comments_have_moved_it(work):
    for text, line in [(PILES, 4), ("# One.\n# Two.\n" + PILES, 6)]:
        with pytest.raises(solworld.PlayError, match=f"<text>:{line}:.*division by zero"):
            work.of(text.replace("initially 13", "initially 3"))
    assert not work.quick | work.tuned


def test_a_search_is_tuned_between_its_depths_and_finds_the_same(work, monkeypatch):
    text = PILES.replace("- 2)", "+ 2)")
    by_quick = work.of(text, depth=7)
    assert not work.tuned
    monkeypatch.setattr(tiers, "PATIENCE_SECONDS", -1.0)
    assert answer(work.of(text, depth=7)) == answer(by_quick)
    assert "step" in work.tuned

    monkeypatch.setattr(tiers.QuickFunction, "_timed", None)
    assert answer(work.of(text, depth=7)) == answer(by_quick)
    assert not work.quick | work.tuned


def test_a_search_against_a_clock_is_tuned_before_it_starts(work):
    work.of(PILES, depth=1, time=60)
    assert "step" in work.tuned - work.quick
