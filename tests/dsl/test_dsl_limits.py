"""Long worlds load, deep and huge ones are refused, and whatever loads can be run."""

from pathlib import Path

import pytest

from solworld.dsl import limits
from solworld.dsl.decoding import decode
from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.reference import Reference

PRELUDE = "players Robot. grid Square 30 by 30. state n: 0 to 999 initially 700.\n"
MANY = range(1, 900)


def answer(text):
    checked = load_world(Source("world.sol", PRELUDE + text))
    reference = Reference(checked.world)
    return reference.evaluate(checked.expression(Source("ask", "answer")), reference.start())


def one(expression):
    return f"define answer is {expression}."


def defines(count, step, *, reverse=False):
    lines = [f"define d{i + 1} is {step.replace('D', f'd{i}')}." for i in range(count)]
    return "\n".join(["define d0 is n.", *lines, one(f"d{count}")][:: -1 if reverse else 1])


LONG = {
    "or": (one(" or ".join(f"n = {i}" for i in MANY)), True),
    "and": (one(" and ".join(f"n != {i}" for i in MANY)), False),
    "sum": (one("n" + " + 3 - 1" * 500), 1700),
    "decimals in order": (one("n + 1e16" + " + 1" * 40 + " - 1e16"), 700.0),
    "union": (one(f"({' | '.join(f'Square at({i})' for i in MANY)}) size"), 899),
    "difference": (one(f"(Square - {' - '.join(f'Square at({i})' for i in MANY)}) size"), 1),
    "intersection": (one(f"({' & '.join(f'(Square - Square at({i}))' for i in MANY)}) size"), 1),
    "else if": (one("".join(f"if n <= {i} then {i} else " for i in MANY) + "0"), 700),
    "clauses": ("".join(f"define answer is {i} when n <= {i}.\n" for i in MANY), 700),
    "then": ("start n becomes 0" + " then n becomes n + 1" * 900 + "." + one("n"), 900),
}


@pytest.mark.parametrize(("text", "expected"), LONG.values(), ids=LONG)
def test_long_flat_series_loads(text, expected):
    assert answer(text) == expected


NESTINGS = {
    "brackets": lambda k: one("(" * k + "n" + ")" * k),
    "not": lambda k: one("not " * k + "yes"),
    "minus": lambda k: one("- " * k + "n"),
    "product": lambda k: one("n" + " * 1" * k),
    "braces": lambda k: one("{" * k + "A1" + "}" * k),
    "arguments": lambda k: one("A1 shift(0, " * k + "0" + ") row" * k),
    "chain": lambda k: one("A1" + " next" * k),
    "chain of a set": lambda k: one("{A1}" + " next" * k),
    "comparisons": lambda k: one("(yes = " * k + "yes" + ")" * k),
    "binders": lambda k: one("".join(f"some X_{i} in A1: " for i in range(k)) + "yes"),
    "where": lambda k: one("A1 where A1 in " * k + "A1"),
    "lets": lambda k: one("".join(f"let X_{i} be n: " for i in range(k)) + "n"),
    "conditions": lambda k: one("if " * k + "yes" + " then yes else no" * k),
    "defines": lambda k: defines(k, "D"),
    "defines in reverse": lambda k: defines(k, "D", reverse=True),
    "sums of defines in reverse": lambda k: defines(k, "D + 1", reverse=True),
    "effects": lambda k: "start " + "(" * k + "n becomes 1" + " when yes)" * k + "." + one("n"),
    "loops": lambda k: (
        "start " + "".join(f"for X_{i} in A1: " for i in range(k)) + "n becomes 1." + one("n")
    ),
    "actions": lambda k: (
        "".join(f"action Robot a{i} if its can(a{i + 1})." for i in range(k))
        + f"action Robot a{k}."
        + one("Robot mobility")
    ),
}


@pytest.mark.parametrize("nest", NESTINGS.values(), ids=NESTINGS)
def test_nesting_runs_up_to_its_limit_and_is_refused_beyond(nest):
    works, fails = 25, 400
    answer(nest(works))
    for depth in (fails, 130, 118, 100, 80, 58, 48, 38):
        try:
            answer(nest(depth))
            break
        except InputError as error:
            assert f"limit of {limits.MAX_DEPTH} levels" in error.diagnostics[0].message
    assert depth < fails


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (defines(50, "D + D"), "200,000 operations"),
        (defines(15, "D + D") + "draw if d15 = 1." * 10, "1,000,000 operations"),
        ("kind Disk sum X in 1 to 99999: sum Y in 1 to 99999: 0.", "250,000 steps"),
        ("draw if (sum X in 1 to 1000000000000: n) = 1.", "4,194,304"),
        ("action Robot pick N in 0 to 1000000 * 1000000.", "4,194,304"),
        ("kind Peg 20000. start for X in Peg: for Y in Peg: n becomes 1.", "400,020,000 times"),
        ("expect (sum X in 1 to 999999: sum Y in 1 to 999: n) = 0.", "100,000,000"),
        (
            "kind Peg 20000. define Peg a is sum Y in Peg: 1."
            "state Peg b: truth initially its a > 1.",
            "100,000,000",
        ),
        ("kind Peg 300. kind Hue 300. kind Pair of Peg by Hue.", "65,536"),
        (
            "effect e0 is n becomes 1."
            + "".join(f"effect e{i + 1} is do e{i}, do e{i}." for i in range(50)),
            "200,000 operations",
        ),
        (f"define {'a' * 201} is 1.", "200 characters"),
        (f"define a is {'1' * 5000}.", "200 characters"),
    ],
    ids=range(12),
)
def test_too_much_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        load_world(Source("world.sol", PRELUDE + text))


def test_what_a_define_remembers_is_not_counted_again():
    loops = "kind Peg 20000. define total is sum Y in Peg: 1."
    loops += "start for X in Peg: n becomes total div 100."
    assert answer(loops + one("n")) == 200


def test_four_states_fit_on_the_largest_grid_and_five_do_not():
    states = [f"state Square s{number}: 0 to 255." for number in range(5)]
    world = "players A. grid Square 2048 by 2048. state A place: Square." + "".join(states[:4])
    assert len(load_world(Source("world.sol", world)).world.states) == 7
    with pytest.raises(InputError, match="with `s4`, one position is larger"):
        load_world(Source("world.sol", world + states[4]))


def test_players():
    def load(count):
        return load_world(Source("w", f"players {' '.join(f'P{i}' for i in range(count))}."))

    assert load(62).world.players.size == 62
    with pytest.raises(InputError, match="limit of 62"):
        load(63)


def test_file_size():
    with pytest.raises(InputError, match="limit of 32 MB"):
        decode("big.sol", b" " * (limits.MAX_FILE_BYTES + 1))


def test_error_quotes_only_a_part_of_a_long_line():
    with pytest.raises(InputError) as caught:
        answer(one("n + " * 1000 + "oops" + " + n" * 1000))
    excerpt = str(caught.value).splitlines()[1]
    assert "oops" in excerpt and len(excerpt) < 300


def test_include_depth(tmp_path):
    for level in range(40):
        (tmp_path / f"{level}.sol").write_text(f'include "{level + 1}.sol".')
    with pytest.raises(InputError, match="32.sol:1:9: error: includes are nested deeper"):
        load_world(tmp_path / "0.sol")


@pytest.mark.parametrize("sentence", ["define a is +.\n", "draw if nope{}.\n", "draw if yes\n"])
def test_errors_stop_at_the_limit(sentence):
    with pytest.raises(InputError) as caught:
        load_world(Source("w", PRELUDE + "".join(sentence.format(i) for i in range(200))))
    assert len(caught.value.diagnostics) == limits.MAX_ERRORS


def test_every_limit_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
    for name, value in rows.items():
        (row,) = [line for line in manual.splitlines() if f"`{name}`" in line]
        assert f"{value:,}" in row


@pytest.mark.parametrize(
    "text",
    ["start " + "(do n) " * 20_000 + ".", "symbol N in A1" + " as" * 50_000 + " is yes."],
    ids=["do", "as"],
)
def test_a_sentence_full_of_possible_keywords_is_refused(text):
    with pytest.raises(InputError):
        load_world(Source("world.sol", PRELUDE + text))
