"""Expressions that a host wants to evaluate, compiled as more functions of a world."""

from collections.abc import Mapping

from attrs import frozen

from solworld.dsl.model.expressions import Expr, Variable
from solworld.dsl.model.types import WHOLE_MAX, ObjectOf
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.terms import INT, variable


@frozen
class Readout:
    """Its function takes `w`, a state, its repetitions, and an object for each variable.

    The expression is a number, a truth or an object, of which `nothing` is -1.
    """

    expr: Expr
    variables: tuple[Variable, ...] = ()


def write_readouts(
    readouts: Mapping[str, Readout], layout: Layout, module: Module
) -> dict[str, int | bool]:
    out = Exporter(layout, module)
    for name, readout in readouts.items():
        repetitions, objects = variable(INT, (1, WHOLE_MAX)), {}
        for each in readout.variables:
            assert isinstance(each.type, ObjectOf)
            objects[each] = variable(INT, (0, each.type.kind.size - 1))
        value = out.lowering.term(readout.expr, Scope(View(out.state), objects, repetitions))
        out.function(name, [repetitions, *objects.values()], value)
    return {}
