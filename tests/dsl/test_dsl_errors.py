"""Runs the cases in errors/*.sol, whose expectations stand in their comments.

A file is a prelude and then cases, each under a `# case: TITLE` line and loaded after the prelude.
`#  ^ error: TEXT` expects an error (or a warning) that holds TEXT, at the caret's column of the
line above; `#<` stands for column 1. `# hint: TEXT` checks its hint. No other may be reported.
"""

import re
from pathlib import Path

import pytest

from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source

MARK = re.compile(r"#(<| *\^) (error|warning): (.*)")


def cases():
    for path in sorted((Path(__file__).parent / "errors").glob("*.sol")):
        prelude, *parts = path.read_text(encoding="utf-8").split("# case: ")
        for part in parts:
            title, _, body = part.partition("\n")
            yield pytest.param(prelude + body, id=f"{path.stem}: {title}")


def expectations(text):
    expected, code_line = [], 0
    for number, line in enumerate(text.split("\n"), 1):
        if mark := MARK.fullmatch(line):
            column = 1 if mark[1] == "<" else mark.end(1)
            expected.append([code_line, column, mark[2], mark[3], ""])
        elif line.startswith("# hint: "):
            expected[-1][-1] = line.removeprefix("# hint: ")
        else:
            code_line = number
    return expected


@pytest.mark.parametrize("text", list(cases()))
def test_reports_exactly_what_is_expected(text):
    try:
        found = load_world(Source("case.sol", text)).world.warnings
    except InputError as error:
        found = error.diagnostics
    expected = expectations(text)
    report = "\n".join(map(str, found))
    assert expected
    places = [[d.span.line, d.span.column, d.severity] for d in found]
    assert places == [expectation[:3] for expectation in expected], report
    for diagnostic, (*_, message, hint) in zip(found, expected, strict=True):
        assert message in diagnostic.message, report
        assert diagnostic.hint and hint in diagnostic.hint, report
