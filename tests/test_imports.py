"""Imports run one way: from the product, through the interpreter, to the language."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DSL, INTERPRETER = "solworld.dsl", "solworld.interpreter"
KERNEL = f"{INTERPRETER}.kernel"

# All that each folder may import, besides the standard library and attrs.
ALLOWED = {
    "dsl": [DSL, "lark"],
    "dsl/model": [f"{DSL}.model", f"{DSL}.source", f"{DSL}.diagnostics"],
    "interpreter": [DSL, INTERPRETER, "llvmlite"],
    "interpreter/reference": [DSL, f"{INTERPRETER}.reference", f"{INTERPRETER}.values"],
    "interpreter/compiler": [
        *(DSL, KERNEL),
        *(f"{INTERPRETER}.{name}" for name in ("compiler", "cache", "usage", "values")),
    ],
    "interpreter/native": [KERNEL, f"{INTERPRETER}.native", f"{INTERPRETER}.cache", "llvmlite"],
}
FORBIDDEN = {
    "interpreter/search": [f"{INTERPRETER}.compiler", f"{INTERPRETER}.native"],
    "examples": ["solworld."],
    **{
        f"solworld/{name}": ["solworld.cli", "solworld.studio", "solworld.editing", "rich"]
        for name in ("agents", "formats", "analysis", "lab")
    },
}


@cache
def imports_of(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return [name for name in names if name.split(".")[0] not in {*sys.stdlib_module_names, "attrs"}]


def imports_under(folder):
    files = sorted((ROOT / folder).rglob("*.py"))
    assert files
    return [(str(path.relative_to(ROOT)), name) for path in files for name in imports_of(path)]


@pytest.mark.parametrize("folder", ALLOWED)
def test_a_layer_imports_only_what_lies_below(folder):
    allowed = tuple(ALLOWED[folder])
    assert [pair for pair in imports_under(folder) if not pair[1].startswith(allowed)] == []


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_a_part_keeps_away_from_what_it_should_not_know(folder):
    forbidden = tuple(FORBIDDEN[folder])
    assert [pair for pair in imports_under(folder) if pair[1].startswith(forbidden)] == []


def test_the_language_and_the_interpreter_print_nothing():
    for path in [*(ROOT / "dsl").rglob("*.py"), *(ROOT / "interpreter").rglob("*.py")]:
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        assert not any(isinstance(node, ast.Name) and node.id == "print" for node in nodes), path


def test_playing_imports_no_optional_library():
    extras = {"chess", "cmaes", "distributed", "matplotlib", "numpy", "pygls", "starlette"}
    program = (
        "import sys, solworld; solworld.best(solworld.load('tictactoe'), depth=1);"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "solworld.core.position" in done.stdout, done.stderr
    assert extras.isdisjoint(done.stdout.split())
