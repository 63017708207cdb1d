"""No edit, however small, is given a part that was compiled for another world."""

import random
import re

import pytest

from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import find_world, load_world
from solworld.dsl.source import Source
from solworld.interpreter.compiler.compilation import compile_afresh, compile_world
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.parts import Part

SWAPS = {" and ": " or ", " = ": " != ", " + ": " - ", "maximize": "minimize", " opponent": ""}


def edits_of(text):
    text = re.sub(r"#.*", "", text)
    for found in re.finditer("|".join([r"(?<= )\d+", *map(re.escape, SWAPS)]), text):
        new = SWAPS[found[0]] if found[0] in SWAPS else str(int(found[0]) + 1)
        yield text[: found.start()] + new + text[found.end() :]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *[(name, 12) for name in ("tictactoe", "pig", "kuhn")],
        *[
            pytest.param(name, 60, marks=pytest.mark.long)
            for name in ("connect4", "leduc", "eight")
        ],
    ],
)
def test_cached_parts_are_what_the_compiler_would_write(name, count):
    text = find_world(name).read_text(encoding="utf-8")
    edits, programs = list(edits_of(text)), set()
    for edited in [text, *random.Random(name).sample(edits, min(count, len(edits)))]:
        try:
            layout = Layout(load_world(Source("edited.sol", edited)).world)
        except InputError:
            continue
        compiled = compile_world(layout, frozenset(), Part.PLAYOUTS)
        assert compiled == compile_afresh(layout, frozenset())[0]
        programs.add(compiled.program.source)
    assert len(programs) > 3
