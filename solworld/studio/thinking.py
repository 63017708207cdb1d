"""A search of a game, told as it goes: each depth, the move, then a score for every move."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from statistics import fmean
from typing import Any

from attrs import asdict, define, evolve

from solworld.agents.auto import reason_to_deepen
from solworld.agents.base import Agent, Thought
from solworld.agents.searching import GreedyAgent, SearchAgent
from solworld.analysis.scenes.moments import moment_of
from solworld.core.node import Node
from solworld.core.position import Position
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS
from solworld.interpreter.search.games.task import is_counted
from solworld.studio import heat
from solworld.studio.bounds import Bounds
from solworld.studio.seats import seat
from solworld.studio.streaming import Tell

_TRIAL_SHARE = 0.25  # of a hint's time
_NODES_PAST_A_PROOF = 10  # times those of the trial
_SPARE_NODES = 1_000
_GLANCE_NODES = 100_000
_HINT_SEED = 1
_MOST_LABELLED = 14


@define(slots=False)
class Thinking:
    node: Node
    bounds: Bounds
    seed: int | None
    viewer: int | None
    tell: Tell
    _told_nodes: int = 0

    def glance(self, spec: str) -> None:
        """A search against a clock waits for tuned code. One ply on quick code is told before."""
        world, budget = self.node.world, self.bounds.budget()
        deepens = spec == "selective" or (spec == "auto" and reason_to_deepen(self.node, budget))
        is_open = not (world.traits.chance or world.traits.secrets)
        if deepens and is_open and (budget.seconds is not None or not is_counted(budget)):
            one_ply = Bounds(world, self.bounds.cancel, depth=1, nodes=_GLANCE_NODES, memory=1)
            self._choose(seat(spec, self.seed, self._progress), one_ply)
            self._told_nodes += 1

    def move(self, spec: str) -> str:
        """A seat's move. Nothing is told of how it came about, unless the viewer knows as much."""
        is_open = self.viewer in (None, self.node.turn)
        seed = self.seed
        if seed is not None and self.node.world.traits.secrets:
            seed += self.node.plies  # or every bluff of a play would rest on one number
        with closing(seat(spec, seed, self._progress if is_open else None)) as agent:
            thought = self._choose(agent, self.bounds)
        if is_open:
            self.tell({"thought": self._explained(thought), "chosen": True})
        return thought.move

    def hint(self, spec: str, command: Callable[[dict[str, Any]], dict[str, Any] | None]) -> None:
        """What is told last comes from a search with no clock and no unseeded choice, so that
        `command`, given its flags, repeats it. A trial turns the time into a count of nodes."""
        bounds, seed, budget = self.bounds, self.seed, self.bounds.budget()
        is_endless = (budget.depth, budget.max_time_ahead, budget.nodes) == (None, None, None)
        seconds = DEFAULT_SECONDS if budget.seconds is None and is_endless else budget.seconds
        agent = seat(spec, seed, self._progress)
        trial = bounds if seconds is None else evolve(bounds, time=seconds * _TRIAL_SHARE)
        thought = first = self._choose(agent, trial)
        if seed is None and not isinstance(agent.acting, SearchAgent | GreedyAgent):
            seed = _HINT_SEED
        if seconds is not None and first.nodes is not None:
            bounds = evolve(bounds, time=None, nodes=self._nodes_after(first))
        if (bounds, seed) != (trial, self.seed) and not bounds.cancel.is_set():
            spec = first.agent or spec
            agent = seat(spec, seed, self._progress)
            thought = evolve(self._choose(agent, bounds), agent=first.agent, reason=first.reason)
        flags = {"agent": spec, **bounds.flags(), "seed": seed}
        self.tell(
            {"thought": self._explained(thought) | {"command": command(flags)}, "chosen": True}
        )
        for scores in heat.scores(self.node, agent.acting, thought, budget):
            self.tell({"scores": scores})

    def _nodes_after(self, trial: Thought) -> int:
        nodes = max(1, round((trial.nodes or 0) * (1 / _TRIAL_SHARE - 1)))
        if trial.result or trial.proved:
            nodes = nodes * _NODES_PAST_A_PROOF + _SPARE_NODES
        return min(nodes, self.bounds.budget().nodes or nodes)

    def _choose(self, agent: Agent, bounds: Bounds) -> Thought:
        return agent.choose(Position(self.node), bounds.budget())

    def _progress(self, thought: Thought) -> None:
        """A second search is not told of until it has passed the trial."""
        if (thought.nodes or 0) >= self._told_nodes:
            self._told_nodes = thought.nodes or 0
            self.tell({"thought": self._explained(thought)})

    @cached_property
    def _possible(self) -> Sequence[Node]:
        return moment_of(self.node, self.node.turn).possible

    def _explained(self, thought: Thought) -> dict[str, Any]:
        """Heuristics are measured at the end of the line, or here if play is over there."""
        told = asdict(thought) | {"labels": [], "ahead": 0}
        if thought.score is None and thought.result is None:
            told["score"] = thought.value
        if self.node.world.traits.secrets:  # what would follow is a guess at others' secrets
            worlds = self._possible
            measured = _mean([shares(world, world, thought.move) for world in worlds])
            return told | {"line": [], "shares": measured, "worlds": len(worlds)}
        line, end = thought.line or (thought.move,), self.node
        labels: list[str | None] = []
        for text in line:
            move = end.read_move(text)
            if len(labels) < _MOST_LABELLED:
                labels.append(end.rules.notation.spell(end, move) or None)
            end = end.child(move)
        end = end if end.outcome is None else self.node
        measured = shares(self.node, end, thought.move)
        ahead = end.plies - self.node.plies
        return told | {"line": line, "labels": labels, "shares": measured, "ahead": ahead}


def shares(node: Node, end: Node, move: str | None) -> dict[int, dict[str, float]]:
    """By heuristic: those of the player at `node`, measured at `end` or of the move."""
    if not node.world.heuristics:
        return {}
    with end.locating_faults():
        values = end.machine.measures(end.packed, node.turn)
    if move is not None:
        with node.locating_faults():
            values |= node.machine.move_measures(node.packed, node.read_move(move))
    heuristics, weights = node.world.heuristics, node.machine.weights
    return {
        index: {"value": value, "points": heuristics[index].sign * weights[index] * value}
        for index, value in values.items()
        if heuristics[index].player in (None, node.turn)
    }


def _mean(found: list[dict[int, dict[str, float]]]) -> dict[int, dict[str, float]]:
    return {
        index: {key: fmean(each[index][key] for each in found) for key in share}
        for index, share in found[0].items()
    }
