"""All that the studio decides about how a world looks, as data and readouts for a page.

The page adds only what turns on the position.
"""

from typing import Any

from attrs import asdict

from solworld.analysis.scenes.figures import Figures
from solworld.analysis.scenes.gestures import MOST_CHANGED, MOST_OFFERS, has_loop, lane_of
from solworld.analysis.scenes.looks import UNSEEN_LOOK
from solworld.analysis.scenes.outline import outline
from solworld.analysis.scenes.painting import BoardPainter, painter_of
from solworld.analysis.scenes.standing import deciding_counts, reasons_for_draws
from solworld.analysis.scenes.witnesses import winning_cells
from solworld.core.drawing import declared_states
from solworld.core.node import Node
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.names import NumberedNames
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf
from solworld.exporting.readouts import Readouts
from solworld.exporting.rules import kind_in
from solworld.formats.chess.men import is_chess
from solworld.interpreter.usage import changing_states
from solworld.interpreter.wasm.readouts import Readout


class Scenery:
    """`description` names the functions that `readouts` become."""

    def __init__(self, node: Node) -> None:
        self._world = world = node.world
        self._make, self._changing = Readouts(world), changing_states(world)
        self.readouts: dict[str, Readout] = {}
        painter = painter_of(world)
        figures, states = Figures(world, painter), declared_states(world)
        self.description: dict[str, Any] = {
            "states": {state.index: self._state(state) for state in states},
            "board": painter and outline(painter, node.lineage()[0]),
            "boards": [self._board(*part) for part in painter.parts] if painter else [],
            "unseenLook": asdict(UNSEEN_LOOK),
            "figures": _figures(figures),
            "gestures": self._gestures(figures),
            "counts": self._counts(),
            "reasons": [
                {"text": text, "holds": self._add(Readout(expr))}
                for expr, text in reasons_for_draws(world)
            ],
            "winningCells": [
                self._add(self._make.of(cells, player)) for player, cells in winning_cells(world)
            ],
            "king": "King" if is_chess(world) else None,
        }

    def _add(self, readout: Readout) -> str:
        name = f"readout_{len(self.readouts)}"
        self.readouts[name] = readout
        return name

    def _state(self, state: StateVariable) -> dict[str, Any]:
        kind, subject = kind_in(state.type), state.subject
        secret = next((each for each in self._world.secrets if each.state is state), None)
        return {
            "name": state.name,
            "subject": subject and subject.name,
            "isPlayers": subject is self._world.players,
            "isSized": subject is not None and isinstance(subject.objects, NumberedNames),
            "kind": kind and kind.name,
            "isSet": isinstance(state.type, SetOf),
            "isTruth": state.type is Scalar.TRUTH,
            "most": state.bounds.high if state.bounds else 1,
            "changes": state in self._changing,
            "value": self._add(self._make.value(state)),
            "isSeen": secret and self._add(self._make.is_seen(secret)),
        }

    def _board(self, part: BoardPainter, first: int) -> dict[str, Any]:
        told = {
            "kind": part.kind.name,
            "first": first,
            "size": len(part.cells),
            "columns": _indices(part.columns, part.changing),
            "pointers": _indices(part.pointers, part.changing),
            "placeOfPlayer": next((state.index for state in part.places_of_players), None),
        }
        if not part.looks:
            marked = [s for s in (*part.columns, *part.pointers) if s in part.changing]
            return told | {"marks": {state.index: self._marks(part, state) for state in marked}}
        owners = [None, *range(self._world.players.size)]
        return told | {
            "symbol": self._add(self._make.symbol(False)),
            "seenSymbol": self._add(self._make.symbol(True)) if self._world.secrets else None,
            "owner": part.owner and part.owner.index,
            "looks": [
                [asdict(part.owned(look, owner)) for owner in owners]
                if look.layer == "piece"
                else None
                for look in part.looks.values()
            ],
        }

    def _marks(self, part: BoardPainter, state: StateVariable) -> list[dict[str, Any]]:
        """How each value looks alone on a cell. A number's look is a pattern."""
        kind = part.marker.kind_told_by(state)
        values = range(kind.size) if kind else ["{}"]
        looks = (part.marker.look([(state, value)], "piece") for value in values)
        return [asdict(look) for look in looks if look]

    def _gestures(self, figures: Figures) -> dict[str, Any]:
        world, grid = self._world, self._world.grid
        numbered = (p for action in world.actions for p in action.parameters)
        lanes = []
        if grid and any(not isinstance(p.variable.type, ObjectOf) for p in numbered):
            lanes = [
                [lane_of(grid, at, is_column) for at in range(1, count + 1)]
                for is_column, count in [(True, grid.columns), (False, grid.rows)]
            ]
        return {
            "pickable": sorted(kind.name for kind in figures.pickable_kinds),
            "sweeping": [action.name for action in world.actions if has_loop(action)],
            "lanes": lanes,
            "mostOffers": MOST_OFFERS,
            "mostChanged": MOST_CHANGED,
        }

    def _counts(self) -> dict[str, Any] | None:
        for subject, count, name in deciding_counts(self._world):
            value = self._add(Readout(count, (subject,)))
            return {"of": name, "value": value, "isSecret": self._make.reads_secrets(count)}
        return None


def _indices(states: list[StateVariable], among: set[StateVariable]) -> list[int]:
    return [state.index for state in states if state in among]


def _figures(figures: Figures) -> dict[str, Any]:
    groups = ("hands", "dice", "piles", "counters", "listed")
    return {name: [state.index for state in getattr(figures, name)] for name in groups} | {
        "decks": {kind.name: cards for kind, cards in figures.decks.items()},
        "unkeptRolls": sorted(figures.unkept_rolls),
    }
