"""Solves a game: the result under perfect play, and how many plies it takes.

Depth-first proofs of ever longer wins settle most games. Where play may go round in circles they
never finish, so they share the time with retrograde analysis, and the first answer stands.
"""

import time
from collections.abc import Callable, Sequence
from functools import cached_property

from attrs import Factory, define

from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.kernels import proof
from solworld.interpreter.search.games.kernels.proof import NEVER
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.games.results import Result, Solution, result_for
from solworld.interpreter.search.games.retrograde import WorldGraph, goals_read_repetitions

_NO_BOUNDS = Budget()
_FIRST_SLICE = 20_000  # nodes
_LONG_GAME = 64  # plies; an open question at this length suggests a cycle


@define
class _Question:
    """What is known of the distance at which one side can force a win."""

    attacker: int
    least: int = 1
    most: int = NEVER
    winning_move: int | None = None
    resisting_move: int | None = None
    step: int = 1
    last_cost: int = 0

    def next_limit(self, deepest: int) -> int:
        if self.most < NEVER:
            return (self.least + self.most - 1) // 2
        return min(self.least + self.step - 1, deepest)


@define
class _Attempt:
    state: Packed
    history: Sequence[Packed]
    player: int
    deepest: int
    nodes_allowed: int
    nodes: int = 0
    mine: _Question = Factory(lambda: _Question(1))
    theirs: _Question = Factory(lambda: _Question(-1))
    graph: WorldGraph | None = None

    @property
    def may_prove(self) -> bool:
        return self.open_question().least <= self.deepest

    def open_question(self) -> _Question:
        """A side that is known to win, else the one of which less is known."""
        for question in (self.mine, self.theirs):
            if question.most < NEVER:
                return question
        return self.mine if self.mine.least <= self.theirs.least else self.theirs


_Answer = tuple[Result, int | None, int | None]  # with the plies and the move


class Solver:
    """Keeps what it has learnt from one position to the next. It runs one search at a time."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._kernel = machine.load(proof)
        self._stop = allocate_words(1)
        self._size = -1
        self._whole_graph: WorldGraph | None = None
        self._reads_repetitions = bool(machine.program.constants["READS_REPETITIONS"])

    def solve(
        self,
        state: Packed,
        history: Sequence[Packed] = (),
        budget: Budget = _NO_BOUNDS,
        *,
        player: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Solution:
        """The result is for the player to act, or else for `player`, when the move means nothing.

        `progress` is given the plies within which nobody can force a win, and the nodes so far.
        """
        machine = self.machine
        player = machine.turn(state) if player is None else player
        if ended := result_for(player, outcome_after(machine, state, history)):
            return Solution("solved", ended, None if ended == "draw" else 0, None, 0, 0.0)
        self._prepare(memory_allowance(budget.memory_mb))
        started = time.perf_counter()
        depths = [depth for depth in (budget.depth, budget.max_time_ahead) if depth is not None]
        nodes = memory.ENDLESS if budget.nodes is None else min(budget.nodes, memory.ENDLESS)
        attempt = _Attempt(state, history, player, min([*depths, MAX_DEPTH]), nodes)

        def tick() -> None:
            if progress is not None:
                plies = min(attempt.mine.least, attempt.theirs.least) - 1
                progress(plies, attempt.nodes + self._search.nodes)

        self._stop[0] = 0
        answer = run_interruptibly(
            lambda: self._run(attempt, min(depths, default=None)),
            self._stop,
            deadline=None if budget.seconds is None else time.monotonic() + budget.seconds,
            cancel=budget.cancel,
            on_tick=tick,
        )
        seconds = time.perf_counter() - started
        if answer is None:
            return Solution("limit", None, None, None, attempt.nodes, seconds)
        return Solution("solved", *answer, attempt.nodes, seconds)

    def _prepare(self, size: int) -> None:
        """Half of the memory is for the table, and half for the graph."""
        if size != self._size:
            self._size = size
            table = memory.new_table(self._kernel, memory.buckets_in(size // 2), self._stop)
            self._search = memory.new_search(self.machine, self._kernel, table)

    def _run(self, attempt: _Attempt, depth_budget: int | None) -> _Answer | None:
        known = self._whole_graph
        if known and self._past_is_harmless(attempt) and known.holds(attempt.state):
            attempt.graph = known
            if answer := self._answer_from_graph(attempt, depth_budget):
                return answer
        memory.set_position(
            self.machine, self._kernel, self._search, attempt.state, attempt.history
        )
        self._search.me = attempt.player
        self._search.table.age = (self._search.table.age + 1) & 255
        may_explore = attempt.graph is None and (depth_budget or NEVER) > MAX_DEPTH
        nodes = _FIRST_SLICE
        while self._stop[0] == 0 and attempt.nodes < attempt.nodes_allowed:
            if answer := self._prove(attempt, attempt.nodes + nodes):
                return answer
            if may_explore and self._graph_is_worth_trying(attempt):
                graph = self._explore(attempt, nodes // 2)
                if answer := self._answer_from_graph(attempt, depth_budget):
                    return answer
                may_explore = not (graph.is_whole or graph.is_hopeless)
            elif not attempt.may_prove:
                break
            nodes *= 2
        return None

    def _graph_is_worth_trying(self, attempt: _Attempt) -> bool:
        if self._reads_repetitions:
            return self._repetition_only_draws
        return not attempt.may_prove or attempt.open_question().least > _LONG_GAME

    def _prove(self, attempt: _Attempt, until_nodes: int) -> _Answer | None:
        until_nodes = min(until_nodes, attempt.nodes_allowed)
        while attempt.may_prove and self._ask(attempt, until_nodes - attempt.nodes):
            if answer := self._answer_from_proofs(attempt):
                return answer
        return None

    def _ask(self, attempt: _Attempt, nodes: int) -> bool:
        """Narrows the open question's bounds, unless the nodes run out first."""
        search = self._search
        question = attempt.open_question()
        limit = question.next_limit(attempt.deepest)
        search.attacker = question.attacker
        search.nodes, search.halted = 0, False
        search.node_limit = nodes
        distance = self._kernel.prove(search, limit)
        attempt.nodes += search.nodes
        memory.raise_any_fault(self.machine, search, attempt.state)
        if search.halted:
            if search.nodes < nodes:
                attempt.deepest = 0  # stopped, or the lists of moves have outgrown their stack
            return False
        if distance <= limit:
            question.most, question.winning_move = distance, search.path[0]
        else:
            question.least, question.resisting_move = distance, search.path[0]
        # While a longer limit costs little more, stride out.
        cheap = search.nodes < 3 * question.last_cost
        question.step = question.step + 2 if cheap else max(2, question.step)
        question.last_cost = search.nodes
        return True

    def _answer_from_proofs(self, attempt: _Attempt) -> _Answer | None:
        mine, theirs = attempt.mine, attempt.theirs
        if mine.least == mine.most < NEVER:
            return "win", mine.most, mine.winning_move
        if theirs.least == theirs.most < NEVER:
            move = theirs.resisting_move
            return "loss", theirs.most, theirs.winning_move if move is None else move
        if mine.least == theirs.least == NEVER:
            return "draw", None, theirs.resisting_move
        return None

    def _explore(self, attempt: _Attempt, nodes: int) -> WorldGraph:
        if attempt.graph is None:
            size = self._size // 2
            table = self._search.table
            attempt.graph = WorldGraph(self.machine, attempt.state, attempt.history, table, size)
        attempt.nodes += attempt.graph.explore(min(nodes, attempt.nodes_allowed - attempt.nodes))
        if attempt.graph.is_whole and self._past_is_harmless(attempt):
            self._whole_graph = attempt.graph
        return attempt.graph

    def _answer_from_graph(self, attempt: _Attempt, depth_budget: int | None) -> _Answer | None:
        graph, machine = attempt.graph, self.machine
        if graph is None or not graph.is_whole or not graph.label_for(attempt.player):
            return None
        label, move = graph.verdict(attempt.state)
        if label == 0:
            return "draw", None, move
        plies = abs(label) - 1
        if self._reads_repetitions and machine.exact_words > machine.key_words:
            return None  # The win may pass through one world at two times: leave it to a proof.
        if depth_budget is not None and plies > depth_budget:
            return None
        return "win" if label > 0 else "loss", plies, move

    def _past_is_harmless(self, attempt: _Attempt) -> bool:
        """Whether no earlier world would end the game at its next visit."""
        if not self._reads_repetitions or not attempt.history:
            return True
        machine, past = self.machine, attempt.history
        if machine.exact_words > machine.key_words:
            return False
        keys = [machine.key(state) for state in past]
        return all(
            machine.outcome(state, visits) is None
            for state, key in zip(past, keys, strict=True)
            for visits in (1, keys.count(key) + 1)
        )

    @cached_property
    def _repetition_only_draws(self) -> bool:
        return not (self._reads_repetitions and goals_read_repetitions(self.machine.world))
