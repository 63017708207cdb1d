"""Solves a game: the result under perfect play, and how many plies it takes.

Depth-first proofs of ever longer wins settle most games. Where play may go round in circles they
never finish, so they share the time with retrograde analysis, and the first answer stands.
"""

import time
from collections.abc import Callable, Sequence

from attrs import define

from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.kernel.world import FAULT
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games import dependence, memory
from solworld.interpreter.search.games.history import finished_solution
from solworld.interpreter.search.games.kernels import proof
from solworld.interpreter.search.games.kernels.proof import NEVER, Proof
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.games.questions import Answer, Inquiry
from solworld.interpreter.search.games.results import PAYOFFS, Result, Solution
from solworld.interpreter.search.games.retrograde import WorldGraph
from solworld.interpreter.search.games.task import depth_bound

_NO_BOUNDS = Budget()
_FIRST_SLICE = 2_000  # nodes
_LONG_GAME = 64  # plies; an open question at this length suggests a cycle


@define
class _Attempt:
    state: Packed
    history: Sequence[Packed]
    player: int
    nodes_allowed: int
    inquiries: list[Inquiry]  # the likeliest to succeed first
    nodes: int = 0
    graph: WorldGraph | None = None

    @property
    def may_prove(self) -> bool:
        return any(inquiry.is_open for inquiry in self.inquiries)

    @property
    def safe_plies(self) -> int:
        return max(inquiry.safe_plies for inquiry in self.inquiries)


class Solver:
    """Keeps what it has learnt from one position to the next. It runs one search at a time."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._kernel = machine.load(proof)
        self._stop = allocate_words(1)
        self._size = -1
        self._whole_graph: WorldGraph | None = None
        self._reads_repetitions = bool(machine.program.constants["READS_REPETITIONS"])
        self._repetition_only_draws = not dependence.goals_read_repetitions(machine.world)
        self._drawless_clocks = dependence.clocks_matter_without_draws(machine.world)
        # Leaving the draws for last finds long wins, but only obeying them can prove a repetition.
        self._ways = [proof.OBEYED]
        if self._reads_repetitions and self._repetition_only_draws:
            self._ways.insert(0, proof.OBEYED_SECOND)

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
        if ended := finished_solution(machine, state, history, player):
            return ended
        self._prepare(memory_allowance(budget.memory_mb))
        started = time.perf_counter()
        depth = depth_bound(budget)
        deepest = MAX_DEPTH if depth is None else min(depth, MAX_DEPTH)
        nodes = memory.ENDLESS if budget.nodes is None else min(budget.nodes, memory.ENDLESS)
        inquiries = [Inquiry(draws, deepest) for draws in self._ways]
        attempt = _Attempt(state, history, player, nodes, inquiries)

        def tick() -> None:
            if progress is not None:
                progress(attempt.safe_plies, attempt.nodes + self._search.nodes)

        self._stop[0] = 0
        answer = run_interruptibly(
            lambda: self._run(attempt, depth),
            self._stop,
            deadline=None if budget.seconds is None else time.monotonic() + budget.seconds,
            cancel=budget.cancel,
            on_tick=tick,
        )
        seconds = time.perf_counter() - started
        if answer is None:
            return Solution("limit", None, None, None, attempt.nodes, seconds, attempt.safe_plies)
        values = self._values(player, answer[0])
        return Solution("solved", *answer, attempt.nodes, seconds, values=values)

    def _values(self, player: int, result: Result) -> tuple[float, ...] | None:
        """One player's result settles all the payoffs only where there is one other."""
        if not self.machine.world.traits.zero_sum:
            return None
        mine = PAYOFFS[result]
        return (mine, 0.0 - mine) if player == 0 else (0.0 - mine, mine)

    def _prepare(self, size: int) -> None:
        """Half of the memory is for the table, and half for the graph."""
        if size != self._size:
            self._size = size
            table = memory.new_table(self._kernel, memory.buckets_in(size // 2), self._stop)
            fields = {"table": table, "drawless_clocks": self._drawless_clocks}
            self._search = memory.new_walk(self.machine, self._kernel, Proof, self._stop, **fields)

    def _run(self, attempt: _Attempt, depth_budget: int | None) -> Answer | None:
        known = self._whole_graph
        if known and self._past_is_harmless(attempt) and known.holds(attempt.state):
            attempt.graph = known
            if answer := self._answer_from_graph(attempt, depth_budget):
                return answer
        memory.set_position(
            self.machine, self._kernel, self._search, attempt.state, attempt.history
        )
        self._search.me = attempt.player
        memory.grow_older(self._search.table)
        may_explore = attempt.graph is None and (depth_budget or NEVER) > MAX_DEPTH
        nodes = _FIRST_SLICE
        while self._stop[0] == 0 and attempt.nodes < attempt.nodes_allowed:
            if answer := self._prove(attempt, nodes):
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
        return not attempt.may_prove or attempt.inquiries[0].open_question().least > _LONG_GAME

    def _prove(self, attempt: _Attempt, nodes: int) -> Answer | None:
        for inquiry in attempt.inquiries:
            until = min(attempt.nodes + nodes, attempt.nodes_allowed)
            nodes //= 2
            for other in attempt.inquiries:
                inquiry.adopt_refutations(other)
            while inquiry.answer() is None and inquiry.is_open:
                if not self._ask(attempt, inquiry, until - attempt.nodes):
                    break
            if answer := inquiry.answer():
                return answer
        return None

    def _ask(self, attempt: _Attempt, inquiry: Inquiry, nodes: int) -> bool:
        """Narrows the open question's bounds, unless the nodes run out first."""
        search = self._search
        question = inquiry.open_question()
        limit = question.next_limit(inquiry.deepest)
        search.attacker, search.draws = question.attacker, inquiry.draws
        search.nodes, search.halted = 0, False
        search.node_limit = nodes
        distance = self._kernel.prove(search, limit)
        attempt.nodes += search.nodes
        if search.fault_ply >= 0 and inquiry.draws != proof.OBEYED:
            # The error may lie beyond a draw, where no play goes.
            search.fault_ply, search.w[FAULT], inquiry.deepest = -1, 0, 0
        memory.raise_any_fault(self.machine, search, attempt.state)
        if not search.halted:
            question.learn(limit, distance, search.path[0], search.nodes)
        elif search.nodes < nodes:
            inquiry.deepest = 0  # stopped, or the lists of moves have outgrown their stack
        return not search.halted

    def _explore(self, attempt: _Attempt, nodes: int) -> WorldGraph:
        if attempt.graph is None:
            size = self._size // 2
            root = attempt.state, attempt.history
            attempt.graph = WorldGraph(self.machine, *root, self._stop, size)
        attempt.nodes += attempt.graph.explore(min(nodes, attempt.nodes_allowed - attempt.nodes))
        if attempt.graph.is_whole and self._past_is_harmless(attempt):
            self._whole_graph = attempt.graph
        return attempt.graph

    def _answer_from_graph(self, attempt: _Attempt, depth_budget: int | None) -> Answer | None:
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
