"""Statements, records, modules bound to a world, and errors for code outside the subset."""

import gc
import subprocess
import sys
import traceback

import pytest
from native_support import ENGINES, as_module, as_world

from solworld.interpreter.engines import load_kernel
from solworld.interpreter.kernel.memory import allocate_floats, allocate_words
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.native import jit
from solworld.interpreter.native.translator import translate_world
from solworld.interpreter.native.values import SubsetError

NO_WORLD = Program("", {})

STATEMENTS = """
LIMIT = 5

def fibonacci(n: int) -> int:
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a

def is_even(n: int) -> bool:
    return n == 0 or _is_odd(n - 1)

def _is_odd(n: int) -> bool:
    return n != 0 and is_even(n - 1)

def loops(n: int) -> int:
    total = 0
    for i in range(n, -3, -2):
        if i == LIMIT:
            continue
        for j in range(1, i):
            if j > 3:
                break
            total += i * j
        n += 1
    while True:
        total += 1
        if total % 7 == 0:
            break
    while n > 0:
        n -= 3
        if n == 4:
            return -total
    return total * 100 + i

def assigned_in_a_branch(n: int) -> int:
    if n > 2:
        once = n * n
    if n > 3:
        return once
    elif n == 1:
        return -1
    else:
        pass
    return 0

def _note(log: Words, digit: int) -> bool:
    log[0] = log[0] * 10 + digit
    return digit % 2 == 0

def order_of_effects(n: int) -> int:
    log = local_words(2)
    log[0] = 0
    log[1] = int(_note(log, n % 10) and _note(log, 2) or _note(log, 3) and False)
    log[int(_note(log, 5))] += int(_note(log, 4))
    assert n >= 0
    return log[0] * 2 + log[1]

def dead_code(n: int) -> int:
    if LIMIT > 9 and undefined():
        return [n]
    for _ in range(LIMIT - 5):
        undefined()
    return n if LIMIT == 5 else undefined()
"""


@pytest.mark.parametrize(
    "name",
    ["fibonacci", "is_even", "loops", "assigned_in_a_branch", "order_of_effects", "dead_code"],
)
def test_statements_agree(name):
    python, native = (getattr(as_world(STATEMENTS, engine), name) for engine in ENGINES)
    assert [native(n) for n in range(20)] == [python(n) for n in range(20)]


RECORDS = """
class Tally(Record):
    count: int

class Work(Record):
    tally: Tally
    front: Words
    back: Words
    weights: Floats
    total: float
    is_done: bool

def step(work: Work) -> None:
    work.tally.count += 1
    work.front[0] += 5
    work.front, work.back = work.back[1:], work.front
    work.total += work.weights[1:][0]
    work.is_done = not work.is_done
"""


EXTENDED = """
class Walk(Record):
    nodes: int


class Proof(Walk):
    proved: int


def count(walk: Walk) -> None:
    walk.nodes += 1


def prove(proof: Proof) -> None:
    count(proof)
    proof.proved = proof.nodes
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_a_record_serves_as_the_one_that_it_extends(engine, tmp_path):
    module = as_module(EXTENDED, tmp_path)
    kernel = load_kernel(module, NO_WORLD, engine)
    proof = kernel.new(module.Proof, nodes=5)
    kernel.count(proof)
    kernel.prove(proof)
    assert (proof.nodes, proof.proved) == (7, 7)


@pytest.mark.parametrize("engine", ENGINES)
def test_python_and_kernel_share_a_record(engine, tmp_path):
    module = as_module(RECORDS, tmp_path)
    kernel = load_kernel(module, NO_WORLD, engine)
    work = kernel.new(module.Work, tally=kernel.new(module.Tally, count=6), total=0.5)
    work.front, work.back = allocate_words(2), allocate_words(100_000)
    work.weights = allocate_floats(2)
    work.weights[1] = 2.25
    assert work.is_done is False
    kernel.step(work)
    assert (work.tally.count, work.total, work.is_done) == (7, 2.75, True)
    work.back = work.back
    gc.collect()
    assert (len(work.front), work.front[-1], work.back.tolist()) == (99_999, 0, [5, 0])
    with pytest.raises(TypeError, match="Work has no field colour"):
        kernel.new(module.Work, colour=1)


def test_machine_code_refuses_a_record_of_another_shape(tmp_path):
    module = as_module(RECORDS, tmp_path)
    kernel = load_kernel(module, NO_WORLD, "native")
    with pytest.raises(TypeError, match=r"takes a Work\(tally, .*not a Tally\(count\)"):
        kernel.step(kernel.new(module.Tally))


def program_with(words):
    long_body = "".join(f"    total += s[0] * {n}\n" for n in range(400))
    return Program(
        "def turn(s: Words) -> int:\n    return _first(s)\n"
        "def _first(s: Words) -> int:\n    return s[0] + WORDS\n"
        "def ending(w: Words, s: Words, repetitions: int) -> int:\n"
        f"    total = 0\n{long_body}    return total\n",
        {"WORDS": words},
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_modules_are_bound_to_each_world(engine, tmp_path):
    helper = as_module(
        """
        from solworld.interpreter.kernel.world import WORDS, turn
        STRIDE = WORDS + 2
        def doubled_turn(s: Words) -> int:
            return 2 * turn(s)
        """,
        tmp_path,
    )
    module = as_module(
        f"""
        from solworld.interpreter.kernel import world
        from {helper.__name__} import STRIDE, doubled_turn
        def combined(s: Words) -> int:
            return doubled_turn(s) + STRIDE * world.WORDS + world.ending(s, s, 1)
        def _hidden() -> int:
            return STRIDE
        """,
        tmp_path,
    )
    state = allocate_words(1)
    state[0] = 1
    small, large = (load_kernel(module, program_with(words), engine) for words in (3, 10))
    assert small.combined(state) == 2 * 4 + 5 * 3 + sum(range(400))
    assert large.combined(state) == 2 * 11 + 12 * 10 + sum(range(400))
    assert (small.STRIDE, large._hidden(), large.doubled_turn(state)) == (5, 12, 22)


def test_a_python_traceback_shows_the_generated_line():
    kernel = as_world("def f(a: Words) -> int:\n    return a[7]\n", "python")
    with pytest.raises(IndexError) as caught:
        kernel.f(allocate_words(1))
    assert "return a[7]" in "".join(traceback.format_exception(caught.value))


def test_local_words_with_constant_indices_become_registers():
    source = (
        "def _flip(t: Words) -> None:\n    t[1] = ~t[2]\n"
        "def f(s: Words) -> int:\n    t = local_words(4)\n    copy_words(t, s, 4)\n"
        "    _flip(t)\n    return t[1]\n"
    )
    ir, _ = translate_world(Program(source, {}))
    assert "alloca" in ir
    assert "alloca" not in str(jit.optimize(ir))


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("return x", "expected int, not float"),
        ("a = x", "expected int, not float"),
        ("x = x + a", "expected float, not int"),
        ("if a: pass", "expected bool, not int"),
        ("a = a / a", "int has no operator Div"),
        ("a = a & (1 << 64)", "beyond 64 bits"),
        ("b = [a]", "no List expression"),
        ("del a", "no Delete statement"),
        ("a = missing", "missing is not defined"),
        ("b = b + 1", "b is read before it is assigned"),
        ("print(a)", "cannot call print"),
        ("a = f(a)", "f takes 3 arguments, not 1"),
        ("a = min(a, a, a)", "min takes 2 arguments, not 3"),
        ("w = w[1:2]", "the only slice"),
        ("w = local_words(a)", "expected a constant"),
        ("a = w.size", "Words has no field size"),
        ("for i in w: pass", "runs over a range"),
        ("b = one_bit(a, 1) | one_bit(a, 2)", r"expected Bits\[2\], not Bits\[1\]"),
    ],
)
def test_code_outside_the_subset_is_refused_with_its_place(statement, complaint):
    source = f"def f(a: int, x: float, w: Words) -> int:\n    {statement}\n    return 0\n"
    with pytest.raises(SubsetError, match=f"<world>:2: in f: .*{complaint}"):
        translate_world(Program(source, {}))


def test_the_python_engine_needs_no_llvmlite():
    script = """
import sys
sys.modules["llvmlite"] = None
from solworld.interpreter import engines
from solworld.interpreter.kernel import program
from solworld.interpreter.search import hashing
kernel = engines.load_kernel(hashing, program.Program("", {}), "python")
print(engines.native_available(), kernel.mix(0))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("False 0\n", "")
