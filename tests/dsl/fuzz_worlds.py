"""Fuzzes the decoder, the parser and the checker. Needs `pip install atheris`.

    python tests/dsl/fuzz_worlds.py -max_total_time=600

Any input must load or raise `InputError` with a place and a hint. After a 0x01 byte comes a
picture, and after a 0x02 byte an expression to ask. The first input that shows each kind of fault
is printed with its traceback, and the run goes on.
"""

import re
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["solworld.dsl"]):
    import solworld.dsl.checking  # noqa: F401 (loading imports it late, which would leave it unwatched)
    from solworld.dsl.decoding import decode
    from solworld.dsl.diagnostics import InputError
    from solworld.dsl.loading import load_world, shipped_worlds
    from solworld.dsl.syntax.tokens import RESERVED, SENTENCE_FORMS

import random

from mutation import require_helpful

WORDS = """size first last at(1) sum min max abs sqrt number next previous column row step(North)
    shift(1,1) slide(Straight,{}) leap(1,2) spread(Direction,Square) manhattan(A1) opposite opponent
    mobility can(move) stuck turn time repetitions squares Player Square Direction A1 {}
    set of truth 0 -1 0.5 9223372036854775807 ( ) { } , : . = != < + - * / & | " as"""
VOCABULARY = [word.encode() for word in sorted({*RESERVED, *SENTENCE_FORMS, *WORDS.split()})]
PIECE = re.compile(rb"\s+|[\w-]+|.", re.DOTALL)
INCLUDES_A_PATH = re.compile(rb'include[^.]*"[^"]*[/\\]')
faults_seen = set()


def check(data):
    if INCLUDES_A_PATH.search(data):  # so that only the shipped worlds are read
        return
    try:
        load(data)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        if (kind := (type(error), place.filename, place.lineno)) not in faults_seen:
            faults_seen.add(kind)
            print(f"FAULT on {data!r}\n{traceback.format_exc(limit=-4)}", flush=True)


def load(data):
    rest, _, question = data.partition(b"\x02")
    world, _, picture = rest.partition(b"\x01")
    try:
        drawn = decode("picture", picture) if picture else None
        load_world(decode("world.sol", world), picture=drawn).expression(decode("ask", question))
    except InputError as error:
        require_helpful(error)


def mutate(data, max_size, seed):
    """Mostly whole words and runs of them, since few changes of bytes get past the parser."""
    rng = random.Random(seed)
    pieces = PIECE.findall(data)
    if not pieces or rng.random() < 0.2:
        return atheris.Mutate(data, max_size)
    at, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
    new = [rng.choice(VOCABULARY)] if rng.random() < 0.6 else pieces[other:][: rng.randint(0, 9)]
    pieces[at : at + rng.choice((0, 1, 1, 3))] = [b" ", *new, b" "]
    return b"".join(pieces)[:max_size]


def write_seeds(folder):
    paths = [*shipped_worlds().values(), *(Path(__file__).parent / "worlds").glob("*.sol")]
    texts = [path.read_bytes() for path in paths]
    for path in (Path(__file__).parent / "errors").glob("*.sol"):
        prelude, *cases = path.read_bytes().split(b"# case: ")
        texts += [prelude + case.partition(b"\n")[2] for case in cases]
    texts += [b'include "sokoban".\x01#@$.\n ##', b'include "eight".\x011 2 3\n4 5 6\n7 8 _']
    texts += [b'include "maze".\x01' + rows for rows in (b"R.#\n\t.E", b"R . #\r\n. E")]
    for index, text in enumerate(texts):
        (folder / str(index)).write_bytes(re.sub(rb"(?m)^#.*\n", b"", text) + b"\x02turn")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        write_seeds(Path(corpus))
        atheris.Setup([*sys.argv, "-timeout=60", corpus], check, custom_mutator=mutate)
        atheris.Fuzz()
