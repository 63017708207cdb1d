"""One good loading of a world, as the page is told of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from attrs import asdict

from solworld.analysis.games.shares import on_one_line
from solworld.analysis.scenes.figures import Figures
from solworld.analysis.scenes.gestures import offers
from solworld.analysis.scenes.moments import Moment, moment_of
from solworld.analysis.scenes.outline import outline
from solworld.analysis.scenes.painting import Painter, painter_of
from solworld.analysis.scenes.standing import standing
from solworld.core.node import Node
from solworld.dsl.diagnostics import InputError, PlayError
from solworld.dsl.model.world import Heuristic


class Stage:
    def __init__(
        self, node: Node, opening: Sequence[str] | None = None, levels: Sequence[str | None] = ()
    ) -> None:
        """Play begins after `opening`, or at `node`. Raises a run-time error that would leave
        nothing to show."""
        self.world, self.rules = node.world, node.rules
        self.painter = painter_of(self.world)
        self.figures = Figures(self.world, self.painter)
        self.warnings = node.warnings
        self.file_made_moves = node.plies > 0
        self.is_unsearched = True
        self._latest = node.lineage()
        self._labels: WeakKeyDictionary[Node, str] = WeakKeyDictionary()
        self._start = self._told(moment_of(self._latest[0], None))
        opened = node if opening is None else self.replay(opening)
        self.opening = opened.line
        self.description = self._describe(opened) | {"levels": levels}

    def _describe(self, opened: Node) -> dict[str, Any]:
        """All that is the same in every position."""
        world, traits = self.world, self.world.traits
        return {
            "name": self.rules.name,
            "players": list(world.players.objects),
            "isPuzzle": traits.is_puzzle,
            "hasChance": traits.chance,
            "hasSecrets": traits.secrets,
            "hasPayoffs": traits.payoffs,
            "opening": () if traits.secrets else self.opening,
            "firstToAct": opened.turn,
            "usualAction": world.actions[0].name if 0 < len(world.actions) < 3 else None,
            "board": self.painter and outline(self.painter, self._latest[0]),
            "heuristics": [_heuristic(heuristic) for heuristic in world.heuristics],
        }

    def follow(self, moves: Sequence[str]) -> tuple[list[Node], PlayError | None]:
        """The start and the position after each move, as far as the rules lead, which an edit
        may change; and the run-time error that stopped them, if one did."""
        nodes, kept = self._latest, 0
        for node, move in zip(nodes[1:], moves, strict=False):
            if node.last_move != move:
                break
            kept += 1
        nodes, fault = nodes[: kept + 1], None
        for move in moves[kept:]:
            try:
                child = nodes[-1].replay(move)
                child.moves  # noqa: B018  (so that its fault is met here)
            except (InputError, PlayError) as error:
                fault = error if isinstance(error, PlayError) else None
                break
            nodes.append(child)
        if len(nodes) > kept + 1:
            self._latest = nodes
        return nodes, fault

    def replay(self, moves: Sequence[str]) -> Node:
        return self.follow(moves)[0][-1]

    def label(self, node: Node) -> str | None:
        """What the field calls the move that led here, if it has a name for it."""
        if node.parent and node not in self._labels:
            self._labels[node] = self.rules.notation.spell(node.parent, node.move)
        return self._labels.get(node) or None

    def steps(self, nodes: Sequence[Node], cursor: int, viewer: int | None) -> list[dict[str, Any]]:
        """Who made each step, which all see, and its label. With secrets a later one has none."""
        if self.world.traits.secrets:
            labels: list[str | None] = list(moment_of(nodes[cursor], viewer).history)
            labels += [None] * (len(nodes) - 1 - cursor)
        else:
            labels = [self.label(node) for node in nodes[1:]]
        return [
            {"mover": node.turn if node.actor is None else node.actor, "label": label}
            for node, label in zip(nodes, labels, strict=False)
        ]

    def position(self, node: Node, viewer: int | None = None) -> dict[str, Any]:
        is_start = node is self._latest[0] and viewer is None
        return self._start if is_start else self._told(moment_of(node, viewer))

    def _told(self, moment: Moment) -> dict[str, Any]:
        node, painter = moment.node, self.painter
        moves = offers(moment, painter, self.figures.pickable_kinds) if moment.may_act else []
        with node.locating_faults():
            drawn = _pieces(moment, painter) if painter else {}
        return {
            **drawn,
            **standing(moment),
            "table": self.figures.rows(moment),
            "figures": self.figures.of(moment),
            "plies": len(moment.history),
            "turn": node.turn,
            "actor": moment.actor,
            "outcome": node.outcome,
            "moves": moves,
            "moveCount": len(node.moves) if moment.may_act else 0,
        }


def _heuristic(heuristic: Heuristic) -> dict[str, Any]:
    sentence, weight = heuristic.span, heuristic.weight_span
    text = sentence.source.text
    return {
        "before": on_one_line(text[sentence.start : weight.start]).strip(),
        "after": on_one_line(text[weight.end : sentence.end]).strip(),
        "weight": heuristic.weight,
        "scoresMoves": heuristic.scores_moves,
        "place": f"{Path(sentence.source.name).name}:{sentence.line}",
    }


def _pieces(moment: Moment, painter: Painter) -> dict[str, Any]:
    before, after = moment.before, moment.state
    pieces = painter.pieces(after)
    places = {look: at for at, look in enumerate(dict.fromkeys(pieces.values()))}
    touched = sorted(painter.touched(before, after)) if before else []
    old = painter.pieces(before, touched) if before else {}
    return {
        "looks": [asdict(look) for look in places],
        "pieces": {cell: places[look] for cell, look in pieces.items()},
        "changed": [cell for cell in touched if old.get(cell) != pieces.get(cell)],
        "standing": painter.place_of(after, moment.node.turn),
    }
