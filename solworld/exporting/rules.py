"""The words for the numbers that a compiled world deals in: moves, heuristics and errors."""

from pathlib import Path
from typing import Any

from solworld.analysis.games.shares import on_one_line
from solworld.core.node import Node
from solworld.dsl.model.board_shapes import DIRECTION_KINDS
from solworld.dsl.model.types import Kind, ObjectOf, SetOf, Type
from solworld.dsl.model.world import Action, Chance, World
from solworld.dsl.source import Span
from solworld.interpreter.wasm.machine import PortableMachine

# Those of `kernel.world` that a page calls.
FUNCTIONS = (
    *("turn", "candidates", "is_legal", "make", "describe", "move_number", "told", "threatened"),
    *("payoff", "cost", "score", "utility"),
)


def described(node: Node, machine: PortableMachine) -> dict[str, Any]:
    world, traits = machine.world, machine.world.traits
    steps = (*world.actions, *world.chances)
    types = [parameter.variable.type for step in steps for parameter in step.parameters]
    types += [state.type for state in world.states]
    kinds = {*map(kind_in, types), *(state.subject for state in world.states)}
    return {
        "name": node.rules.name,
        "players": list(world.players.objects),
        "isPuzzle": traits.is_puzzle,
        "hasSecrets": traits.secrets,
        "hasPayoffs": traits.payoffs,
        "hasCosts": traits.costs,
        "words": machine.words,
        "opening": [step.move for step in node.lineage()[1:]],
        "kinds": {kind.name: list(kind.objects) for kind in sorted(filter(None, kinds), key=_name)},
        "steps": [_step(step, world) for step in steps],
        "heuristics": [
            {
                "source": on_one_line(heuristic.span.text),
                "player": heuristic.player,
                "scoresMoves": heuristic.scores_moves,
            }
            for heuristic in world.heuristics
        ],
        "faults": {
            number: f"{_place(fault.span)}: {fault.message}"
            for number, fault in machine.faults.items()
        },
    }


def kind_in(type_: Type) -> Kind | None:
    return type_.kind if isinstance(type_, ObjectOf | SetOf) else None


def _name(kind: Kind) -> str:
    return kind.name


def _step(step: Action, world: World) -> dict[str, Any]:
    kinds = [kind_in(parameter.variable.type) for parameter in step.parameters]
    return {
        "name": step.name,
        "isChance": isinstance(step, Chance),
        "parameters": [
            {"kind": kind and kind.name, "isDirection": kind in DIRECTION_KINDS} for kind in kinds
        ],
        "heuristics": [measure.heuristic.index for measure in step.utilities],
    }


def _place(span: Span) -> str:
    """A page is sent to others, so it names no folder."""
    return f"{Path(span.source.name).name}:{span.line}"
