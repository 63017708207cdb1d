"""Writes the functions that only random games and counts call."""

from solworld.interpreter.compiler import picking
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.terms import NOTHING


def write_playouts(out: Exporter) -> dict[str, int | bool]:
    random = picking.random_fraction()
    move = picking.random_candidate(out.rules, out.turn, random, out.most_actions)
    out.function("random_candidate", [random], move or NOTHING)
    return {"PICKS": move is not None}
