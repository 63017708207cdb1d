"""Includes, pictures, encodings and the grammar's cache."""

import pickle
import unicodedata

import pytest

from solworld.dsl.decoding import decode, read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import PictureRows, find_world, load_world, shipped_worlds
from solworld.dsl.source import Source
from solworld.dsl.syntax.tables import lalr_tables
from solworld.interpreter.reference import Reference

ROOMS = """
players Zoé.
grid Square.
state Square wall: truth.
state Square tile: 0 to 12.
state boxes: set of Square.
state Zoé position: Square.
symbol "#" as "🧱" is each wall.
symbol "@" as "☺️" is Zoé position = each.
symbol "*" is each in boxes and each tile = 1.
symbol "$" is each in boxes.
"""


def drawn(checked):
    reference = Reference(checked.world)
    rows = reference.draw(reference.start())
    return [" ".join(symbol.spelling if symbol else "." for symbol in row) for row in rows]


def draw(picture, more=""):
    picture = Source("level", picture) if isinstance(picture, str) else picture
    return drawn(load_world(Source("rooms.sol", ROOMS + more), picture=picture))


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.sol").write_text(text, encoding="utf-8")
    return folder / "main.sol"


def value_of(checked, text):
    reference = Reference(checked.world)
    return reference.evaluate(checked.expression(Source("ask", text)), reference.start())


@pytest.mark.parametrize(
    "picture",
    [
        "#@$\n*..",
        "\n\n   # @ $\n   *\n  \n",
        "#\t@\t$\r\n*\t.\t.\r\n",
        "\t#@$  \n    *\t\n",
        "🧱☺️$\n*",
        "#\xa0@\xa0$\n*",
        PictureRows("level", ["#@$", ["*"]]),
    ],
)
def test_ways_to_write_one_picture(picture):
    assert draw(picture) == ["# @ $", "* . ."]


def test_ellipsis_is_three_squares():
    assert draw("#…\n@") == ["# . . .", "@ . . ."]


def test_space_as_a_symbol_keeps_uneven_indentation():
    assert draw("    #  \n  @ $\n", 'symbol " " is yes.') == ["    #", "@   $"]


def test_tab_among_squares_is_refused():
    with pytest.raises(InputError, match="level:2:2: error: there is a tab"):
        draw("###\n#\t#", 'symbol " " is yes.')


def test_long_symbols_split_the_rows():
    family = "symbol N in 2 to 12 is each tile = N."
    assert draw("12\n2", family) == ["12", "2"]


def test_symbols_may_count_the_squares_that_the_picture_gives():
    assert draw("4 3\n2 .", "symbol N in 2 to Square size is each tile = N.") == ["4 3", "2 ."]


def test_unknown_symbol_in_given_rows_has_a_place():
    with pytest.raises(InputError, match=r"level:2:3: error: unknown symbol `\?`"):
        draw(PictureRows("level", ["##", ["#", "?"]]))


def test_start_that_overwrites_an_outside_picture_draws_a_warning():
    def warnings(start, **keywords):
        text = f'{ROOMS} picture "@#.". start {start}.'
        return [w.message for w in load_world(Source("w", text), **keywords).world.warnings]

    picture = Source("level", "@#.")
    expected = ["this `start` overwrites the picture's `position`"]
    assert warnings("Zoé position becomes C1", picture=picture) == expected
    assert warnings("Zoé position becomes C1") == []
    assert warnings("C1 wall becomes yes", picture=picture) == []


def test_maze_of_a_million_squares():
    rows = ["R" + "." * 1023, *["#." * 512] * 1022, "." * 1023 + "E"]
    checked = load_world(shipped_worlds()["maze"], picture=Source("big", "\n".join(rows)))
    assert checked.world.grid.kind.objects[-1] == "AMJ1024"
    assert len(checked.world.picture.steps) == 3


def test_files_take_their_order(tmp_path):
    main = write(
        tmp_path,
        main="""include "a.sol". include "b.sol". kind Peg: Main.
            start log becomes log * 10 + 1. option depth 1.""",
        a="""include "base.sol". kind Peg: Aye. start log becomes log * 10 + 2.
            fact Peg worth is Base: 2.""",
        b="""include "base.sol". kind Peg: Bee. start log becomes log * 10 + 3.
            define pick is 3.""",
        base="""players Robot. state log: 0 to 9999. kind Peg: Base. option depth 4.
            start log becomes 4. define pick is 4. fact Peg worth is Base: 4, Main: 5.
            expect no.""",
    )
    checked = load_world(main)
    world = checked.world
    assert [source.name for source in checked.sources] == [
        str(tmp_path / f"{name}.sol") for name in ("main", "a", "b", "base")
    ]
    assert list(world.kinds[1].objects) == ["Base", "Bee", "Aye", "Main"]
    assert [value_of(checked, text) for text in ("log", "pick", "Peg worth sum")] == [4321, 3, 7]
    assert (world.options, world.expectations) == ({"depth": 1}, ())
    assert ["hides the included one" in warning.message for warning in world.warnings] == [True]


def test_including_file_appends_numbered_objects(tmp_path):
    main = write(tmp_path, main='include "a". kind Disk 2.', a="players P. kind Disk 1.")
    assert list(load_world(main).world.kinds[1].objects) == ["Disk1", "Disk2", "Disk3"]


def test_file_beside_wins_over_a_shipped_one_unless_it_is_the_includer(tmp_path):
    main = write(tmp_path, main='include "hanoi.sol".', hanoi="players Mine.")
    assert load_world(main).world.players.objects == ("Mine",)
    write(tmp_path, hanoi='include "hanoi.sol".')
    assert load_world(main).world.players.objects == ("Monk",)


def test_loads_again_with_no_disk(tmp_path):
    main = write(tmp_path, main='include "a.sol".', a="players Robot. define n is 7.")
    pickled = pickle.dumps(load_world(main))
    main.unlink()
    (tmp_path / "a.sol").unlink()
    assert value_of(pickle.loads(pickled), "n") == 7


def test_include_cycle(tmp_path):
    main = write(tmp_path, main='players P. include "a.sol".', a='\ninclude "main.sol".')
    with pytest.raises(InputError, match="a.sol:2:9: .* main.sol includes a.sol includes main.sol"):
        load_world(main)


def test_find_world(tmp_path):
    assert find_world("chess") == find_world("chess.sol") == shipped_worlds()["chess"]
    assert find_world(write(tmp_path, main="")) == find_world(tmp_path / "main")
    with pytest.raises(InputError, match="did you mean `chess`"):
        find_world("ches")
    with pytest.raises(InputError, match="is a folder"):
        find_world(tmp_path)


CLEAN = ROOMS + 'define n is 3 - 1.\npicture """\n  # @\n  $ .\n  """.\n'


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace(' "', " “").replace('"', "”").encode(),
        CLEAN.replace(" - ", " – ").encode(),
        CLEAN.replace("wall", "wa\xadll\u200b").encode(),
        CLEAN.strip().encode(),
        CLEAN.encode() + b"\x1a",
        CLEAN.replace("Zoé", unicodedata.normalize("NFD", "Zoé"), 1).encode(),
    ],
    ids=range(15),
)
def test_file_as_people_save_it(data):
    checked = load_world(decode("rooms.sol", data))
    assert (drawn(checked), value_of(checked, "n")) == (["# @", "$ ."], 2)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.encode() + b"# Zo\xe9", "(?s)error: byte 0xE9 .*mixes two encodings"),
        ("players P.".encode("utf-16")[:-1], "cut short"),
        (b"{\\rtf1 players P.}", "rich text"),
        (b"PK\x03\x04", "word processor"),
        (b"players P.\0\0\1\2 kind", "not text"),
    ],
)
def test_file_that_is_not_unicode_text(data, message):
    with pytest.raises(InputError, match=message):
        decode("f", data)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("; Réti\n#####\n#@$.#\n#####\n", "latin-1"),
        ("symbol “é” is yes.\n", "cp1252"),
        ("a b\n", "utf-16-le"),
        ("♜ ♞ ♝ ♛\n. . . .\n", "utf-16-be"),
        ("# 漢字漢字漢字漢字漢字\nplayers A B.\n", "utf-16-le"),
        ("GIF89a \x1b é\n", "utf-8"),
    ],
)
def test_encoding_is_recognised(text, encoding):
    assert decode("f", text.encode(encoding)).text == text


def test_file_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match="there is no file"):
        read_source(tmp_path / "missing.sol")
    with pytest.raises(InputError, match="cannot read"):
        read_source(tmp_path)


def test_grammar_cache_survives_damage(tmp_path, monkeypatch):
    def terminals():
        return {type_ for row in lalr_tables.__wrapped__().actions for type_ in row}

    monkeypatch.setenv("SOLWORLD_CACHE", str(tmp_path))
    expected = terminals()
    assert {"players", "becomes", "(", "NAME"} < expected
    (stored,) = tmp_path.iterdir()
    whole = stored.read_bytes()
    assert terminals() == expected
    stored.write_bytes(whole[: len(whole) // 2])
    assert terminals() == expected
    assert stored.stat().st_size > len(whole) // 2
    monkeypatch.setenv("SOLWORLD_CACHE", str(stored / "not-a-folder"))
    assert terminals() == expected


class MemoryCache:
    def __init__(self):
        self.entries, self.writes = {}, 0

    def read(self, key):
        return self.entries.get(key)

    def write(self, key, data):
        self.entries[key] = data
        self.writes += 1


@pytest.mark.parametrize("name", ["chess", "sokoban", "connect4", "roads"])
def test_remembered_world_is_the_same_world(name):
    cache, source = MemoryCache(), read_source(shipped_worlds()[name])
    fresh, recalled = (load_world(source, cache=cache) for _ in range(2))
    assert cache.writes == 1
    assert recalled.world.span.source is source
    assert recalled.world.digest == fresh.world.digest
    assert Reference(recalled.world).start() == Reference(fresh.world).start()
    assert value_of(recalled, "turn mobility") == value_of(fresh, "turn mobility") > 0
    assert recalled.expression(Source("ask", "turn")).state is recalled.world.turn
    with pytest.raises(InputError, match="did you mean `mobility`"):
        value_of(recalled, "turn mobilty")


def test_remembered_world_is_dropped_when_anything_changes(tmp_path):
    cache = MemoryCache()
    main = write(tmp_path, main='include "hanoi.sol".')

    def disks(**keywords):
        return value_of(load_world(main, cache=cache, **keywords), "disks")

    assert (disks(), disks(), cache.writes) == (5, 5, 1)
    assert disks(settings={"disks": "2"}) == 2
    write(tmp_path, hanoi="players Monk. define disks is 6.")
    assert disks() == 6
    write(tmp_path, hanoi="players Monk. define disks is 7.")
    assert disks() == 7
    write(tmp_path, main="players Monk. define disks is 8.")
    assert disks() == 8
