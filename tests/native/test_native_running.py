"""Stopping a kernel, and the pieces that searches share."""

import _thread
import random
import threading
import time
from collections import Counter

import pytest
from native_support import ENGINES, as_world

from solworld.interpreter.engines import load_kernel
from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.search import randomness, state_set
from solworld.interpreter.search.state_store import StateStore

SPIN = """
def spin(stop: Words) -> int:
    while atomic_load(stop, 0) == 0:
        pass
    return 7

def descend(depth: int) -> int:
    return 0 if depth == 0 else descend(depth - 1) + 1
"""


def spin(engine, **options):
    kernel, stop = as_world(SPIN, engine), allocate_words(1)
    return run_interruptibly(lambda: kernel.spin(stop), stop, **options)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_deadline_a_cancel_and_ctrl_c_each_stop_a_kernel(engine):
    assert spin(engine, deadline=time.monotonic() + 0.01) == 7
    cancel = threading.Event()
    assert spin(engine, cancel=cancel, on_tick=cancel.set) == 7
    with pytest.raises(KeyboardInterrupt):
        spin(engine, on_tick=_thread.interrupt_main)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_kernel_may_recurse_deeply(engine):
    kernel = as_world(SPIN, engine)
    assert run_interruptibly(lambda: kernel.descend(10_000), allocate_words(1)) == 10_000


def test_an_error_on_the_worker_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        run_interruptibly(lambda: 1 // 0, allocate_words(1))


def test_too_much_memory_is_a_memory_error():
    with pytest.raises(MemoryError):
        allocate_words(2**59)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_state_set_numbers_states_as_a_dict_does_until_memory_ends(engine):
    kernel = load_kernel(state_set, Program("", {}), engine)
    store = StateStore(kernel, key_words=2, stride=3, max_bytes=200_000)
    state, numbers, rng = allocate_words(2), {}, random.Random(1)
    while kernel.has_room(store.states, 1) or store.grow():
        key = state[0], state[1] = rng.randrange(-50, 50) << 57, rng.randrange(100)
        assert kernel.find_state(store.states, state, 2, 3) == numbers.get(key, state_set.ABSENT)
        assert kernel.add_state(store.states, state, 2, 3) == numbers.setdefault(key, len(numbers))
    assert 100_000 < 8 * (len(store.states.slots) + 3 * len(numbers)) <= 200_000


@pytest.mark.parametrize("engine", ENGINES)
def test_the_generator_is_splitmix64_and_even(engine):
    kernel, generator = load_kernel(randomness, Program("", {}), engine), allocate_words(1)
    assert kernel.random_word(generator) % 2**64 == 0xE220A8397B1DCDAF
    counts = Counter(kernel.random_below(generator, 7) for _ in range(7000))
    assert sorted(counts) == list(range(7))
    assert all(880 < count < 1120 for count in counts.values())
