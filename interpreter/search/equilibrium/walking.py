"""Walks a world's plays within a budget, or says why it cannot be solved."""

import math
from typing import NoReturn

from solworld.dsl.hints import fail
from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_floats, allocate_words
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search import state_set
from solworld.interpreter.search.allowance import MEGABYTE, memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.equilibrium.kernels import form, regret, walk
from solworld.interpreter.search.state_store import StateStore
from solworld.interpreter.search.trail_store import new_trail

UNBOUNDED = 2**62

_PROBES = 64
# A guess from probes is this many times too high once in as many worlds, at the very worst.
_HOPELESS = 100
_PLAY_INSTEAD = "the agents `auto` and `mcts` play it without solving it"


class Walker:
    """`record` holds what has been found, the sequence form included."""

    def __init__(self, machine: Machine, root: Packed, budget: Budget, stop: Words) -> None:
        self._machine, self._root = machine, root
        self._kernel, self._w = machine.load(walk), machine.workspace()
        self._allowance = memory_allowance(budget.memory_mb)
        tenth, depths = self._allowance // WORD_BYTES // 10, walk.LONGEST_PLAY + 1
        plays, steps = 2 * tenth, tenth // 2
        sequences = min(3 * tenth // (1 + regret.ARRAYS), 1 << form.SEQUENCE_BITS)
        moves = max(machine.max_moves, min(machine.max_moves * depths, tenth // 2))
        room = 2 * tenth * WORD_BYTES
        self._store = StateStore(machine.load(state_set), 1, form.STRIDE, room, stop)
        bounds = [bound for bound in (budget.depth, budget.max_time_ahead) if bound is not None]
        self.record = self._kernel.new(
            walk.Walk,
            form=self._kernel.new(
                form.Form,
                states=self._store.states,
                numbers=allocate_words(sequences),
                sequences=form.EMPTY_SEQUENCES,
                ends=allocate_words(plays),
                payoffs=allocate_floats(plays),
            ),
            frames=allocate_words(walk.FRAME * depths),
            worlds=allocate_words(machine.words * depths),
            line=allocate_words(depths),
            reach=allocate_floats(depths),
            moves=allocate_words(moves + machine.max_moves),
            odds=allocate_floats(moves + machine.max_moves),
            scratch=allocate_words(machine.max_moves),
            trail=new_trail(machine, (), depths),
            steps=allocate_words(2 * steps),
            most_nodes=UNBOUNDED if budget.nodes is None else min(budget.nodes, UNBOUNDED),
            most_actions=min([*bounds, UNBOUNDED]),
            most_plays=plays,
            most_sequences=sequences,
            most_steps=steps,
            most_moves=moves + machine.max_moves,
            stop=stop,
        )
        self.record.worlds.cast("B")[: len(root)] = root

    def guess_plays(self) -> float:
        """The same on every run. It is infinite if some play is too long."""
        generator, total = allocate_words(1), 0.0
        for _ in range(_PROBES):
            plays: float = self._kernel.probe(self._w, self.record, generator)
            self._raise_fault()
            total += plays or math.inf
            if total == math.inf or self.record.stop[0]:
                break
        return total / _PROBES

    def walk(self) -> int:
        """Gives the kernel's reason for returning: `DONE` if every play was reached."""
        plays = self.guess_plays()
        if plays == math.inf:
            _refuse_length()
        if plays > _HOPELESS * self.record.most_plays:
            size = f"about 10^{round(math.log10(plays))} plays"
            room = f"{self._allowance // MEGABYTE:,} MB holds {self.record.most_plays:,}"
            fail(
                f"this world is too large to solve: it has {size}, and {room}", None, _PLAY_INSTEAD
            )
        status = self._kernel.begin(self._w, self.record)
        if status == walk.DONE:
            status = self._kernel.go_on(self._w, self.record)
        while status == walk.CROWDED and self._store.grow():
            status = self._kernel.go_on(self._w, self.record)
        self._raise_fault()
        if status == walk.TOO_LONG:
            _refuse_length()
        if status == walk.UNEVEN:
            self._refuse_totals()
        return int(status)

    def _line(self) -> list[int]:
        return self.record.line[: max(0, self.record.depth)].tolist()

    def _raise_fault(self) -> None:
        self._machine.raise_fault(self._w, self._root, self._line())

    def _refuse_totals(self) -> NoReturn:
        line = ", ".join(self._machine.spell_line(self._root, self._line()))
        fail(
            "with secrets, a game is solved only if one player's gain is the other's loss: "
            f'the payoffs add up to {self.record.total + 0:g} in one play, but not after "{line}"',
            None,
            f"such a game may have equilibria of different values; {_PLAY_INSTEAD}",
        )


def _refuse_length() -> NoReturn:
    message = f"a play of this world can go on for more than {walk.LONGEST_PLAY:,} steps"
    hint = "end it, as with `end if time = 8.`; " + _PLAY_INSTEAD
    fail(f"{message}, and solving with secrets goes through every play", None, hint)
