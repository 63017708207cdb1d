"""The answers to questions about play in one loading of a world."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, partial
from threading import Event
from typing import Any

from attrs import define, evolve

from solworld.analysis.games.tree_nodes import TreeNode, value_text, way_text
from solworld.analysis.games.trees import grow_tree
from solworld.core.needs import Needs
from solworld.core.node import Node, past_chance
from solworld.dsl.decoding import tidy
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.hints import fail
from solworld.interpreter.search.games.trees import TreeCancelled
from solworld.interpreter.values import CHANCE
from solworld.lab.rewriting import heuristics_text
from solworld.studio import planning
from solworld.studio.bounds import Bounds
from solworld.studio.message import NOTHING, Message
from solworld.studio.problems import problems_of, veiled_problems_of
from solworld.studio.seats import agents_for
from solworld.studio.stage import Stage
from solworld.studio.starting import Start, flag
from solworld.studio.streaming import Tell
from solworld.studio.tables import OpenTable, Tables
from solworld.studio.thinking import Thinking

_MOST_TREE_WORLDS = 6_000
_LARGEST_WEIGHT = 1e308
_DEAL_STRIDE = 1 << 40  # between the seeds of one deal and the next
_PLAN = Needs("a plan", is_puzzle=True)


@define(slots=False)
class Answers:
    _stage: Stage
    _start: Start
    _tables: Tables
    _flags: Mapping[str, Any]  # of the budget
    _seed: int | None
    _message: Message
    _tell: Tell
    _cancel: Event

    def give(self, name: str) -> None:
        answers = {
            "sit": self._sit,
            "position": self._position,
            "move": self._move,
            "think": self._think,
            "plan": self._plan,
            "tree": self._tree,
            "heuristics": self._heuristics,
        }
        try:
            (answers.get(name) or self._message.refuse("ask"))()
        except PlayError as error:
            self._tell({"problems": self._problems(error)})

    def _sit(self) -> None:
        """The only way to another player's view. Once a page has had one, it never sees all."""
        stage, steps = self._stage, self._message.take_list("moves", str)
        name = self._message.take("table", str, NOTHING)
        viewer = self._message.take_index("viewer", stage.world.players.size)
        former = self._tables.find(name) if name else self._tables.open
        table = self._tables.open
        if stage.world.traits.secrets:
            table = self._tables.find(name) or self._tables.add()
            table.viewer = table.viewer if viewer is None else viewer
        if former is not table:  # an edit has brought secrets, or taken them away
            steps = table.seal([], former.unseal(steps)) if former else []
        opening = table.opening(stage.opening)
        told = {"table": table.name, "viewer": table.viewer}
        self._tell(told | {"opening": opening, "line": steps or opening})

    def _position(self) -> None:
        """After `cursor` of the steps; with `draws`, after the outcomes that are then due too."""
        stage, table, steps = self._stage, self._table, self._message.take_list("moves", str)
        nodes, fault = stage.follow(table.unseal(steps))
        wanted = self._message.take_index("cursor", len(steps) + 1)
        wanted = len(steps) if wanted is None else wanted
        cursor, drawn = min(wanted, len(nodes) - 1), []
        if self._message.get("draws") and cursor == wanted:
            while cursor + 1 < len(nodes) and nodes[cursor].actor == CHANCE:
                cursor += 1
            deal = self._message.take("deal", int, NOTHING) or 0
            if outcomes := past_chance(nodes[cursor], table.seed + deal * _DEAL_STRIDE).line[
                cursor:
            ]:
                drawn = table.seal(steps[:cursor], outcomes)
                nodes, fault = stage.follow([*nodes[cursor].line, *outcomes])
                cursor, wanted = len(nodes) - 1, cursor + len(outcomes)
                drawn = drawn[: len(drawn) - (wanted - cursor)]
        told = {"steps": stage.steps(nodes, cursor, table.viewer), "drawn": drawn}
        faults = self._problems(fault) if fault and cursor < wanted else None
        self._tell(stage.position(nodes[cursor], table.viewer) | told | {"fault": faults})

    def _move(self) -> None:
        """The steps for what a person typed or clicked."""
        node, text = self._played(), tidy(self._message.take("text", str))
        if (viewer := self._table.viewer) is None:
            moves = node.read_line(text).line[node.plies :]
        else:
            self._require_own_turn(node)
            moves = (node.view(viewer).read_move(text),)
        self._tell({"moves": self._sealed(*moves)})

    def _think(self) -> None:
        node, spec = self._node(), self._message.take("agent", str)
        if node.world.traits.is_puzzle:
            planning.appraise(node, self._tell)
            return
        thinking = Thinking(node, self._bounds(), self._seed, self._table.viewer, self._tell)
        if self._stage.is_unsearched:
            self._stage.is_unsearched = False
            thinking.glance(spec)
        if not self._message.get("isHint"):
            self._tell({"step": self._sealed(thinking.move(spec))[0]})
            return
        if spec not in agents_for(node.world):
            self._message.refuse("agent")
        self._require_own_turn(node)
        thinking.hint(spec, partial(self._command, "best", node))

    def _plan(self) -> None:
        node, strategy, bounds = self._node(), self._message.take("agent", str), self._bounds()
        _PLAN.require(node.world)
        found = planning.plan(node, strategy, bounds.budget(), self._stage.painter, self._tell)
        if found["status"] != "limit":  # then the clock had no part in it
            bounds = evolve(bounds, time=None)
        command = self._command("solve", node, {"strategy": strategy, **bounds.flags()})
        self._tell({"plan": found | {"command": command}})

    def _tree(self) -> None:
        node, traits = self._node(), self._stage.world.traits
        self._require_own_turn(node)
        player = self._message.take_index("player", traits.players)
        with suppress(TreeCancelled):
            grown = grow_tree(
                node,
                self._message.take("treeDepth", int),
                self._bounds().budget().max_time_ahead if traits.is_puzzle else None,
                cut_offs=True,
                boards=False,
                nodes=_MOST_TREE_WORLDS,
                cancel=self._cancel,
                viewer=node.turn if traits.secrets else None,
                player=player,
            )
            self._tell({"tree": _branch(grown.root, grown.is_puzzle), "notes": grown.notes})

    def _heuristics(self) -> None:
        self._tell({"text": heuristics_text(self._stage.rules.checked, self._weights())})

    def _command(self, name: str, node: Node, flags: Mapping[str, Any]) -> dict[str, Any] | None:
        """None for a seated viewer of secrets: its moves would be the whole deal."""
        if self._table.viewer is not None:
            return None
        is_moved = self._weights() != [each.weight for each in node.world.heuristics]
        download = f"{self._stage.rules.name}-heuristics.sol" if is_moved else None
        words = ["solworld", name, *self._start.words(self._stage, node, download)]
        words += [word for key, value in flags.items() for word in flag(key, value)]
        text = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        return {"text": text, "needsDownload": is_moved}

    @cached_property
    def _table(self) -> OpenTable:
        if not self._stage.world.traits.secrets:
            return self._tables.open
        return self._tables.find(self._message.take("table", str)) or self._message.refuse("table")

    def _require_own_turn(self, node: Node) -> None:
        if self._table.viewer not in (None, node.actor):
            fail("it is not your turn", None, "what others may do is secret")

    def _problems(self, error: PlayError) -> list[dict[str, Any]]:
        if self._table.viewer is None:
            return problems_of(error)
        print(error, file=sys.stderr)
        return veiled_problems_of(error)

    def _sealed(self, *moves: str) -> list[str]:
        return self._table.seal(self._message.take_list("moves", str), moves)

    def _played(self) -> Node:
        return self._stage.replay(self._table.unseal(self._message.take_list("moves", str)))

    def _node(self) -> Node:
        node, weights = self._played(), self._weights()
        return node if weights == list(node.machine.weights) else node.with_weights(weights)

    def _weights(self) -> list[float]:
        weights = self._message.take_list("weights", int, float)
        is_sound = all(abs(weight) < _LARGEST_WEIGHT for weight in weights)
        if len(weights) != len(self._stage.world.heuristics) or not is_sound:
            self._message.refuse("weights")
        return [float(weight) for weight in weights]

    def _bounds(self) -> Bounds:
        """The page has fields for the time and for one bound on depth, which start as the flags."""
        seconds = self._message.take("seconds", int, float, NOTHING)
        depth = self._message.take("depth", int, NOTHING)
        bounds = evolve(Bounds(self._stage.world, self._cancel, **self._flags), time=seconds)
        if self._stage.world.traits.is_puzzle:
            return evolve(bounds, max_time_ahead=depth)
        return evolve(bounds, depth=depth, max_time_ahead=None)


def _branch(twig: TreeNode, is_puzzle: bool) -> dict[str, Any]:
    return {
        "move": twig.move,
        "player": twig.player,
        "goesOn": twig.player is not None or twig.chance is not None,
        "way": way_text(twig),
        "value": value_text(twig, is_puzzle),
        "cut": twig.cut,
        "picked": twig.picked,
        "children": [_branch(child, is_puzzle) for child in twig.children],
    }
