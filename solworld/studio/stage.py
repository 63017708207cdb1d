"""One good loading of a world, as the page is told of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import asdict

from solworld.analysis.games.explaining import on_one_line
from solworld.core.node import Node
from solworld.dsl.diagnostics import InputError
from solworld.dsl.model.types import ObjectOf
from solworld.dsl.model.world import Action, Heuristic
from solworld.studio import tables
from solworld.studio.gestures import offers
from solworld.studio.painting import Painter


class Stage:
    def __init__(self, node: Node) -> None:
        """`node` is where play begins. Raises a run-time error that would leave nothing to show."""
        self._opening = node
        self.world, self.rules = node.world, node.rules
        self.painter = Painter(self.world, self.world.grid) if self.world.grid else None
        self._latest = node.lineage()
        self.description = self._describe()
        self.position(self._latest[0])

    def _describe(self) -> dict[str, Any]:
        """All that is the same in every position."""
        world = self.world
        return {
            "name": self.rules.name,
            "players": list(world.players.objects),
            "opening": self._opening.line,
            "firstToAct": self._opening.turn,
            "usualAction": world.actions[0].name if 0 < len(world.actions) < 3 else None,
            "grid": self.painter and self._grid(self.painter),
            "heuristics": [self._heuristic(heuristic) for heuristic in world.heuristics],
        }

    def _grid(self, painter: Painter) -> dict[str, Any]:
        def carries(action: Action) -> bool:
            types = [parameter.variable.type for parameter in action.parameters]
            return len(types) > 1 and types[0] == ObjectOf(painter.grid.kind)

        return {
            "columns": painter.grid.columns,
            "rows": painter.grid.rows,
            "chequered": not self.world.is_puzzle and any(map(carries, self.world.actions)),
            "ground": painter.ground(self._latest[0].state),
        }

    def _heuristic(self, heuristic: Heuristic) -> dict[str, Any]:
        sentence, weight = heuristic.span, heuristic.weight_span
        text = sentence.source.text
        return {
            "before": on_one_line(text[sentence.start : weight.start]).strip(),
            "after": on_one_line(text[weight.end : sentence.end]).strip(),
            "weight": heuristic.weight,
            "scoresMoves": heuristic.scores_moves,
            "place": f"{Path(sentence.source.name).name}:{sentence.line}",
        }

    def replay(self, moves: Sequence[str]) -> Node:
        """The position after as many of these moves as are legal, which an edit may change."""
        nodes, kept = self._latest, 0
        for node, move in zip(nodes[1:], moves, strict=False):
            if node.last_move != move:
                break
            kept += 1
        if kept == len(moves):
            return nodes[kept]
        nodes = nodes[: kept + 1]
        for move in moves[kept:]:
            try:
                nodes.append(nodes[-1].child(nodes[-1].read_move(move)))
            except InputError:
                break
        self._latest = nodes
        return nodes[-1]

    def position(self, node: Node) -> dict[str, Any]:
        return {
            **self.scene(node),
            "plies": node.plies,
            "turn": node.turn,
            "outcome": node.outcome,
            "moves": [offer.as_json() for offer in offers(node, self.painter)],
            "moveCount": len(node.moves),
        }

    def scene(self, node: Node) -> dict[str, Any]:
        """What there is to see."""
        painter = self.painter
        if painter is None:
            return {"table": tables.rows(node, None), "figures": tables.figures(node)}
        state = node.state
        with node.locating_faults():
            pieces = painter.pieces(state)
        places = {look: at for at, look in enumerate(dict.fromkeys(pieces.values()))}
        return {
            "table": tables.rows(node, painter),
            "looks": [asdict(look) for look in places],
            "pieces": {square: places[look] for square, look in pieces.items()},
            "changed": self._changed(node, painter),
            "standing": painter.place_of(state, node.turn),
        }

    def _changed(self, node: Node, painter: Painter) -> list[int]:
        if node.parent is None:
            return []
        before, after = node.parent.state, node.state
        touched = sorted(painter.touched(before, after))
        old, new = painter.pieces(before, touched), painter.pieces(after, touched)
        return [square for square in touched if old.get(square) != new.get(square)]
