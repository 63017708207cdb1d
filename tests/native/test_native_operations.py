"""Every operator and intrinsic gives in machine code what it gives in Python."""

import inspect
import itertools
import re
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from native_support import ENGINES, as_world

from solworld.interpreter.kernel import intrinsics
from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.native import nth_bit

LOWEST, HIGHEST = -(2**63), 2**63 - 1
EDGES = [0, 1, -1, 2, -2, 7, -7, 63, 64, 2**32, LOWEST, LOWEST + 1, HIGHEST]
words = st.sampled_from(EDGES) | st.integers(LOWEST, HIGHEST) | st.integers(-99, 99)
floats = st.sampled_from([0.0, -0.0, 1.0, float("nan")]) | st.floats()
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)

STEPS = sum(step << 64 * way for way, step in enumerate([1, 6, 7, 8]))
STARTS = sum(0x0F0F0F0F >> way << 64 * way for way in range(4))

# In these, a and b are ints, n is a shift count, x and y are floats, and p and q are truths.
INTS = [
    *(f"a {op} b" for op in ["+", "-", "*", "//", "%", "&", "|", "^"]),
    *(f"a {op} {divisor}" for op in ["//", "%"] for divisor in [1, -1, 8, -8, 7, -7]),
    *("a << n", "a >> n", "-a", "~a", "abs(a)", "min(a, b)", "max(a, b)", "int(x)", "int(p)"),
    *(f"wrapping_{name}(a, b)" for name in ["add", "subtract", "multiply"]),
    "wrapping_multiply(a, 0x9E3779B97F4A7C15)",
    "wrapping_shift_left(a, n)",
    "unsigned_shift_right(a, n)",
    "natural_quotient(a & 0xFFFFFFFFFF, n + 1) + natural_quotient(n, 7)",
    "natural_remainder(a & 0xFFFFFFFFFF, n + 1) + natural_remainder(n, 7)",
    "choose(p, a, b)",
    "a if p else b if q else 3",
    "float_to_word(x)",
    "-7 // 2 + -7 % 3 + (1 << 70 >> 68) + 2**5 + max(1, 2) + abs(-4) + int(True)",
    "count_bits(n) + lowest_bit(n + 1) + highest_bit(n + 1) + without_lowest(n)",
]
FLOATS = [
    *(f"x {op} y" for op in "+-*/"),
    *("-x", "abs(x)", "min(x, y)", "max(x, y)", "float(a)", "float(p)", "sqrt(abs(x))"),
    *("log(abs(x) + 0.5)", "exp(min(x, 700.0))"),
    *("x * 2", "1 - x", "x * 0.1 + y", "choose(p, x, y)", "word_to_float(a)", "1e308 * 10.0"),
]
BOOLS = [
    *(f"{u} {op} {v}" for u, v in ["ab", "xy"] for op in ["==", "!=", "<", "<=", ">", ">="]),
    *(f"p {op} q" for op in ["&", "|", "^", "==", "!=", "and", "or"]),
    *("not p", "p and True", "p and False", "False or p", "p or q or a < b", "a < n <= b"),
    *("a in (0, 1, b)", "a not in (0, 1)", "choose(p, q, False)", "has_bit(a, n)"),
    *(f"{name}_overflows(a, b)" for name in ["add", "subtract", "multiply"]),
    *(
        f"has_run(bits_of_word(a & b, 1), {length}, bits({STEPS:#x}, 4), bits({STARTS:#x}, 4))"
        for length in [3, 4, 5]
    ),
]
SCALARS = [
    (text, kind)
    for texts, kind in [(INTS, "int"), (FLOATS, "float"), (BOOLS, "bool")]
    for text in texts
]
SCALAR_SOURCE = "".join(
    f"def f{number}(a: int, b: int, n: int, x: float, y: float, p: bool, q: bool) -> {kind}:\n"
    f"    return {text}\n"
    for number, (text, kind) in enumerate(SCALARS)
)


@quick
@given(st.tuples(words, words, st.integers(0, 63), floats, floats, st.booleans(), st.booleans()))
def test_scalar_operations_agree(arguments):
    python, native = (as_world(SCALAR_SOURCE, engine) for engine in ENGINES)
    for number, (text, kind) in enumerate(SCALARS):
        actual = getattr(native, f"f{number}")(*arguments)  # It must not trap, even if undefined.
        try:
            expected = getattr(python, f"f{number}")(*arguments)
        except (ZeroDivisionError, OverflowError, ValueError):
            continue
        if kind != "int" or LOWEST <= expected <= HIGHEST:
            assert repr(actual) == repr(expected), text


# In these, a and b are bitsets of W words, and n is a place.
BITSETS = [
    *("a & b", "a | b", "a ^ b", "a & ~b", "a & bits(5 << 64 * W - 3, W)", "a | 1"),
    *("one_bit(n, W)", "one_bit(64 * W - 1, W)", "bits_up(a, n, W)", "bits_down(a, n)"),
    *(f"bits_up(a, {count}, W)" for count in [0, 1, 63, 64, 65, 130, 1000]),
    *(f"bits_down(a, {count})" for count in [0, 1, 63, 64, 65, 130, 1000]),
    *("without_lowest(a)", "through_lowest(a, W)", "choose(n > 9, a, b)", "a if n > 9 else b"),
    *("bits_of_word(word_of_bits(a, W - 1), W)", "_merged(a, b, n)"),
]
MEASURES = [
    *("count_bits(a)", "lowest_bit(a) if a != 0 else 0", "highest_bit(a) if a != 0 else 0"),
    *("int(has_bit(a, n))", "int(has_bit(a, 64 * W - 1))", "int(a == b)", "int(a != bits(0, W))"),
    *("nth_bit(a, n)", "nth_bit(a, n % 8)"),
]


def bitset_source(width):
    lines = [
        "@never_inline",
        "def _merged(a: Bits[W], b: Bits[W], n: int) -> Bits[W]:",
        "    for _ in range(n % 3):",
        "        a, b = b, a ^ b",
        "    return a",
        "def run(given: Words, n: int, out: Words) -> None:",
        "    a = load_bits(given, 0, W)",
        "    b = load_bits(given, W, W)",
        *(f"    store_bits(out, {at} * W, {text}, W)" for at, text in enumerate(BITSETS)),
        *(f"    out[{at} * W] = {text}" for at, text in enumerate(MEASURES, len(BITSETS))),
    ]
    return re.sub(r"\bW\b", str(width), "\n".join(lines))


@pytest.mark.parametrize("width", [1, 2, 3, 6, 8])
@settings(quick, max_examples=60)
@given(data=st.data())
def test_bitset_operations_agree(width, data):
    operands = data.draw(st.lists(st.just(0) | words, min_size=2 * width, max_size=2 * width))
    place = data.draw(st.integers(0, 64 * width - 1))
    texts = BITSETS + MEASURES
    results = []
    for engine in ENGINES:
        out = allocate_words(len(texts) * width)
        given_words = words_of(struct.pack(f"{2 * width}q", *operands))
        as_world(bitset_source(width), engine).run(given_words, place, out)
        results.append({text: out[at * width :][:width].tolist() for at, text in enumerate(texts)})
    assert results[0] == results[1]


@pytest.mark.parametrize("on_any_processor", [False, True])
def test_the_nth_bit_is_that_of_a_list_of_places(on_any_processor, monkeypatch):
    if on_any_processor:
        portable = nth_bit.definition()
        monkeypatch.setattr(nth_bit, "definition", lambda *_: portable)
    name = f"run_{on_any_processor}"  # so that neither is taken from the other's cache
    source = f"def {name}(word: int, rank: int) -> int:\n    return nth_bit(word, rank)"
    for engine, word in itertools.product(ENGINES, [0, 1, -1, LOWEST, 0x5A5A_0000_F00F_8001]):
        run = getattr(as_world(source, engine), name)
        places = [place for place in range(64) if word >> place & 1]
        assert [run(word, rank) for rank in range(64)] == (places + [63] * 64)[:64]


MEMORY_SOURCE = """
def shuffle(array: Words, count: int) -> None:
    spare = local_words(40)
    clear_words(spare, 40)
    copy_words(spare[1:], array, count)
    copy_words(array, array[50:], 3)
    clear_words(array[3:], 2)
    clear_words(array[60:], count)
    copy_words(array[5:], spare, 40)
    prefetch(array, 7)
    atomic_store(array, 99, atomic_load(array, 6) + 1)
    array[98] = atomic_add(array, 99, 5)
    array[97] = int(compare_and_swap(array, 98, array[99], 1))
    array[96] = int(compare_and_swap(array, 98, array[99] - 5, 2))
"""


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("count", [1, 2, 39])
def test_memory_intrinsics(engine, count):
    array = words_of(struct.pack("100q", *range(100, 200)))
    as_world(MEMORY_SOURCE, engine).shuffle(array, count)
    copied = [0, *range(100, 100 + count)] + [0] * (39 - count)
    rest = [*range(145, 160), *[0] * count, *range(160 + count, 196)][:51]
    atomics = [1, 0, 2, 106]
    assert array.tolist() == [150, 151, 152, 0, 0, *copied, *rest, *atomics]


def test_no_intrinsic_is_left_out():
    tested = SCALAR_SOURCE + bitset_source(1) + MEMORY_SOURCE
    functions = inspect.getmembers(intrinsics, inspect.isfunction)
    assert [name for name, _ in functions if name[0] != "_" and name not in tested] == []
