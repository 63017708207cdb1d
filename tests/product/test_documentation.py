"""Runs the examples of every page, in order, as a reader in a folder of their own would.

- A `sol` block must parse. One that starts `# NAME.sol` is saved under that name and checked, and
  one that starts `# NAME.sol, continued` is added to that file.
- In a `console` block, `$ solworld …` and `$ python examples/…` must print what follows them.
  `...` matches anything, and so does a command shown with no output.
- A `pycon` block is a doctest.
"""

import doctest
import inspect
import io
import re
import runpy
import shlex
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

import solworld
from solworld.cli.main import main
from solworld.dsl.source import Source
from solworld.dsl.syntax.parser import parse_file

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*.md")]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# ([\w-]+\.sol)(, continued)?")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@each_page
def test_examples(page, tmp_path, monkeypatch):
    for folder in ("examples", "worlds"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    names = {"solworld": solworld}
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "sol":
            try_sentences(text)
        elif language == "console":
            try_commands(text)
        elif language == "pycon":
            try_python(text, names, page.name)


@each_page
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            slugs += [f"{slug}-1" for slug in slugs if slugs.count(slug) > 1]
            assert anchor in slugs, f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("name", solworld.__all__)
def test_docstring(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    member = getattr(solworld, name)
    assert member.__doc__
    assert inspect.isclass(member) or ">>>" in member.__doc__, "a function needs an example"
    for found in doctest.DocTestFinder().find(member, name, globs={}):
        try_python(found.docstring, {"solworld": solworld}, found.name)


def try_sentences(text):
    named = FILE_NAME.match(text)
    assert not parse_file(Source("example.sol", text)).errors
    if not named:
        return
    path = Path(named[1])
    path.write_text((path.read_text("utf-8") if named[2] else "") + text, "utf-8")
    if re.search(r"^(players|include) ", path.read_text("utf-8"), re.MULTILINE):
        code, printed = run(["solworld", "check", path.name])
        assert code == 0, printed


def try_commands(text):
    for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        if command.startswith(("solworld ", "python examples/")):
            code, printed = run(shlex.split(command, comments=True))
            assert code != 2 or "error" in expected, f"$ {command}\n{printed}"
            matches = re.fullmatch(pattern_of(expected), trimmed(printed), re.DOTALL)
            assert matches, f"$ {command}\n{printed}\nThe page has:\n{expected}"


def trimmed(text):
    return "".join(f"{line.rstrip()}\n" for line in text.strip("\n").split("\n"))


def pattern_of(expected):
    """A line of `...` stands for any lines, or none."""
    return "".join(
        ".*?" if line.strip() == "..." else ".*?".join(map(re.escape, line.split("...")))
        for line in trimmed(expected.strip("\n") or "...").splitlines(keepends=True)
    )


def run(words):
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed), pytest.MonkeyPatch.context() as patch:
        if words[0] == "solworld":
            return main(words[1:]), printed.getvalue()
        patch.setattr(sys, "argv", words[1:])
        patch.syspath_prepend(Path(words[1]).parent)
        runpy.run_path(words[1], run_name="__main__")
    return 0, printed.getvalue()


def try_python(text, names, title):
    test = doctest.DocTestParser().get_doctest(text, names, title, None, 0)
    report = io.StringIO()
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.write, clear_globs=False).failed, report.getvalue()
    names.update(test.globs)
