"""Drives compiled games: it makes their memory, and calls whichever seat is due."""

import random
from collections.abc import Callable, Sequence
from time import thread_time
from typing import Literal, TypeAlias

from attrs import frozen

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_floats, allocate_words, words_of
from solworld.interpreter.kernel.world import CHANCE, FAULT, NOBODY
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.chance import expectimax
from solworld.interpreter.search.games import exact, memory, selective
from solworld.interpreter.search.games.kernels.walk import Walk
from solworld.interpreter.search.games.task import buckets_for, depth_limit, node_limit
from solworld.interpreter.search.selfplay.kernels import (
    by_exact,
    by_expectimax,
    by_selective,
    turns,
)
from solworld.interpreter.search.selfplay.kernels.twister import TWISTER_WORDS

Strategy: TypeAlias = Literal["selective", "alphabeta", "minimax", "expectimax"]

_MOST_PLIES = 1 << 15
_MOST_WORDS = 1 << 24  # of one game's states
_BY_PLY = ("moves", "numbers", "actors", "whims", "louds")
_KERNELS = {"selective": by_selective, "expectimax": by_expectimax}


@frozen
class Player:
    """A search with no clock. `minimax` and `alphabeta` take only a depth."""

    machine: Machine
    strategy: Strategy
    budget: Budget
    without: tuple[str, ...] = ()  # features of `selective`


class Board:
    """The memory of one game at a time, which goes on from the last of `past`."""

    def __init__(self, machine: Machine, past: Sequence[Packed], is_practice: bool = False) -> None:
        self._kernel, self._w = machine.load(turns), machine.workspace()
        self._machine, self.first = machine, len(past) - 1
        room = len(past) + min(_MOST_PLIES, _MOST_WORDS // machine.words) + 1
        self.stop = allocate_words(1)
        self.game = self._kernel.new(
            turns.Game,
            states=allocate_words(room * machine.words),
            **{name: allocate_words(room) for name in _BY_PLY},
            scores=allocate_floats(room),
            payoffs=allocate_floats(room * machine.world.players.size * is_practice),
            room=room,
            is_practice=is_practice,
            luck=allocate_words(1),
            fancy=allocate_words(1),
        )
        self._states = self.game.states
        self._states[: len(past) * machine.words] = words_of(b"".join(past))

    @property
    def is_full(self) -> bool:
        return self.game.length + 1 == self.game.room

    def state_at(self, ply: int) -> Packed:
        words = self._machine.words
        return self._states[ply * words : (ply + 1) * words].tobytes()

    def play(
        self, seats: Sequence["Seat"], actions: int, draw: Callable[[Packed], int] | None = None
    ) -> None:
        """At most so many actions. `draw` gives each outcome, except in practice.

        It runs until `stop` is set, so it belongs inside `run_interruptibly`.
        """
        game, stop = self.game, self.stop
        game.length, game.actions_left = self.first, min(actions, game.room)
        self._kernel.settle(game, self._w)
        while not (self._w[FAULT] or stop[0]) and (due := game.due) != NOBODY:
            if due == CHANCE and draw:
                self._kernel.advance(game, self._w, draw(self.state_at(game.length)))
            else:
                seats[max(due, 0)].take_turns()
        self.raise_any_fault(self._machine, self._w)

    def raise_any_fault(self, machine: Machine, w: Words, line: Sequence[int] = ()) -> None:
        if w[FAULT]:
            moves = self.game.moves[self.first : self.game.length]
            machine.raise_fault(w, self.state_at(self.first), [*moves, *line])


class Seat:
    """With a `seed`, it plays as an agent with that seed does. Practice needs none."""

    def __init__(
        self, board: Board, place: int, player: Player, seed: int | None = None, moves: int = 0
    ) -> None:
        self._board, self._machine = board, (machine := player.machine)
        kernel = machine.load(_KERNELS.get(player.strategy, by_exact))
        buckets = 0 if player.strategy == "minimax" else buckets_for(player.budget.memory_mb)
        parts = machine, kernel, memory.new_table(kernel, buckets, board.stop)
        self._search: Walk
        if player.strategy == "selective":
            allowed = selective.features_of(machine, player.without)
            self._search = selective.new_search(*parts, allowed)
        elif player.strategy == "expectimax":
            self._search = expectimax.new_search(*parts, prunes=True)
        else:
            self._search = exact.new_search(*parts, prunes=player.strategy == "alphabeta")
        self._search.past_keys = allocate_words(board.game.room)
        self.record = kernel.new(
            turns.Seat,
            game=board.game,
            player=place,
            depth=depth_limit(player.budget),
            nodes=node_limit(player.budget),
            seeds=words_of(random.Random(seed).randbytes(WORD_BYTES * min(moves, _MOST_PLIES + 1))),
            twister=allocate_words(TWISTER_WORDS),
            utilities=allocate_floats(machine.max_moves),
        )
        self._take_turns, self._w = kernel.take_turns, self._search.w
        self.seconds = 0.0  # of the processor's

    def take_turns(self) -> None:
        started = thread_time()
        self._take_turns(self.record, self._search)
        self.seconds += thread_time() - started
        if self._w[FAULT]:
            line = self._search.path[: max(0, self._search.fault_ply)]
            self._board.raise_any_fault(self._machine, self._w, line.tolist())
