"""Agents given as `FILE.py` and `FILE.py:name`."""

import pytest

import solworld

SCRIPT = """
LAST = -1

def agent(position):
    return position.moves[0]

def contrary(position):
    return position.moves[LAST]
"""


@pytest.mark.parametrize(("suffix", "move"), [("", "place A1"), (":contrary", "place C3")])
def test_a_function_in_a_file_plays(tmp_path, suffix, move):
    (path := tmp_path / "alice.py").write_text(SCRIPT)
    assert solworld.agent(f"{path}{suffix}")(solworld.load("tictactoe")) == move


@pytest.mark.parametrize(
    ("text", "suffix", "words"),
    [
        (None, "", "there is no file"),
        (SCRIPT, ":contrar", "defines no function `contrar`"),
        ("x = 1\ny = x / 0\n", "", "at line 2 with ZeroDivisionError"),
        ("\n\ndef agent(:\n", "", "SyntaxError.*line 3"),
    ],
)
def test_a_file_that_gives_no_agent_is_refused(tmp_path, text, suffix, words):
    path = tmp_path / "alice.py"
    if text is not None:
        path.write_text(text)
    with pytest.raises(solworld.SolError, match=words):
        solworld.agent(f"{path}{suffix}")
