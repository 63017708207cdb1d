"""Fuzzes the reading of records: whatever the bytes, the only error is an `InputError` with a hint.

pip install atheris
python tests/product/fuzz_records.py NEW_CORPUS_FOLDER tests/product/files -max_total_time=600
"""

import sys

import atheris
from attrs import evolve

with atheris.instrument_imports(
    include=["solworld.storage.records", "solworld.cli.seating", "solworld.interpreter.notation"]
):
    import solworld
    from solworld.cli.seating import choose_seats
    from solworld.core.budgets import budget_for
    from solworld.core.position import inside
    from solworld.dsl.decoding import decode
    from solworld.storage.records import read_record

START = solworld.load("maze")


class Maze:
    """Stands in for a record's origin, so that no file that the fuzzer names is opened."""

    world = "maze"

    def load(self, engine):
        return START


def read(data):
    try:
        record = evolve(read_record(decode("fuzzed", data)), origin=Maze())
        budget_for(inside(START).world, **record.bounds)
        choose_seats(START, [], record.seats, False, False)
        position, _ = record.resume("native")
        assert len(position.history) == len(record.moves)
    except solworld.InputError as error:
        assert str(error) and all(diagnostic.hint for diagnostic in error.diagnostics)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
