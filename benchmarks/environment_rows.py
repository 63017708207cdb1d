"""Rows for the environments. Run by itself, it shows how a batch's cost grows with its size.

Each side's steps are timed, with their observations and masks. Choosing the actions is not.
"""

import os
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import peers
import psutil
from harness import Options, Row, Sample, Side, timed

import solworld

_STEPS = 1_000_000  # in a run, over all the plays


def _at_random(size: int, first_masks: Any, step: Callable[[Any], Any], prepare: Any) -> Side:
    numpy, masks = peers.module("numpy"), first_masks
    generator = numpy.random.default_rng(1)

    def side() -> Sample:
        nonlocal masks
        seconds = 0.0
        for _ in range(_STEPS // size):
            actions = prepare((generator.random(masks.shape) + numpy.asarray(masks)).argmax(axis=1))
            started = time.process_time()
            masks = step(actions)
            seconds += time.process_time() - started
        return Sample(_STEPS // size * size, seconds)

    return side


def _our_batch(size: int) -> Side:
    env = solworld.batch_env(solworld.load("connect4"), size, seed=1)
    return _at_random(size, env.reset().masks, lambda actions: env.step(actions).masks, lambda a: a)


def _pgx_batch(size: int) -> Side:
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
    jax, env = peers.module("jax"), peers.module("pgx").make("connect_four")
    step = jax.jit(jax.vmap(peers.module("pgx.experimental").auto_reset(env.step, env.init)))
    keys = jax.random.split(jax.random.PRNGKey(1), size)
    state = jax.vmap(env.init)(keys)

    def masks_after(actions: Any) -> Any:
        nonlocal state
        state = jax.block_until_ready(step(state, actions, keys))
        return state.legal_action_mask

    def prepare(actions: Any) -> Any:
        return jax.device_put(actions.astype("int32")).block_until_ready()

    for _ in range(2):  # compiles it
        masks = masks_after(prepare(peers.module("numpy").zeros(size)))
    return _at_random(size, masks, masks_after, prepare)


def _batches(size: int, options: Options) -> list[Side]:
    return [_our_batch(size), _pgx_batch(size)]


def _cycles(options: Options) -> list[Side]:
    peers.module("pygame")
    theirs = peers.module("pettingzoo.classic.connect_four.connect_four").env()
    ours = solworld.pettingzoo_env(solworld.load("connect4"))

    def games(env: Any) -> tuple[int, None]:
        generator, moves = random.Random(1), 0
        for _ in range(200):
            env.reset()
            for _ in env.agent_iter():
                seen, _, terminated, truncated, _ = env.last()
                is_over = terminated or truncated
                env.step(None if is_over else generator.choice(seen["action_mask"].nonzero()[0]))
                moves += not is_over
        return moves, None

    games(ours)
    return [timed(partial(games, ours)), timed(partial(games, theirs))]


ROWS = [
    Row("env-batch-1000", "steps", "pgx", 5, partial(_batches, 1000), most_repeats=3),
    Row("env-batch-10000", "steps", "pgx", 5, partial(_batches, 10_000), most_repeats=3),
    Row("env-pettingzoo", "moves", "PettingZoo connect_four", 3, _cycles),
]

if __name__ == "__main__":
    import tracemalloc

    print("| Plays | Time a step | Arrays a play | Process's growth |\n|--:|--:|--:|--:|")
    for plays in (1000, 3000, 10_000):
        run = _our_batch(plays)
        tracemalloc.start()
        run()
        peak, before = tracemalloc.get_traced_memory()[1], psutil.Process().memory_info().rss
        tracemalloc.stop()
        nanoseconds = sorted(1e9 * (s := run()).seconds / s.work for _ in range(5))[2]
        growth = psutil.Process().memory_info().rss - before
        print(f"| {plays:,} | {nanoseconds:.0f} ns | {peak // plays} B | {growth >> 10} kB |")
