"""What the language allows, and the values that the checker's lowering gives it."""

import pickle

import pytest

from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import load_world, shipped_worlds
from solworld.dsl.model.expressions import Call, Name, ReadState
from solworld.dsl.model.types import NO_KIND, ObjectOf, SetOf
from solworld.dsl.model.walking import walk
from solworld.dsl.source import Source
from solworld.interpreter.reference import Reference

BOARD = """
players White Black.
grid Square 4 by 3.
lines Line of 3 in Square.
kind Man: Pawn King.
kind Disk 3.
state Square man: Man.
state Square links: set of Square.
state pile: -5 to 9 initially 2.
fact Man worth is Pawn: 1, King: 5.
define men is Square where each man != nothing.
define none is nothing.
define evens is 1 to 6 where each mod 2 = 0.
action Player pass.
start {A1, B1} man becomes Pawn, C2 man becomes King.
"""


def load(text, **keywords):
    return load_world(Source("world.sol", text), **keywords)


def ask(checked, text):
    reference = Reference(checked.world)
    expr = checked.expression(Source("ask", text))
    value = reference.evaluate(expr, reference.start())
    if isinstance(expr.type, SetOf):
        return [expr.type.kind.objects[member] for member in sorted(value)]
    if isinstance(expr.type, ObjectOf) and value is not None:
        return expr.type.kind.objects[value]
    return list(value) if isinstance(value, tuple | range) else value


def moves(checked):
    reference = Reference(checked.world)
    return [str(move) for move in reference.moves(reference.start())]


@pytest.fixture(scope="module")
def board():
    return load(BOARD)


CONSTANTS = [
    ("1 + 2 * 3 - 4", 3),
    ("10 - 3 - 2", 5),
    ("7 / 2", 3.5),
    ("-7 div 2", -4),
    ("-7 mod 3", 2),
    ("-3 abs", -3),
    ("(-3) abs", 3),
    ("9 sqrt", 3.0),
    ("2 - -1", 3),
    ("1e-2", 0.01),
    ("-9223372036854775808", -(2**63)),
    ("yes + yes", 2),
    ("not 1 = 2 and no or yes", True),
    ("not not no", False),
    ("1 + if yes then 2 else 3 + 4", 3),
    ("if no then 1 else if yes then 2.5 else 3", 2.5),
    ("let N be 3: N * N + 1", 10),
    ("(sum N in 1 to 4: N * N) + 1", 31),
    ("sum N in {3, 3, 5}: N", 11),
    ("{1, 2.5} sum", 3.5),
    ("{3, 3, 5} size", 3),
    ("(1 to 0) max", 0),
    ("evens min", 2),
    ("4 in evens", True),
    ("2.5 in 1 to 3", False),
    ("3 not in 1 to 1000000000000", False),
    ("3 in {}", False),
    ("(if no then 1 to 2 else {0.5}) sum", 0.5),
    ("(if yes then 1 to 2 else {}) sum", 3),
    ("max M in Man: M worth", 5),
    ("Man worth sum", 6),
    ("King worth sum", 5),
    ("Square size", 12),
    ("A1 size", 1),
    ("Square at(6) = B2", True),
    ("Square at(13) = nothing", True),
    ("Disk last number", 3),
    ("Disk1 previous = none", True),
    ("Disk2 next = Disk3", True),
    ("Black opponent = White", True),
    ("NorthEast opposite = SouthWest", True),
    ("{A1, Square where each row = 3} size", 5),
    ("{A1, nothing} = A1", True),
    ("Square - A1 & B1 | A1 = Square", True),
    ("B2 step(Straight) = {A2, C2, B1, B3}", True),
    ("A1 step(nothing) = nothing", True),
    ("A1 shift(3, 2) = D3", True),
    ("A1 slide({East, North}, C1) = {B1, C1, A2, A3}", True),
    ("A1 leap(1, 2) = {B3, C2}", True),
    ("A1 spread(Straight, {A1, A2, B2, D3}) size", 3),
    ("A1 manhattan(D3) * 10 + A1 chebyshev(D3)", 53),
    ("A1 euclidean(A3)", 2.0),
    ("Line size", 14),
    ("Line first squares = {A1, A2, A3}", True),
    ("Line at(2) squares = {A1, B2, C3}", True),
    ("(union S in {A1, B1}: S step(North)) within Square", True),
    ("some A1 in Man: A1 = King", True),
    ("some North in Man: North = King", True),
    ("every X in {}: no", True),
    ("nothing = nothing and {} = nothing and nothing not in {}", True),
    ("{} within {} and not {} meets {}", True),
    ("nothing worth + {} size + nothing row", 0),
    ("let X be nothing: X = A1", False),
]


@pytest.mark.parametrize(("text", "expected"), CONSTANTS)
def test_constant_is_the_same_when_asked_and_when_it_sizes_a_kind(board, text, expected):
    value = ask(board, text)
    assert (value, type(value)) == (expected, type(expected))
    literal = {True: "yes", False: "no"}[expected] if isinstance(expected, bool) else expected
    sized = load(f"{BOARD} kind Probe if ({text}) = {literal} then 2 else 1.")
    assert sized.world.kinds[-1].size == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("men man worth sum", 7),
        ("(men man) worth sum", 7),
        ("men man size", 2),
        ("men man", ["Pawn", "King"]),
        ("let Sorts be men man: Sorts worth sum", 6),
        ("Square man within {Pawn, King}", True),
        ("men row", [1, 1, 2]),
        ("2 in men row", True),
        ("sum R in men row: R", 4),
        ("men step(North) step(East)", ["B2", "C2", "D3"]),
        ("C2 in men where each man = King", True),
        ("A1 where each man = King", []),
        ("men where (Square where each row = 1) size = 4 and each row = 2", ["C2"]),
        ("nothing man", None),
        ("pile - 1", 1),
        ("White can(pass) and not White stuck and Black mobility = 1", True),
        ("turn", "White"),
        ("time + repetitions", 1),
        ("pile.", 2),
    ],
)
def test_expression(board, text, expected):
    assert ask(board, text) == expected


@pytest.mark.parametrize("text", ["none = A1", "A1 | {}", "A1 in {}", "if yes then {} else A1"])
def test_no_engine_meets_the_kind_of_nothing(board, text):
    nodes = walk(board.expression(Source("ask", text)))
    assert all(getattr(node.type, "kind", None) is not NO_KIND for node in nodes)


@pytest.mark.parametrize(
    ("effects", "question", "expected"),
    [
        ("men man becomes nothing", "men", []),
        ("men step(North) man becomes King", "men size", 6),
        ("men links becomes A3", "Square where each links = A3", ["A1", "B1", "C2"]),
        ("men step(East) links becomes A3", "(Square where each links = A3) size", 3),
        ("pile becomes 3, pile becomes pile + 2", "pile", 4),
        ("pile becomes 3 then pile becomes pile + 2", "pile", 5),
        ("(pile becomes 3 then pile becomes pile + 2) when yes", "pile", 5),
        ("let N be pile: pile becomes 9 then pile becomes N - 7", "pile", -5),
        ("for S in men: S man becomes nothing when S row = 1", "men", ["C2"]),
        ("for S in men: pile becomes S column", "pile", 3),
        ("for S in men: A3 man becomes S man", "A3 man", "King"),
        ("for S in {}: pile becomes 0", "pile", 2),
        ("nothing man becomes King", "men size", 3),
        ("turn becomes Black", "turn", "Black"),
    ],
)
def test_effects(effects, question, expected):
    assert ask(load(BOARD, starts=[Source("--start", effects)]), question) == expected


UNRESERVED = """players kind grid lines state clock fact define action rule goal draw heuristic
    urgent symbol picture start option expect include of as set truth number cost sum min max"""


@pytest.mark.parametrize("word", UNRESERVED.split())
def test_unreserved_keyword_is_a_fine_name(word):
    checked = load(f"""
        players Robot.
        state {word}: 0 to 9 initially 2.
        state Robot {word}: 0 to 9 initially 3.
        state more: 0 to 9.
        action Robot {word} N in 1 to {word} if its
          {word} = 3 then {word} becomes N.
        """)
    assert moves(checked) == [f"{word} 1", f"{word} 2"]


def test_own_names_hide_built_in_ones():
    checked = load("""
        players North South.
        kind Direction: Up Down.
        kind Disk 2.
        grid Square 2 by 2.
        fact Disk size is Disk1: 7.
        fact Square row is A1: 9.
        define Direction opposite is Up.
        define repetitions is 5.
        """)
    assert ask(checked, "North opponent") == "South"
    assert ask(checked, "Disk1 size * 10 + Disk size") == 72
    assert ask(checked, "A1 row + repetitions") == 14
    assert (ask(checked, "Up opposite"), ask(checked, "East opposite")) == ("Up", "West")
    assert ask(checked, "A1 step(Straight)") == ["B1", "A2"]


def test_names_in_other_scripts():
    checked = load("""
        players 先手 खिलाड़ी Émile.
        state счёт-игры: 0 to 3 initially 3.
        action Player ход N in 1 to счёт-игры.
        """)
    assert ask(checked, "先手 opponent opponent") == "Émile"
    assert moves(checked) == ["ход 1", "ход 2", "ход 3"]


def test_columns_after_z():
    checked = load("players Robot. grid Square 703 by 2.")
    assert ask(checked, "{Z1 next, AZ1 next, ZZ2 next}") == ["AA1", "BA1", "AAA2"]


def test_facts_with_keys_of_every_type():
    checked = load("""
        players Robot.
        kind Peg: Left Right.
        fact limit is 4.
        fact table(N: -1 to 1, B: truth, S: set of Peg) is
          -1 yes {Left, Right}: N * 2.5, 0 no {}: 1.
        fact Peg rank is Right: it number + limit.
        """)
    assert ask(checked, "table(-1, yes, Peg) + table(0, no, nothing) + table(1, no, Left)") == -1.5
    assert ask(checked, "Peg rank") == [0, 6]


def test_sentences_for_one_player():
    text = """
        players Fox Geese.
        action Fox move N in 1 to 3.
        action Geese move N in {5, 5, 4}.
        action Player wait.
        rule Player move requires N != 2.
        rule Geese wait requires no.
        goal Geese trap if yes.
        heuristic Player move -1.5 minimise N.
        """
    assert moves(load(text)) == ["move 1", "move 3", "wait"]
    assert moves(load(f"{text} start turn becomes Geese.")) == ["move 4", "move 5"]
    assert ask(load(text), "Player where each trap") == ["Geese"]
    (heuristic,) = load(text).world.heuristics
    assert (heuristic.weight, heuristic.sign, heuristic.weight_span.text) == (-1.5, -1, "-1.5")


def test_rules_with_afterwards_are_tried_last():
    world = load("""
        players Robot.
        rule Robot go requires afterwards time = 1.
        rule Robot go requires time = 2.
        action Robot go if afterwards time = 3.
        """).world
    assert [condition.span.text[-1] for condition in world.actions[0].conditions] == ["3", "2", "1"]


def test_settings_override_constants():
    checked = load_world(shipped_worlds()["hanoi"], settings={"disks": "2 * 4"})
    assert ask(checked, "Disk last") == "Disk8"


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("disk", "3", "did you mean `disks`"),
        ("disks", "yes", "not a truth"),
        ("disks", "2.5", "a whole number is wanted"),
        ("disks", "", "expected a value"),
        ("disks", "disks + 1", "depends on itself"),
    ],
)
def test_bad_setting(name, value, message):
    with pytest.raises(InputError, match=message):
        load_world(shipped_worlds()["hanoi"], settings={name: value})


def test_heuristics_file_replaces_the_heuristics_and_keeps_its_defines():
    text = """
        players X O. define size is 1. goal Player win if size = 2.
        heuristic Player win 5 maximize size.
        """
    own = Source(
        "h.sol", "define size is 2. fact extra is 4. heuristic X win 3 maximize size+extra."
    )
    checked = load(text, heuristics=own)
    reference = Reference(checked.world)
    assert [reference.score(reference.start(), player) for player in (0, 1)] == [18, 0]
    assert reference.outcome(reference.start()) == ()
    with pytest.raises(InputError, match="unknown property `extra`"):
        ask(checked, "extra")
    (warning,) = load(text, heuristics=Source("h.sol", "")).world.warnings
    assert "no `heuristic` sentences" in warning.message
    with pytest.raises(InputError, match="h.sol:1:1: error: a heuristics file holds only"):
        load(text, heuristics=Source("h.sol", "draw if yes."))


def test_digest_ignores_only_weights_and_outside_positions():
    text = shipped_worlds()["maze"].read_text(encoding="utf-8")
    assert "escape 1 minimize" in text

    def digest(text=text, picture="R.E", **keywords):
        return load(text, picture=Source("p", picture), **keywords).world.digest

    assert digest() == digest(text.replace("escape 1 minimize", "escape -2.5 minimize"))
    assert digest() == digest(picture="E#R", starts=[Source("s", "exit becomes B1")])
    assert digest() != digest(picture="R..E")
    assert digest() != digest(text.replace("escape 1 minimize", "escape 1 maximize"))
    assert digest() != digest(heuristics=Source("h", ""))
    hanoi = [load_world(shipped_worlds()["hanoi"], settings={"disks": n}) for n in "34"]
    assert hanoi[0].world.digest != hanoi[1].world.digest


def test_pickles_with_its_settings():
    checked = load_world(shipped_worlds()["hanoi"], settings={"disks": "3"})
    copy = pickle.loads(pickle.dumps(checked))
    assert (copy.world.digest, ask(copy, "Disk size")) == (checked.world.digest, 3)


def test_spans_cover_each_name_and_chain(board):
    expr = board.expression(Source("ask", "some S in men: S man worth > pile"))
    named = [node.span.text for node in walk(expr) if isinstance(node, Name | Call | ReadState)]
    assert named == ["men", "S man worth", "S man", "S", "pile"]


@pytest.mark.parametrize(
    ("heuristics", "search"),
    [(None, "mcts"), ("", None), ("option search deepening.", "deepening")],
)
def test_the_search_option_goes_with_the_heuristics(heuristics, search):
    world = Source("w.sol", "players A B. option search mcts. option depth 3.")
    given = None if heuristics is None else Source("h.sol", heuristics)
    options = load_world(world, heuristics=given).world.options
    assert (options.get("search"), options["depth"]) == (search, 3)


def test_a_checked_world_lists_its_properties():
    checked = load_world(Source("w.sol", "players A. define b is a. state a: truth."))
    assert [each.name for each in checked.properties()] == ["turn", "time", "b", "a"]
