"""Random games."""

import random
import time
from collections.abc import Sequence

from attrs import frozen

from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.sampling.kernels import playout
from solworld.interpreter.search.trail_store import new_trail


@frozen
class Playouts:
    games: int
    wins: tuple[int, ...]  # by player
    draws: int
    moves: int
    seconds: float


def new_sampler(
    machine: Machine, kernel: Kernel, states: Sequence[Packed], seed: int | None
) -> playout.Sampler:
    """`states` is the game so far, the root included."""
    room = playout.LINE_ROOM
    return kernel.new(
        playout.Sampler,
        generator=words_of(random.Random(seed).randbytes(8)),
        moves=allocate_words(machine.max_moves),
        line=allocate_words(room),
        trail=new_trail(machine, states, room),
        stop=allocate_words(1),
    )


def play_at_random(
    machine: Machine,
    root: Packed,
    games: int,
    *,
    history: Sequence[Packed] = (),
    seed: int | None = None,
) -> Playouts:
    """Plays that many games from an unfinished world, with each legal move as likely."""
    kernel, workspace = machine.load(playout), machine.workspace()
    sampler = new_sampler(machine, kernel, [*history, root], seed)
    totals = allocate_words(machine.program.constants["PLAYERS"] + 3)
    started = time.perf_counter()
    run_interruptibly(
        lambda: kernel.play_many(workspace, sampler, words_of(root), games, totals), sampler.stop
    )
    seconds = time.perf_counter() - started
    machine.raise_fault(workspace, root, sampler.line[: sampler.length])
    *wins, played, draws, moves = totals.tolist()
    return Playouts(played, tuple(wins), draws, moves, seconds)
