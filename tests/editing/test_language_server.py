"""`solworld lsp`, over its protocol on standard input and output."""

import queue
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from editor_client import NOWHERE, Editor

pytest.importorskip("pygls")

GAME = """players White Black.
grid Square 4 by 4.
kind Man: Pawn King.
state Square owner: Player.
state Square man: Man.
state Player score: 0 to 9.
state pile: 0 to 21.
fact Man worth is Pawn: 1.
# The squares that a player holds.
define Player pieces is Square where each owner = it.
define Player in-check is its score > 1.
action Player move From in its pieces, To in Square then To owner becomes it.
goal Player win if its score = 9.
"""


@pytest.fixture(scope="module")
def running():
    editor = Editor()
    yield editor
    assert editor.leave() == 0


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.texts):
        running.close(uri)


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "my wörld.sol").as_uri()


def test_errors_come_and_go_as_an_unsaved_file_is_typed(editor, uri):
    text = GAME + "draw if White peices = {}.\ndraw if pile-1 = 0.\n"
    editor.type(uri, text)
    first, second = editor.diagnostics(uri)
    assert editor.covered(text, first["range"]) == "peices" and first["severity"] == 1
    assert "did you mean `pieces`?" in first["message"]
    assert "`pile - 1`" in second["message"]
    editor.type(uri, GAME + "define a is 1.\ndefine a is 2.")
    assert [found["severity"] for found in editor.diagnostics(uri)] == [2]
    editor.type(uri, GAME)
    assert editor.diagnostics(uri) == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8", "utf-32"])
def test_columns_count_in_the_editors_units(encoding, uri):
    editor = Editor(encoding)
    assert editor.capabilities["positionEncoding"] == encoding
    line = '\u200bsymbol "🐉" is each owner = White.\x0cdefine cafe\u0301 is 1. draw if '
    text = "\ufeff" + (GAME + line).replace("\n", "\r\n") + "cafe\u0301s = pi‸le."
    hover = editor.at_cursor("hover", uri, text)
    assert editor.covered(editor.texts[uri], hover["range"]) == "pile"
    (found,) = editor.diagnostics(uri)
    assert editor.covered(editor.texts[uri], found["range"]) == "cafe\u0301s"
    assert editor.leave(politely=encoding != "utf-8") == (encoding == "utf-8")


@pytest.mark.parametrize("formats", [["plaintext"], []])
def test_markdown_goes_only_to_an_editor_that_takes_it(editor, uri, formats):
    hovered, plain = GAME + "draw if White pieces si‸ze = 0.", Editor(formats=formats)
    assert editor.at_cursor("hover", uri, hovered)["contents"]["value"].startswith("```sol\n")
    items = plain.at_cursor("completion", uri, GAME + "de‸")["items"]
    hover = plain.at_cursor("hover", uri, hovered)["contents"]
    assert hover["value"].startswith("size: whole number\n\nWhite pieces size is")
    for text in [hover, *(item["documentation"] for item in items)]:
        assert text["kind"] == "plaintext" and "`" not in text["value"]
    assert plain.leave() == 0


def test_nothing_is_sent_after_shutdown(uri):
    editor = Editor()
    editor.type(uri, GAME + "draw if nope.")
    editor.ask("shutdown", None)
    editor.tell("textDocument/hover", NOWHERE, id=99)
    with pytest.raises(queue.Empty):
        editor.messages.get(timeout=1)
    assert editor.leave(politely=False) == 0


def test_an_open_include_hides_the_one_on_the_disk(editor, tmp_path):
    (tmp_path / "rules.sol").write_text(GAME)
    main, rules = ((tmp_path / name).as_uri() for name in ("main.sol", "rules.sol"))
    editor.type(main, 'include "rules.sol".\ndraw if bonus = 1.')
    assert "unknown property `bonus`" in editor.diagnostics(main)[0]["message"]
    editor.type(rules, GAME + "define bonus is 1.")
    assert editor.diagnostics(main) == []
    editor.close(rules)
    editor.type(main, editor.texts[main])
    assert len(editor.diagnostics(main)) == 1


def test_errors_in_a_closed_include_are_marked_in_both_files(editor, tmp_path):
    (tmp_path / "rules.sol").write_text(GAME + "draw if nope.")
    main, rules = ((tmp_path / name).as_uri() for name in ("main.sol", "rules.sol"))
    editor.type(main, 'include "rules.sol".')
    assert "rules.sol:14: unknown property `nope`" in editor.diagnostics(main)[0]["message"]
    assert editor.diagnostics(rules)[0]["range"]["start"] == {"line": 13, "character": 8}
    editor.type(main, GAME)
    assert editor.diagnostics(main) == editor.diagnostics(rules) == []


def test_a_part_of_a_world_is_checked_within_the_world_beside_it(editor, tmp_path):
    (tmp_path / "whole.sol").write_text(GAME + 'include "part".')
    (tmp_path / "part.sol").write_text("")
    part = (tmp_path / "part.sol").as_uri()
    editor.type(part, "draw if White scor = pile.")
    (found,) = editor.diagnostics(part)
    assert "did you mean `score`?" in found["message"]
    assert "score" in offered(editor, part, "draw if White ‸")


def test_a_heuristics_file_may_name_its_world(editor, uri):
    text = "heuristic Player win 1 maximize its peices size."
    editor.type(uri, text)
    assert editor.diagnostics(uri) == []
    heading = '# Heuristics for "chess.sol".\n'
    editor.type(uri, heading + text)
    assert "did you mean `pieces`?" in editor.diagnostics(uri)[0]["message"]
    assert "in-check" in offered(editor, uri, heading + "heuristic Player win 1 maximize its ‸")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("draw if White pie‸ces = {}.", "define Player pieces: set of Square"),
        ("draw if White pieces‸ = {}.", "The squares that a player holds."),
        ("draw if White pieces man wor‸th sum = 0.", "a whole number for each member"),
        ("draw if White pieces si‸ze = 0.", "size: whole number"),
        ("draw if A1 ste‸p(Straight) = {}.", "`A1 step(Straight)` is a set of Square"),
        ("draw if ‸pile = 0.", "state pile: 0 to 21"),
        ("draw if some ‸N in 1 to 3: N = pile.", "N: whole number"),
        ("draw if let S be White pieces: ‸S = {}.", "S: set of Square"),
        ("draw if (Man where ‸each = King) = {}.", "each: Man"),
        ("rule Player move requires ‸To != A1.", "To: Square"),
        ("rule Player mo‸ve requires yes.", "action Player move From: Square, To: Square"),
        ("define Man ‸half(N: 1 to 3) is N / 2.", "define Man half(N: 1 to 3): decimal"),
        ("state best: ‸Man.", "kind Man: Pawn King"),
        ("draw if B‸2 = A1.", "B2: Square"),
        ("cl‸ock quiet.", "clock quiet."),
        ("kind Broken:.\ndraw if White sc‸ore = nope.", "state Player score: 0 to 9"),
    ],
)
def test_hover(editor, uri, text, shown):
    assert shown in editor.at_cursor("hover", uri, GAME + text)["contents"]["value"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("draw if White in-che‸ck.", "define Player in-check is"),
        ("draw if A1 wor‸th = 1.", "define Square worth is"),
        ("draw if Pawn wor‸th = 1.", "fact Man worth is"),
        ("draw if A1 man = Qu‸een.", "kind Man:"),
        ("draw if ‸E4 = A1.", "grid Square"),
        ("draw if White can(cas‸tle).", "action Player castle"),
        ("rule Player castle requires Si‸de = East.", "action Player castle"),
        ("heuristic Player w‸in 1 maximize 1.", "goal Player win"),
        ('include "ch‸ess".', "# Chess"),
    ],
)
def test_definition_in_an_included_file(editor, uri, text, line):
    (place,) = editor.at_cursor("definition", uri, 'include "chess.sol".\n' + text)
    path = Path(url2pathname(urlparse(place["uri"]).path))
    assert path.name == "chess.sol"
    lines = path.read_text(encoding="utf-8").split("\n")
    assert lines[place["range"]["start"]["line"]].startswith(line)


def test_definition_lists_every_clause_and_finds_the_binder_in_reach(editor, uri):
    text = 'include "chess".\ndefine Square re‸ach is {} when its man = King.'
    assert [p["uri"] == uri for p in editor.at_cursor("definition", uri, text)][:2] == [True, False]
    text = GAME + "draw if (some X in Man: yes) and\nsome X in Square: ‸X = A1."
    (place,) = editor.at_cursor("definition", uri, text)
    assert place["range"]["start"] == {"line": 14, "character": 5}
    assert editor.at_cursor("definition", uri, GAME + "draw if ti‸me = 1.") is None


def offered(editor, uri, text, keywords=True):
    items = editor.at_cursor("completion", uri, text)["items"]
    return {item["label"] for item in items if keywords or item["kind"] != 14}


OF_OBJECT = "number next previous follow distance"
OF_PLAYER = f"score pieces in-check win opponent mobility can stuck {OF_OBJECT}"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("draw if White ‸", OF_PLAYER),
        ("goal Player win if its opponent sc‸", OF_PLAYER),
        ("goal Player win if its in-‸", OF_PLAYER),
        ("draw if White pieces man ‸", f"worth size first last at {OF_OBJECT}"),
        ("draw if White pieces man worth ‸", "sum min max"),
        ("draw if White score ‸", "abs sqrt power"),
        ("draw if (if some M in Man: {1, (M ‸", f"worth {OF_OBJECT}"),
        ("draw if Man where each ‸\ndraw if no.", f"worth {OF_OBJECT}"),
        ("draw if no\ndraw if A1 shift(King ‸", f"worth {OF_OBJECT}"),
        ("rule Player move then for S in To: S man ‸", f"worth {OF_OBJECT}"),
        ("action Player pick M in Man, N in 1 to M ‸ if N > 0.", f"worth {OF_OBJECT}"),
        ("draw if later ‸\ndefine later is King.", f"worth {OF_OBJECT}"),
        ("draw if nope ‸", ""),
        ("rule ‸", "Player White Black"),
        ("rule Player ‸", "move"),
        ("heuristic White ‸", "win move"),
        ("draw if White can(‸", "move"),
        ("state seen: set of ‸", "Player Square Man Direction"),
        ("define Player ‸", ""),
        ("draw if no. # White ‸", ""),
    ],
)
def test_completion_offers_just_what_fits(editor, uri, text, names):
    assert offered(editor, uri, GAME + text, keywords=False) == set(names.split())


@pytest.mark.parametrize(
    ("text", "some", "absent"),
    [
        ("rule Player move requires ‸", "From To pile turn King North its some", "score becomes"),
        ("rule Player move then To man ‸", "becomes", "and"),
        ("heuristic Player win 1 ‸", "maximize minimize", "pile"),
        ("de‸", "define draw", "pile"),
        ("option ‸", "depth max-time-ahead", "pile"),
        ("option strategy ‸", "astar", "depth"),
        ('include "ch‸', '"chess.sol"', "pile"),
    ],
)
def test_completion_of_keywords_and_names(editor, uri, text, some, absent):
    found = offered(editor, uri, GAME + text)
    assert set(some.split()) <= found and not set(absent.split()) & found


def test_completion_replaces_the_whole_hyphenated_word(editor, uri):
    items = editor.at_cursor("completion", uri, GAME + "draw if White in-ch‸")["items"]
    item = next(item for item in items if item["label"] == "in-check")
    assert editor.covered(editor.texts[uri], item["textEdit"]["range"]) == "in-ch"
    assert item["detail"] == "define Player in-check: truth"


def test_a_buffer_with_no_file(editor):
    editor.type("untitled:Untitled-1", 'include "maze".\ndraw if Robot positon = A1.')
    assert "`position`" in editor.diagnostics("untitled:Untitled-1")[0]["message"]
