"""What a page may ask, and who answers it."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from attrs import asdict, evolve, field, frozen

from solworld.analysis.games.tree_nodes import TreeNode, value_text
from solworld.analysis.games.trees import grow_tree
from solworld.analysis.puzzles.plans import STRATEGIES
from solworld.core.budgets import budget_for
from solworld.core.node import Node
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import fail, quoted
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.trees import TreeCancelled
from solworld.lab.rewriting import heuristics_text
from solworld.studio import planning, seats, thinking
from solworld.studio.stage import Stage
from solworld.studio.streaming import Tell
from solworld.studio.watching import Watcher

_MOST_TREE_WORLDS = 6_000
_LARGEST_WEIGHT = 1e308
_TABLE_MEGABYTES = 64  # each search starts with an empty table, so that it can be repeated


@frozen
class Settings:
    """What the command line said."""

    budget: Mapping[str, Any] = field(factory=dict)  # as `budget_for` takes it
    seats: Mapping[str, str] = field(factory=dict)
    seed: int | None = None


class Question:
    """A page's message. Nothing in it is trusted."""

    def __init__(
        self, watcher: Watcher, settings: Settings, message: Mapping[str, Any], tell: Tell
    ) -> None:
        self._watcher, self._settings, self._message, self._tell = watcher, settings, message, tell
        self._cancel = threading.Event()

    def answer(self, cancel: threading.Event) -> None:
        self._cancel = cancel
        name, loading = self._take("ask", str), self._watcher.latest
        answers = {
            "position": self._position,
            "move": self._move,
            "think": self._think,
            "plan": self._plan,
            "tree": self._tree,
            "heuristics": self._heuristics,
        }
        if name == "world":
            self._world()
        elif name not in answers:
            self._refuse("ask")
        elif loading.stage is None or self._message.get("version") != loading.version:
            self._tell({"stale": True})
        else:
            answers[name](loading.stage)

    def _world(self) -> None:
        loading = self._watcher.refreshed()
        if self._message.get("revision") == loading.revision:
            self._tell({})
            return
        told: dict[str, Any] = {"revision": loading.revision, "version": loading.version}
        told["faults"] = loading.problems
        told["sources"] = [
            {"path": name, "file": Path(name).name, "text": source.text}
            for name, source in loading.sources.items()
        ]
        if loading.stage and self._message.get("version") != loading.version:
            budget = budget_for(loading.stage.world, **self._settings.budget)
            told["world"] = loading.stage.description | {
                "budget": asdict(budget),
                "strategy": loading.stage.world.options.get("strategy"),
                "seats": self._settings.seats,
                "agents": STRATEGIES if loading.stage.world.is_puzzle else seats.AGENTS,
            }
        self._tell(told)

    def _position(self, stage: Stage) -> None:
        self._tell(stage.position(stage.replay(self._list("moves", str))))

    def _move(self, stage: Stage) -> None:
        """The full spellings of what a person typed."""
        node = stage.replay(self._list("moves", str))
        self._tell({"moves": node.read_line(tidy(self._take("text", str))).line[node.plies :]})

    def _think(self, stage: Stage) -> None:
        node = self._node(stage)
        if node.world.is_puzzle:
            planning.appraise(node, self._tell)
        else:
            agent, scores_all = self._take("agent", str), bool(self._message.get("scores"))
            seed = self._settings.seed
            thinking.think(node, agent, self._budget(node), seed, scores_all, self._tell)

    def _plan(self, stage: Stage) -> None:
        node = self._node(stage)
        if not node.world.is_puzzle:
            self._refuse("ask")
        planning.plan(node, self._take("agent", str), self._budget(node), stage.painter, self._tell)

    def _tree(self, stage: Stage) -> None:
        node, depth = self._node(stage), self._take("treeDepth", int)
        ahead = self._budget(node).max_time_ahead if node.world.is_puzzle else None
        with suppress(TreeCancelled):
            grown = grow_tree(
                node,
                depth,
                ahead,
                cut_offs=True,
                boards=False,
                nodes=_MOST_TREE_WORLDS,
                cancel=self._cancel,
            )
            self._tell({"tree": _branch(grown.root, grown.is_puzzle)})

    def _heuristics(self, stage: Stage) -> None:
        self._tell({"text": heuristics_text(stage.rules.checked, self._weights(stage))})

    def _node(self, stage: Stage) -> Node:
        return stage.replay(self._list("moves", str)).with_weights(self._weights(stage))

    def _weights(self, stage: Stage) -> list[float]:
        weights = self._list("weights", int, float)
        is_sound = all(abs(weight) < _LARGEST_WEIGHT for weight in weights)
        if len(weights) != len(stage.world.heuristics) or not is_sound:
            self._refuse("weights")
        return [float(weight) for weight in weights]

    def _budget(self, node: Node) -> Budget:
        """The page has fields for the time and for one bound on depth, which start as the flags."""
        given = budget_for(node.world, **self._settings.budget)
        seconds = self._take("seconds", int, float, type(None))
        depth = self._take("depth", int, type(None))
        budget_for(node.world, time=seconds, depth=depth)  # checks them
        budget = evolve(given, seconds=seconds, cancel=self._cancel)
        if node.world.is_puzzle:
            return evolve(budget, max_time_ahead=depth)
        megabytes = budget.memory_mb or _TABLE_MEGABYTES
        return evolve(budget, depth=depth, max_time_ahead=None, memory_mb=megabytes)

    def _take(self, key: str, *types: type) -> Any:
        value = self._message.get(key)
        return value if type(value) in types else self._refuse(key)

    def _list(self, key: str, *types: type) -> list[Any]:
        values: list[Any] = self._take(key, list)
        return values if all(type(value) in types for value in values) else self._refuse(key)

    def _refuse(self, key: str) -> NoReturn:
        fail(f"the page sent a {quoted(key)} that makes no sense", None, "load the page again")


def _branch(node: TreeNode, is_puzzle: bool) -> dict[str, Any]:
    return {
        "move": node.move,
        "player": node.player,
        "value": value_text(node, is_puzzle),
        "cut": node.cut,
        "picked": node.picked,
        "children": [_branch(child, is_puzzle) for child in node.children],
    }
