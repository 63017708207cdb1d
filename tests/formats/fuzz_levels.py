"""Fuzzes the level readers: whatever the bytes, the only error is an `InputError` with a hint.

pip install atheris
python tests/formats/fuzz_levels.py NEW_CORPUS_FOLDER tests/formats/files -max_total_time=600
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["solworld.formats", "solworld.dsl.decoding"]):
    from solworld.dsl.decoding import decode
    from solworld.dsl.diagnostics import Diagnostic, InputError
    from solworld.dsl.loading import PictureRows
    from solworld.formats.levels import level_file, load_with_level

# Beside the sample map, so that scenarios find it.
NAME = str(Path(__file__).parent / "files" / "fuzzed")


def take_only_levels(picture):
    if not isinstance(picture, PictureRows):
        raise InputError(Diagnostic("not this world's own symbols", None, "try a format"))
    assert picture.rows and any(picture.rows)


def read(data):
    for level in (None, 2, 3):
        try:
            source = decode(NAME, data)
            load_with_level(take_only_levels, source, level)
            assert len(level_file(source).titles()) >= (level or 1)
        except InputError as error:
            assert str(error) and all(diagnostic.hint for diagnostic in error.diagnostics)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
