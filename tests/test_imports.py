"""Imports run one way: from the product, through the interpreter, to the language."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import solworld

ROOT = Path(__file__).resolve().parents[1]
DSL, INTERPRETER = "solworld.dsl", "solworld.interpreter"
KERNEL = f"{INTERPRETER}.kernel"

# All that each folder may import, besides the standard library and attrs.
ALLOWED = {
    "dsl": [DSL, "chardet", "lark"],
    "dsl/model": [f"{DSL}.model", f"{DSL}.source", f"{DSL}.diagnostics"],
    "interpreter": [DSL, INTERPRETER, "llvmlite", "psutil"],
    "interpreter/reference": [
        DSL,
        *(f"{INTERPRETER}.{name}" for name in ("reference", "notation", "values")),
    ],
    "interpreter/compiler": [
        *(DSL, KERNEL),
        *(f"{INTERPRETER}.{name}" for name in ("compiler", "usage", "values")),
    ],
    "interpreter/native": [
        KERNEL,
        f"{INTERPRETER}.native",
        f"{DSL}.cache",
        f"{DSL}.progress",
        "llvmlite",
    ],
}
FORBIDDEN = {
    "interpreter/search": [f"{INTERPRETER}.compiler", f"{INTERPRETER}.native"],
    "examples": ["solworld."],
    **{f"solworld/{name}": ["rich"] for name in ("core", "formats", "agents", "analysis", "lab")},
}

WAYS_IN = ["cli", "studio", "editing", "uci", "environments", "exporting"]
FLOORS = [
    *(["dsl"], ["interpreter"], ["support"], ["core"], ["formats"], ["storage"], ["agents"]),
    *(["analysis"], ["lab"], WAYS_IN, ["__init__", "__main__", "position", "rules"]),
]
FLOOR_OF = {package: height for height, floor in enumerate(FLOORS) for package in floor}

MODULES = {
    ".".join(("solworld", *path.relative_to(base).with_suffix("").parts)): path
    for base, folder in [(ROOT, "dsl"), (ROOT, "interpreter"), (ROOT / "solworld", ".")]
    for path in (base / folder).rglob("*.py")
    if path.resolve() == path  # not again through the links in `solworld/`
}


@cache
def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


def for_annotations(path):
    tests = [node for node in nodes_of(path) if isinstance(node, ast.If)]
    return [
        line for node in tests if ast.unparse(node.test) == "TYPE_CHECKING" for line in node.body
    ]


def imports_of(path, left_out=()):
    """Wherever they stand: inside functions, and for type checkers alone."""
    names = []
    for node in nodes_of(path):
        if node in left_out:
            continue
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return [name for name in names if name.split(".")[0] not in {*sys.stdlib_module_names, "attrs"}]


def module_of(name):
    """The module that holds an imported name."""
    while name and not (found := {name, f"{name}.__init__"} & MODULES.keys()):
        name = name.rpartition(".")[0]
    return found.pop() if name else None


def modules_imported(name, left_out=()):
    """`solworld` itself is on the top floor, and the others take only its version."""
    names = set(imports_of(MODULES[name], left_out)) - {"solworld.__version__"}
    return set(map(module_of, names)) - {None, name}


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


def test_a_module_imports_only_from_its_own_package_and_the_floors_below():
    def may_import(package, other):
        starts_it = package == "cli" and other in WAYS_IN
        return other == package or starts_it or FLOOR_OF[other] < FLOOR_OF[package]

    pairs = [(name, other) for name in MODULES for other in modules_imported(name)]
    assert [pair for pair in pairs if not may_import(*(n.split(".")[1] for n in pair))] == []


def test_no_modules_import_each_other_in_a_circle():
    # The parts of a recursive walk over a tree may name each other's types.
    graph = {
        name: modules_imported(name, for_annotations(path) * name.startswith((DSL, INTERPRETER)))
        for name, path in MODULES.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" <- ".join(error.args[1]))


def names_in(path):
    return {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes_of(path)}


def test_no_import_is_hidden_in_a_string():
    hiding = {"import_module", "__import__"}
    found = [name for name, path in MODULES.items() if hiding & names_in(path)]
    # One binds a kernel's own plain imports to a world; the other looks for optional libraries.
    assert sorted(found) == [f"{KERNEL}.binding", "solworld.support.extras"]


def test_no_package_shares_its_name_with_an_export():
    assert FLOOR_OF.keys().isdisjoint(solworld.__all__)


def test_the_language_and_the_interpreter_print_nothing():
    for path in [*(ROOT / "dsl").rglob("*.py"), *(ROOT / "interpreter").rglob("*.py")]:
        assert "print" not in names_in(path), path


def test_playing_imports_no_optional_library():
    extras = {"chess", "cmaes", "distributed", "matplotlib", "numpy", "pygls", "starlette"}
    program = (
        "import sys, solworld; solworld.best(solworld.load('tictactoe'), depth=1);"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "solworld.core.position" in done.stdout, done.stderr
    assert extras.isdisjoint(done.stdout.split())
